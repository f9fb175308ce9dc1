package fetch

import (
	"net/url"
	"strings"
	"testing"
)

func TestFeedLinksAreRanked(t *testing.T) {
	const page = `<link rel="alternate" type="application/rss+xml" href="/comments/feed">
		<link rel="alternate" type="application/json" title="JSON" href="/wp-json/wp/v2/pages/2">
		<link rel="alternate" type="application/json" href="/feed.json">
		<link rel="alternate" type="text/xml" title="RSS .92" href="/old">
		<link rel="alternate" hreflang="nb" href="/nb/">
		<a href="/another/feed.xml">A friend</a> <a rel="alternate" type="application/atom+xml" href="/footer">Atom</a>
		<link rel="alternate" type="application/atom+xml" href="/posts">`
	links := feedLinks([]byte(page), &url.URL{Scheme: "https", Host: "tides.example", Path: "/"})
	got := strings.ReplaceAll(strings.Join(links, " "), "https://tides.example", "")
	if want := "/posts /feed.json /old /footer /comments/feed"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
