// Package normalize turns a feed in any dialect into Atom 1.0.
//
// It reads RSS 0.90 to 2.0, Atom 0.3 and 1.0 and JSON Feed, well-formed or not.
// What comes out is in the normal form of package [schwag/normalize/atom], with
// sanitized markup and with extensions kept whole. The result depends only on
// the bytes and the options: never on the clock, the host or the network.
// docs/normalization.md lists every rule.
package normalize

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"schwag/internal/fault"
	"schwag/internal/xmltree"
	"schwag/normalize/atom"
)

// MaxSize is the size in bytes past which a feed is refused.
const MaxSize = 64 << 20

// What [Parse] says of input that is no feed. Test with [errors.Is].
var (
	ErrHTML    = errors.New("not a feed: this is an HTML page")
	ErrList    = errors.New("not a feed: this is a list of subscriptions")
	ErrNotFeed = errors.New("not a feed")
)

// Options says where a feed came from and overrides what it says. The zero
// value suits a local file.
type Options struct {
	// Base is the address that was fetched, without credentials. Without it, URLs
	// resolve against the feed's self link, else its site link.
	Base string
	// Scope names the source, so that the ids minted for it differ from those of
	// any other. It defaults to the feed's self link, id, site link or Base.
	Scope string
	// ContentType is the HTTP header, whose charset counts.
	ContentType string
	// Encoding overrides every charset label.
	Encoding string
	// Zone is that of dates which name none, or an unclear one. Nil means UTC.
	Zone *time.Location
	// Identity says what tells items apart, in place of the usual rule: "id",
	// "link", "title" or "text".
	Identity string
	// Known, if set, reports whether the caller already has the item with this
	// fingerprint. Such an item is not sanitized.
	Known func(fingerprint uint64) bool
}

// Result is a normalized feed. Only its Items share memory with the whole
// decoded document.
type Result struct {
	// Head always has an id and a title, and never a self, hub or paging link.
	// Its Updated is zero if the feed gave no date.
	Head atom.Head
	// Items are in the document's order, without repeats.
	Items      []Item
	Tombstones []Tombstone
	// Self is the address that the feed gives as its own.
	Self string
	// Format names the dialect, such as "RSS 2.0".
	Format string
	// UpdateEvery is the publisher's advice on how often to poll, or zero.
	UpdateEvery time.Duration
	// Warnings describe what was repaired or could not be read.
	Warnings []string
}

// KeyKind says what an item is identified by.
type KeyKind int

// The kinds of key, from the most trustworthy.
const (
	ByID KeyKind = iota
	ByLink
	ByText
)

// Item is an entry, with what a store needs to recognize it later.
type Item struct {
	// Entry has an ID that is unique in the document and does not depend on the
	// order of items. Its dates are zero where the publisher gave none.
	atom.Entry
	// Key is what the publisher identifies the item by. Items may share one.
	Key     string
	KeyedBy KeyKind
	// UnusedID is the publisher's id, where Options.Identity passes it over.
	UnusedID string
	// Position counts the document's items from 0, whatever the options.
	Position int
	// Fingerprint changes with the item, and with all context that shapes Entry.
	Fingerprint uint64
	// Known says that Options.Known recognized the item. Only Key, KeyedBy,
	// Position and Fingerprint can then be relied on.
	Known bool
	// Cut says that the document ended inside the item.
	Cut bool
	// DateFrom names the element that dates the item and quotes it, even if it
	// could not be read.
	DateFrom string
}

// Tombstone withdraws the item whose Key or UnusedID is Ref (RFC 6721).
type Tombstone struct {
	Ref  string
	When time.Time
}

// Parse normalizes a feed. It fails only if data is no feed or is past a limit,
// or if an option is invalid; all other trouble is a warning in the result.
func Parse(data []byte, o Options) (*Result, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the feed is larger than the limit of %d MB", MaxSize>>20)
	}
	if !slices.Contains([]string{"", "id", "link", "title", "text"}, o.Identity) {
		return nil, &fault.Fault{Message: fmt.Sprintf("unknown identity %q", o.Identity), Hint: "use id, link, title or text"}
	}
	text, lossy, err := xmltree.Decode(data, charsetParameter(o.ContentType), o.Encoding)
	if err != nil {
		return nil, &fault.Fault{Message: err.Error(), Hint: "use a label such as utf-8, windows-1252 or shift_jis"}
	}
	r := &reader{Options: o, result: new(Result)}
	if lossy {
		r.warn(`bytes that do not fit the feed's charset became U+FFFD; set "encoding" to the right one`, "")
	}
	if start := jsonStart(text); start >= 0 {
		err = r.readJSON(text[:start], text[start:])
	} else {
		err = r.readXML(text)
	}
	if err != nil {
		return nil, err
	}
	r.finish()
	return r.result, nil
}

// charsetParameter is laxer than mime.ParseMediaType, which rejects the repeated
// and half-quoted parameters that servers send.
func charsetParameter(contentType string) string {
	_, label, _ := strings.Cut(strings.ToLower(contentType), "charset=")
	label, _, _ = strings.Cut(strings.ReplaceAll(label, ",", ";"), ";")
	return strings.Trim(label, `"' `)
}
