package normalize

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"schwag/internal/markup"
	"schwag/internal/xmltree"
	"schwag/normalize/atom"
)

// record is a channel, an item or an atom:source, as a list of named children.
type record struct {
	node *xmltree.Node
	scope
	fields []field
	// metadata is what gofeed and the Dublin Core fields supply.
	metadata
}

type metadata struct {
	links                 atom.Links
	authors, contributors []atom.Person
	categories            []atom.Category
	origin                *atom.Head
}

type field struct {
	*xmltree.Node
	name
	// mapped says that Atom now holds the value, so that it is no extension.
	mapped bool
}

// Where each value may come from, best first.
var (
	idFields      = []name{{rss, "guid"}, {atomXML, "id"}}
	titleFields   = []name{{rss, "title"}, {atomXML, "title"}, {dc, "title"}, {dcterms, "title"}, {itunes, "title"}, {media, "title"}}
	rightsFields  = []name{{atomXML, "rights"}, {atomXML, "copyright"}, {rss, "copyright"}, {dc, "rights"}, {dcterms, "rights"}}
	langFields    = []name{{rss, "language"}, {dc, "language"}, {dcterms, "language"}}
	contentFields = []name{{content, "encoded"}, {atomXML, "content"}, {xhtml, "body"}, {xhtml, "div"}, {"", "body"}, {"", "fullitem"}, {"", "full-text"},
		{foreign, "full-text"}} // the last is Yandex's
	summaryFields = []name{{rss, "description"}, {atomXML, "summary"}}
	// These count only where there is no other text.
	spareTextFields = []name{{dc, "description"}, {dcterms, "description"}, {dcterms, "abstract"}, {itunes, "summary"},
		{media, "description"}, {"googleplay", "description"}, {itunes, "subtitle"}, {atomXML, "subtitle"}}
	subtitleFields = slices.Concat([]name{{rss, "description"}, {atomXML, "subtitle"}, {atomXML, "tagline"}}, spareTextFields)

	publishedFields = []name{{rss, "pubdate"}, {atomXML, "published"}, {atomXML, "issued"}, {dcterms, "issued"}, {dc, "date"},
		{dcterms, "date"}, {atomXML, "created"}, {dcterms, "created"}, {"", "date"},
		{foreign, "publicationdate"}, {foreign, "coverdate"}} // the last two are PRISM's, in any of its versions
	updatedFields = []name{{atomXML, "updated"}, {atomXML, "modified"}, {dcterms, "modified"}, {dc, "modified"}, {rss, "lastbuilddate"}}
)

func (x *xmlReader) newRecord(n *xmltree.Node, outer scope) *record {
	rec := &record{node: n, scope: outer.within(n), fields: make([]field, 0, (len(n.Children)+1)/2)}
	for _, child := range n.Children {
		rec.fields = x.appendField(rec.fields, child)
	}
	return rec
}

func (x *xmlReader) appendField(fields []field, n *xmltree.Node) []field {
	if n.Local == "" {
		return fields
	}
	if n.Space == "" && n.Prefix != "" {
		x.warn("this prefix was never declared", "<"+shorten(n.Name(), 40)+">")
	}
	f := field{Node: n, name: x.nameOf(n)}
	switch {
	case f.name == name{rdf, "value"} && attr(n, "parseType") == "Literal":
		// This is how RSS 1.0 carries extensions that are not RDF.
		for _, child := range n.Children {
			fields = x.appendField(fields, child)
		}
		return fields
	case n.Cut && !slices.Contains(contentFields, f.name) && !slices.Contains(summaryFields, f.name):
		return fields // half a text is worth reading, but half an id or a date is wrong
	}
	return append(fields, f)
}

// find returns the first field with content that has the best of the names, or nil.
func (rec *record) find(names ...name) *field {
	for _, name := range names {
		for i := range rec.fields {
			if f := &rec.fields[i]; f.name == name && !isBlank(f.Node) {
				return f
			}
		}
	}
	return nil
}

// take is find for a field whose value goes into Atom. Dublin Core fields that
// repeat the value are mapped along with it.
func (rec *record) take(names ...name) *field {
	f := rec.find(names...)
	if f == nil {
		return nil
	}
	f.mapped = true
	for _, name := range names {
		if name.prefix != dc {
			continue
		}
		if other := rec.find(name); other != nil && other.value() == f.value() {
			other.mapped = true
		}
	}
	return f
}

// value returns the trimmed text of a field, which may be nil.
func (f *field) value() string {
	if f == nil {
		return ""
	}
	return strings.TrimSpace(f.InnerText())
}

// dateValue prefers the machine's form in an HTML time element, escaped or not,
// which Drupal puts in date fields.
func (f *field) dateValue() string {
	value := f.value()
	if inner := firstElement(f.Node); inner != nil {
		return cmp.Or(attr(inner, "datetime"), value)
	}
	if _, rest, found := strings.Cut(value, `datetime="`); found {
		value, _, _ = strings.Cut(rest, `"`)
	}
	return value
}

func (rec *record) language() string {
	lang := ""
	for _, name := range langFields {
		if f := rec.find(name); f != nil {
			stated := markup.Language(f.value())
			lang, f.mapped = cmp.Or(lang, stated), stated != ""
		}
	}
	return cmp.Or(lang, rec.lang)
}

// dateOf returns the first readable date among the named fields, and says where
// it came from. Fields that repeat that date are mapped along with it.
func (x *xmlReader) dateOf(rec *record, names []name) (date time.Time, from string) {
	for _, name := range names {
		f := rec.find(name)
		if f == nil {
			continue
		}
		if !date.IsZero() {
			other, _ := parseDate(f.dateValue(), x.Zone, x.result.Head.Lang)
			f.mapped = f.mapped || other.Equal(date)
			continue
		}
		date = x.date(f.Name(), f.dateValue())
		if f.mapped = !date.IsZero(); f.mapped || from == "" {
			from = quote(f.Name(), f.dateValue())
		}
	}
	return date, from
}

// liftDublinCore maps the people and subjects that modules add to an item or channel.
func (rec *record) liftDublinCore() {
	for i := range rec.fields {
		f := &rec.fields[i]
		if f.prefix != dc && f.prefix != dcterms && f.name != (name{rss, "contributor"}) {
			continue
		}
		if f.local != "creator" && f.local != "author" && f.local != "contributor" && f.local != "subject" {
			continue
		}
		values, isWhole := literals(f.Node)
		f.mapped = isWhole
		for _, value := range values {
			switch f.local {
			case "subject":
				rec.categories = appendCategory(rec.categories, atom.Category{Term: xmltree.DecodeReferences(value)})
			case "contributor":
				rec.contributors = appendPerson(rec.contributors, parsePerson(value))
			default:
				rec.authors = appendPerson(rec.authors, parsePerson(value))
			}
		}
	}
}

// literals returns the values of an RDF property: its text, the members of its
// list, or the name of its resource. Only in the last case does it say more.
func literals(n *xmltree.Node) (values []string, isWhole bool) {
	inner := firstElement(n)
	switch {
	case inner == nil || xmltree.IsHTMLElement(inner.Local):
		return []string{n.InnerText()}, attr(n, "resource") == ""
	case inner.Local == "Bag" || inner.Local == "Seq":
		for _, member := range inner.Children {
			values = append(values, member.InnerText())
		}
		return values, true
	}
	return []string{cmp.Or(n.Child("name"), inner.Child("name"), inner.Child("value")).InnerText()}, false
}
