// Package markup makes a publisher's HTML safe to paste into a page, and reads
// plain text out of the result.
//
// Sanitized markup runs no script, loads no style and submits no form. It is
// well-formed XML that gives the same tree when it is parsed as HTML. It has no
// namespace prefixes and no entities but XML's own. Its URLs are absolute, apart
// from links to its own footnotes. Sanitizing it again changes nothing.
package markup

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"schwag/internal/xmlout"
	"schwag/internal/xmltree"
)

// maxDepth keeps markup within what browsers and XML parsers accept once it is
// inside a page. Deeper elements lose their tags and keep their text.
const maxDepth = 100

// Context says where a piece of markup comes from.
type Context struct {
	// Base resolves relative URLs. Without one they are dropped.
	Base *Base
	// Page is the address of the post, to which links such as "#top" lead.
	Page string
	// Owner sets the post's footnote ids apart from those of other posts.
	Owner uint64
}

type sanitizer struct {
	Context
	out []byte
	// budget is the size past which only text is written. The parser repeats an
	// unclosed link in every later paragraph, which could square the input.
	budget    int
	anchors   map[string]*anchorUse
	lastImage string
}

// place is what an element's ancestors forbid or allow. Removing a tag can bring
// together elements that an HTML parser would not nest.
type place struct {
	parent                                atom.Atom
	depth                                 int
	inParagraph, inLink, inItem, inDetail bool
	inNoscript                            bool
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Sanitize returns what readers want of a fragment of HTML, or "" if that is nothing.
func Sanitize(fragment string, c Context) string {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	s := sanitizer{Context: c, out: (*buffer)[:0], budget: 32*len(fragment) + 1<<16}
	// Most summaries are text or one plain paragraph, and need no parser.
	words := strings.TrimSuffix(strings.TrimPrefix(fragment, "<p>"), "</p>")
	switch {
	case strings.IndexByte(words, '<') >= 0 || len(words) < len(fragment) && len(words) != len(fragment)-len("<p></p>"):
		s.fragment(fragment)
	case len(words) == len(fragment):
		s.escapedText(words)
	default:
		s.out = append(s.out, "<p>"...)
		if s.escapedText(words); isBlank(s.out[len("<p>"):]) {
			return ""
		}
		s.out = append(s.out, "</p>"...)
	}
	*buffer = s.out
	if sanitized := bytes.TrimSpace(s.out); string(sanitized) != fragment {
		return string(sanitized)
	}
	return fragment
}

func (s *sanitizer) fragment(fragment string) {
	const maxPasses = 4
	nodes := parse(fragment)
	s.findAnchors(fragment, nodes)
	for pass, again := 1, true; again; pass++ {
		if pass == maxPasses {
			s.anchors = nil
		}
		s.out, s.lastImage = s.out[:0], ""
		for _, n := range nodes {
			s.node(n, place{})
		}
		again = s.pruneAnchors()
	}
}

func (s *sanitizer) escapedText(text string) {
	s.text(html.UnescapeString(strings.ReplaceAll(text, "\r\n", "\n")))
}

func isBlank(written []byte) bool { return len(bytes.TrimLeft(written, " \t\n")) == 0 }

func (s *sanitizer) text(text string) {
	s.out = xmlout.Text(s.out, strings.ReplaceAll(xmltree.Clean(text), "\r", "\n"))
}

func (s *sanitizer) children(n *html.Node, at place) {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		s.node(child, at)
	}
}

func (s *sanitizer) node(n *html.Node, at place) {
	switch {
	case n.Type == html.TextNode:
		s.text(n.Data)
	case n.Type != html.ElementNode:
	case n.Namespace == "" && len(s.out) <= s.budget && s.widget(n, at):
	case isDropped(n):
	case len(s.out) > s.budget && !isTablePart(n.DataAtom):
		s.children(n, at)
	case n.Namespace != "":
		s.foreign(n, at)
	default:
		s.element(n, at)
	}
}

func (s *sanitizer) element(n *html.Node, at place) {
	switch n.DataAtom {
	case atom.Img:
		s.image(n, at)
		return
	case atom.Iframe, atom.Embed, atom.Object:
		s.player(n, at)
		return
	case atom.Input:
		s.checkbox(n)
		return
	case atom.Noscript:
		at.inNoscript = true
	}
	tag, kind := allowed(n.DataAtom)
	if kind == unknown || !at.admits(tag, kind) {
		s.unwrap(n, at, kind)
		return
	}

	start := len(s.out)
	s.out = append(append(s.out, '<'), tag.String()...)
	bare := len(s.out)
	hasID := s.anchor(n)
	isUseful := s.attributes(n, tag)
	if !isUseful && !hasID || len(s.out) == bare && (tag == atom.Span || tag == atom.A) {
		s.out = s.out[:start]
		s.children(n, at)
		return
	}
	if kind == void {
		s.out = append(s.out, "/>"...)
		return
	}
	s.out = append(s.out, '>')
	content := len(s.out)
	s.children(n, at.inside(tag, kind))
	if tag == atom.Pre {
		// HTML ignores a line break here and XML does not.
		s.out = slices.Delete(s.out, content, len(s.out)-len(bytes.TrimLeft(s.out[content:], "\n")))
	}
	if !hasID && needsContent(tag) && isBlank(s.out[content:]) {
		s.out = slices.Delete(s.out, start, content)
		if kind == block {
			s.separate()
		}
		return
	}
	if tag == atom.A && isUseful && !s.nameLink(n, start, content) {
		return
	}
	if use := s.linkedAnchor(n); use != nil {
		use.link = true
	}
	s.out = xmlout.End(s.out, tag.String())
}

// unwrap writes an element's content without its tags.
func (s *sanitizer) unwrap(n *html.Node, at place, kind kind) {
	if kind != block && kind != tablePart {
		s.children(n, at)
		return
	}
	s.separate()
	s.children(n, at)
	s.separate()
}

// separate keeps apart the words on either side of a block that is gone.
func (s *sanitizer) separate() {
	if n := len(s.out); n > 0 && s.out[n-1] > ' ' {
		s.out = append(s.out, ' ')
	}
}

// checkbox keeps the marks of a task list.
func (s *sanitizer) checkbox(n *html.Node) {
	switch {
	case attr(n, "type") != "checkbox" || !hasAttr(n, "disabled"):
	case hasAttr(n, "checked"):
		s.text("☑")
	default:
		s.text("☐")
	}
}

func attr(n *html.Node, key string) string {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return n.Attr[i].Val
		}
	}
	return ""
}

func hasAttr(n *html.Node, key string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
}

func hasClass(n *html.Node, class string) bool {
	for each := range strings.FieldsSeq(attr(n, "class")) {
		if each == class {
			return true
		}
	}
	return false
}
