package xmltree

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	byteOrderMark = "\uFEFF"
	replacement   = "\uFFFD"
)

// Decode turns a document's bytes into text. The charset is override, if that
// is given; else the one that the byte order mark names; else UTF-8 if the
// bytes are valid UTF-8 and not all ASCII; else the first label other than
// UTF-8 in the XML declaration or in httpCharset; else UTF-8.
//
// Bytes that do not decode become U+FFFD, and lossy reports that there were some.
func Decode(data []byte, httpCharset, override string) (text string, lossy bool, err error) {
	charset := charsetOf(data, httpCharset)
	if override != "" {
		if charset, err = htmlindex.Get(override); err != nil {
			return "", false, fmt.Errorf("unknown encoding %q", override)
		}
	}
	data = bytes.TrimPrefix(data, []byte(byteOrderMark))
	if charset != unicode.UTF8 || !utf8.Valid(data) {
		if data, err = charset.NewDecoder().Bytes(data); err != nil {
			return "", false, fmt.Errorf("decoding text: %w", err)
		}
		lossy = bytes.Contains(data, []byte(replacement))
	}
	return strings.TrimPrefix(string(data), byteOrderMark), lossy, nil
}

// signatures are the byte order marks, and the start of a declaration in
// UTF-16, which XML 1.0 (appendix F) reads as one.
var signatures = []struct {
	start   string
	charset encoding.Encoding
}{
	{byteOrderMark, unicode.UTF8},
	{"\xFF\xFE\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	{"\x00\x00\xFE\xFF", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	{"\xFF\xFE", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"\xFE\xFF", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
	{"<\x00?\x00", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"\x00<\x00?", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

var declaredLabel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<\?xml\s[^<>]*?encoding\s*=\s*["']?\s*([\w.:-]+)`)
})

func charsetOf(data []byte, httpCharset string) encoding.Encoding {
	for _, signature := range signatures {
		if bytes.HasPrefix(data, []byte(signature.start)) {
			return signature.charset
		}
	}
	if !isASCII(data) && utf8.Valid(data) {
		return unicode.UTF8
	}
	labels := []string{"", httpCharset}
	if match := declaredLabel().FindSubmatch(data[:min(len(data), 1024)]); match != nil {
		labels[0] = string(match[1])
	}
	for _, label := range labels {
		charset, err := htmlindex.Get(label)
		if err != nil || charset == unicode.UTF8 {
			continue
		}
		// Markup in UTF-16 always has zero bytes; without any, that label is false.
		if name, _ := htmlindex.Name(charset); !strings.HasPrefix(name, "utf-16") || bytes.IndexByte(data, 0) >= 0 {
			return charset
		}
	}
	return unicode.UTF8
}

func isASCII(data []byte) bool {
	for _, c := range data {
		if c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
