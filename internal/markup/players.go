package markup

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"schwag/internal/xmlout"
	"schwag/internal/xmltree"
)

// player turns an iframe, embed or object into a link to what it would show.
func (s *sanitizer) player(n *html.Node, at place) {
	src := cmp.Or(s.source(n), s.Base.Resource(attr(n, "data")))
	if src == "" && n.DataAtom == atom.Object {
		s.children(n, at)
		return
	}
	switch {
	case src == "" && n.FirstChild != nil:
		// Medium's frames for gists and tweets have no source, and hold a link.
		_, rest, _ := strings.Cut(n.FirstChild.Data, `<a href="`)
		href, _, _ := strings.Cut(rest, `"`)
		s.embedLink(n, s.Base.Resource(html.UnescapeString(href)), at)
	case !isTracker(n, src):
		s.embedLink(n, src, at)
	}
}

// embedLink writes a link to src, which n would show in the page.
func (s *sanitizer) embedLink(n *html.Node, src string, at place) {
	address, err := url.Parse(src)
	if err == nil && address.Host == "cdn.embedly.com" {
		src = cmp.Or(s.Base.Resource(address.Query().Get("url")), src)
		address, err = url.Parse(src)
	}
	if src == "" || err != nil {
		return
	}
	site := strings.TrimPrefix(address.Hostname(), "www.")
	if page := watchPage(site, address.Path); page != "" {
		src = s.Base.Resource(page)
	}
	label := cmp.Or(strings.TrimSpace(xmltree.Clean(attr(n, "title"))), "Embedded content from "+site)
	s.separate()
	if !at.admits(atom.A, inline) {
		s.text(label)
		return
	}
	s.out = xmlout.Start(s.out, "a", "href", src)
	s.text(label)
	s.out = xmlout.End(s.out, "a")
}

// watchPage returns the ordinary page of a video whose player works only in a frame.
func watchPage(site, path string) string {
	directory, id, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	id, _, _ = strings.Cut(id, "&")
	switch {
	case id == "" || id == "videoseries":
	case (site == "youtube.com" || site == "youtube-nocookie.com") && (directory == "embed" || directory == "v"):
		return "https://www.youtube.com/watch?v=" + url.QueryEscape(id)
	case site == "player.vimeo.com" && directory == "video":
		return "https://vimeo.com/" + url.PathEscape(id)
	}
	return ""
}
