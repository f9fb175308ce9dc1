package atom

import (
	"strconv"
	"strings"
	"time"

	"schwag/internal/xmlout"
)

// FeedEnd closes a document that AppendHead opened.
const FeedEnd = "</feed>\n"

// Append appends the feed to dst as an Atom document.
func (f *Feed) Append(dst []byte) []byte {
	dst = AppendHead(dst, &f.Head)
	for _, entry := range f.Entries {
		dst = AppendEntry(dst, entry)
	}
	return append(dst, FeedEnd...)
}

// AppendHead appends the start of an Atom document, up to its first entry.
func AppendHead(dst []byte, h *Head) []byte {
	dst = append(dst, xmlout.Declaration+`<feed xmlns="`+Namespace+`" xmlns:sw="`+SchwagNamespace+`"`...)
	return append(appendHead(dst, h), '\n')
}

func appendHead(dst []byte, h *Head) []byte {
	dst = endStartTag(dst, h.Lang, h.Notes)
	dst = appendText(dst, "id", h.ID)
	dst = xmlout.Element(dst, "title", h.Title)
	dst = appendText(dst, "subtitle", h.Subtitle)
	dst = appendTime(dst, "updated", h.Updated)
	dst = appendLinks(dst, h.Links)
	dst = appendPeople(dst, "author", h.Authors)
	dst = appendPeople(dst, "contributor", h.Contributors)
	dst = appendCategories(dst, h.Categories)
	dst = appendText(dst, "rights", h.Rights)
	dst = appendText(dst, "icon", h.Icon)
	dst = appendText(dst, "logo", h.Logo)
	return appendExtensions(dst, h.Extensions)
}

// AppendEntry appends one entry element and a line end.
func AppendEntry(dst []byte, e *Entry) []byte {
	dst = endStartTag(append(dst, "<entry"...), e.Lang, e.Notes)
	dst = xmlout.Element(dst, "id", e.ID)
	dst = xmlout.Element(dst, "title", e.Title)
	dst = appendTime(dst, "published", e.Published)
	dst = appendTime(dst, "updated", e.Updated)
	dst = appendLinks(dst, e.Links)
	dst = appendPeople(dst, "author", e.Authors)
	dst = appendPeople(dst, "contributor", e.Contributors)
	dst = appendCategories(dst, e.Categories)
	dst = appendText(dst, "rights", e.Rights)
	if e.Source != nil {
		dst = append(appendHead(append(dst, "<source"...), e.Source), "</source>"...)
	}
	if e.Summary != "" {
		dst = appendMarkup(dst, "summary", e.Summary)
	}
	// RFC 4287, 4.1.2: an entry without an alternate link must have content.
	if e.Content != "" || e.Links.Href("alternate") == "" {
		dst = appendMarkup(dst, "content", e.Content)
	}
	return append(appendExtensions(dst, e.Extensions), "</entry>\n"...)
}

func endStartTag(dst []byte, lang string, notes Notes) []byte {
	dst = xmlout.Attr(dst, "xml:lang", lang)
	for _, note := range notes {
		dst = xmlout.AnyAttr(dst, "sw:"+note.Name, note.Value)
	}
	return append(dst, '>')
}

func appendText(dst []byte, name, text string) []byte {
	if text == "" {
		return dst
	}
	return xmlout.Element(dst, name, text)
}

func appendTime(dst []byte, name string, t time.Time) []byte {
	if t.IsZero() {
		return dst
	}
	dst = t.UTC().AppendFormat(xmlout.Start(dst, name), time.RFC3339)
	return xmlout.End(dst, name)
}

// appendMarkup uses a CDATA section, which later stages can take without unescaping it.
func appendMarkup(dst []byte, name, markup string) []byte {
	dst = append(append(append(dst, '<'), name...), ` type="html"><![CDATA[`...)
	dst = append(dst, strings.ReplaceAll(markup, "]]>", "]]&gt;")...)
	return xmlout.End(append(dst, "]]>"...), name)
}

func appendLinks(dst []byte, links Links) []byte {
	for _, link := range links {
		dst = xmlout.Attr(append(dst, "<link"...), "rel", link.Rel)
		dst = xmlout.Attr(dst, "href", link.Href)
		dst = xmlout.Attr(dst, "type", link.Type)
		dst = xmlout.Attr(dst, "title", link.Title)
		dst = xmlout.Attr(dst, "hreflang", link.Hreflang)
		if link.Length > 0 {
			dst = xmlout.Attr(dst, "length", strconv.FormatInt(link.Length, 10))
		}
		dst = endWithForeign(dst, "link", link.Foreign)
	}
	return dst
}

// endWithForeign completes an element whose start tag is still open.
func endWithForeign(dst []byte, name string, foreign Foreign) []byte {
	attributes, children := foreign.split()
	if dst = append(dst, attributes...); children == "" {
		return append(dst, "/>"...)
	}
	return xmlout.End(append(append(dst, '>'), children...), name)
}

func appendPeople(dst []byte, role string, people []Person) []byte {
	for _, person := range people {
		attributes, children := person.Foreign.split()
		dst = append(append(append(dst, '<'), role...), attributes...)
		dst = xmlout.Element(append(dst, '>'), "name", person.Name)
		dst = appendText(appendText(dst, "email", person.Email), "uri", person.URI)
		dst = xmlout.End(append(dst, children...), role)
	}
	return dst
}

func appendCategories(dst []byte, categories []Category) []byte {
	for _, c := range categories {
		dst = xmlout.Attr(append(dst, "<category"...), "term", c.Term)
		dst = xmlout.Attr(xmlout.Attr(dst, "scheme", c.Scheme), "label", c.Label)
		dst = endWithForeign(dst, "category", c.Foreign)
	}
	return dst
}

func appendExtensions(dst []byte, extensions []Extension) []byte {
	for _, extension := range extensions {
		dst = append(dst, extension...)
	}
	return dst
}
