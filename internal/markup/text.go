package markup

import (
	"bytes"
	"math"
	"strings"
	"unicode/utf8"
)

// AppendText appends the plain text of sanitized markup. Each run of white
// space and block boundaries becomes one space, and none is left at either end.
func AppendText(dst []byte, sanitized string) []byte {
	return appendText(dst, sanitized, math.MaxInt)
}

// appendText stops soon after it has appended more than limit bytes.
func appendText(dst []byte, s string, limit int) []byte {
	start := len(dst)
	for s != "" && len(dst)-start <= limit {
		end := 0
		for end < len(s) && end <= limit && (plain[s[end]] || s[end] == ' ' && end > 0 && s[end-1] != ' ') {
			end++
		}
		if dst, s = append(dst, s[:end]...), s[end:]; s == "" || plain[s[0]] {
			continue
		}
		c := byte(' ')
		switch s[0] {
		case '&':
			c, s = cutReference(s)
		case '<':
			var isBoundary bool
			if s, isBoundary = skipTag(s); !isBoundary {
				continue
			}
		default:
			s = s[1:]
		}
		if c != ' ' || len(dst) > start && dst[len(dst)-1] != ' ' {
			dst = append(dst, c)
		}
	}
	if len(dst) > start && dst[len(dst)-1] == ' ' && s == "" {
		return dst[:len(dst)-1]
	}
	return dst
}

// plain marks the bytes that are copied as they are.
var plain = func() (table [256]bool) {
	for c := range table {
		table[c] = c > ' ' && c != '<' && c != '&'
	}
	return table
}()

func cutReference(s string) (c byte, rest string) {
	for i, reference := range [...]string{"&amp;", "&lt;", "&gt;", "&quot;"} {
		if strings.HasPrefix(s, reference) {
			return `&<>"`[i], s[len(reference):]
		}
	}
	return '&', s[1:]
}

// skipTag steps over the tag that starts s, and reports whether it parts words.
func skipTag(s string) (rest string, isBoundary bool) {
	tag, rest, _ := strings.Cut(s[1:], ">")
	switch tagName(strings.TrimPrefix(tag, "/")) {
	case "p", "br", "div", "li", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "hr", "img",
		"figure", "figcaption", "table", "caption", "tr", "td", "th", "dl", "dt", "dd", "details", "summary",
		"address", "audio", "video", "text":
		return rest, true
	case "annotation": // a formula's source, which is not shown
		_, rest, _ = strings.Cut(rest, "</annotation>")
	}
	return rest, false
}

// Excerpt returns the start of the plain text of sanitized markup. If that is
// not the whole, it ends at a word, with an ellipsis, within maxRunes.
func Excerpt(sanitized string, maxRunes int) (text string, cut bool) {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	// Most text has about one byte a character, so first read only that much.
	start := appendText((*buffer)[:0], sanitized, maxRunes+maxRunes/4+8)
	if len(start) > maxRunes && utf8.RuneCount(start) <= maxRunes+utf8.UTFMax {
		start = appendText(start[:0], sanitized, (maxRunes+2)*utf8.UTFMax)
	}
	*buffer = start
	if utf8.RuneCount(start) <= maxRunes {
		return string(start), false
	}
	if maxRunes <= 0 {
		return "", true
	}
	end := 0
	for range maxRunes - 1 {
		_, size := utf8.DecodeRune(start[end:])
		end += size
	}
	// Text without spaces, such as Japanese, is cut where the room ends.
	if space := bytes.LastIndexByte(start[:end+1], ' '); space > end/2 {
		end = space
	}
	return string(bytes.TrimRight(start[:end], " ,;:")) + "…", true
}
