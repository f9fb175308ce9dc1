package markup

import (
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxBaseSize bounds what resolving can add to each URL.
const maxBaseSize = 2048

// Base resolves references against an http or https address. A nil Base has no
// address, and so accepts only absolute URLs.
type Base struct {
	address string
	origin  string // scheme and authority
	parsed  *url.URL
}

// Within returns the base that an xml:base of ref gives inside b. That is b
// itself if ref is empty or leads nowhere.
func (b *Base) Within(ref string) *Base {
	address := b.Resource(ref)
	if address == "" || len(address) > maxBaseSize {
		return b
	}
	return &Base{address: address, origin: address[:authorityEnd(address)]}
}

// String returns the address, or "".
func (b *Base) String() string {
	if b == nil {
		return ""
	}
	return b.address
}

// Origin returns the scheme and authority, or "".
func (b *Base) Origin() string {
	if b == nil {
		return ""
	}
	return b.origin
}

// Resource returns the absolute http or https URL that ref names, or "".
func (b *Base) Resource(ref string) string {
	if address := b.Link(ref); isWeb(address) {
		return address
	}
	return ""
}

// Link returns the absolute URL that ref names, or "" if it stays relative or
// has a scheme that could run script or reach the reader's files.
func (b *Base) Link(ref string) string {
	if ref = escape(strings.TrimSpace(ref)); ref == "" {
		return ""
	}
	scheme := Scheme(ref)
	if scheme == "" {
		return b.resolve(ref)
	}
	if lower := strings.ToLower(scheme); lower != scheme {
		scheme, ref = lower, lower+ref[len(scheme):]
	}
	switch scheme {
	case "http", "https":
		return withHost(ref)
	case "mailto", "tel", "sms", "ftp", "ftps", "sftp", "news", "nntp", "irc", "ircs", "xmpp", "matrix", "magnet",
		"gemini", "gopher", "geo", "webcal", "git", "ssh", "rtsp", "rtmp", "mms", "ipfs", "ipns", "doi":
		return ref
	}
	return ""
}

func (b *Base) resolve(ref string) string {
	switch {
	case strings.HasPrefix(ref, "//") && b == nil:
		return withHost("https:" + ref)
	case b == nil:
		return ""
	case strings.HasPrefix(ref, "//"):
		return withHost(Scheme(b.address) + ":" + ref)
	case ref[0] == '/' && !strings.Contains(ref, "/."):
		return b.origin + ref
	}
	if b.parsed == nil {
		parsed, err := url.Parse(b.address)
		if err != nil {
			return ""
		}
		b.parsed = parsed
	}
	if ref[0] != '/' && ref[0] != '?' && ref[0] != '#' {
		ref = "./" + ref // a colon in the first segment is then no error
	}
	resolved, err := b.parsed.Parse(ref)
	if err != nil {
		return ""
	}
	return withHost(escape(resolved.String()))
}

// Scheme returns the scheme of an absolute URL, or "".
func Scheme(ref string) string {
	for i := range len(ref) {
		switch c := ref[i]; {
		case c == ':':
			return ref[:i]
		case 'a' <= c|0x20 && c|0x20 <= 'z', i > 0 && (isAlphanumeric(c) || c == '+' || c == '-' || c == '.'):
		default:
			return ""
		}
	}
	return ""
}

func isWeb(address string) bool {
	return strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://")
}

func authorityEnd(address string) int {
	end := strings.Index(address, "//") + len("//")
	for end < len(address) && address[end] != '/' && address[end] != '?' && address[end] != '#' {
		end++
	}
	return end
}

func withHost(address string) string {
	if !isWeb(address) || strings.HasSuffix(address[:authorityEnd(address)], "//") {
		return ""
	}
	return address
}

// escape makes ref a valid IRI. Like a browser, it removes tabs and line breaks.
func escape(ref string) string {
	var escaped []byte
	copied, inFragment := 0, false
	for i := 0; i < len(ref); {
		c, size := ref[i], 1
		var valid bool
		switch {
		case isAlphanumeric(c) || c == '/' || c == '.' || c == '-':
			i++
			continue
		case c == '%':
			valid = i+2 < len(ref) && isHex(ref[i+1]) && isHex(ref[i+2])
		case c == '#':
			valid, inFragment = !inFragment, true
		case c < utf8.RuneSelf:
			valid = strings.IndexByte("_~:?[]@!$&'()*+,;=", c) >= 0
		default:
			var r rune
			r, size = utf8.DecodeRuneInString(ref[i:])
			valid = r != utf8.RuneError && unicode.IsPrint(r)
		}
		if !valid {
			escaped = append(escaped, ref[copied:i]...)
			for _, c := range []byte(ref[i : i+size]) {
				if c != '\t' && c != '\n' && c != '\r' {
					escaped = append(escaped, '%', "0123456789ABCDEF"[c>>4], "0123456789ABCDEF"[c&15])
				}
			}
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return ref
	}
	return string(append(escaped, ref[copied:]...))
}

// IsIRI reports whether s is an absolute IRI, as an Atom id must be, and is
// harmless if a reader takes it for a link.
func IsIRI(s string) bool {
	scheme := Scheme(s)
	return scheme != "" && len(s) > len(scheme)+1 && escape(s) == s && !CanRunScript(s)
}

// CanRunScript reports whether following ref could run script in a browser.
func CanRunScript(ref string) bool {
	end := strings.IndexByte(ref, ':') + 1
	scheme := strings.ToLower(Scheme(escape(strings.TrimSpace(ref[:end]))))
	return scheme == "javascript" || scheme == "vbscript" || scheme == "data"
}

func isAlphanumeric(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' }

func isHex(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'f' || '0' <= c && c <= '9' }
