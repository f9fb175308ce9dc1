package main

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// archiveSite has one local feed, whose post n is dated n*2 hours into 2029.
type archiveSite struct {
	*testing.T
	dir   string
	files map[string]string
}

func (s *archiveSite) publish(first, last int) {
	feed := `<rss version="2.0"><channel><title>Log</title>`
	for n := last; n >= first; n-- {
		date := time.Date(2029, 1, 1, 2*n, 0, 0, 0, time.UTC).Format(time.RFC1123Z)
		feed += fmt.Sprintf(`<item><title>Post %d.</title><guid>https://log.example/%[1]d</guid><pubDate>%s</pubDate><description>Body %[1]d.</description></item>`, n, date)
	}
	putFile(s, filepath.Join(s.dir, "log.xml"), feed+"</channel></rss>")
	mustRun(s, s.dir, "build", "--now", "2030-01-01T00:00:00Z")
	var err error
	if s.files, err = readTree(filepath.Join(s.dir, "out")); err != nil {
		s.Fatal(err)
	}
}

func (s *archiveSite) values(file, expression string) []string {
	joined, err := xpathJoin([]byte(s.files[file]), expression)
	if err != nil {
		s.Fatalf("%s: %v", file, err)
	}
	return strings.FieldsFunc(joined, func(r rune) bool { return r == '|' })
}

// follow returns the file and the fragment that a link in a file leads to.
func follow(file, href string) (string, string) {
	target, fragment, _ := strings.Cut(href, "#")
	return path.Join(path.Dir(file), target), fragment
}

func TestArchives(t *testing.T) {
	t.Parallel()
	const posts = 500 // 371 in January, so that a month takes several pages
	s := &archiveSite{T: t, dir: t.TempDir()}
	putFile(t, filepath.Join(s.dir, "feeds.xbel"), `<xbel><info><metadata owner="schwag" limit="10"/></info><bookmark href="log.xml"/></xbel>`)
	s.publish(1, 300)
	s.publish(290, posts)

	// RFC 5005's links lead through every entry, once and in order.
	next := posts
	for file := "log/atom.xml"; ; {
		for _, title := range s.values(file, "a:entry/a:title") {
			if want := fmt.Sprintf("Post %d.", next); title != want {
				t.Fatalf("%s has %q, want %q", file, title, want)
			}
			next--
		}
		older := s.values(file, `a:link[@rel="prev-archive"]/@href`)
		if len(older) == 0 {
			break
		}
		if file, _ = follow(file, older[0]); len(s.values(file, `self::*[fh:archive]/a:link[@rel="current"]/@href`)) != 1 {
			t.Errorf("%s is not marked as an archive", file)
		}
	}
	if next != 0 {
		t.Errorf("the archive feeds stop before post %d", next)
	}

	// Each headline leads to the page with the text, which it does not repeat.
	headlines := 0
	for file := range s.files {
		if !strings.HasPrefix(file, "archive/2029-") {
			continue
		}
		const links = `//h:a[starts-with(., "Post ")]`
		titles, hrefs := s.values(file, links), s.values(file, links+"/@href")
		if headlines += len(titles); len(titles) > 200 || strings.Contains(s.files[file], "Body ") {
			t.Errorf("%s has %d headlines, want at most 200 and no text", file, len(titles))
		}
		for i, title := range titles {
			page, anchor := follow(file, hrefs[i])
			if !strings.Contains(s.files[page], `id="`+anchor+`"`) || !strings.Contains(s.files[page], strings.Replace(title, "Post", "Body", 1)) {
				t.Fatalf("%q in %s leads to %s, which lacks it", title, file, hrefs[i])
			}
		}
	}

	if headlines != posts {
		t.Errorf("there are %d headlines, want %d", headlines, posts)
	}

	// "Older" leads to the newest entry that is not yet shown.
	for _, file := range []string{"index.html", "log/index.html"} {
		page, anchor := follow(file, s.values(file, `//h:a[contains(., "Older")]/@href`)[0])
		if shown := s.values(page, `//*[@id="`+anchor+`"][contains(., "Post 490.")]/@id`); len(shown) != 1 {
			t.Errorf("Older in %s leads to %s#%s", file, page, anchor)
		}
	}

	// New entries leave past pages alone.
	before := s.files
	s.publish(posts, posts+3)
	for file, text := range before {
		past := strings.HasPrefix(file, "archive/2029-01") || strings.HasPrefix(file, "log/archive/") && !strings.Contains(file, "/10.") && !strings.Contains(file, "index")
		if past && s.files[file] != text {
			t.Errorf("%s has changed", file)
		}
	}

	// A late arrival that is older than all changes its own page, and shifts no other.
	before = s.files
	s.publish(0, 0)
	for file, text := range before {
		if strings.HasPrefix(file, "archive/2029-") && (s.files[file] != text) != (file == "archive/2029-01.html") {
			t.Errorf("%s: changed is %t", file, s.files[file] != text)
		}
	}
}
