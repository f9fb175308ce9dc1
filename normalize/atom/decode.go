package atom

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"schwag/internal/xmlout"
	"schwag/internal/xmltree"
)

// DecodeEntry reads an entry element as AppendEntry wrote it. The entry's
// strings share memory with text.
func DecodeEntry(text string) (*Entry, error) {
	s := scanner{rest: text}
	start, _ := s.child()
	var h Head
	e := &Entry{}
	h.readAttributes(start)
	for child := range s.children(start) {
		switch {
		case isExtension(child):
			h.readChild(&s, child)
		case child.name == "published":
			e.Published = s.time(child)
		case child.name == "summary":
			e.Summary = s.text(child)
		case child.name == "content":
			e.Content = s.text(child)
		case child.name == "source":
			e.Source = s.head(child)
		default:
			h.readChild(&s, child)
		}
	}
	e.ID, e.Title, e.Rights, e.Lang, e.Updated, e.Notes = h.ID, h.Title, h.Rights, h.Lang, h.Updated, h.Notes
	e.Authors, e.Contributors, e.Categories, e.Links, e.Extensions = h.Authors, h.Contributors, h.Categories, h.Links, h.Extensions
	if s.err == nil && (start.name != "entry" || e.ID == "" || e.Updated.IsZero()) {
		return e, errors.New("an entry lacks its id or date")
	}
	return e, s.err
}

// DecodeHead reads a document that this package wrote, up to its first entry.
// Along with an error it returns what it could read.
func DecodeHead(text string) (*Head, error) {
	s := scanner{rest: text}
	start, _ := s.child()
	return s.head(start), s.err
}

// Decode reads a document that this package wrote, and checks it. If it is
// damaged, the error comes along with every entry that is still whole.
func Decode(text string) (*Feed, error) {
	text = strings.ReplaceAll(text, "\r\n", "\n") // as a checkout on Windows leaves it
	document, err := xmltree.Parse(text)
	if err != nil {
		return &Feed{}, err
	}
	root := document.Root
	if root.Local != "feed" || root.Space != Namespace {
		return &Feed{}, errors.New("not an Atom feed")
	}
	head, damage := DecodeHead(text)
	// The healer is quick, but also balks at the odd extension that is past its limits.
	suspect := len(document.Repairs) > 0 && !isWellFormed(text)
	if suspect {
		first := document.Repairs[0]
		damage = fmt.Errorf("line %d: %s", document.Line(first.Offset), first.Message)
	}
	feed := &Feed{Head: *head}
	for _, node := range root.Children {
		if node.Local != "entry" || node.Space != Namespace {
			continue
		}
		span := text[min(node.Start, len(text)):min(node.End, len(text))]
		if suspect && !isWellFormed(span) {
			continue
		}
		if entry, err := DecodeEntry(span); err == nil {
			feed.Entries = append(feed.Entries, entry)
		} else if damage == nil {
			damage = fmt.Errorf("line %d: %w", document.Line(node.Start), err)
		}
	}
	return feed, damage
}

func isWellFormed(text string) bool {
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		if _, err := decoder.Token(); err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}

// isExtension knows an extension by its prefix or its own default namespace.
func isExtension(t tag) bool {
	return strings.IndexByte(t.name, ':') >= 0 || strings.HasPrefix(t.attributes, ` xmlns="`)
}

func (s *scanner) head(start tag) *Head {
	h := &Head{}
	h.readAttributes(start)
	for child := range s.children(start) {
		if child.name == "entry" && !isExtension(child) {
			break
		}
		h.readChild(s, child)
	}
	return h
}

func (h *Head) readAttributes(start tag) {
	for name, value := range start.attrs {
		if note, isNote := strings.CutPrefix(name, "sw:"); isNote {
			if h.Notes == nil {
				h.Notes = make(Notes, 0, 4)
			}
			h.Notes = append(h.Notes, Note{note, value})
		} else if name == "xml:lang" {
			h.Lang = value
		}
	}
}

// readChild reads a child of a feed or a source, most of which an entry has too.
func (h *Head) readChild(s *scanner, child tag) {
	if isExtension(child) {
		h.Extensions = append(h.Extensions, Extension(s.whole(child)))
		return
	}
	switch child.name {
	case "id":
		h.ID = s.text(child)
	case "title":
		h.Title = s.text(child)
	case "subtitle":
		h.Subtitle = s.text(child)
	case "rights":
		h.Rights = s.text(child)
	case "icon":
		h.Icon = s.text(child)
	case "logo":
		h.Logo = s.text(child)
	case "updated":
		h.Updated = s.time(child)
	case "link":
		h.Links = append(h.Links, s.link(child))
	case "author":
		h.Authors = append(h.Authors, s.person(child))
	case "contributor":
		h.Contributors = append(h.Contributors, s.person(child))
	case "category":
		h.Categories = append(h.Categories, s.category(child))
	default:
		s.fail()
	}
}

func (s *scanner) time(t tag) time.Time {
	parsed, err := time.Parse(time.RFC3339, s.text(t))
	s.err = cmp.Or(s.err, err)
	return parsed
}

func (s *scanner) link(t tag) (link Link) {
	var attributes []byte
	for name, value := range t.attrs {
		switch name {
		case "rel":
			link.Rel = value
		case "href":
			link.Href = value
		case "type":
			link.Type = value
		case "title":
			link.Title = value
		case "hreflang":
			link.Hreflang = value
		case "length":
			length, err := strconv.ParseInt(value, 10, 64)
			link.Length, s.err = length, cmp.Or(s.err, err)
		default:
			attributes = xmlout.AnyAttr(attributes, name, value)
		}
	}
	link.Foreign = NewForeign(attributes, s.extensions(t))
	return link
}

func (s *scanner) category(t tag) (category Category) {
	var attributes []byte
	for name, value := range t.attrs {
		switch name {
		case "term":
			category.Term = value
		case "scheme":
			category.Scheme = value
		case "label":
			category.Label = value
		default:
			attributes = xmlout.AnyAttr(attributes, name, value)
		}
	}
	category.Foreign = NewForeign(attributes, s.extensions(t))
	return category
}

func (s *scanner) person(t tag) (person Person) {
	var children []byte
	for child := range s.children(t) {
		switch {
		case isExtension(child):
			children = append(children, s.whole(child)...)
		case child.name == "name":
			person.Name = s.text(child)
		case child.name == "email":
			person.Email = s.text(child)
		case child.name == "uri":
			person.URI = s.text(child)
		default:
			s.fail()
		}
	}
	person.Foreign = NewForeign([]byte(t.attributes), children)
	return person
}

func (s *scanner) extensions(t tag) (children []byte) {
	for child := range s.children(t) {
		children = append(children, s.whole(child)...)
	}
	return children
}
