package ingest

import (
	"time"

	"schwag/internal/fetch"
	"schwag/internal/history"
	"schwag/internal/roster"
	"schwag/internal/store"
	"schwag/normalize"
)

// Inherit copies the history of a source's predecessors into it. Those may be in
// use themselves, so no other source may be changing meanwhile.
func Inherit(s *roster.Subscription) error {
	for _, predecessor := range s.Predecessors {
		for _, source := range []*store.Source{s.Source, predecessor} {
			if _, err := source.Load(); err != nil {
				return err
			}
		}
		entries, err := predecessor.All()
		if err != nil {
			return err
		}
		if _, _, err := s.Source.Apply(history.Absorb(s.Source.History(), entries)); err != nil {
			return err
		}
		s.Source.Former = append(s.Source.Former, predecessor.Location)
	}
	return nil
}

// Prepare loads a source and does all that needs no request: it makes good what
// damage took, applies new overrides, and applies tombstones to what it inherited.
func Prepare(s *roster.Subscription, now time.Time) (Result, error) {
	source := s.Source
	damaged, err := source.Load()
	overridden := source.Response.Sum != "" && source.Response.Overrides != s.Overrides()
	if err != nil || source.IsList || !damaged && !overridden && len(s.Predecessors) == 0 {
		return Result{}, err
	}
	if overridden && source.Response.Delta {
		source.Fetch.Forget() // the rest of the feed has to be read again too
		source.Response.Earlier = source.Response.Outdated(s.Overrides())
	}
	return reread(s, now, overridden)
}

// reread takes the last response in again, replacing the entries that came from it.
func reread(s *roster.Subscription, now time.Time, overridden bool) (Result, error) {
	source := s.Source
	response, err := source.LastResponse()
	if response == nil {
		return Result{}, err
	}
	if source.Response.Credentials != credentials(s) {
		// It may repeat secrets that are no longer known, so only a new one will do.
		source.Fetch.Forget()
		return Result{}, nil
	}
	parsed, refusal := parse(s, response, s.Overrides(), nil)
	if refusal != nil {
		return Result{Refusal: refusal}, nil
	}
	matches := history.Match(parsed.Items, source.Records())
	if overridden {
		matches = rematch(parsed.Items, matches, recordsByPosition(s, response, source.Response.Overrides))
	}
	source.Response.Overrides = s.Overrides()
	return merge(source, parsed, history.Fetch{Matches: matches, Now: now, First: true, Reread: overridden})
}

// rematch corrects matches by those made under former overrides. Titles, dates and
// keys may all read differently now; positions do not.
func rematch(items []normalize.Item, matches []int, recordAt map[int]int) []int {
	placed := make(map[int]bool, len(recordAt))
	for i := range items {
		if record, known := recordAt[items[i].Position]; known {
			placed[record] = true
		}
	}
	for i := range items {
		if record, known := recordAt[items[i].Position]; known {
			matches[i] = record
		} else if placed[matches[i]] {
			matches[i] = history.New
		}
	}
	return matches
}

// LastItems returns the record of each item in a loaded source's last response, by
// the item's position. It is nil if that response is lost or cannot be read.
func LastItems(s *roster.Subscription) (recordAt map[int]int, err error) {
	response, err := s.Source.LastResponse()
	if response == nil {
		return nil, err
	}
	return recordsByPosition(s, response, s.Source.Response.Overrides), nil
}

func recordsByPosition(s *roster.Subscription, response *fetch.Response, overrides store.Overrides) map[int]int {
	parsed, refusal := parse(s, response, overrides, nil)
	if refusal != nil {
		return nil
	}
	recordAt := map[int]int{}
	for i, record := range history.Match(parsed.Items, s.Source.Records()) {
		if record != history.New {
			recordAt[parsed.Items[i].Position] = record
		}
	}
	return recordAt
}
