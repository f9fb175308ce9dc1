package ingest

import (
	"time"

	"schwag/internal/history"
	"schwag/internal/roster"
	"schwag/normalize"
)

// Prepare loads a source and does all that needs no request: it makes good what
// damage took, copies in the history of predecessors, and applies new overrides.
func Prepare(s *roster.Subscription, now time.Time) (result Result, err error) {
	source := s.Source
	damaged, err := source.Load()
	if err != nil {
		return result, err
	}
	if damaged {
		source.Fetch.Forget()
	}
	if overridden := source.Response.Sum != "" && source.Response.Overrides != s.Overrides(); (damaged || overridden) && !source.IsList {
		if result, err = reread(s, now, overridden); err != nil {
			return result, err
		}
	}
	for _, predecessor := range s.Predecessors {
		if _, err := predecessor.Load(); err != nil {
			return result, err
		}
		entries, err := predecessor.All()
		if err != nil {
			return result, err
		}
		added, _, err := source.Apply(history.Absorb(source.History(), entries))
		if err != nil {
			return result, err
		}
		result.Added, source.FormerKeys = result.Added+added, append(source.FormerKeys, predecessor.Key)
	}
	return result, nil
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
		// Titles, dates and keys may all read differently now; positions do not.
		former, err := LastItems(s)
		if err != nil {
			return Result{}, err
		}
		matches = rematch(parsed.Items, matches, former)
	}
	source.Response.Overrides = s.Overrides()
	return merge(source, parsed, history.Fetch{Matches: matches, Now: now, First: true, Reread: overridden})
}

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
	if parsed, refusal := parse(s, response, s.Source.Response.Overrides, nil); refusal == nil {
		recordAt = map[int]int{}
		for i, record := range history.Match(parsed.Items, s.Source.Records()) {
			if record != history.New {
				recordAt[parsed.Items[i].Position] = record
			}
		}
	}
	return recordAt, nil
}
