package secret

import (
	"encoding/xml"
	"errors"
	"html"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A needle is text to find in any spelling, between the context that must
// surround it, and what to put in its place.
type needle struct{ before, text, after, mask string }

// hide records a secret. One that could be an ordinary word or number is
// recognized only between the text that surrounds it in the address.
func (a *Address) hide(before, value, after string) {
	switch {
	case value == "" || value == Mask:
	case isDistinctive(value):
		a.add(needle{text: value, mask: Mask})
	case before+after != "":
		a.add(needle{before, value, after, Mask})
	}
}

func (a *Address) add(n needle) {
	if !slices.Contains(a.needles, n) {
		a.needles = append(a.needles, n)
	}
}

func isDistinctive(s string) bool {
	isOther := func(r rune) bool { return !unicode.IsLetter(r) }
	return len(s) >= 8 || len(s) >= 5 && strings.ContainsFunc(s, unicode.IsLetter) && strings.ContainsFunc(s, isOther)
}

func (a *Address) sortNeedles() {
	slices.SortStableFunc(a.needles, func(x, y needle) int { return len(y.text) - len(x.text) })
}

// Scrub masks the address's secrets in text, HTML or XML, whether they are
// spelled plainly, percent-encoded or with character references. Well-formed
// markup stays well-formed.
func (a Address) Scrub(s string) string {
	if len(a.needles) == 0 {
		return s
	}
	clean := a.mask(s, "")
	if clean != s && strings.Contains(s, "<") && !isWellFormed(clean) && isWellFormed(s) {
		// The secret looks like markup, and what matched was markup.
		if clean = a.mask(s, `<>"'=/ `); !isWellFormed(clean) {
			return Mask
		}
	}
	return clean
}

// mask replaces each match that has none of the given delimiters unescaped.
func (a Address) mask(s, delimiters string) string {
	for _, needle := range a.needles {
		s = needle.replace(s, delimiters)
	}
	return s
}

func (n needle) replace(s, delimiters string) string {
	var b strings.Builder
	first := (n.before + n.text)[0]
	copied := 0
	for i := 0; i < len(s); {
		if s[i] != first && isAlphanumeric(s[i]) {
			i++
		} else if start, end, ok := n.match(s, i); ok && !strings.ContainsAny(s[start:end], delimiters) {
			b.WriteString(s[copied:start])
			b.WriteString(n.mask)
			i, copied = end, end
		} else {
			_, length := reference(s[i:]) // a match must not start inside one
			i += max(length, 1)
		}
	}
	if copied == 0 {
		return s
	}
	return b.String() + s[copied:]
}

// match returns where the needle's text lies, if its context starts at s[i].
func (n needle) match(s string, i int) (start, end int, ok bool) {
	if start, ok = spelled(s, i, n.before); !ok {
		return 0, 0, false
	}
	if end, ok = spelled(s, start, n.text); !ok {
		return 0, 0, false
	}
	_, ok = spelled(s, end, n.after)
	return start, end, ok && (n.before == "" || n.after != "" || !runsOn(s, end))
}

// runsOn reports whether a word continues across s[i].
func runsOn(s string, i int) bool {
	return i < len(s) && isAlphanumeric(s[i-1]) && isAlphanumeric(s[i])
}

// spelled returns where a spelling of text that starts at s[i] ends.
func spelled(s string, i int, text string) (end int, ok bool) {
	for text != "" {
		took, matched := spelledUnit(s[i:], text)
		if took == 0 {
			return 0, false
		}
		i, text = i+took, text[matched:]
	}
	return i, true
}

// spelledUnit matches the first character or escape of s with the start of text.
func spelledUnit(s, text string) (took, matched int) {
	if s == "" {
		return 0, 0
	}
	if decoded, n := reference(s); n > 0 {
		switch {
		case strings.HasPrefix(text, s[:n]):
			return n, n
		case strings.HasPrefix(text, decoded):
			return n, len(decoded)
		}
		return 0, 0
	}
	if c, ok := percentEncoded(s); ok {
		if c == text[0] {
			return 3, 1
		}
		// An address inside another address is encoded twice.
		if c, ok := percentEncoded("%" + s[3:min(5, len(s))]); ok && s[:3] == "%25" && c == text[0] {
			return 5, 1
		}
	}
	switch {
	case s[0] == text[0], s[0] == '+' && text[0] == ' ', s[0] == ' ' && text[0] == '+':
		return 1, 1
	case strings.HasPrefix(s, `\/`) && text[0] == '/': // JSON
		return 2, 1
	}
	return 0, 0
}

func percentEncoded(s string) (byte, bool) {
	if len(s) < 3 || s[0] != '%' {
		return 0, false
	}
	c, err := strconv.ParseUint(s[1:3], 16, 8)
	return byte(c), err == nil
}

// reference decodes the character reference that starts s, if one does. It
// may be escaped twice, as HTML inside XML is.
func reference(s string) (decoded string, length int) {
	if s[0] != '&' {
		return "", 0
	}
	end := 1
	for end < min(len(s), 10) && (isAlphanumeric(s[end]) || s[end] == '#') {
		end++
	}
	if end == len(s) || s[end] != ';' {
		return "", 0
	}
	end++
	// An unknown name keeps its semicolon.
	if decoded = html.UnescapeString(s[:end]); len(decoded) > 1 && strings.HasSuffix(decoded, ";") {
		return "", 0
	}
	if decoded == "&" {
		if inner, n := reference("&" + s[end:min(len(s), end+11)]); n > 0 {
			return inner, end + n - 1
		}
	}
	return decoded, end
}

func isWellFormed(markup string) bool {
	decoder := xml.NewDecoder(strings.NewReader(markup))
	for {
		if _, err := decoder.Token(); err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}
