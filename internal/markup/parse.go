package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxUnclosedStyles bounds the tags such as <b> and <font> that may be open at
// once. The parser opens them all again in every later paragraph.
const maxUnclosedStyles = 16

var division = &html.Node{Type: html.ElementNode, DataAtom: atom.Div, Data: "div"}

// parse reads a fragment as a browser without script would. One that is nested
// too deep for the parser loses its deepest tags, and at worst all of them.
func parse(fragment string) []*html.Node {
	// XML tools write <iframe/>, which in HTML swallows all that follows.
	if strings.Contains(fragment, "<iframe") && !strings.Contains(fragment, "</iframe") {
		fragment = strings.ReplaceAll(fragment, "<iframe", "<embed")
	}
	if hasManyUnclosedStyles(fragment) {
		fragment = flatten(fragment, maxDepth)
	}
	for depth := maxDepth; ; depth /= 4 {
		nodes, err := html.ParseFragmentWithOptions(strings.NewReader(fragment), division, html.ParseOptionEnableScripting(false))
		if err == nil {
			return nodes
		}
		if depth == 0 {
			return []*html.Node{{Type: html.TextNode, Data: fragment}}
		}
		fragment = flatten(fragment, depth)
	}
}

// styleIndex numbers HTML's formatting elements, or returns -1.
func styleIndex(name string) int {
	for i, style := range [...]string{"b", "i", "em", "strong", "code", "font", "u", "s", "small", "big", "tt", "strike", "nobr"} {
		if len(name) == len(style) && strings.EqualFold(name, style) {
			return i
		}
	}
	return -1
}

// styleCount tracks the formatting elements that are open.
type styleCount struct {
	each  [16]int
	total int
}

func (c *styleCount) add(name string, isEnd bool) {
	switch i := styleIndex(name); {
	case i < 0:
	case !isEnd:
		c.each[i]++
		c.total++
	case c.each[i] > 0:
		c.each[i]--
		c.total--
	}
}

func hasManyUnclosedStyles(fragment string) bool {
	var open styleCount
	for open.total <= maxUnclosedStyles {
		i := strings.IndexByte(fragment, '<')
		if i < 0 {
			return false
		}
		var isEnd bool
		fragment, isEnd = strings.CutPrefix(fragment[i+1:], "/")
		open.add(tagName(fragment), isEnd)
	}
	return true
}

func tagName(s string) string {
	end := 0
	for end < len(s) && isAlphanumeric(s[end]) {
		end++
	}
	return s[:end]
}

// flatten removes the start tags that lie deeper than a limit. It keeps those
// that cannot pile up, and those whose content must not turn into text.
func flatten(fragment string, limit int) string {
	var out strings.Builder
	var styles styleCount
	depth, open, removed := 0, map[string]int{}, map[string]int{}
	for tokens := html.NewTokenizer(strings.NewReader(fragment)); tokens.Next() != html.ErrorToken; {
		raw := string(tokens.Raw())
		token := tokens.Token()
		name := token.Data
		switch {
		case token.Type == html.CommentToken || token.Type == html.DoctypeToken:
			continue
		case token.Type == html.TextToken:
			raw = strings.ReplaceAll(raw, "<", "&lt;")
		case neverPilesUp(token.DataAtom):
		case token.Type == html.EndTagToken && removed[name] > 0:
			removed[name]--
			continue
		case token.Type == html.EndTagToken:
			if open[name] > 0 {
				open[name]--
				depth--
				styles.add(name, true)
			}
		case depth >= limit || styleIndex(name) >= 0 && styles.total >= maxUnclosedStyles:
			removed[name]++
			if _, kind := allowed(token.DataAtom); kind != block && kind != tablePart {
				continue
			}
			raw = " "
		default:
			open[name]++
			depth++
			styles.add(name, false)
		}
		out.WriteString(raw)
	}
	return out.String()
}

func neverPilesUp(tag atom.Atom) bool {
	_, kind := allowed(tag)
	switch tag {
	case atom.A, atom.P, atom.Li, atom.Img, atom.Embed, atom.Input, atom.Iframe, atom.Script, atom.Style, atom.Textarea, atom.Title:
		return true
	}
	return kind == void
}
