package markup

import (
	"encoding/json"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// widget writes what a site's own script would have shown in place of an
// element, and reports whether the element is of such a kind.
func (s *sanitizer) widget(n *html.Node, at place) bool {
	switch {
	case n.DataAtom == atom.Script:
		if at.admitsText() {
			s.script(n, at)
		}
	case n.DataAtom == atom.Button:
		s.zoomButton(n, at)
	case n.DataAtom == atom.Div && n.FirstChild == nil && hasClass(n, "latex-rendered"):
		var substack struct{ PersistentExpression string }
		if json.Unmarshal([]byte(attr(n, "data-attrs")), &substack) != nil {
			return false
		}
		s.formula(substack.PersistentExpression, true)
	case n.Data == "amp-img":
		s.image(n, at)
		at.inNoscript = true // its content is a fallback, often the same image
		s.children(n, at)
	case n.Data == "lite-youtube" && attr(n, "videoid") != "":
		s.embedLink(n, "https://www.youtube.com/watch?v="+url.QueryEscape(attr(n, "videoid")), at)
	default:
		return false
	}
	return true
}

// script keeps the two kinds of script that are content: a formula for MathJax,
// as kramdown writes it, and a gist.
func (s *sanitizer) script(n *html.Node, at place) {
	switch kind, src := attr(n, "type"), s.Base.Resource(attr(n, "src")); {
	case strings.HasPrefix(kind, "math/tex") && n.FirstChild != nil:
		tex := strings.TrimPrefix(strings.TrimSpace(n.FirstChild.Data), "% <![CDATA[")
		s.formula(strings.TrimSuffix(tex, "%]]>"), strings.Contains(kind, "display"))
	case strings.HasPrefix(src, "https://gist.github.com/"):
		page, _, _ := strings.Cut(src, "?")
		s.embedLink(n, strings.TrimSuffix(page, ".js"), at)
	}
}

// formula writes TeX between its usual delimiters.
func (s *sanitizer) formula(tex string, isDisplayed bool) {
	switch tex = strings.TrimSpace(tex); {
	case tex == "":
	case isDisplayed:
		s.text(` \[` + tex + `\] `)
	default:
		s.text(`\(` + tex + `\)`)
	}
}

// zoomButton keeps the picture in a button that would enlarge it. A button with
// words is a control, and its pictures are icons.
func (s *sanitizer) zoomButton(n *html.Node, at place) {
	var picture *html.Node
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode && strings.TrimSpace(inner.Data) != "" {
			return
		}
		if picture == nil && inner.DataAtom == atom.Img {
			picture = inner
		}
	}
	if picture != nil {
		s.image(picture, at)
	}
}
