package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"schwag/internal/xmlout"
	"schwag/internal/xmltree"
)

// FromText returns sanitized markup that shows plain text. Blank lines part
// paragraphs, line breaks stay unless they only wrap a sentence, and web
// addresses become links.
func FromText(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(xmltree.Clean(text), "\r\n", "\n"), "\r", "\n")
	out := append(make([]byte, 0, len(text)+len(text)/8+16), "<p>"...)
	previous, afterBlank, hasParagraphs := "", false, false
	for line := range strings.SplitSeq(text, "\n") {
		words := strings.TrimSpace(line)
		switch {
		case words == "":
			afterBlank = true
			continue
		case previous == "":
		case afterBlank:
			out, hasParagraphs = append(out, "</p><p>"...), true
		case isWrapped(previous, line):
			out = append(out, ' ')
		default:
			out = append(out, "<br/>"...)
		}
		out = appendLinked(out, words)
		previous, afterBlank = words, false
	}
	if hasParagraphs {
		return string(append(out, "</p>"...))
	}
	return string(out[len("<p>"):])
}

// isWrapped reports whether a line goes on from the one before: it is indented
// like the XML around it, or starts in lower case after a full line of prose.
func isWrapped(previous, line string) bool {
	const fullLine = 50
	first, _ := utf8.DecodeRuneInString(line)
	return unicode.IsSpace(first) ||
		unicode.IsLower(first) && len(previous) >= fullLine && !isWeb(line) && !strings.Contains(previous, "://")
}

func appendLinked(out []byte, line string) []byte {
	for {
		start := strings.Index(line, "http")
		if start < 0 {
			return xmlout.Text(out, line)
		}
		out, line = xmlout.Text(out, line[:start]), line[start:]
		address := "http"
		if isWeb(line) {
			address = leadingAddress(line)
		}
		if href := (*Base)(nil).Resource(address); href != "" {
			out = xmlout.Element(out, "a", address, "href", href)
		} else {
			out = xmlout.Text(out, address)
		}
		line = line[len(address):]
	}
}

// leadingAddress returns the address that starts s, without the punctuation of
// the sentence around it.
func leadingAddress(s string) string {
	if end := strings.IndexFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || r == '<' || r == '>' || r == '"' || r >= utf8.RuneSelf && !unicode.IsLetter(r)
	}); end >= 0 {
		s = s[:end]
	}
	if strings.Contains(s, "(") {
		return strings.TrimRight(s, ".,;:!?']")
	}
	return strings.TrimRight(s, ".,;:!?'])")
}
