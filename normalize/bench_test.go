package normalize

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/mmcdole/gofeed"
)

// blogFeed returns a feed of at least size bytes, as a blog engine writes it.
func blogFeed(size int) []byte {
	const paragraph = `<p>The morning tide reached the second step of the slipway, which it&#8217;s not done since the autumn. ` +
		`The <a href="/tables?y=2029&amp;m=12" rel="noopener">tables</a> had promised less&nbsp;&mdash; <em>much</em> less &mdash; ` +
		`and the café on the quay moved its chairs twice before the water turned and went quietly out again.</p>` + "\n"
	body := strings.Repeat(paragraph, 8) + `<figure class="wide"><img src="tide.jpg" srcset="tide-s.jpg 300w, tide.jpg 1024w" alt="The slipway"></figure>`
	feed := []byte(`<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/"` +
		` xmlns:slash="http://purl.org/rss/1.0/modules/slash/"><channel><title>Tides</title><link>https://tides.example/</link>`)
	for n := 0; len(feed) < size; n++ {
		feed = fmt.Appendf(feed, `<item>
	<title>Tide report %d</title>
	<link>https://tides.example/%[1]d/</link>
	<guid isPermaLink="false">https://tides.example/?p=%[1]d</guid>
	<pubDate>Sat, 01 Dec 2029 09:00:00 +0000</pubDate>
	<dc:creator><![CDATA[Tide Desk]]></dc:creator>
	<category><![CDATA[Harbour]]></category>
	<description><![CDATA[The morning tide reached the second step [&#8230;]]]></description>
	<content:encoded><![CDATA[%s]]></content:encoded>
	<slash:comments>3</slash:comments>
</item>
`, n, body)
	}
	return append(feed, "</channel></rss>"...)
}

// BenchmarkParse shows that time and memory are linear, and compares a whole
// conversion with gofeed's parse alone.
func BenchmarkParse(b *testing.B) {
	for _, megabytes := range []int{3, 30} {
		feed := blogFeed(megabytes * 1e6)
		run := func(name string, work func() error) {
			b.Run(fmt.Sprintf("%dMB/%s", megabytes, name), func(b *testing.B) {
				b.SetBytes(int64(len(feed)))
				b.ReportAllocs()
				for b.Loop() {
					if err := work(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		run("to-atom", func() error {
			result, err := Parse(feed, Options{Base: fixtureBase})
			if err == nil {
				result.Feed(testTime).Append(nil)
			}
			return err
		})
		run("all-known", func() error {
			_, err := Parse(feed, Options{Base: fixtureBase, Known: func(uint64) bool { return true }})
			return err
		})
		run("gofeed-alone", func() error {
			_, err := gofeed.NewParser().Parse(bytes.NewReader(feed))
			return err
		})
	}
}
