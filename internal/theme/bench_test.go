package theme

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"schwag/internal/format"
	"schwag/normalize/atom"
)

// typicalFeed has 25 entries of about 3 kB, half of them with extensions.
func typicalFeed() []byte {
	const sentence = `The tide came in, and it’s <a href="https://tides.example/notes?a=1&amp;b=2">higher</a> than the tables gave for the harbour mouth this morning. `
	date := time.Date(2029, 12, 1, 9, 0, 0, 0, time.UTC)
	feed := atom.Feed{Head: atom.Head{ID: "urn:example:tides", Title: "Tides", Lang: "en", Updated: date, Links: atom.Links{{Rel: "alternate", Href: "https://tides.example/"}}}}
	format.AnnotateHead(&feed.Head)
	for i := range 25 {
		day := date.AddDate(0, 0, -i)
		e := &atom.Entry{
			ID: fmt.Sprint("tag:tides.example,2029:", i), Title: "High water at the harbour mouth, and what it left behind", Lang: "en", Published: day, Updated: day,
			Authors: []atom.Person{{Name: "Night Desk"}}, Categories: []atom.Category{{Term: "tides"}},
			Links:   atom.Links{{Rel: "alternate", Href: fmt.Sprint("https://tides.example/posts/", i)}},
			Summary: sentence, Content: strings.Repeat("<p>"+strings.Repeat(sentence, 3)+"</p>", 5),
			Notes: atom.Notes{{Name: "anchor", Value: fmt.Sprintf("e%016x", i)}, {Name: "seen", Value: "1890810000"}, {Name: "feed", Value: "1"}},
		}
		if i%2 == 0 {
			e.Extensions = []atom.Extension{
				`<slash:comments xmlns:slash="http://purl.org/rss/1.0/modules/slash/">3</slash:comments>`,
				`<media:thumbnail xmlns:media="http://search.yahoo.com/mrss/" url="https://tides.example/thumb.jpg" width="320" height="180"/>`,
			}
		}
		format.Annotate(e, time.UTC)
		feed.Entries = append(feed.Entries, e)
	}
	return feed.Append(nil)
}

const typicalContext = `<context xmlns="urn:schwag:v1" root="../" site-title="Harbour" language="en" timezone="UTC">
<node kind="bookmark" title="Tides" dir="tides/" href="index.html"/><path><node kind="folder" title="Harbour" href="../index.html"/></path>
<views><view name="atom.xml" href="atom.xml"/><view name="rss20.xml" href="rss20.xml"/></views>
<sources><source key="1" title="Tides" dir="tides/" href="index.html"/></sources></context>`

func BenchmarkFeed(b *testing.B) {
	set, input := load(b, nil), typicalFeed()
	renderer := set.NewRenderer()
	defer renderer.Close()
	open := func() *Page {
		page, err := renderer.Open(input, []byte(typicalContext))
		if err != nil {
			b.Fatal(err)
		}
		return page
	}
	b.Run("parse", func(b *testing.B) {
		b.SetBytes(int64(len(input)))
		for b.Loop() {
			open().Close()
		}
	})
	page := open()
	defer page.Close()
	for _, view := range set.Views("feed") {
		b.Run(view.Name, func(b *testing.B) {
			b.SetBytes(int64(len(input)))
			var out []byte
			for b.Loop() {
				var err error
				if out, err = page.Render(out[:0], view, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkLoadAndCheck(b *testing.B) {
	for b.Loop() {
		if err := load(b, nil).Check(); err != nil {
			b.Fatal(err)
		}
	}
}
