// Package atom is schwag's normal form: the part of Atom 1.0 that every feed
// is reduced to, and its one serialization.
//
// Every string is valid UTF-8 made of characters that XML allows. Titles, names
// and rights are plain text. Summary and content are sanitized, well-formed
// HTML. URLs are absolute and times are in UTC.
package atom

import "time"

// Namespaces of Atom 1.0 and of schwag's own elements and attributes.
const (
	Namespace       = "http://www.w3.org/2005/Atom"
	SchwagNamespace = "urn:schwag:v1"
)

// Head describes a feed, or the feed that an entry was copied from.
type Head struct {
	ID           string
	Title        string
	Subtitle     string
	Rights       string
	Lang         string
	Icon         string
	Logo         string
	Updated      time.Time
	Authors      []Person
	Contributors []Person
	Categories   []Category
	Links        Links
	Extensions   []Extension
	Notes        Notes
}

// Feed is a whole Atom document.
type Feed struct {
	Head
	Entries []*Entry
}

// Entry is one post.
type Entry struct {
	ID           string
	Title        string
	Rights       string
	Lang         string
	Published    time.Time
	Updated      time.Time
	Authors      []Person
	Contributors []Person
	Categories   []Category
	Links        Links
	Summary      string
	Content      string
	Source       *Head
	Extensions   []Extension
	Notes        Notes
}

// Body returns the fullest text that the entry has.
func (e *Entry) Body() string {
	if e.Content != "" {
		return e.Content
	}
	return e.Summary
}

// Person is an author or a contributor. Name is never empty.
type Person struct {
	Name, Email, URI string
	Foreign          Foreign
}

// Category is a tag. Term is never empty.
type Category struct {
	Term, Scheme, Label string
	Foreign             Foreign
}

// Link is a reference to a page or a file. Rel is never empty, and a Length of
// zero means unknown.
type Link struct {
	Rel, Href, Type, Title, Hreflang string
	Length                           int64
	Foreign                          Foreign
}

// Links keeps the publisher's order.
type Links []Link

// Href returns the address of the first link with the relation rel, or "".
func (links Links) Href(rel string) string {
	for _, link := range links {
		if link.Rel == rel {
			return link.Href
		}
	}
	return ""
}

// Extension is a foreign element as well-formed XML. It declares every
// namespace that it uses, the default one included, so it can be copied into
// any document. It holds no CDATA section, comment or processing instruction.
type Extension string

// Note is an attribute in schwag's namespace.
type Note struct{ Name, Value string }

// Notes are what schwag itself has to say about a feed or an entry.
type Notes []Note

// ImageNote names the note that holds the URL of an entry's thumbnail or cover.
const ImageNote = "image"

// Get returns the value of the named note, or "".
func (notes Notes) Get(name string) string {
	for _, note := range notes {
		if note.Name == name {
			return note.Value
		}
	}
	return ""
}

// Add appends a note, unless its value is empty.
func (notes *Notes) Add(name, value string) {
	if value != "" {
		*notes = append(*notes, Note{name, value})
	}
}
