package history

import (
	"cmp"
	"slices"
	"time"

	"schwag/internal/digest"
	"schwag/normalize"
	"schwag/normalize/atom"
)

// Stored is the history of one source.
type Stored struct {
	Records []Record
	// Read returns the entry of a record.
	Read func(index int) (*atom.Entry, error)
}

// Fetch is what a source has just said.
type Fetch struct {
	Items      []normalize.Item
	Matches    []int // as from Match
	Tombstones []normalize.Tombstone
	Now        time.Time
	// First marks a source's first fetch, whose undated entries are backlog.
	First bool
	// Reread marks the first reading under new overrides, whose dates
	// replace the stored ones.
	Reread bool
}

// Change is an entry to store.
type Change struct {
	Index       int // of the record that it replaces, or New
	Entry       *atom.Entry
	Fingerprint uint64
}

// Merge returns the entries that a fetch adds or may have changed. New ones come
// in order of arrival, which within one fetch is oldest first.
func Merge(stored Stored, fetch Fetch) ([]Change, error) {
	var changes, added []Change
	for i := range fetch.Items {
		item, index := &fetch.Items[i], fetch.Matches[i]
		switch {
		case item.Known:
		case item.Cut && index != New && !stored.Records[index].Cut:
		case item.Cut && item.KeyedBy == normalize.ByText && (len(fetch.Items) > 1 || len(stored.Records) > 0):
			// Too little is left of it to be recognized when it comes whole.
		case index == New:
			entry := firstVersion(item, fetch.Now, fetch.First && itemDate(item).IsZero())
			added = append(added, Change{New, entry, item.Fingerprint})
		default:
			old, err := stored.Read(index)
			if err != nil {
				return nil, err
			}
			changes = append(changes, Change{index, laterVersion(item, old, fetch), item.Fingerprint})
		}
	}
	// Feeds list their newest item first, which settles equal dates.
	slices.Reverse(added)
	slices.SortStableFunc(added, func(a, b Change) int { return a.Entry.Published.Compare(b.Entry.Published) })
	assignIDs(added, stored.Records)
	return withdraw(append(changes, added...), stored, fetch)
}

func assignIDs(added []Change, records []Record) {
	if len(added) == 0 {
		return
	}
	taken := make(map[digest.Sum]bool, len(records)+len(added))
	for i := range records {
		taken[records[i].ID] = true
	}
	for _, change := range added {
		e := change.Entry
		key := e.Notes.Get(KeyNote)
		e.ID = freeID(e.ID, identify(e, key, time.Time{}), taken)
		dropPlainKey(e)
	}
}

func firstVersion(item *normalize.Item, now time.Time, backlog bool) *atom.Entry {
	published := itemDate(item)
	if published.IsZero() || published.After(now) {
		published = now
	}
	return version(item, now, published, notAfter(item.Updated, now, published), backlog)
}

func laterVersion(item *normalize.Item, old *atom.Entry, fetch Fetch) *atom.Entry {
	seen, dated := Seen(old), itemDate(item)
	published := old.Published
	// A corrected date is taken. One that merely follows an edit would lift an old
	// post, and shows itself by lying after the time at which the post was seen.
	corrected := fetch.Reread || !item.Published.IsZero() || Dated(old).IsZero()
	if corrected && !dated.IsZero() && !dated.After(seen) {
		published = dated
	} else if fetch.Reread && !dated.IsZero() {
		published = seen
	}
	updated := notAfter(item.Updated, fetch.Now, published)
	if item.Updated.After(fetch.Now) {
		updated = old.Updated
	}
	e := version(item, seen, published, updated, dated.IsZero() && old.Notes.Get(BacklogNote) != "")
	e.ID = old.ID
	dropPlainKey(e)
	if withdrawn := timeNote(old, WithdrawnNote, time.Time{}); !withdrawn.IsZero() && !e.Updated.After(withdrawn) {
		e.Notes.Add(WithdrawnNote, formatTime(withdrawn))
	}
	return e
}

// notAfter returns t, or fallback if t is missing or lies after limit.
func notAfter(t, limit, fallback time.Time) time.Time {
	if t.IsZero() || t.After(limit) {
		return fallback
	}
	return t
}

func version(item *normalize.Item, seen, published, updated time.Time, backlog bool) *atom.Entry {
	e := item.Entry
	e.Published, e.Updated = published.Truncate(time.Second), updated.Truncate(time.Second)
	e.Notes = append(make(atom.Notes, 0, len(item.Notes)+4), item.Notes...)
	e.Notes.Add(SeenNote, formatTime(seen))
	e.Notes.Add(KeyNote, item.Key)
	e.Notes.Add(UnusedIDNote, item.UnusedID)
	switch dated := itemDate(item); {
	case dated.IsZero():
		e.Notes.Add(DatedNote, undated)
	case dated.Unix() != published.Unix():
		e.Notes.Add(DatedNote, formatTime(dated))
	}
	e.Notes.Add(DateFromNote, item.DateFrom)
	if backlog {
		e.Notes.Add(BacklogNote, "yes")
	}
	if item.Cut {
		e.Notes.Add(CutNote, "yes")
	}
	return &e
}

func dropPlainKey(e *atom.Entry) {
	e.Notes = slices.DeleteFunc(e.Notes, func(note atom.Note) bool { return note == atom.Note{Name: KeyNote, Value: e.ID} })
}

// withdraw marks the entries that a tombstone names, unless they were updated
// after it (RFC 6721, section 3).
func withdraw(changes []Change, stored Stored, fetch Fetch) ([]Change, error) {
	if len(fetch.Tombstones) == 0 {
		return changes, nil
	}
	deleted := make(map[digest.Sum]time.Time, len(fetch.Tombstones))
	for _, tombstone := range fetch.Tombstones {
		key, when := digest.Of(tombstone.Ref), cmp.Or(tombstone.When, fetch.Now)
		if when.After(deleted[key]) {
			deleted[key] = when
		}
	}
	changed := make(map[int]bool, len(changes))
	for _, change := range changes {
		changed[change.Index] = true
	}
	for index, record := range stored.Records {
		if !cmp.Or(deleted[record.Ref], deleted[record.ID]).IsZero() && !record.Withdrawn && !changed[index] {
			entry, err := stored.Read(index)
			if err != nil {
				return nil, err
			}
			changes = append(changes, Change{index, entry, record.Fingerprint})
		}
	}
	for _, change := range changes {
		e := change.Entry
		when := cmp.Or(deleted[ref(e)], deleted[digest.Of(e.ID)])
		// The dates of an undated or future-dated entry are schwag's, not the publisher's.
		revived := e.Updated.After(when) && !e.Updated.Equal(Seen(e))
		if !when.IsZero() && !revived && e.Notes.Get(WithdrawnNote) == "" {
			e.Notes.Add(WithdrawnNote, formatTime(when))
		}
	}
	return changes, nil
}

// Absorb returns the changes that add to stored the entries that only another
// history of the same feed has.
func Absorb(stored Stored, entries []*atom.Entry) []Change {
	items := make([]normalize.Item, len(entries))
	for i, e := range entries {
		items[i] = normalize.Item{Entry: *e, Key: Key(e)}
		items[i].Published, items[i].Updated = Dated(e), time.Time{}
	}
	var added []Change
	for i, index := range Match(items, stored.Records) {
		if e := entries[i]; index == New {
			if e.Notes.Get(KeyNote) == "" {
				e.Notes.Add(KeyNote, e.ID)
			}
			added = append(added, Change{Index: New, Entry: e})
		}
	}
	assignIDs(added, stored.Records)
	return added
}
