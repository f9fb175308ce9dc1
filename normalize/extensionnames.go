package normalize

import (
	"encoding/xml"
	"net/url"
	"strings"

	"schwag/internal/digest"
	"schwag/internal/markup"
)

const (
	// maxNameSize bounds a name or namespace, which every use repeats.
	maxNameSize = 256
	// standInNamespace, with a suffix, replaces one that is missing or invalid.
	standInNamespace = "urn:schwag:unknown:"
)

// outputVocabulary gives a known namespace its usual prefix, by which podcast
// apps recognize it, and makes sure that any other is a valid URI.
func outputVocabulary(known vocabulary, space, prefix string) vocabulary {
	switch {
	case isMarkup(known):
		return vocabulary{"", known.uri}
	case known.prefix != "" && known.prefix != rss:
		return known
	case space == "" && prefix != "":
		return vocabulary{prefix, standInNamespace + url.QueryEscape(prefix)}
	case space != "" && !isURI(space):
		return vocabulary{prefix, standInNamespace + digest.Of(space[:min(len(space), maxNameSize)]).String()}
	case space != "" && prefix == "" && markup.Scheme(space) == "":
		return vocabulary{"ns", space} // libxml2 objects to a relative default namespace
	}
	return vocabulary{prefix, space}
}

func isURI(s string) bool {
	if len(s) > maxNameSize || strings.ContainsFunc(s, func(r rune) bool { return r > '~' || r == '[' || r == ']' }) {
		return false
	}
	parsed, err := url.Parse(s)
	return err == nil && markup.IsIRI("x:"+s) && !strings.HasSuffix(parsed.Host, ":") && len(parsed.Port()) <= 5 &&
		strings.Count(parsed.Host, ":") <= 1 && strings.Count(s, "@") <= 1
}

// isPortable reports whether every XML parser takes a name. Many, like
// encoding/xml, know only the letters of XML's fourth edition.
func isPortable(name string) bool {
	if len(name) > maxNameSize {
		return false
	}
	if !strings.ContainsFunc(name, func(r rune) bool { return r > '~' }) {
		return true
	}
	_, err := xml.NewDecoder(strings.NewReader("<" + name + "/>")).RawToken()
	return err == nil
}
