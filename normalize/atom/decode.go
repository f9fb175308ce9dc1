package atom

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"schwag/internal/xmltree"
)

// notePrefix is the prefix that this package gives SchwagNamespace. An entry
// that is decoded alone has lost the declaration.
const notePrefix = "sw"

// DecodeEntry reads an entry element as AppendEntry wrote it. The entry's
// strings share memory with text.
func DecodeEntry(text string) (*Entry, error) {
	document, err := xmltree.Parse(text)
	if err != nil {
		return nil, err
	}
	return decoder(text).entry(document.Root)
}

// Decode reads a document that this package wrote. If the document is damaged,
// it returns an error along with every entry that is still whole.
func Decode(text string) (*Feed, error) {
	document, err := xmltree.Parse(text)
	if err != nil {
		return &Feed{}, err
	}
	root := document.Root
	if root.Local != "feed" || root.Space != Namespace {
		return &Feed{}, errors.New("not an Atom feed")
	}
	var damage error
	if len(document.Repairs) > 0 {
		first := document.Repairs[0]
		damage = fmt.Errorf("line %d: %s", document.Line(first.Offset), first.Message)
	}
	d := decoder(text)
	head, err := d.head(root)
	feed := &Feed{Head: *head}
	damage = errors.Join(damage, err)
	for _, node := range root.Children {
		if node.Local != "entry" || node.Space != Namespace || node.Cut || repairedWithin(document, node) {
			continue
		}
		if entry, err := d.entry(node); err == nil {
			feed.Entries = append(feed.Entries, entry)
		} else if damage == nil {
			damage = fmt.Errorf("line %d: %w", document.Line(node.Start), err)
		}
	}
	return feed, damage
}

func repairedWithin(document *xmltree.Document, node *xmltree.Node) bool {
	for _, repair := range document.Repairs {
		if node.Start <= repair.Offset && repair.Offset < node.End {
			return true
		}
	}
	return false
}

// decoder is the text of the document, from which extensions are cut.
type decoder string

func (d decoder) entry(node *xmltree.Node) (*Entry, error) {
	shared, err := d.head(node)
	e := &Entry{
		ID: shared.ID, Title: shared.Title, Rights: shared.Rights, Lang: shared.Lang, Updated: shared.Updated,
		Authors: shared.Authors, Contributors: shared.Contributors, Categories: shared.Categories,
		Links: shared.Links, Extensions: shared.Extensions, Notes: shared.Notes,
	}
	for _, child := range node.Children {
		if err != nil || !d.isAtom(child) {
			continue
		}
		switch child.Local {
		case "published":
			e.Published, err = time.Parse(time.RFC3339, child.InnerText())
		case "summary":
			e.Summary = child.InnerText()
		case "content":
			e.Content = child.InnerText()
		case "source":
			e.Source, err = d.head(child)
		}
	}
	if err == nil && (node.Local != "entry" || e.ID == "" || e.Updated.IsZero()) {
		err = errors.New("an entry lacks its id or date")
	}
	return e, err
}

// isAtom tells Atom's elements from extensions, each of which starts with a
// prefix or declares its default namespace.
func (d decoder) isAtom(node *xmltree.Node) bool {
	if node.Local == "" || node.Prefix != "" {
		return false
	}
	startTag, _, _ := strings.Cut(string(d[node.Start:node.End]), ">")
	return !strings.Contains(startTag, ` xmlns="`)
}

// head reads the children of a feed or a source, which an entry has too.
func (d decoder) head(node *xmltree.Node) (h *Head, err error) {
	h = &Head{}
	for _, attr := range node.Attrs {
		switch {
		case attr.Prefix == notePrefix:
			h.Notes = append(h.Notes, Note{attr.Local, attr.Value})
		case attr.Prefix == "xml" && attr.Local == "lang":
			h.Lang = attr.Value
		}
	}
	for _, child := range node.Children {
		if child.Local == "" {
			continue
		}
		if !d.isAtom(child) {
			h.Extensions = append(h.Extensions, Extension(d[child.Start:child.End]))
			continue
		}
		switch child.Local {
		case "id":
			h.ID = child.InnerText()
		case "title":
			h.Title = child.InnerText()
		case "subtitle":
			h.Subtitle = child.InnerText()
		case "rights":
			h.Rights = child.InnerText()
		case "icon":
			h.Icon = child.InnerText()
		case "logo":
			h.Logo = child.InnerText()
		case "updated":
			h.Updated, err = time.Parse(time.RFC3339, child.InnerText())
		case "link":
			h.Links = append(h.Links, decodeLink(child))
		case "author":
			h.Authors = append(h.Authors, decodePerson(child))
		case "contributor":
			h.Contributors = append(h.Contributors, decodePerson(child))
		case "category":
			h.Categories = append(h.Categories, Category{child.Attr("term"), child.Attr("scheme"), child.Attr("label")})
		}
	}
	return h, err
}

func decodeLink(node *xmltree.Node) Link {
	link := Link{Rel: node.Attr("rel"), Href: node.Attr("href"), Type: node.Attr("type"), Title: node.Attr("title"), Hreflang: node.Attr("hreflang")}
	if text := node.Attr("length"); text != "" {
		if length, err := strconv.ParseInt(text, 10, 64); err == nil {
			link.Length = length
		}
	}
	return link
}

func decodePerson(node *xmltree.Node) (person Person) {
	for _, child := range node.Children {
		switch child.Local {
		case "name":
			person.Name = child.InnerText()
		case "email":
			person.Email = child.InnerText()
		case "uri":
			person.URI = child.InnerText()
		}
	}
	return person
}
