package listfile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"schwag/internal/xmltree"
)

// edit replaces a range of a file's decoded text. Between from and the next
// ">" that text is ASCII.
type edit struct {
	from, to int
	text     string
}

// apply makes the edit in the file's own bytes, and reports whether they then
// decode as they should.
func (e edit) apply(data []byte, text string) ([]byte, bool) {
	var edited []byte
	if order, wide := utf16Order(data); wide {
		encoder := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder()
		tail, err := encoder.String(text[e.from:])
		if err != nil || len(tail) > len(data) {
			return nil, false
		}
		newTail, err := encoder.String(e.text + text[e.to:])
		if err != nil {
			return nil, false
		}
		edited = slices.Concat(data[:len(data)-len(tail)], []byte(newTail))
	} else {
		if !isUTF8(data, text) {
			e.text = asASCII(e.text)
		}
		from := byteOffset(data, text, e.from)
		if from < 0 {
			return nil, false
		}
		edited = slices.Concat(data[:from], []byte(e.text), data[from+e.to-e.from:])
	}
	got, _, err := xmltree.Decode(edited, "", "")
	return edited, err == nil && got == text[:e.from]+e.text+text[e.to:]
}

func utf16Order(data []byte) (order unicode.Endianness, wide bool) {
	switch string(data[:min(2, len(data))]) {
	case "\xFF\xFE", "<\x00":
		return unicode.LittleEndian, true
	case "\xFE\xFF", "\x00<":
		return unicode.BigEndian, true
	}
	return order, false
}

// isUTF8 also heeds the declaration: a file that is all ASCII so far may declare another encoding.
func isUTF8(data []byte, text string) bool {
	declaration, _, _ := strings.Cut(strings.ToLower(text[:min(len(text), 200)]), "?>")
	declaresOther := strings.Contains(declaration, "<?xml") && strings.Contains(declaration, "encoding") && !strings.Contains(declaration, "utf-8")
	return utf8.Valid(data) && !declaresOther
}

// asASCII uses character references, which mean the same in every encoding.
func asASCII(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r < utf8.RuneSelf {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "&#%d;", r)
		}
	}
	return out.String()
}

// byteOffset finds an offset of text in data by counting ">" back from the end:
// in encodings that extend ASCII, that byte is never part of another character.
func byteOffset(data []byte, text string, offset int) int {
	at := len(data)
	for range strings.Count(text[offset:], ">") {
		if at = bytes.LastIndexByte(data[:at], '>'); at < 0 {
			return -1
		}
	}
	return at - strings.IndexByte(text[offset:], '>')
}
