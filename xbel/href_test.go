package xbel

import (
	"strings"
	"testing"

	"schwag/internal/fault"
)

func TestHrefs(t *testing.T) {
	for typed, want := range map[string]string{
		" HTTP://Example.com/Feed\u200B": "remote http://Example.com/Feed",
		"feed://example.com/rss":         "remote http://example.com/rss",
		"feed:https://example.com/rss":   "remote https://example.com/rss",
		"itpc://example.com/rss":         "remote http://example.com/rss",
		"${FEED}":                        "remote ${FEED}",
		"https://${HOST}/rss":            "remote https://${HOST}/rss",
		`feeds\my news.xml`:              "local feeds/my news.xml",
		"/srv/feed.xml":                  "local /srv/feed.xml",
		"https://example.com/a&#10;b":    "a line break",
		"place:sort=8":                   "starts with place:",
		"JavaScript:alert(1)":            "starts with javascript:",
		"file:///srv/feed.xml":           "write its path",
		`C:\feeds\a.xml`:                 "Windows path",
		`\\server\a.xml`:                 "Windows path",
		"http:/example.com":              "names no host",
		"localhost:8080/feed":            "start a web address with https://",
		"//example.com/feed":             "start a web address with https://",
		"example.com/?feed=rss2":         "start a web address with https://",
	} {
		tree := mustParse(t, `<bookmark href="`+typed+`"/>`)
		got := report(tree.Notes)
		for _, n := range tree.Root.Children {
			got += map[bool]string{true: "local ", false: "remote "}[n.IsLocal()] + n.Href
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}

func TestSlugs(t *testing.T) {
	for _, c := range []struct{ title, href, want string }{
		{"Wind/Waves\u00A02", "a", "wind-waves-2"},
		{"../..", "https://example.com:8080/x", "example-com"},
		{"", "feeds/Tides.xml", "tides"},
		{"", "${FEED}", "feed"},
		{"CAFE\u0301!", "a", "café"},
		{"हिन्दी समाचार", "a", "हिन्दी-समाचार"},
		{"❤\uFE0F Море", "a", "море"},
		{strings.Repeat("海", 30), "a", strings.Repeat("海", 26)},
		{strings.Repeat("a", 79) + " b", "a", strings.Repeat("a", 79)},
		{strings.Repeat("a", 76) + "कि", "a", strings.Repeat("a", 76)},
	} {
		n := mustParse(t, `<bookmark href="`+c.href+`"><title>`+c.title+`</title></bookmark>`).Root.Children[0]
		if got := n.Slug(); got != c.want {
			t.Errorf("%q at %s: got %q, want %q", c.title, c.href, got, c.want)
		}
	}
}

func TestCredentialsStayOutOfMessagesTitlesAndSlugs(t *testing.T) {
	for _, href := range []string{
		"https://ann:hunter2@a.example/", "https://a.example/?token=hunter2", "ftp://ann:hunter2@a.example/",
		"ann:hunter2@a.example/feed", "a.example/feed?key=hunter2", "http:/ann:hunter2@a.example/", "https://ann:x/hunter2@a.example/",
	} {
		for _, body := range []string{
			`<bookmark href="URL"/>`,
			`<bookmark href="URL"><title>URL</title><desc>See (URL)</desc></bookmark>`,
			`<bookmark href="URL">URL<folder/></bookmark><alias ref="URL"/>`,
			info(`base-url="URL"`) + withSetting(`was="URL x:y" limit="URL" slug="URL" include="URL ("`),
		} {
			tree, err := Parse("feeds.xbel", []byte("<xbel>"+strings.ReplaceAll(body, "URL", href)+"</xbel>"))
			shown := report(fault.List(err))
			if err == nil {
				shown = report(tree.Notes)
				for n := range tree.Root.All() {
					shown += n.Label() + n.Title + n.Desc + n.Slug()
				}
			}
			if strings.Contains(shown, "hunter2") {
				t.Errorf("%s in %s shows:\n%s", href, body, shown)
			}
		}
	}
}

func TestPrivateHrefIsNoTitle(t *testing.T) {
	n := mustParse(t, `<bookmark href="https://a.example/3f9c"><title>a.example/3f9c</title><desc>Ours</desc>`+info(`private="yes"`)+`</bookmark>`).Root.Children[0]
	if n.Title != "" || n.Desc != "Ours" || n.Slug() != "a-example" {
		t.Errorf("got the title %q, description %q and slug %q", n.Title, n.Desc, n.Slug())
	}
}
