// Package health says how each source is doing, for the summary of a build, the
// status command and the status pages.
package health

import (
	"regexp"
	"time"

	"schwag/internal/fetch"
	"schwag/internal/roster"
)

// State sums a source up in a word.
type State string

// The states. Waiting is that of a source that has never been polled.
const (
	OK      = State(fetch.OK)
	Moved   = State(fetch.Moved)
	Failing = State(fetch.Failing)
	Gone    = State(fetch.Gone)

	Paused  State = "paused"
	Waiting State = "waiting"
)

// StateOf returns the state of a subscription.
func StateOf(s *roster.Subscription) State {
	switch {
	case s.Paused():
		return Paused
	case s.Source.Fetch.LastAttempt.IsZero() && !s.Source.HasServed():
		return Waiting
	}
	return State(s.Source.Fetch.Health())
}

// Condition is a state and its cause. It does not change while the cause lasts.
type Condition struct {
	State        State     `json:"state"`
	Reason       string    `json:"reason,omitempty"`
	FailingSince time.Time `json:"failing_since,omitzero"`
	MovedTo      string    `json:"new_address,omitempty"`
}

// ConditionOf returns the condition of a subscription, for its owner's eyes.
func ConditionOf(s *roster.Subscription) Condition {
	condition, state := Condition{State: StateOf(s)}, &s.Source.Fetch
	if condition.State == Failing || condition.State == Gone {
		condition.Reason, condition.FailingSince = state.Reason, state.FailingSince
	}
	if !state.Discovered {
		condition.MovedTo = state.NewAddress
	}
	return condition
}

// Public returns the condition of s as it may be published.
func (c Condition) Public(s *roster.Subscription) Condition {
	if c.State != OK && s.Private() {
		c.Reason, c.MovedTo = withoutAddresses(c.Reason), ""
	}
	return c
}

func withoutAddresses(text string) string {
	if text == "" {
		return ""
	}
	return regexp.MustCompile(`\S+://\S+`).ReplaceAllString(text, "a private address")
}
