package markup

import (
	"slices"
	"strings"
)

const maxAttributes = 32

// styleIndex numbers HTML's formatting elements, or returns -1.
func styleIndex(name string) int {
	for i, style := range [...]string{"b", "i", "em", "strong", "code", "font", "u", "s", "small", "big", "tt", "strike", "nobr"} {
		if len(name) == len(style) && strings.EqualFold(name, style) {
			return i
		}
	}
	return -1
}

// styleCount is an upper bound on the formatting elements that are open. The
// parser copies each of those into every later paragraph.
type styleCount struct {
	closable [16]int
	total    int
}

func (c *styleCount) add(name string, isEnd bool) {
	switch i := styleIndex(name); {
	case i >= 0 && !isEnd:
		c.closable[i]++
		c.total++
	case i >= 0 && c.closable[i] > 0:
		c.closable[i]--
		c.total--
	case i < 0 && c.total > 0 && !slices.Contains([]string{"a", "br", "img", "p", "span", "sub", "sup"}, name):
		c.distrustEnds()
	}
}

// distrustEnds counts the open elements as open for good: inside a comment, an
// attribute, a table or the like, an end tag closes nothing.
func (c *styleCount) distrustEnds() { c.closable = [16]int{} }

// isCostly reports whether parsing a fragment may take much more than its size
// suggests: through copies of formatting elements, tags with very many
// attributes, or repeats of <html>, whose attributes are merged in quadratic time.
func isCostly(fragment string) bool {
	var open styleCount
	for roots, copies := 0, 10000+len(fragment); copies > 0 && roots <= maxAttributes; copies -= open.total {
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
		if open.add(name, isEnd); name == "" {
			continue
		}
		attributes, holdsTag := examineTag(fragment[len(name):])
		if attributes > 2*maxAttributes {
			return true
		} else if holdsTag {
			open.distrustEnds()
		}
	}
	return true
}

// examineTag counts, generously, the attributes in the rest of a tag, and reports
// whether something in them looks like another tag.
func examineTag(s string) (attributes int, holdsTag bool) {
	afterEquals := false
	for i := 0; i < len(s) && s[i] != '>' && attributes <= 2*maxAttributes; i++ {
		switch c := s[i]; {
		case afterEquals && (c == '"' || c == '\''):
			size := strings.IndexByte(s[i+1:], c)
			if size < 0 {
				return attributes, true
			}
			holdsTag = holdsTag || strings.IndexByte(s[i+1:i+1+size], '<') >= 0
			i, attributes, afterEquals = i+size+1, attributes+1, false
		case c <= ' ' || c == '/' || c == '<':
			if holdsTag = holdsTag || c == '<'; c == '<' || i == 0 || s[i-1] > ' ' {
				attributes++
			}
		default:
			afterEquals = c == '='
		}
	}
	return attributes, holdsTag
}

// tagName returns the name that s starts with. It includes the first odd
// character, if any, so that "b-x" is not taken for "b".
func tagName(s string) string {
	end := 0
	for end < len(s) && isAlphanumeric(s[end]) {
		end++
	}
	if end > 0 && end < len(s) && !strings.ContainsRune(" \t\n\f\r/>", rune(s[end])) {
		end++
	}
	return s[:end]
}
