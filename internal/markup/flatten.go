package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// flatten removes the start tags that lie deeper than a limit, and those of
// formatting elements unless they are wanted. It keeps the tags that cannot pile
// up, and those whose content must not turn into text.
func flatten(fragment string, limit int, keepStyles bool) string {
	var out strings.Builder
	depth, open, removed := 0, map[string]int{}, map[string]int{}
	for tokens := html.NewTokenizer(strings.NewReader(fragment)); tokens.Next() != html.ErrorToken; {
		raw := string(tokens.Raw())
		token := tokens.Token()
		name := token.Data
		if len(token.Attr) > maxAttributes {
			token.Attr = token.Attr[:maxAttributes]
			raw = token.String()
		}
		switch {
		case token.Type == html.CommentToken || token.Type == html.DoctypeToken || token.DataAtom == atom.Html:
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
			}
		case depth >= limit || styleIndex(name) >= 0 && !keepStyles:
			removed[name]++
			if _, kind := allowed(token.DataAtom); kind != block && kind != tablePart {
				continue
			}
			raw = " "
		default:
			open[name]++
			depth++
		}
		out.WriteString(raw)
	}
	return out.String()
}

func neverPilesUp(tag atom.Atom) bool {
	_, kind := allowed(tag)
	switch tag {
	case atom.A, atom.P, atom.Li, atom.Dd, atom.Dt, atom.Tr, atom.Td, atom.Th:
		return true // each closes the one before
	case atom.Img, atom.Embed, atom.Input, atom.Iframe, atom.Script, atom.Style, atom.Textarea, atom.Title:
		return true
	}
	return kind == void
}
