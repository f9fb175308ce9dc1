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

// findAnchors notes the ids that links in the same fragment lead to. All other
// ids are dropped.
func (s *sanitizer) findAnchors(fragment string, nodes []*html.Node) {
	if !mayLinkToFragment(fragment) {
		return
	}
	ids, targets := map[string]bool{}, map[string]bool{}
	var visit func(n *html.Node)
	visit = func(n *html.Node) {
		if n.Type != html.ElementNode || n.Namespace != "" || isDropped(n) {
			return
		}
		if _, kind := allowed(n.DataAtom); kind != unknown && n.DataAtom != atom.Source && n.DataAtom != atom.Track {
			ids[idOf(n)] = true
		}
		if n.DataAtom == atom.A {
			targets[s.target(n)] = true
		}
		for child := range n.ChildNodes() {
			visit(child)
		}
	}
	for _, n := range nodes {
		visit(n)
	}
	s.anchors = map[string]bool{}
	for id := range targets {
		if id != "" && ids[id] {
			s.anchors[id] = true
		}
	}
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
	if len(s.anchors) == 0 || !s.anchors[idOf(n)] || n.DataAtom == atom.Source || n.DataAtom == atom.Track {
		return false
	}
	s.anchors[idOf(n)] = false
	s.write("id", s.uniqueID(idOf(n)))
	return true
}

func (s *sanitizer) href(n *html.Node) string {
	if len(s.anchors) > 0 {
		id := s.target(n)
		if _, isAnchor := s.anchors[id]; isAnchor {
			return "#" + s.uniqueID(id)
		}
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
