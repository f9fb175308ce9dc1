package normalize

import (
	"cmp"
	"strings"

	"schwag/internal/markup"
	"schwag/internal/xmlout"
	"schwag/internal/xmltree"
)

// inlineMarkup writes an element's content as HTML, without the div that Atom
// wraps it in, and returns the base of that content.
func inlineMarkup(n *xmltree.Node, base *markup.Base, isSource bool) (string, *markup.Base) {
	content := n.Children
	var solid []*xmltree.Node
	for _, child := range content {
		if !child.IsBlank() {
			solid = append(solid, child)
		}
	}
	if len(solid) == 1 && solid[0].Local == "div" && solid[0].Attr("dir") == "" {
		content, base = solid[0].Children, scope{base: base}.within(solid[0]).base
		isSource = isSource && firstElement(solid[0]) == nil
	}
	var out []byte
	for _, child := range content {
		if child.Local == "" && isSource {
			out = append(out, child.Text...)
		} else {
			out = appendHTML(out, child, base, false)
		}
	}
	return strings.TrimSpace(string(out)), base
}

// appendHTML writes a node so that an HTML parser reads it as XML did. Below an
// xml:base it resolves URLs, since HTML knows no such attribute.
func appendHTML(dst []byte, n *xmltree.Node, base *markup.Base, rebased bool) []byte {
	if n.Local == "" {
		return xmlout.Text(dst, n.Text)
	}
	inner := scope{base: base}.within(n)
	rebased = rebased || inner.base != base
	name := n.Name()
	if isMarkup(vocabularyOf(n.Space, n.Prefix)) {
		name = n.Local
	}
	dst = append(append(dst, '<'), name...)
	for _, a := range n.Attrs {
		if rebased && (a.Local == "href" || a.Local == "src") && !strings.HasPrefix(a.Value, "#") {
			a.Value = cmp.Or(inner.base.Link(a.Value), a.Value)
		}
		dst = append(append(append(dst, ' '), a.Local...), `="`...)
		dst = append(xmlout.AttrValue(dst, a.Value), '"')
	}
	dst = append(dst, '>')
	for _, child := range n.Children {
		dst = appendHTML(dst, child, inner.base, rebased)
	}
	// HTML reads </br> as a second line break.
	if n.Unclosed || isNamed(n, "br") {
		return dst
	}
	return xmlout.End(dst, name)
}

func isMarkup(v vocabulary) bool { return v.prefix == xhtml || v.prefix == "svg" || v.prefix == "math" }
