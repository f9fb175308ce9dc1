package normalize

import (
	"encoding/base64"
	"strings"

	"golang.org/x/net/html"

	"schwag/internal/markup"
	"schwag/internal/xmlout"
	"schwag/internal/xmltree"
)

type textKind int

const (
	plainText textKind = iota
	htmlText
	// unlabelled is RSS's text, which may be either of the others.
	unlabelled
)

// text is a text construct with one layer of escaping, XML's or JSON's, undone.
type text struct {
	value string
	kind  textKind
	base  *markup.Base
}

func (t text) isEmpty() bool { return t.value == "" }

// textOf reads a field, which may be nil, by the rules of its vocabulary.
func (x *xmlReader) textOf(rec *record, f *field) text {
	if f == nil {
		return text{}
	}
	t := text{kind: unlabelled, base: rec.within(f.Node).base}
	label, mode := strings.ToLower(attr(f.Node, "type")), strings.ToLower(attr(f.Node, "mode"))
	isXHTML := f.prefix == xhtml || strings.Contains(label, "xhtml")
	switch {
	case isXHTML || strings.Contains(label, "html"):
		t.kind = htmlText
	case f.prefix == atomXML && (label != "" || x.dialect == atomXML), label == "plain", label == "text/plain":
		t.kind = plainText
	case f.local == "title" && x.isSpelledPlain(f.Node):
		t.kind = plainText
	}

	if firstElement(f.Node) != nil {
		// Text between tags is HTML source in its turn, unless all of it is XML.
		isSource := !isXHTML && t.kind != plainText
		if t.kind != unlabelled {
			t.kind = htmlText
		}
		t.value, t.base = inlineMarkup(f.Node, t.base, isSource)
		return t
	}
	t.value = trimmedText(f.Node)
	isBinary := f.prefix == atomXML && mode == "" && strings.Contains(label, "/") && !strings.HasPrefix(label, "text/") && !strings.HasSuffix(label, "xml")
	switch {
	case mode == "base64" || isBinary:
		return t.decoded(label)
	case isXHTML && mode != "escaped" && !looksLikeHTML(t.value):
		t.value = string(xmlout.Text(nil, t.value))
	case t.kind == plainText && label == "" && (f.local == "content" || f.local == "summary") && looksLikeHTML(t.value):
		t.kind = htmlText // the publisher forgot the type
	}
	return t
}

// trimmedText avoids copying the usual body: one CDATA section amid white space.
func trimmedText(n *xmltree.Node) string {
	only := ""
	for _, child := range n.Children {
		if !child.IsBlank() {
			if only != "" {
				return strings.TrimSpace(n.InnerText())
			}
			only = child.Text
		}
	}
	return strings.TrimSpace(only)
}

// isSpelledPlain reports whether a title writes "&" and "<" only as hexadecimal
// references, by which the RSS Best Practices Profile marks plain text.
func (x *xmlReader) isSpelledPlain(n *xmltree.Node) bool {
	source := x.source[n.Start:n.End]
	if len(n.Children) != 1 || !strings.Contains(source, "&#x") {
		return false
	}
	value := n.Children[0].Text
	return strings.Count(value, "&") == strings.Count(source, "&#x26;") && strings.Count(value, "<") == strings.Count(source, "&#x3C;")
}

// decoded undoes base64. Of binary content only an image can be shown.
func (t text) decoded(label string) text {
	encoded := strings.Join(strings.Fields(t.value), "")
	if strings.HasPrefix(label, "image/") {
		return text{value: string(xmlout.Empty(nil, "img", "src", "data:"+label+";base64,"+encoded)), kind: htmlText}
	}
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return t
	}
	if t.value = strings.TrimSpace(string(data)); xmltree.Clean(t.value) != t.value {
		return text{}
	}
	return t
}

// plain returns the text as one line without markup.
func (t text) plain() string {
	switch {
	case t.kind == unlabelled:
		return looseText(t.value)
	case t.kind == htmlText && strings.Contains(t.value, "<") && !hasMarkup(t.value):
		// Feed libraries label every title as HTML, and put "Vec<T>" in it unescaped.
		return collapse(xmltree.DecodeReferences(withoutCDATA(t.value)))
	case t.kind == htmlText && strings.ContainsAny(t.value, "<&"):
		return collapse(string(markup.AppendText(nil, markup.Sanitize(t.value, markup.Context{}))))
	}
	return collapse(t.value)
}

// sanitized returns the text as markup for the post at page.
func (t text) sanitized(page string, owner uint64) string {
	if t.kind == unlabelled {
		t = t.labelled()
	}
	switch {
	case t.value == "":
		return ""
	case t.kind == plainText:
		return markup.FromText(t.value)
	}
	return markup.Sanitize(t.value, markup.Context{Base: t.base, Page: page, Owner: owner})
}

// labelled decides what an RSS description is.
func (t text) labelled() text {
	t.value = withoutCDATA(t.value)
	if !hasMarkup(t.value) {
		t.value = html.UnescapeString(t.value)
		if !looksLikeHTML(t.value) && !startsLikeHTML(t.value) { // else it was escaped twice
			t.kind = plainText
			return t
		}
	}
	// Show notes have links and emphasis, but leave their paragraphs to blank lines.
	if strings.Contains(t.value, "\n\n") && !hasLayout(t.value) {
		t.value = "<p>" + strings.ReplaceAll(t.value, "\n\n", "<p>")
	}
	t.kind = htmlText
	return t
}
