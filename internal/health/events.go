package health

import (
	"time"

	"schwag/internal/fetch"
	"schwag/internal/roster"
	"schwag/internal/store"
)

// recovered is the one kind of event that is not also a state.
const recovered = "recovered"

const eventsKept = 10

// Record adds to a source's events how its health has changed since before.
func Record(s *roster.Subscription, before fetch.State, now time.Time) {
	source := s.Source
	if !before.Served && !source.Fetch.Served && !source.HasServed() {
		return // it is not on the site
	}
	add := func(kind, detail string) {
		if s.Private() {
			detail = withoutAddresses(detail) // the history may pass to a public href
		}
		source.Events = append(source.Events, store.Event{Time: now, Kind: kind, Detail: detail})
		source.Events = source.Events[max(0, len(source.Events)-eventsKept):]
	}
	was, is := before.Health(), source.Fetch.Health()
	wasDown, isDown := was == fetch.Failing || was == fetch.Gone, is == fetch.Failing || is == fetch.Gone
	switch {
	case isDown && (!wasDown || is == fetch.Gone && was != is):
		add(string(is), source.Fetch.Reason)
	case wasDown && !isDown && !before.LastSuccess.IsZero():
		add(recovered, "")
	}
	if is == fetch.Moved && source.Fetch.NewAddress != before.NewAddress {
		add(string(Moved), source.Fetch.NewAddress)
	}
}

// Tell words an event of s for the public: what follows the source's title in a
// headline, and a text.
func Tell(event store.Event, s *roster.Subscription) (headline, text string) {
	detail := event.Detail
	if s.Private() {
		detail = withoutAddresses(detail)
	}
	switch event.Kind {
	case recovered:
		return "has recovered", "The feed can be read again."
	case string(Moved):
		return "has moved", "The feed is now at " + detail
	case string(Gone):
		return "is gone", "Its entries stay, and it is no longer polled: " + detail
	}
	return "is failing", "Its entries stay, and it will be tried again: " + detail
}
