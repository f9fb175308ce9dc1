package normalize

import (
	"schwag/internal/digest"
	"schwag/internal/markup"
	"schwag/internal/xmltree"
	"schwag/normalize/atom"
)

// extensions returns the fields that have no place in Atom.
func (x *xmlReader) extensions(rec *record) []atom.Extension {
	var kept []atom.Extension
	for i := range rec.fields {
		f := &rec.fields[i]
		if !isExtension(f) {
			continue
		}
		nodes := []*xmltree.Node{f.Node}
		if isMarkup(vocabulary{prefix: f.prefix}) {
			nodes = sanitizedNodes(f.Node, rec.base)
		}
		for _, n := range nodes {
			w := &x.scratch
			w.out, w.bound = w.out[:0], w.bound[:0]
			if w.element(n, rec.base, 0, n != f.Node); len(w.out) > 0 {
				kept = append(kept, atom.Extension(w.out))
			}
		}
	}
	return kept
}

// foreignParts returns the extensions on and in an Atom link, category or person.
func foreignParts(n *xmltree.Node, outer scope) atom.Foreign {
	isForeign := func(space, prefix string) bool {
		known := vocabularyOf(space, prefix).prefix
		isOwn := space == n.Space && (space != "" || prefix == n.Prefix)
		return space+prefix != "" && !isOwn && known != atomXML && known != rss && !isReserved(space)
	}
	var onTag xmltree.Node
	for _, a := range n.Attrs {
		if a.Prefix != "" && isForeign(a.Space, a.Prefix) {
			onTag.Attrs = append(onTag.Attrs, a)
		}
	}
	var attributes, children extensionWriter
	if len(onTag.Attrs) > 0 {
		// In RSS the element has the prefix "atom", which no attribute may take.
		attributes.attributes(&onTag, vocabulary{"atom", atom.Namespace}, outer.within(n).base, false)
	}
	for _, child := range n.Children {
		if child.Local != "" && isForeign(child.Space, child.Prefix) {
			children.element(child, outer.within(n).base, 0, false)
		}
	}
	return atom.NewForeign(attributes.out, children.out)
}

func isExtension(f *field) bool {
	switch f.prefix {
	case rss, atomXML, "at", "ds", "fh":
		return false
	case itunes, media, "googleplay":
		return f.local != "new-feed-url" // apps read these even where Atom says the same
	case foreign:
		return true
	case content:
		return f.local != "encoded"
	case "":
		if f.Space == "" && f.Prefix == "" && xmltree.IsHTMLElement(f.local) && (f.Unclosed || f.local == "iframe" || f.local == "style") {
			return false // HTML that leaked out of a description
		}
	}
	return !f.mapped
}

// sanitizedNodes returns what is left of an XHTML, SVG or MathML element.
func sanitizedNodes(n *xmltree.Node, base *markup.Base) []*xmltree.Node {
	source := string(appendHTML(nil, n, base, false))
	clean := markup.Sanitize(source, markup.Context{Base: base, Owner: uint64(digest.Of(source))})
	doc, err := xmltree.Parse(`<div xmlns="` + markup.XHTMLNamespace + `">` + clean + `</div>`)
	if err != nil {
		return nil
	}
	return doc.Root.Children
}
