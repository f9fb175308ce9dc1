package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// The parser copies each unclosed link, <b>, <font> and their like into every
// later paragraph, attributes and all. These limits keep that work small.
const (
	maxUnclosedStyles = 16
	maxAttributes     = 32
)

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

// isCostly reports whether a fragment may be past those limits, or repeats
// <html>, whose attributes the parser merges in quadratic time.
func isCostly(fragment string) bool {
	var open styleCount
	for roots := 0; open.total <= maxUnclosedStyles && roots <= maxAttributes; {
		i := strings.IndexByte(fragment, '<')
		if i < 0 {
			return false
		}
		var isEnd bool
		fragment, isEnd = strings.CutPrefix(fragment[i+1:], "/")
		name := tagName(fragment)
		if strings.EqualFold(name, "html") {
			roots++
		}
		if open.add(name, isEnd); !isEnd && name != "" && hasManyAttributes(fragment[len(name):]) {
			return true
		}
	}
	return true
}

// hasManyAttributes counts, generously, the attributes in the rest of a tag.
func hasManyAttributes(s string) bool {
	count, afterEquals := 0, false
	for i := 0; i < len(s) && s[i] != '>' && count <= 2*maxAttributes; i++ {
		switch c := s[i]; {
		case afterEquals && (c == '"' || c == '\''):
			size := strings.IndexByte(s[i+1:], c)
			if size < 0 {
				return false
			}
			i, count, afterEquals = i+size+1, count+1, false
		case c <= ' ' || c == '/' || c == '<':
			if s[i] == '<' || i == 0 || s[i-1] > ' ' {
				count++
			}
		default:
			afterEquals = c == '='
		}
	}
	return count > 2*maxAttributes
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
	case atom.A, atom.P, atom.Li, atom.Dd, atom.Dt, atom.Tr, atom.Td, atom.Th:
		return true // each closes the one before
	case atom.Img, atom.Embed, atom.Input, atom.Iframe, atom.Script, atom.Style, atom.Textarea, atom.Title:
		return true
	}
	return kind == void
}
