package xmltree

import (
	"slices"
	"strings"
)

// closeUnclosed ends the open elements from a depth on, which have no end tags.
// Each keeps the content that plausibly belongs to it and leaves the rest to its
// parent, so that one forgotten tag does not swallow its siblings.
func (p *parser) closeUnclosed(depth int, atEnd bool) {
	var following []placed // in reverse order, so that the next is last
	for len(p.open) > depth {
		e := p.pop()
		for _, child := range slices.Backward(p.pending[e.content:]) {
			following = append(following, child)
		}
		p.pending = p.pending[:e.content]

		rest := len(following) - contentLength(e.node, following)
		content := following[rest:]
		following = following[:rest]
		slices.Reverse(content)
		p.pending[e.content-1].height = p.adopt(e.node, content)
		if len(content) > 0 {
			e.node.End = content[len(content)-1].node.End
		}
		e.node.Unclosed = true
		if atEnd && rest == 0 {
			e.node.Cut, e.node.End = true, len(p.text)
		} else {
			p.repairStructure(e.node.Start, "<%s> is never closed", e.name)
		}
	}
	for _, each := range slices.Backward(following) {
		p.pending = append(p.pending, each)
	}
}

// contentLength says how many of the nodes that follow the unclosed element n,
// given in reverse order, are its own.
func contentLength(n *Node, following []placed) int {
	if isMeantEmpty(n) {
		return 0
	}
	holdsText, holdsElements := false, false
	for count := range following {
		switch next := following[len(following)-1-count].node; {
		case next.Local == "":
			holdsText = holdsText || !holdsElements && !next.IsBlank()
		case next.Local == n.Local && next.Prefix == n.Prefix, holdsText && !IsHTMLElement(next.Local):
			return count
		default:
			holdsElements = true
		}
	}
	return len(following)
}

// isMeantEmpty knows the elements that people write without the closing slash.
func isMeantEmpty(n *Node) bool {
	switch strings.ToLower(n.Local) {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "meta", "param", "track", "wbr",
		"alias", "cloud", "enclosure", "separator", "thumbnail":
		return true
	case "link", "image":
		return n.Attr("href") != ""
	case "category":
		return n.Attr("term") != ""
	case "content":
		return n.Attr("url") != ""
	}
	return false
}

// IsHTMLElement reports whether HTML has, or had, an element of this name in the
// body of a page. Names that feeds also use, such as source and summary, are left out.
func IsHTMLElement(name string) bool {
	switch strings.ToLower(name) {
	case "a", "abbr", "acronym", "address", "article", "aside", "audio", "b", "bdi", "bdo", "big", "blink",
		"blockquote", "body", "br", "button", "caption", "center", "cite", "code", "col", "colgroup", "dd", "del",
		"details", "dfn", "div", "dl", "dt", "em", "embed", "figcaption", "figure", "font", "footer", "form",
		"h1", "h2", "h3", "h4", "h5", "h6", "head", "header", "hr", "html", "i", "iframe", "img", "input", "ins",
		"kbd", "label", "li", "main", "mark", "marquee", "math", "meta", "nav", "nobr", "noscript", "object", "ol",
		"p", "param", "picture", "pre", "q", "rp", "rt", "ruby", "s", "samp", "script", "section", "small", "span",
		"strike", "strong", "style", "sub", "sup", "svg", "table", "tbody", "td", "tfoot", "th", "thead", "time",
		"tr", "tt", "u", "ul", "var", "video", "wbr":
		return true
	}
	return false
}
