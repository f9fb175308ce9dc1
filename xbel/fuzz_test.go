package xbel

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"schwag/internal/fault"
)

func FuzzParse(f *testing.F) {
	example, err := os.ReadFile("../example.xbel")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(example)
	for _, body := range []string{
		`<folder id="a"><title>A&nbsp;&</title><alias ref="b"/></folder><folder id="b"><alias ref="a"/><separator/></folder>`,
		info(`base-url="https://a.example" language="en" timezone="UTC+1" views="a b" content="title" param-x="y"`),
		withSetting(`interval="1h30m" keep="1y" exclude="a|b" slug="é" was="http://a/" encoding="koi8-r" identity="link"`),
		`<bookmark id="p" href="place:x"/><alias ref="p"/><bookmark href="feed://u:p@a/?key=1"><desc>http://u:p@a/</desc></bookmark>`,
	} {
		f.Add([]byte("<xbel>" + body + "</xbel>"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if tree, err := ParseUntrusted("", data, "", "https://a.example/"); err == nil {
			for n := range tree.Root.All() {
				if n.Kind == Bookmark && (!strings.HasPrefix(n.Href, "http") || n.IsLocal() || strings.Contains(n.Href, "${")) {
					t.Fatalf("an untrusted list yields %q", n.Href)
				}
			}
		}
		tree, err := Parse("feeds.xbel", data)
		if err != nil {
			for _, f := range fault.List(err) {
				if f.Line < 1 || f.Message == "" {
					t.Fatalf("a fault lacks its line or cause: %+v", f)
				}
			}
			return
		}
		for n := range tree.Root.All() {
			if slug := n.Slug(); !filepath.IsLocal(slug) || len(slug) > maxSlugBytes || strings.ContainsAny(slug, `./\`) {
				t.Fatalf("unsafe slug %q", slug)
			}
			if n.Kind == Alias && n.Target == nil || n.Kind == Bookmark && n.Href == "" {
				t.Fatalf("the %s on line %d leads nowhere", n.Kind, n.Line)
			}
			if n.Kind == Folder {
				reread(t, n)
			}
		}
	})
}
