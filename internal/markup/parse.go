package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var division = &html.Node{Type: html.ElementNode, DataAtom: atom.Div, Data: "div"}

// parse reads a fragment as a browser without script would. One that is nested
// too deep for the parser loses its deepest tags, and at worst all of them.
func parse(fragment string) []*html.Node {
	// XML tools write <iframe/>, which in HTML swallows all that follows.
	if strings.Contains(fragment, "<iframe") && !strings.Contains(fragment, "</iframe") {
		fragment = strings.ReplaceAll(fragment, "<iframe", "<embed")
	}
	if isCostly(fragment) {
		if fragment = flatten(fragment, maxDepth, true); isCostly(fragment) {
			fragment = flatten(fragment, maxDepth, false)
		}
	}
	for depth := maxDepth; ; depth /= 4 {
		nodes, err := html.ParseFragmentWithOptions(strings.NewReader(fragment), division, html.ParseOptionEnableScripting(false))
		if err == nil {
			return nodes
		}
		if depth == 0 {
			return []*html.Node{{Type: html.TextNode, Data: fragment}}
		}
		fragment = flatten(fragment, depth, true)
	}
}
