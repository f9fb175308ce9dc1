package markup

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"schwag/internal/xmlout"
)

// Namespaces whose elements are markup.
const (
	XHTMLNamespace  = "http://www.w3.org/1999/xhtml"
	MathMLNamespace = "http://www.w3.org/1998/Math/MathML"
	SVGNamespace    = "http://www.w3.org/2000/svg"
)

// vocabulary is the part of MathML or SVG that only draws: it has no links, no
// references and no way back into HTML.
type vocabulary struct {
	namespace  string
	containers []string
	leaves     []string // hold nothing but text
	attributes []string
}

var mathML = vocabulary{
	namespace: MathMLNamespace,
	containers: []string{"math", "menclose", "merror", "mfenced", "mfrac", "mlabeledtr", "mmultiscripts", "mover",
		"mpadded", "mphantom", "mprescripts", "mroot", "mrow", "mspace", "msqrt", "mstyle", "msub", "msubsup",
		"msup", "mtable", "mtd", "mtr", "munder", "munderover", "none", "semantics"},
	leaves: []string{"annotation", "mi", "mn", "mo", "ms", "mtext"},
	attributes: []string{"accent", "accentunder", "alttext", "close", "columnalign", "columnspan", "depth",
		"display", "displaystyle", "encoding", "fence", "form", "height", "largeop", "linethickness", "lspace",
		"mathvariant", "maxsize", "minsize", "movablelimits", "notation", "open", "rowspan", "rspace",
		"scriptlevel", "separator", "separators", "stretchy", "symmetric", "width"},
}

var svg = vocabulary{
	namespace:  SVGNamespace,
	containers: []string{"circle", "ellipse", "g", "line", "path", "polygon", "polyline", "rect", "svg", "text"},
	leaves:     []string{"tspan"},
	attributes: []string{"cx", "cy", "d", "dominant-baseline", "dx", "dy", "fill", "fill-opacity", "fill-rule",
		"font-family", "font-size", "font-weight", "height", "opacity", "points", "r", "rx", "ry", "stroke",
		"stroke-dasharray", "stroke-linecap", "stroke-linejoin", "stroke-opacity", "stroke-width", "text-anchor",
		"transform", "viewBox", "width", "x", "x1", "x2", "y", "y1", "y2"},
}

func (s *sanitizer) foreign(n *html.Node, at place) {
	switch {
	case n.Namespace == "math" && n.Data == "math":
		s.drawing(n, &mathML, at.depth, true)
	case n.Namespace == "svg" && n.Data == "svg" && !isIcon(n):
		start := len(s.out)
		if s.drawing(n, &svg, at.depth, true); !hasShapes(s.out[start:]) {
			s.out = s.out[:start] // it drew by reference, and would be a blank box
		}
	}
}

func hasShapes(written []byte) bool {
	return bytes.Count(written, []byte("</")) > bytes.Count(written, []byte("</g>"))+bytes.Count(written, []byte("</svg>"))
}

// isIcon recognizes the buttons and ornaments of a site, which fill the page
// when they lose its style sheet.
func isIcon(n *html.Node) bool {
	const largestIcon = 48
	size := float64(pixels(attr(n, "width")))
	if box := strings.Fields(attr(n, "viewBox")); size < 0 && len(box) == 4 {
		if width, err := strconv.ParseFloat(box[2], 64); err == nil {
			size = width
		}
	}
	return size <= largestIcon || attr(n, "aria-hidden") == "true"
}

func (s *sanitizer) drawing(n *html.Node, v *vocabulary, depth int, isRoot bool) {
	isLeaf := slices.Contains(v.leaves, n.Data)
	if depth >= maxDepth || !isLeaf && !slices.Contains(v.containers, n.Data) {
		return
	}
	s.out = append(append(s.out, '<'), n.Data...)
	if isRoot {
		s.write("xmlns", v.namespace)
	}
	for _, name := range v.attributes {
		// Of all functions, paint may use only colours: url() would load a document.
		value := attr(n, name)
		if isPaint := name == "fill" || name == "stroke"; !isPaint || isColour(value) {
			s.write(name, value)
		}
	}
	s.out = append(s.out, '>')
	for child := range n.ChildNodes() {
		switch {
		case isLeaf || child.Type == html.TextNode:
			s.textOnly(child)
		case child.Type == html.ElementNode && child.Namespace == n.Namespace:
			s.drawing(child, v, depth+1, false)
		}
	}
	s.out = xmlout.End(s.out, n.Data)
}

func isColour(value string) bool {
	value = strings.ToLower(value)
	name, arguments, _ := strings.Cut(value, "(")
	return strings.Trim(name, letters+digits+"#") == "" && strings.Trim(arguments, digits+".,%/ )") == "" && name != "url"
}

func (s *sanitizer) textOnly(n *html.Node) {
	if n.Type == html.TextNode {
		s.text(n.Data)
	} else if !isDropped(n) {
		for child := range n.ChildNodes() {
			s.textOnly(child)
		}
	}
}
