package xmltree

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Clean returns s without the characters that XML forbids. Vertical tabs and
// form feeds, which word processors put between words, become spaces, and bytes
// that are not UTF-8 become U+FFFD.
func Clean(s string) string {
	if firstForbidden(s) < 0 {
		return s
	}
	return strings.Map(allowedRune, s)
}

// allowedRune returns what stands for r in a document, or -1 for nothing.
func allowedRune(r rune) rune {
	switch {
	case r == '\v' || r == '\f':
		return ' '
	case r < ' ' && !isSpace(byte(r)), r == 0xFFFE, r == 0xFFFF:
		return -1
	}
	return r
}

// firstForbidden returns the offset of the first character that XML forbids, or -1.
func firstForbidden(s string) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	for i := 0; i < len(s); {
		// Eight bytes at a time, while all are printable ASCII.
		for ; i+8 <= len(s); i += 8 {
			b := s[i : i+8]
			word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
				uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
			if (word|(word-ones*' '))&highBits != 0 {
				break
			}
		}
		for end := min(i+8, len(s)); i < end; {
			if c := s[i]; c < utf8.RuneSelf {
				if c < ' ' && !isSpace(c) {
					return i
				}
				i++
				continue
			}
			r, size := utf8.DecodeRuneInString(s[i:])
			if size == 1 || r == 0xFFFE || r == 0xFFFF {
				return i
			}
			i += size
		}
	}
	return -1
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func skipSpace(s string, i int) int {
	for i < len(s) && isSpace(s[i]) {
		i++
	}
	return i
}

// skipName returns the end of the name that starts at i, or i if none does.
func skipName(s string, i int) int {
	for start := i; i < len(s); {
		c := s[i]
		switch {
		case 'a' <= c|0x20 && c|0x20 <= 'z', c == '_':
			i++
		case c < utf8.RuneSelf:
			if i == start || c != '-' && c != '.' && (c < '0' || c > ':') {
				return i
			}
			i++
		default:
			r, size := utf8.DecodeRuneInString(s[i:])
			if r < 0xC0 || r > 0xEFFFF || !unicode.IsLetter(r) && (i == start || !unicode.IsMark(r) && !unicode.IsDigit(r) || r >= 0x2000 && r < 0x3000) {
				return i
			}
			i += size
		}
	}
	return i
}

// splitName takes a name apart at its colon. It fails unless both parts are
// names that XML with namespaces allows.
func splitName(name string) (prefix, local string, ok bool) {
	if name == "" || skipName(name, 0) != len(name) {
		return "", "", false
	}
	colon := strings.IndexByte(name, ':')
	if colon < 0 {
		return "", name, true
	}
	prefix, local = name[:colon], name[colon+1:]
	return prefix, local, skipName(local, 0) > 0 && strings.IndexByte(local, ':') < 0
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// finder finds a string at offsets that only grow, and never searches the same
// text twice.
type finder struct {
	what  string
	found int // the last answer, plus one
}

// next returns the first occurrence at or after from, or len(text).
func (f *finder) next(text string, from int) int {
	if f.found <= from {
		f.found = len(text) + 1
		if i := strings.Index(text[from:], f.what); i >= 0 {
			f.found = from + i + 1
		}
	}
	return f.found - 1
}
