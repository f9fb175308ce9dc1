package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

type kind int

const (
	unknown kind = iota // loses its tags and keeps its content
	inline
	block // ends an open paragraph
	void
	tablePart
)

// allowed returns the element that is written for a tag. Landmarks become plain
// divisions, since inside a page they would claim to be the page's own.
func allowed(tag atom.Atom) (atom.Atom, kind) {
	switch tag {
	case atom.A, atom.Abbr, atom.Audio, atom.B, atom.Bdi, atom.Bdo, atom.Cite, atom.Code, atom.Del, atom.Dfn,
		atom.Em, atom.I, atom.Ins, atom.Kbd, atom.Mark, atom.Picture, atom.Q, atom.Rp, atom.Rt, atom.Ruby,
		atom.S, atom.Samp, atom.Small, atom.Span, atom.Strong, atom.Sub, atom.Sup, atom.Time, atom.U,
		atom.Var, atom.Video:
		return tag, inline
	case atom.Address, atom.Blockquote, atom.Dd, atom.Details, atom.Div, atom.Dl, atom.Dt, atom.Figcaption,
		atom.Figure, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Li, atom.Ol, atom.P, atom.Pre,
		atom.Summary, atom.Table, atom.Ul:
		return tag, block
	case atom.Br, atom.Col, atom.Hr, atom.Source, atom.Track, atom.Wbr:
		return tag, void
	case atom.Caption, atom.Colgroup, atom.Tbody, atom.Td, atom.Tfoot, atom.Th, atom.Thead, atom.Tr:
		return tag, tablePart
	case atom.Article, atom.Aside, atom.Center, atom.Dialog, atom.Fieldset, atom.Footer, atom.Header, atom.Hgroup,
		atom.Legend, atom.Main, atom.Nav, atom.Section:
		return atom.Div, block
	case atom.Dir, atom.Menu:
		return atom.Ul, block
	case atom.Listing, atom.Plaintext, atom.Xmp:
		return atom.Pre, block
	case atom.Acronym:
		return atom.Abbr, inline
	case atom.Strike:
		return atom.S, inline
	case atom.Tt:
		return atom.Code, inline
	}
	return tag, unknown
}

// isDropped reports whether an element goes with all its content.
func isDropped(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Button, atom.Datalist, atom.Noembed, atom.Noframes, atom.Script, atom.Select, atom.Style,
		atom.Template, atom.Textarea, atom.Title:
		return true
	case atom.A:
		return hasAttr(n, "hidden") // the "#" that appears beside a heading under the pointer
	case atom.Img:
		// MediaWiki follows each formula's MathML with a picture of it.
		return n.PrevSibling != nil && strings.Contains(attr(n, "class"), "mwe-math-fallback-image")
	case atom.Span:
		// KaTeX writes each formula twice: as MathML, and as spans that need its style sheet.
		return hasClass(n, "katex-html")
	}
	return false
}

// needsContent names the elements that are only clutter when they are empty,
// as they often are once a tracking pixel is gone.
func needsContent(tag atom.Atom) bool {
	return tag == atom.A || tag == atom.P || tag == atom.Div || tag == atom.Figure || tag == atom.Picture
}

func isTablePart(tag atom.Atom) bool {
	_, kind := allowed(tag)
	return kind == tablePart || tag == atom.Col
}

func isHeading(tag atom.Atom) bool {
	return tag == atom.H1 || tag == atom.H2 || tag == atom.H3 || tag == atom.H4 || tag == atom.H5 || tag == atom.H6
}

// admits reports whether an HTML parser would leave the element in this place.
func (at place) admits(tag atom.Atom, kind kind) bool {
	switch tag {
	case atom.Caption, atom.Colgroup, atom.Tbody, atom.Tfoot, atom.Thead:
		return at.parent == atom.Table
	case atom.Col:
		return at.parent == atom.Colgroup
	case atom.Tr:
		return at.parent == atom.Tbody || at.parent == atom.Tfoot || at.parent == atom.Thead
	case atom.Td, atom.Th:
		return at.parent == atom.Tr
	}
	if at.depth >= maxDepth && kind != void || at.inParagraph && (kind == block || tag == atom.Hr) {
		return false
	}
	switch tag {
	case atom.A:
		return !at.inLink
	case atom.Li:
		return !at.inItem
	case atom.Dd, atom.Dt:
		return !at.inDetail
	case atom.Rp, atom.Rt:
		return at.parent == atom.Ruby
	case atom.Source, atom.Track:
		return at.parent == atom.Audio || at.parent == atom.Video || at.parent == atom.Picture
	}
	return !isHeading(tag) || !isHeading(at.parent)
}

// admitsText is false between a table's cells, from where a parser would move text out.
func (at place) admitsText() bool {
	return at.parent != atom.Table && !isTablePart(at.parent) || at.parent == atom.Td || at.parent == atom.Th || at.parent == atom.Caption
}

// inside returns the place of an element's children.
func (at place) inside(tag atom.Atom, kind kind) place {
	at.parent = tag
	at.depth++
	switch {
	case tag == atom.A:
		at.inLink = true
	case tag == atom.P:
		at.inParagraph = true
	case kind == block && tag != atom.Div && tag != atom.Address:
		// A new list item closes an open one, unless such an element lies between them.
		at.inItem, at.inDetail = tag == atom.Li, tag == atom.Dd || tag == atom.Dt
	}
	return at
}
