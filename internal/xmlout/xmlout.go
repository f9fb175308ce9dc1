// Package xmlout appends XML to byte slices. Whatever string it is given, what
// it appends is well-formed: characters that XML forbids become U+FFFD.
//
// It stands in for encoding/xml, which is several times slower and is on the
// path of every byte that schwag publishes.
package xmlout

import "unicode/utf8"

// Declaration starts every document.
const Declaration = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"

const replacement = "\uFFFD"

// escapes says what each ASCII character becomes; "" leaves it as it is.
type escapes [utf8.RuneSelf]string

var textEscapes, attrEscapes = func() (text, attr escapes) {
	for c := range ' ' {
		text[c] = replacement
	}
	text['\t'], text['\n'], text['\r'] = "", "", "&#13;"
	text['&'], text['<'], text['>'] = "&amp;", "&lt;", "&gt;"
	attr = text
	attr['\t'], attr['\n'], attr['"'] = "&#9;", "&#10;", "&quot;"
	return text, attr
}()

// Text appends s as character data.
func Text(dst []byte, s string) []byte { return escape(dst, s, &textEscapes) }

// AttrValue appends s as the inside of a double-quoted attribute value.
func AttrValue(dst []byte, s string) []byte { return escape(dst, s, &attrEscapes) }

func escape(dst []byte, s string, table *escapes) []byte {
	copied := 0
	for i := 0; i < len(s); {
		escaped, size := "", 1
		if c := s[i]; c < utf8.RuneSelf {
			if escaped = table[c]; escaped == "" {
				i++
				continue
			}
		} else {
			var r rune
			if r, size = utf8.DecodeRuneInString(s[i:]); r < utf8.RuneError || r > 0xFFFF {
				i += size
				continue
			}
			escaped = replacement
		}
		dst = append(append(dst, s[copied:i]...), escaped...)
		i += size
		copied = i
	}
	return append(dst, s[copied:]...)
}

// Attr appends a space and an attribute, unless its value is empty.
func Attr(dst []byte, name, value string) []byte {
	if value == "" {
		return dst
	}
	return AnyAttr(dst, name, value)
}

// AnyAttr is Attr for a value that may be empty.
func AnyAttr(dst []byte, name, value string) []byte {
	dst = append(append(append(dst, ' '), name...), `="`...)
	return append(AttrValue(dst, value), '"')
}

// Start appends a start tag. attrs alternates names and values, as for Attr.
func Start(dst []byte, name string, attrs ...string) []byte {
	return append(openTag(dst, name, attrs), '>')
}

// Empty appends an element without content. attrs is as for Start.
func Empty(dst []byte, name string, attrs ...string) []byte {
	return append(openTag(dst, name, attrs), "/>"...)
}

// End appends an end tag.
func End(dst []byte, name string) []byte {
	return append(append(append(dst, "</"...), name...), '>')
}

// Element appends an element that holds only text. attrs is as for Start.
func Element(dst []byte, name, text string, attrs ...string) []byte {
	return End(Text(Start(dst, name, attrs...), text), name)
}

func openTag(dst []byte, name string, attrs []string) []byte {
	dst = append(append(dst, '<'), name...)
	for i := 0; i < len(attrs); i += 2 {
		dst = Attr(dst, attrs[i], attrs[i+1])
	}
	return dst
}
