package layout

import (
	"net/url"
	"strings"
)

// Escape percent-encodes a path below the site's root.
func Escape(path string) string { return (&url.URL{Path: path}).EscapedPath() }

// Link returns the relative URL of the path to, for a page in the directory from.
func Link(from, to string) string {
	shared := 0
	for i := 0; i < min(len(from), len(to)) && from[i] == to[i]; i++ {
		if from[i] == '/' {
			shared = i + 1
		}
	}
	rest := Escape(to[shared:])
	if up := strings.Count(from[shared:], "/"); up > 0 {
		return strings.Repeat("../", up) + rest
	}
	if first, _, _ := strings.Cut(rest, "/"); rest == "" || strings.Contains(first, ":") {
		return "./" + rest
	}
	return rest
}
