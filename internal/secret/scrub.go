package secret

import (
	"encoding/xml"
	"html"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A needle is text to find in any spelling, and what to put in its place.
type needle struct {
	text, mask string
	whole      bool // it must not run on into a longer word
}

// hide records a secret. One that could be an ordinary word or number is
// recognized only between the text that surrounds it in the address.
func (a *Address) hide(before, value, after string) {
	switch {
	case value == "" || value == Mask:
	case isDistinctive(value):
		a.needles = append(a.needles, needle{text: value, mask: Mask})
	case before+after != "":
		mask := Mask
		if context := before + after; !strings.ContainsAny(context, `<>&"'`) {
			mask = before + Mask + after
		}
		a.needles = append(a.needles, needle{text: before + value + after, mask: mask, whole: true})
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
	var b strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		if found, n := a.find(s, i); n > 0 && !strings.ContainsAny(s[i:i+n], delimiters) {
			b.WriteString(s[copied:i])
			b.WriteString(found.mask)
			i += n
			copied = i
		} else {
			_, n := reference(s[i:]) // a match must not start inside one
			i += max(n, 1)
		}
	}
	if copied == 0 {
		return s
	}
	return b.String() + s[copied:]
}

// find returns the needle at s[i:] and the length of its spelling there.
func (a Address) find(s string, i int) (needle, int) {
	for _, candidate := range a.needles {
		if isAlphanumeric(s[i]) && s[i] != candidate.text[0] {
			continue
		}
		n := spelled(s[i:], candidate.text)
		runsOn := i > 0 && isAlphanumeric(s[i-1]) && isAlphanumeric(s[i]) && strings.HasSuffix(candidate.mask, "="+Mask) && !endsInEscape(s[:i]) ||
			i+n < len(s) && n > 0 && isAlphanumeric(s[i+n-1]) && isAlphanumeric(s[i+n])
		if n > 0 && (!candidate.whole || !runsOn) {
			return candidate, n
		}
	}
	return needle{}, 0
}

func endsInEscape(s string) bool {
	_, ok := percentEncoded(s[max(0, len(s)-3):])
	return ok
}

// spelled returns the length of the prefix of s that spells text, or 0.
func spelled(s, text string) int {
	i := 0
	for text != "" {
		took, matched := spelledUnit(s[i:], text)
		if took == 0 {
			return 0
		}
		i, text = i+took, text[matched:]
	}
	return i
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
	end := strings.IndexByte(s[:min(len(s), 12)], ';') + 1
	if decoded = html.UnescapeString(s[:end]); len(decoded) >= end || len(decoded) > 1 && strings.HasSuffix(decoded, ";") {
		return "", 0
	}
	if decoded == "&" {
		if inner, n := reference("&" + s[end:min(len(s), end+12)]); n > 0 {
			return inner, end + n - 1
		}
	}
	return decoded, end
}

func isWellFormed(markup string) bool {
	decoder := xml.NewDecoder(strings.NewReader(markup))
	for {
		if _, err := decoder.Token(); err != nil {
			return err == io.EOF
		}
	}
}
