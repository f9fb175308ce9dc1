// Package ingest takes what a source has sent into its history.
//
// A response that cannot be read changes nothing, and no credential of the source
// reaches a stored entry.
package ingest

import (
	"errors"
	"fmt"
	"time"

	"schwag/internal/digest"
	"schwag/internal/fetch"
	"schwag/internal/history"
	"schwag/internal/roster"
	"schwag/internal/store"
	"schwag/normalize"
	"schwag/xbel"
)

// Result says what a response brought.
type Result struct {
	Added, Edited int
	HeadChanged   bool
	UpdateEvery   time.Duration
	// Refusal is why the response is of no use. It is the source's failure, while
	// an error is the store's.
	Refusal error
}

// Changed reports whether the source's pages may look different.
func (r Result) Changed() bool { return r.Added > 0 || r.Edited > 0 || r.HeadChanged }

// Response reads a new response of a loaded source.
func Response(s *roster.Subscription, response *fetch.Response, now time.Time) (Result, error) {
	source := s.Source
	known, outdated := source.Fingerprints(), source.Response.Outdated(s.Overrides())
	if outdated != nil {
		clear(known)
	}
	parsed, refusal := parse(s, response, s.Overrides(), func(fingerprint uint64) bool { return known[fingerprint] })
	var result Result
	var err error
	switch {
	case errors.Is(refusal, normalize.ErrList) && !source.HasServed():
		if _, _, refusal = roster.ReadList(response); refusal != nil {
			return Result{Refusal: refusal}, nil
		}
		source.IsList, result.HeadChanged = true, true
	case refusal != nil:
		return Result{Refusal: refusal}, nil
	default:
		matches := history.Match(parsed.Items, source.Records())
		if outdated != nil {
			matches = rematch(parsed.Items, matches, recordsByPosition(s, response, *outdated))
		}
		said := history.Fetch{Matches: matches, Now: now, First: !source.HasServed(), Reread: outdated != nil}
		if result, err = merge(source, parsed, said); err != nil {
			return result, err
		}
	}
	return result, source.SetResponse(response, credentials(s), s.Overrides())
}

// credentials tells whether the secrets in a stored response are those that can
// be scrubbed now. It is far too short to give them away.
func credentials(s *roster.Subscription) uint16 {
	if !s.Address.HasSecrets {
		return 0
	}
	return uint16(digest.Of(s.Address.URL))
}

func parse(s *roster.Subscription, response *fetch.Response, overrides store.Overrides, known func(uint64) bool) (*normalize.Result, error) {
	body, err := response.Body()
	if err != nil {
		return nil, err
	}
	options := normalize.Options{
		Base: response.URL, Scope: s.Source.ID, ContentType: response.ContentType,
		Encoding: overrides.Encoding, Identity: overrides.Identity, Known: known,
	}
	if overrides.Timezone != "" {
		if options.Zone, err = xbel.ParseZone(overrides.Timezone); err != nil {
			return nil, fmt.Errorf("assume-timezone: %w", err)
		}
	}
	parsed, err := normalize.Parse(body, options)
	if err == nil && s.HasSecrets() {
		scrub(parsed, s.Scrub)
	}
	return parsed, err
}

func scrub(parsed *normalize.Result, mask func(string) string) {
	parsed.Head.Rewrite(mask)
	for i := range parsed.Items {
		item := &parsed.Items[i]
		item.Rewrite(mask)
		item.Key, item.UnusedID, item.DateFrom = mask(item.Key), mask(item.UnusedID), mask(item.DateFrom)
	}
	for i := range parsed.Tombstones {
		parsed.Tombstones[i].Ref = mask(parsed.Tombstones[i].Ref)
	}
	for i, warning := range parsed.Warnings {
		parsed.Warnings[i] = mask(warning)
	}
}

func merge(source *store.Source, parsed *normalize.Result, said history.Fetch) (result Result, err error) {
	said.Items, said.Tombstones = parsed.Items, parsed.Tombstones
	changes, err := history.Merge(source.History(), said)
	if err != nil {
		return result, err
	}
	if result.Added, result.Edited, err = source.Apply(changes); err != nil {
		return result, err
	}
	source.IsList, source.Repairs, result.UpdateEvery = false, parsed.Warnings, parsed.UpdateEvery
	result.HeadChanged, err = source.SetHead(parsed.Head, said.Now)
	return result, err
}
