package markup

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"schwag/internal/xmlout"
	"schwag/internal/xmltree"
)

// nameLink makes sure that a screen reader can announce the link whose tag is at
// start and whose content, from content on, has just been written. It reports
// false if the link shows nothing, and so has been removed.
func (s *sanitizer) nameLink(n *html.Node, start, content int) bool {
	hasName, hasPicture := linkContent(s.out[content:])
	switch {
	case hasName:
	case !hasPicture && !bytes.Contains(s.out[start:], []byte(` id="`)):
		hadBreak := bytes.Contains(s.out[content:], []byte("<br"))
		if s.out = s.out[:start]; hadBreak {
			s.out = append(s.out, "<br/>"...)
		} else {
			s.separate()
		}
		return false
	case strings.TrimSpace(xmltree.Clean(attr(n, "title"))) == "":
		label := cmp.Or(strings.TrimSpace(xmltree.Clean(attr(n, "aria-label"))), destination(s.href(n)))
		s.out = slices.Insert(s.out, content-len(">"), xmlout.Attr(nil, "aria-label", label)...)
	}
	return true
}

// linkContent reports whether sanitized markup has words, those of an image's
// alt included, and whether it has something else to look at.
func linkContent(written []byte) (hasName, hasPicture bool) {
	for len(written) > 0 {
		var text, tag []byte
		if text, written, _ = bytes.Cut(written, []byte("<")); len(bytes.TrimSpace(text)) > 0 {
			return true, hasPicture
		}
		tag, written, _ = bytes.Cut(written, []byte(">"))
		switch name, _, _ := bytes.Cut(tag, []byte(" ")); string(name) {
		case "img":
			_, alt, _ := bytes.Cut(tag, []byte(` alt="`))
			if alt, _, _ = bytes.Cut(alt, []byte(`"`)); len(bytes.TrimSpace(alt)) > 0 {
				return true, true
			}
			hasPicture = true
		case "svg", "audio", "video":
			hasPicture = true
		}
	}
	return false, hasPicture
}

// destination names where a link leads: its site, if it has one.
func destination(href string) string {
	if !isWeb(href) {
		return href
	}
	authority := href[:authorityEnd(href)]
	return strings.TrimPrefix(authority[strings.LastIndexAny(authority, "/@")+1:], "www.")
}
