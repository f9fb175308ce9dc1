package normalize

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	gofeedatom "github.com/mmcdole/gofeed/atom"
	gofeedrss "github.com/mmcdole/gofeed/rss"

	"schwag/internal/xmlout"
	"schwag/internal/xmltree"
	"schwag/normalize/atom"
)

// remainder is what is left of some records for gofeed to map: their links,
// enclosures, categories, people and sources, as well-formed XML in one dialect
// and with absolute URLs. A channel's are written as an item's.
type remainder struct {
	dialect, item string
	xml           []byte
	owners        []*record // of each item in xml
}

func mapWithGofeed(records []*record) error {
	rssPart := remainder{dialect: rss, item: "item", xml: []byte("<rss><channel>")}
	atomPart := remainder{dialect: atomXML, item: "entry", xml: []byte("<feed>")}
	for _, rec := range records {
		rssPart.add(rec)
		atomPart.add(rec)
	}
	if len(rssPart.owners) > 0 {
		feed, err := new(gofeedrss.Parser).Parse(bytes.NewReader(append(rssPart.xml, "</channel></rss>"...)))
		if err != nil {
			return fmt.Errorf("reading the healed RSS: %w", err)
		}
		for i, item := range feed.Items {
			rssPart.owners[i].addRSS(item)
		}
	}
	if len(atomPart.owners) > 0 {
		feed, err := new(gofeedatom.Parser).Parse(bytes.NewReader(append(atomPart.xml, "</feed>"...)))
		if err != nil {
			return fmt.Errorf("reading the healed Atom: %w", err)
		}
		for i, entry := range feed.Entries {
			atomPart.owners[i].addAtom(entry)
		}
	}
	return nil
}

func (r *remainder) add(rec *record) {
	before := len(r.xml)
	r.xml = xmlout.Start(r.xml, r.item)
	empty := len(r.xml)
	for i := range rec.fields {
		switch f := &rec.fields[i]; {
		case f.prefix != r.dialect:
		case f.name == name{rss, "author"}:
			// gofeed keeps only the last of several, and takes "Desk <desk@x>" for an address.
			rec.authors = appendPerson(rec.authors, parsePerson(f.value()))
		case r.dialect == rss:
			r.xml = appendRSSField(r.xml, f, rec.scope)
		default:
			r.xml = appendAtomField(r.xml, f, rec.scope)
		}
	}
	if len(r.xml) == empty {
		r.xml = r.xml[:before]
		return
	}
	r.xml, r.owners = xmlout.End(r.xml, r.item), append(r.owners, rec)
}

func appendRSSField(dst []byte, f *field, outer scope) []byte {
	n := f.Node
	switch f.local {
	case "link", "comments":
		address := f.value()
		if strings.Trim(address, "0123456789") == "" && f.local == "comments" {
			return dst // a count, in some feeds
		}
		address = escapedOnce(address)
		base := outer.within(n).base
		if host, _, _ := strings.Cut(address, "/"); strings.Contains(host, ".") && host == strings.TrimPrefix(hostOf(base.String()), "www.") {
			address = "//" + address // the site's own address, without its scheme
		}
		return xmlout.Element(dst, f.local, base.Link(withScheme(address)))
	case "enclosure":
		address := outer.within(n).base.Link(escapedOnce(cmp.Or(attr(n, "url"), attr(n, "href"), f.value())))
		return xmlout.Empty(dst, f.local, "url", address, "type", attr(n, "type"), "length", attr(n, "length"))
	case "category":
		term := f.value()
		if inner := firstElement(n); inner != nil && !xmltree.IsHTMLElement(inner.Local) && !n.Children[0].IsBlank() {
			term = n.Children[0].InnerText() // what follows describes the category
		}
		return xmlout.Element(dst, f.local, term, "domain", attr(n, "domain"))
	case "source":
		return xmlout.Element(dst, f.local, f.value(), "url", outer.within(n).base.Link(attr(n, "url")))
	}
	return dst
}

func appendAtomField(dst []byte, f *field, outer scope) []byte {
	n := f.Node
	switch f.local {
	case "link":
		address := outer.within(n).base.Link(cmp.Or(attr(n, "href"), f.value()))
		return xmlout.Empty(dst, f.local, "href", shield(address), "rel", attr(n, "rel"),
			"type", attr(n, "type"), "title", attr(n, "title"), "hreflang", attr(n, "hreflang"), "length", attr(n, "length"))
	case "category":
		return xmlout.Empty(dst, f.local, "term", attr(n, "term"), "scheme", shield(attr(n, "scheme")), "label", attr(n, "label"))
	case "author", "contributor":
		return appendPersonField(dst, f.local, n, outer.within(n))
	}
	return dst
}

// shield makes an IRI unparsable. gofeed rewrites every href and scheme that it can
// parse, which percent-encodes international names and drops a final "#".
func shield(iri string) string { return ":" + iri }

func unshield(value string) string { return strings.TrimPrefix(value, ":") }

func appendPersonField(dst []byte, role string, n *xmltree.Node, inner scope) []byte {
	dst = xmlout.Start(dst, role)
	if firstElement(n) == nil {
		dst = xmlout.Element(dst, "name", n.InnerText())
	}
	for _, part := range n.Children {
		switch local := strings.ToLower(part.Local); {
		case part.Space != n.Space:
		case local == "name", local == "email":
			dst = xmlout.Element(dst, local, part.InnerText())
		case local == "uri", local == "url", local == "homepage":
			// Under its oldest name, gofeed does not rewrite the address.
			dst = xmlout.Element(dst, "homepage", inner.within(part).base.Link(part.InnerText()))
		}
	}
	return xmlout.End(dst, role)
}

func (m *metadata) addRSS(item *gofeedrss.Item) {
	for _, address := range item.Links {
		m.links = appendLink(m.links, atom.Link{Href: address})
	}
	for _, file := range item.Enclosures {
		m.links = appendLink(m.links, atom.Link{Rel: "enclosure", Href: file.URL, Type: file.Type, Length: byteCount(file.Length)})
	}
	m.links = appendLink(m.links, atom.Link{Rel: "replies", Href: item.Comments, Type: "text/html"})
	for _, category := range item.Categories {
		m.categories = appendCategory(m.categories, atom.Category{Term: looseText(category.Value), Scheme: category.Domain})
	}
	if source := item.Source; source != nil && source.Title+source.URL != "" {
		m.origin = &atom.Head{
			Title: cmp.Or(looseText(source.Title), hostOf(source.URL)),
			Links: appendLink(nil, atom.Link{Rel: "self", Href: source.URL}),
		}
	}
}

// addAtom pairs each field with what gofeed made of it, which keeps their order.
func (rec *record) addAtom(entry *gofeedatom.Entry) {
	for i := range rec.fields {
		f := &rec.fields[i]
		person := func(p *gofeedatom.Person) atom.Person {
			return atom.Person{Name: p.Name, Email: p.Email, URI: p.URI, Foreign: foreignParts(f.Node, rec.scope)}
		}
		switch f.name {
		case name{atomXML, "link"}:
			l := shift(&entry.Links)
			rec.links = appendLink(rec.links, atom.Link{
				Rel: l.Rel, Href: unshield(l.Href), Type: l.Type, Title: l.Title, Hreflang: l.Hreflang,
				Length: byteCount(l.Length), Foreign: foreignParts(f.Node, rec.scope),
			})
		case name{atomXML, "category"}:
			c := shift(&entry.Categories)
			rec.categories = appendCategory(rec.categories, atom.Category{
				Term: c.Term, Scheme: unshield(c.Scheme), Label: c.Label, Foreign: foreignParts(f.Node, rec.scope),
			})
		case name{atomXML, "author"}:
			rec.authors = appendPerson(rec.authors, person(shift(&entry.Authors)))
		case name{atomXML, "contributor"}:
			rec.contributors = appendPerson(rec.contributors, person(shift(&entry.Contributors)))
		}
	}
}

func shift[T any](list *[]T) (first T) {
	first, *list = (*list)[0], (*list)[1:]
	return first
}
