package normalize

import (
	"slices"
	"strings"

	"schwag/internal/markup"
	"schwag/internal/xmlout"
	"schwag/internal/xmltree"
)

// maxExtensionDepth keeps published files within what XML parsers accept.
// Deeper elements lose their tags and keep their text.
const maxExtensionDepth = 64

// extensionWriter writes an element so that it stands by itself and is inert.
type extensionWriter struct {
	out   []byte
	bound []vocabulary // the declarations in force, innermost last
}

func (w *extensionWriter) element(n *xmltree.Node, base *markup.Base, depth int, isSanitized bool) {
	known := vocabularyOf(n.Space, n.Prefix)
	switch {
	case n.Local == "":
		if depth > 0 {
			w.out = xmlout.Text(w.out, n.Text)
		}
		return
	case isActive(known, n) || !isPortable(n.Prefix) || !isPortable(n.Local):
		return
	case isMarkup(known) && !isSanitized:
		for _, clean := range sanitizedNodes(n, base) {
			w.element(clean, base, depth, true)
		}
		return
	case depth >= maxExtensionDepth:
		w.out = xmlout.Text(w.out, n.InnerText())
		return
	}

	base = scope{base: base}.within(n).base
	outer := len(w.bound)
	v := outputVocabulary(known, n.Space, n.Prefix)
	name := n.Local
	if v.prefix != "" {
		name = v.prefix + ":" + name
	}
	w.out = append(append(w.out, '<'), name...)
	w.declare(v)
	w.attributes(n, v, base, known.prefix != "" && !isSanitized)
	if len(n.Children) == 0 {
		w.out = append(w.out, "/>"...)
	} else {
		w.out = append(w.out, '>')
		content := len(w.out)
		for _, child := range n.Children {
			w.element(child, base, depth+1, isSanitized)
		}
		if len(w.out) == content {
			w.out = append(w.out[:content-1], "/>"...)
		} else {
			w.out = xmlout.End(w.out, name)
		}
	}
	w.bound = w.bound[:outer]
}

// isActive names the elements that browsers and XML tools act on, and schwag's own.
func isActive(v vocabulary, n *xmltree.Node) bool {
	return v.prefix == schwagXML || v.prefix == "xi" || v.prefix == "xsl" || v.prefix == "xul" ||
		isNamed(n, "script") && (n.Space == "" || isMarkup(v)) || n.Prefix == "xmlns" || isReserved(n.Space)
}

// isScriptAttribute names what would run if an element were read as HTML, which
// knows no namespaces.
func isScriptAttribute(element, attribute string) bool {
	return (len(attribute) > 2 && strings.EqualFold(attribute[:2], "on") || strings.EqualFold(attribute, "srcdoc")) && xmltree.IsHTMLElement(element)
}

func isReserved(space string) bool {
	return space == xmltree.XMLNamespace || space == "http://www.w3.org/2000/xmlns/"
}

func (w *extensionWriter) attributes(n *xmltree.Node, element vocabulary, base *markup.Base, resolves bool) {
	used := []vocabulary{element}
	var written [][2]string
	for _, a := range n.Attrs {
		name, known := a.Local, vocabularyOf(a.Space, a.Prefix)
		value, ok := inertValue(a, base, resolves)
		switch {
		case !ok || known.prefix == schwagXML || !isPortable(a.Prefix) || !isPortable(a.Local):
			continue
		case element.prefix == "" && a.Prefix == "" && isScriptAttribute(n.Local, a.Local):
			continue
		case a.Prefix == "xml":
			name = "xml:" + name
		case isReserved(a.Space) || isMarkup(known):
			continue
		case a.Prefix != "":
			v := outputVocabulary(known, a.Space, a.Prefix)
			for slices.ContainsFunc(used, func(u vocabulary) bool { return u.prefix == v.prefix && u.uri != v.uri }) {
				v.prefix += "_"
			}
			// Two spellings of one namespace would give the same attribute twice.
			if slices.Contains(written, [2]string{v.uri, a.Local}) {
				continue
			}
			written, used = append(written, [2]string{v.uri, a.Local}), append(used, v)
			w.declare(v)
			name = v.prefix + ":" + name
		}
		w.out = xmlout.AnyAttr(w.out, name, value)
	}
}

// inertValue returns the value to write for an attribute, or false for none.
func inertValue(a xmltree.Attr, base *markup.Base, resolves bool) (string, bool) {
	if a.Prefix == "xml" {
		switch a.Local {
		case "base":
			return base.String(), base != nil
		case "lang":
			return markup.Language(a.Value), true
		}
		// xml:id would have to be unique among the entries of all feeds.
		return a.Value, a.Local == "space" && (a.Value == "preserve" || a.Value == "default")
	}
	switch strings.ToLower(a.Local) {
	case "url", "href", "src", "resource":
		switch ref := strings.TrimSpace(a.Value); {
		case markup.CanRunScript(ref):
			return "", false
		case resolves && ref != "" && markup.Scheme(ref) == "":
			address := base.Link(a.Value)
			return address, address != ""
		}
	}
	return a.Value, true
}

func (w *extensionWriter) declare(v vocabulary) {
	for _, b := range slices.Backward(w.bound) {
		if b == v {
			return
		}
		if b.prefix == v.prefix {
			break
		}
	}
	w.bound = append(w.bound, v)
	w.out = append(w.out, " xmlns"...)
	if v.prefix != "" {
		w.out = append(append(w.out, ':'), v.prefix...)
	}
	w.out = append(xmlout.AttrValue(append(w.out, `="`...), v.uri), '"')
}
