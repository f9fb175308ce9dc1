package markup

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// An id is written as "fn-", eight hexadecimal digits of its owner, "-" and the
// publisher's id, so that it is unique on a page of many posts.
const (
	idStart      = "fn-"
	idPrefixSize = len(idStart + "01234567-")
)

// anchorUse records which ends of a link within the fragment were written.
type anchorUse struct{ id, link bool }

// findAnchors notes the ids that links in the same fragment lead to. All other
// ids are dropped.
func (s *sanitizer) findAnchors(fragment string, nodes []*html.Node) {
	if !mayLinkToFragment(fragment) {
		return
	}
	ids, targets := map[string]bool{}, map[string]bool{}
	note := func(n *html.Node) {
		ids[idOf(n)] = true
		if n.DataAtom == atom.A {
			targets[s.target(n)] = true
		}
	}
	for _, top := range nodes {
		note(top)
		for n := range top.Descendants() {
			note(n)
		}
	}
	s.anchors = map[string]*anchorUse{}
	for id := range targets {
		if id != "" && ids[id] {
			s.anchors[id] = new(anchorUse)
		}
	}
}

// pruneAnchors forgets the anchors of which one end was dropped, and reports
// whether the fragment must therefore be written again.
func (s *sanitizer) pruneAnchors() (again bool) {
	for id, use := range s.anchors {
		if use.id != use.link {
			delete(s.anchors, id)
			again = true
		}
		*use = anchorUse{}
	}
	return again
}

// mayLinkToFragment looks for a "#" that is not part of a character reference.
func mayLinkToFragment(fragment string) bool {
	for {
		i := strings.IndexByte(fragment, '#')
		if i <= 0 || fragment[i-1] != '&' {
			return i >= 0
		}
		fragment = fragment[i+1:]
	}
}

func idOf(n *html.Node) string {
	if n.DataAtom == atom.A {
		return cmp.Or(attr(n, "id"), attr(n, "name"))
	}
	return attr(n, "id")
}

// target returns the id that a link names in the post's own page, or "".
func (s *sanitizer) target(n *html.Node) string {
	page, id, found := strings.Cut(strings.TrimSpace(attr(n, "href")), "#")
	if !found || page != "" && (s.Page == "" || s.Base.Link(page) != s.Page) {
		return ""
	}
	if decoded, err := url.PathUnescape(id); err == nil {
		return decoded
	}
	return id
}

// anchor writes the id of an element that a link leads to, the first time only.
func (s *sanitizer) anchor(n *html.Node) bool {
	if len(s.anchors) == 0 || n.DataAtom == atom.Source || n.DataAtom == atom.Track {
		return false
	}
	use := s.anchors[idOf(n)]
	if use == nil || use.id {
		return false
	}
	use.id = true
	s.write("id", s.uniqueID(idOf(n)))
	return true
}

// linkedAnchor returns the anchor that n links to, or nil.
func (s *sanitizer) linkedAnchor(n *html.Node) *anchorUse {
	if len(s.anchors) == 0 || n.DataAtom != atom.A {
		return nil
	}
	return s.anchors[s.target(n)]
}

func (s *sanitizer) href(n *html.Node) string {
	if s.linkedAnchor(n) != nil {
		return "#" + s.uniqueID(s.target(n))
	}
	href := strings.TrimSpace(attr(n, "href"))
	if strings.HasPrefix(href, "#") && s.Page != "" {
		page, _, _ := strings.Cut(s.Page, "#")
		href = page + href
	}
	return s.Base.Link(href)
}

// uniqueID leaves alone an id that it made before, here or on another schwag site.
func (s *sanitizer) uniqueID(id string) string {
	var unique []byte
	if len(id) <= idPrefixSize || !strings.HasPrefix(id, idStart) || id[idPrefixSize-1] != '-' ||
		strings.Trim(id[len(idStart):idPrefixSize-1], digits+"abcdef") != "" {
		unique = fmt.Appendf(unique, "%s%08x-", idStart, uint32(s.Owner))
	}
	for _, c := range []byte(id) {
		if isAlphanumeric(c) || strings.IndexByte("-_.:", c) >= 0 {
			unique = append(unique, c)
		} else {
			unique = fmt.Appendf(unique, "_%02x", c)
		}
	}
	return string(unique)
}
