package xbel

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"schwag/internal/fault"
)

// IsLocal reports whether the href is a path, relative to the XBEL file unless it is absolute.
func (n *Node) IsLocal() bool { return n.Href != "" && !isRemote(n.Href) }

// isRemote takes an href that CleanHref has accepted.
func isRemote(href string) bool {
	return strings.HasPrefix(href, "https://") || strings.HasPrefix(href, "http://") || strings.HasPrefix(href, "${")
}

// CleanHref returns an href as a Node holds it: an http(s) address with its
// scheme in lower case, an address that starts with ${NAME}, or a path with
// forward slashes. The error is a *fault.Fault that does not repeat the href.
func CleanHref(typed string) (string, error) {
	href := strings.TrimFunc(typed, isBlank)
	if strings.ContainsFunc(href, unicode.IsControl) || !utf8.ValidString(href) {
		return "", &fault.Fault{Message: "its address holds a line break or another character that cannot be printed"}
	}
	scheme, rest := splitScheme(href)
	switch scheme {
	case "http", "https":
		if !strings.HasPrefix(rest, "//") || hostOf(href) == "" {
			return "", &fault.Fault{Message: "its address names no host", Hint: "write it as " + scheme + "://example.com/feed"}
		}
		return scheme + ":" + rest, nil
	case "feed", "itpc", "pcast", "podcast":
		// Subscription links: feed://example.com/rss or feed:https://example.com/rss.
		if inner, _ := splitScheme(strings.TrimPrefix(rest, "//")); inner == "http" || inner == "https" {
			return CleanHref(strings.TrimPrefix(rest, "//"))
		}
		return CleanHref("http:" + rest)
	case "":
		return cleanPath(href)
	}
	return "", otherScheme(scheme, rest)
}

func cleanPath(href string) (string, error) {
	first, _, _ := strings.Cut(href, "/")
	switch {
	case href == "":
		return "", &fault.Fault{Message: "its address is empty"}
	case strings.HasPrefix(href, "${"):
		return href, nil
	case strings.HasPrefix(href, `\\`):
		return "", errWindowsPath()
	case strings.HasPrefix(href, "//"), strings.Contains(href, "://"), strings.Contains(href, "?") && strings.Contains(href, "="),
		strings.Contains(first, ":"), strings.Contains(first, "@") && first != href:
		return "", errNoScheme()
	}
	return strings.ReplaceAll(href, `\`, "/"), nil
}

func otherScheme(scheme, rest string) error {
	first, _, _ := strings.Cut(rest, "/")
	isPort := first != "" && strings.Trim(first, "0123456789") == ""
	switch {
	case len(scheme) == 1:
		return errWindowsPath()
	case scheme == "file":
		return &fault.Fault{Message: "its address is a file: URL", Hint: "for a local feed, write its path relative to the list"}
	case isPort, strings.Contains(first, "@") && scheme != "mailto":
		// What looks like a scheme is a host or a user's name.
		return errNoScheme()
	}
	return &fault.Fault{Message: fmt.Sprintf("its address starts with %.20s:, not http: or https:", scheme)}
}

func errWindowsPath() error {
	return &fault.Fault{Message: "its address is a Windows path", Hint: "write the path relative to the list, as in feeds/news.xml"}
}

func errNoScheme() error {
	return &fault.Fault{Message: "its address is neither a URL nor a path", Hint: "start a web address with https:// or http://"}
}

// LiteralURL is CleanHref for a list that someone else wrote: only an http(s)
// address without ${NAME} passes. A relative one is resolved against base, if
// that is not empty.
func LiteralURL(typed, base string) (string, error) {
	href := strings.TrimFunc(typed, isBlank)
	if scheme, _ := splitScheme(href); scheme == "" && href != "" && base != "" && !strings.Contains(href, "${") {
		from, baseErr := url.Parse(base)
		relative, err := url.Parse(href)
		if errors.Join(baseErr, err) != nil {
			return "", &fault.Fault{Message: "its address is malformed"}
		}
		href = from.ResolveReference(relative).String()
	}
	href, err := CleanHref(href)
	switch {
	case err != nil:
		return "", &fault.Fault{Message: err.Error()}
	case strings.Contains(href, "${"):
		return "", &fault.Fault{Message: "its address names an environment variable"}
	case !isRemote(href):
		return "", &fault.Fault{Message: "its address does not start with http: or https:"}
	}
	return href, nil
}

// splitScheme returns the scheme of RFC 3986, section 3.1, in lower case, and what follows its colon.
func splitScheme(href string) (scheme, rest string) {
	for i, c := range []byte(href) {
		switch {
		case 'a' <= c|0x20 && c|0x20 <= 'z':
		case i > 0 && ('0' <= c && c <= '9' || c == '+' || c == '-' || c == '.'):
		case i > 0 && c == ':':
			return strings.ToLower(href[:i]), href[i+1:]
		default:
			return "", href
		}
	}
	return "", href
}

// hostOf returns the host and port. Unlike url.Parse it accepts ${NAME} anywhere.
func hostOf(href string) string {
	_, host, _ := strings.Cut(href, "://")
	if end := strings.IndexAny(host, "/?#"); end >= 0 {
		host = host[:end]
	}
	return host[strings.LastIndexByte(host, '@')+1:]
}

// isBlank also covers the invisible characters that come along with pasted text.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200B' || r == '\uFEFF' || r == '\u200E' || r == '\u200F'
}
