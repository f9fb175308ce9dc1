package fetch

import (
	"errors"
	"time"

	"github.com/zeebo/xxh3"

	"schwag/internal/secret"
)

// State is what one run tells the next about a source. The zero value is a
// source never polled. States can be compared with ==.
type State struct {
	// Href is the public form of the address that the rest describes.
	Href string `json:"href,omitzero"`
	// Credentials is enough of a checksum to notice that the href's secrets
	// were changed, and far too little to recover them.
	Credentials uint16 `json:"credentials,omitzero"`
	// Internal says that the source is a local file, or was reached through
	// private addresses alone.
	Internal bool `json:"internal,omitzero"`

	// NewAddress is the public form of where the feed now is: at the end of
	// permanent redirects or, if Discovered, where the page at Href says.
	NewAddress string `json:"new_address,omitzero"`
	Discovered bool   `json:"discovered,omitzero"`
	// Indirect says that NewAddress lacks a secret that only the server can
	// supply, so each poll starts at Href again.
	Indirect bool `json:"indirect,omitzero"`

	Served       bool      `json:"served,omitzero"` // Href has given a feed at least once
	ETag         Validator `json:"etag,omitzero"`
	LastModified Validator `json:"last_modified,omitzero"`
	Resource     Digest    `json:"resource,omitzero"` // of the address that the validators belong to
	WireHash     Digest    `json:"wire_hash,omitzero"`
	BodyHash     Digest    `json:"body_hash,omitzero"`

	MaxAge      int64 `json:"max_age,omitzero"`      // seconds, from the HTTP headers
	UpdateEvery int64 `json:"update_every,omitzero"` // seconds, from the feed
	Slow        bool  `json:"slow,omitzero"`         // its download needs more than one timeout
	Forgotten   bool  `json:"forgotten,omitzero"`    // due at once

	LastAttempt  time.Time `json:"last_attempt,omitzero"`
	LastSuccess  time.Time `json:"last_success,omitzero"`
	Reason       string    `json:"reason,omitzero"` // of the last attempt, if it failed
	FailingSince time.Time `json:"failing_since,omitzero"`
	Failures     int       `json:"failures,omitzero"`    // in a row
	Pause        Pause     `json:"retry_after,omitzero"` // asked for by the server
	Gone         bool      `json:"gone,omitzero"`
}

// Health sums up a State in a word.
type Health string

// A source that was never polled is OK.
const (
	OK      Health = "ok"
	Moved   Health = "moved" // it works, after a permanent redirect
	Failing Health = "failing"
	Gone    Health = "gone"
)

// Health returns the worst that is true of the source.
func (s *State) Health() Health {
	switch {
	case s.Gone:
		return Gone
	case s.Reason != "":
		return Failing
	case s.NewAddress != "" && !s.Discovered:
		return Moved
	}
	return OK
}

// Forget makes the next Poll fetch and read the whole feed, due or not. It
// still obeys Retry-After.
func (s *State) Forget() {
	s.ETag, s.LastModified, s.Resource, s.WireHash, s.BodyHash = "", "", 0, 0, 0
	s.Forgotten, s.Gone = true, false
}

// LeadsTo reports whether href, as typed, is the source's new address.
func (s *State) LeadsTo(href string) bool {
	return s.NewAddress != "" && s.NewAddress == secret.Redact(href)
}

// follow adapts the state to an address that the user may have edited.
func (s *State) follow(address secret.Address) {
	var credentials uint16
	if address.HasSecrets {
		credentials = uint16(xxh3.HashString(address.URL))
	}
	if s.Href != address.Public {
		s.Forget()
		s.NewAddress, s.Discovered, s.Indirect, s.Served, s.Internal, s.Slow = "", false, false, false, false, false
		s.Pause = Pause{}
	} else if s.Credentials != credentials {
		s.Forget()
	}
	s.Href, s.Credentials = address.Public, credentials
}

func (s *State) succeed(now time.Time) {
	s.LastAttempt, s.LastSuccess, s.Served, s.Forgotten = now, now, true, false
	s.Reason, s.FailingSince, s.Failures, s.Pause = "", time.Time{}, 0, Pause{}
}

func (s *State) fail(now time.Time, reason string, cause error) {
	if s.Reason == "" || now.Before(s.FailingSince) {
		s.FailingSince = now
	}
	s.LastAttempt, s.Reason, s.Forgotten, s.Pause = now, tidyReason(reason), false, Pause{}
	s.Failures++
	if refusal, ok := errors.AsType[*statusError](cause); ok {
		s.Gone, s.Pause = refusal.gone, refusal.pause
	}
	if late, ok := errors.AsType[*timeoutError](cause); ok {
		s.Slow = late.flowing
	}
}
