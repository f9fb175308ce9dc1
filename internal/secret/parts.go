package secret

import (
	"iter"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// parts is an href cut up as it was typed. net/url cannot do this: it rejects
// variables and unescaped passwords, and does not keep the spelling.
type parts struct {
	scheme   string // with its "://"
	userinfo string // without its "@"
	host     string
	path     string
	query    string // with its "?"
	fragment string // with its "#"
}

func split(href string) parts {
	var p parts
	rest := href
	if i := strings.Index(href, "://"); i >= 0 && !strings.ContainsAny(href[:i], "/?#") {
		p.scheme, rest = href[:i+3], href[i+3:]
		if at := userinfoEnd(rest); at >= 0 {
			p.userinfo, rest = rest[:at], rest[at+1:]
		}
		p.host, rest = cutBefore(rest, "/?#")
	}
	rest, p.fragment = cutBefore(rest, "#")
	p.path, p.query = cutBefore(rest, "?")
	return p
}

// userinfoEnd finds the "@" that ends the userinfo, or returns -1.
func userinfoEnd(s string) int {
	authority, rest := cutBefore(s, "/?#")
	at := strings.LastIndexByte(authority, '@')
	// What follows a colon and is not a port is a password with a bare "/", "?" or "#".
	host := authority[at+1:]
	_, port, _ := strings.Cut(host, ":")
	isPort := strings.Trim(port, "0123456789") == "" && !strings.HasSuffix(host, ":") || hasVariable(port)
	next := strings.IndexByte(rest, '@')
	if isPort || next < 0 || strings.HasPrefix(host, "[") {
		return at
	}
	tail, _ := cutBefore(rest[next:], "/?#")
	return len(authority) + next + strings.LastIndexByte(tail, '@')
}

func cutBefore(s, delimiters string) (before, from string) {
	if i := strings.IndexAny(s, delimiters); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

func (p parts) String() string {
	if p.userinfo != "" {
		p.userinfo += "@"
	}
	return p.scheme + p.userinfo + p.host + p.path + p.query + p.fragment
}

func (p parts) public() string {
	p.userinfo = ""
	p.query = mapParameters(p.query, func(name, value string) string {
		// A variable's name is no secret, and tells two such addresses apart.
		if isSecretName(name) && replaceVariables(value, func(_, _, _ string) string { return "" }) != "" {
			return Mask
		}
		return value
	})
	return p.String()
}

// mapParameters rewrites the value of each name=value in a query that starts with "?".
func mapParameters(query string, replace func(name, value string) string) string {
	var b strings.Builder
	for query != "" {
		b.WriteByte(query[0])
		var pair string
		pair, query = cutBefore(query[1:], "&")
		// Older servers separate parameters with semicolons.
		if i := strings.IndexByte(pair, ';'); i >= 0 && strings.Contains(strings.TrimRight(pair[i:], "="), "=") {
			pair, query = pair[:i], pair[i:]+query
		}
		if name, value, ok := strings.Cut(pair, "="); ok {
			pair = name + "=" + replace(name, value)
		}
		b.WriteString(pair)
	}
	return b.String()
}

func parameters(query string) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		more := true
		mapParameters(query, func(name, value string) string {
			more = more && yield(name, value)
			return value
		})
	}
}

// isSecretName accepts api_key and accessToken, but not keyword or author.
func isSecretName(name string) bool {
	name = strings.ToLower(unescape(name))
	for _, mark := range []string{"token", "secret", "passw", "credential", "signature"} {
		if strings.Contains(name, mark) {
			return true
		}
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return strings.HasSuffix(word, "key") ||
			slices.Contains([]string{"auth", "authorization", "jwt", "pass", "pw", "pwd", "sig"}, word)
	})
}

// replaceVariables calls value for each ${NAME}, with the text on either side.
func replaceVariables(s string, value func(name, before, after string) string) string {
	var b strings.Builder
	for {
		before, rest, opened := strings.Cut(s, "${")
		name, after, closed := strings.Cut(rest, "}")
		if !opened || !closed {
			return b.String() + s
		}
		b.WriteString(before)
		literal, _, _ := strings.Cut(after, "${")
		b.WriteString(value(name, before, literal))
		s = after
	}
}

func hasVariable(s string) bool {
	_, rest, _ := strings.Cut(s, "${")
	return strings.Contains(rest, "}")
}

// escape percent-encodes each byte that is neither kept nor part of an escape.
func escape(s string, keep func(byte) bool) string {
	const hex = "0123456789ABCDEF"
	var b strings.Builder
	for i := range len(s) {
		c := s[i]
		if _, isEscape := percentEncoded(s[i:]); isEscape || c != '%' && keep(c) {
			b.WriteByte(c)
		} else {
			b.Write([]byte{'%', hex[c>>4], hex[c&15]})
		}
	}
	return b.String()
}

// unescape decodes s, or leaves it alone if its percent signs are literal.
func unescape(s string) string {
	if decoded, err := url.PathUnescape(s); err == nil {
		return decoded
	}
	return s
}

func isPrintable(c byte) bool { return c > ' ' && c < 0x7f }

func isPlain(c byte) bool { return isAlphanumeric(c) || c == '-' || c == '.' || c == '_' || c == '~' }

func isAlphanumeric(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9'
}
