// Package history decides how what a feed says now joins what it said before:
// which stored entry an item is, and what its id and dates are. It does no I/O.
package history

import (
	"cmp"
	"strconv"
	"time"

	"schwag/internal/digest"
	"schwag/normalize"
	"schwag/normalize/atom"
)

// The notes that a stored entry carries, as attributes in schwag's namespace.
const (
	SeenNote      = "seen"      // when it was first seen
	KeyNote       = "key"       // what its publisher identifies it by, if not its id
	UnusedIDNote  = "unused-id" // the publisher's id, where a setting passes it over
	DatedNote     = "dated"     // the publisher's date if not the one shown, or "no"
	DateFromNote  = "date-from" // the element and text that gave that date
	BacklogNote   = "backlog"   // "yes": undated, and from the source's first fetch
	CutNote       = "cut"       // "yes": its feed ended in the middle of it
	WithdrawnNote = "withdrawn" // the time of its tombstone

	undated = "no"
)

// Record is what can be known of a stored entry without reading it.
type Record struct {
	Published, Updated, Seen int64 // Unix seconds
	Identity
	ID digest.Sum
	// Ref is what a tombstone would name it by.
	Ref digest.Sum
	// Text changes with the title, body, authors and categories.
	Text digest.Sum
	// Headline changes with the title and the language.
	Headline digest.Sum
	// Fingerprint is of the item that last confirmed the entry, or zero.
	Fingerprint             uint64
	Backlog, Withdrawn, Cut bool
}

// Identity is what items and entries are matched by. Link and Dated are zero
// where the publisher gave none.
type Identity struct {
	Key, Link, Title digest.Sum
	Dated            int64
}

func identify(e *atom.Entry, key string, dated time.Time) Identity {
	identity := Identity{Key: digest.Of(key), Title: digest.Of(e.Title)}
	if link := e.Links.Href("alternate"); link != "" {
		identity.Link = digest.Of(normalize.LinkKey(link))
	}
	if !dated.IsZero() {
		identity.Dated = dated.Unix()
	}
	return identity
}

// Describe returns the record of a stored entry.
func Describe(e *atom.Entry) Record {
	text := digest.Of(e.Title, e.Summary, e.Content)
	for _, author := range e.Authors {
		text = text.Text(author.Name)
	}
	for _, category := range e.Categories {
		text = text.Text(category.Term, category.Label)
	}
	return Record{
		Published: e.Published.Unix(), Updated: e.Updated.Unix(), Seen: Seen(e).Unix(),
		Identity: identify(e, Key(e), Dated(e)), ID: digest.Of(e.ID), Ref: ref(e),
		Text: text, Headline: digest.Of(e.Title, e.Lang),
		Backlog: e.Notes.Get(BacklogNote) != "", Withdrawn: e.Notes.Get(WithdrawnNote) != "", Cut: e.Notes.Get(CutNote) != "",
	}
}

// Key returns what the publisher identifies a stored entry by.
func Key(e *atom.Entry) string { return cmp.Or(e.Notes.Get(KeyNote), e.ID) }

func ref(e *atom.Entry) digest.Sum { return digest.Of(cmp.Or(e.Notes.Get(UnusedIDNote), Key(e))) }

// Seen returns when a stored entry was first seen.
func Seen(e *atom.Entry) time.Time { return timeNote(e, SeenNote, e.Published) }

// Dated returns the date that the publisher gave a stored entry, or zero.
func Dated(e *atom.Entry) time.Time {
	if e.Notes.Get(DatedNote) == undated {
		return time.Time{}
	}
	return timeNote(e, DatedNote, e.Published)
}

func timeNote(e *atom.Entry, name string, absent time.Time) time.Time {
	if text := e.Notes.Get(name); text != "" {
		if t, err := time.Parse(time.RFC3339, text); err == nil {
			return t
		}
	}
	return absent
}

func formatTime(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// freeID returns id, or one minted from it if an entry of the source has it.
func freeID(id string, identity Identity, taken map[digest.Sum]bool) string {
	for wanted, attempt := id, 0; taken[digest.Of(id)]; attempt++ {
		id = normalize.MintID(wanted, identity.Link.String(), identity.Title.String(), strconv.Itoa(attempt))
	}
	taken[digest.Of(id)] = true
	return id
}
