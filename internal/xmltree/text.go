package xmltree

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// addText adds the character data between two offsets.
func (p *parser) addText(start, end int) {
	if start < end {
		p.appendText(p.unescape(p.literal(p.text[start:end]), start), start, end)
	}
}

// literal applies XML's rule for line ends, and removes forbidden characters.
func (p *parser) literal(s string) string {
	if p.hasCR {
		s = strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
	}
	if p.hasForbidden {
		s = Clean(s)
	}
	return s
}

func (p *parser) attrValue(start, end int) string {
	value := strings.ReplaceAll(strings.ReplaceAll(p.literal(p.text[start:end]), "\n", " "), "\t", " ")
	return p.unescape(value, start)
}

// unescape replaces the references in s, which starts at an offset.
func (p *parser) unescape(s string, offset int) string {
	if strings.IndexByte(s, '&') < 0 {
		return s
	}
	p.scratch = p.appendUnescaped(p.scratch[:0], s, offset, 0)
	return string(p.scratch)
}

func (p *parser) appendUnescaped(dst []byte, s string, offset, depth int) []byte {
	for size := len(s); ; {
		amp := strings.IndexByte(s, '&')
		if amp < 0 || p.err != nil {
			return append(dst, s...)
		}
		dst, s = append(dst, s[:amp]...), s[amp:]
		switch {
		case strings.HasPrefix(s, "&lt;"):
			dst, s = append(dst, '<'), s[4:]
		case strings.HasPrefix(s, "&gt;"):
			dst, s = append(dst, '>'), s[4:]
		case strings.HasPrefix(s, "&amp;"):
			dst, s = append(dst, '&'), s[5:]
		case strings.HasPrefix(s, "&quot;"):
			dst, s = append(dst, '"'), s[6:]
		case strings.HasPrefix(s, "&apos;"):
			dst, s = append(dst, '\''), s[6:]
		default:
			at := offset
			if depth == 0 {
				at += size - len(s)
			}
			dst, s = p.appendReference(dst, s, at, depth)
		}
	}
}

// appendReference appends what the "&" that starts s stands for, and returns the rest of s.
func (p *parser) appendReference(dst []byte, s string, offset, depth int) (_ []byte, rest string) {
	if r, rest, ok := cutCharacter(s); ok {
		if allowedRune(r) != r {
			p.repair(offset, "removed characters that XML forbids")
		}
		if r = allowedRune(r); r >= 0 {
			dst = utf8.AppendRune(dst, r)
		}
		return dst, rest
	}
	if end := skipName(s, 1); end > 1 && end < len(s) && s[end] == ';' {
		if entity, declared := p.declared[s[1:end]]; declared {
			return p.appendEntity(dst, entity, offset, depth), s[end+1:]
		}
		if text, ok := HTMLEntity(s[:end+1]); ok {
			p.repair(offset, "read HTML's named characters, which XML lacks")
			return append(dst, text...), s[end+1:]
		}
	}
	p.repair(offset, `read a bare "&" as text`)
	return append(dst, '&'), s[1:]
}

// HTMLEntity returns the text of a reference such as "&eacute;". Unlike a
// browser, it does not find "&copy" at the start of "&copyright;".
func HTMLEntity(reference string) (text string, ok bool) {
	text = html.UnescapeString(reference)
	return text, text == ";" || !strings.HasSuffix(text, ";")
}

// cutCharacter reads a numeric reference as its writer meant it: 128 to 159 are
// Windows-1252, as in HTML, and two surrogates make one character.
func cutCharacter(s string) (r rune, rest string, ok bool) {
	r, rest, ok = cutNumber(s)
	switch {
	case !ok:
	case 0x80 <= r && r <= 0x9F:
		r, _ = utf8.DecodeRuneInString(html.UnescapeString(s[:len(s)-len(rest)]))
	case utf16.IsSurrogate(r):
		low, after, _ := cutNumber(rest)
		if r = utf16.DecodeRune(r, low); r != utf8.RuneError {
			rest = after
		}
	}
	return r, rest, ok
}

func cutNumber(s string) (r rune, rest string, ok bool) {
	const longest = len("&#x0000000000;")
	end := strings.IndexByte(s[:min(len(s), longest)], ';')
	if end < len("&#0") || s[:2] != "&#" {
		return 0, s, false
	}
	digits, base := s[2:end], 10
	if digits[0] == 'x' || digits[0] == 'X' {
		digits, base = digits[1:], 16
	}
	n, err := strconv.ParseUint(digits, base, 31)
	return rune(n), s[end+1:], err == nil
}
