package convert

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/mmcdole/gofeed"

	"schwag/internal/xmltree"
	"schwag/normalize/atom"
)

const trickyTitle = "Vec<T> &amp; the <dialog> ]]> café"

func podcast(t *testing.T) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/podcast.xml")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func read(t *testing.T, data []byte) *atom.Feed {
	t.Helper()
	feed, warnings, err := Read(t.Context(), Input{Name: "-", Stdin: bytes.NewReader(data), Now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)})
	if err != nil || len(warnings) > 0 {
		t.Fatalf("%v %v\n%s", err, warnings, data)
	}
	return feed
}

func to(t *testing.T, format string, data []byte) []byte {
	t.Helper()
	write, err := NewWriter(format, "", nil)
	if err == nil {
		data, err = write(read(t, data))
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readByGofeed(t *testing.T, data []byte) *gofeed.Feed {
	t.Helper()
	feed, err := gofeed.NewParser().Parse(bytes.NewReader(data))
	if err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	return feed
}

func TestEveryFormatReadsBack(t *testing.T) {
	for format, kind := range map[string]string{
		"atom": "atom 1.0", "atom03": "atom 0.3", "json": "json https://jsonfeed.org/version/1.1", "rss090": "rss 0.9", "rss091": "rss 0.91",
		"rss091n": "rss 0.91", "rss092": "rss 0.92", "rss093": "rss 0.93", "rss094": "rss 0.94", "rss10": "rss 1.0", "rss20": "rss 2.0",
	} {
		t.Run(format, func(t *testing.T) {
			data := to(t, format, podcast(t))
			theirs := readByGofeed(t, data)
			if got := theirs.FeedType + " " + theirs.FeedVersion; got != kind || len(theirs.Items) != 2 || theirs.Link != "https://tides.example/" {
				t.Fatalf("gofeed reads %s with %d items at %s", got, len(theirs.Items), theirs.Link)
			}
			if item := theirs.Items[0]; item.Title != trickyTitle || item.Link != "https://tides.example/2" {
				t.Errorf("gofeed reads %q at %s", item.Title, item.Link)
			}
			if ours := read(t, data).Entries[0]; ours.Title != trickyTitle {
				t.Errorf("schwag reads %q", ours.Title)
			}
			if empty := readByGofeed(t, to(t, format, []byte(`<rss version="2.0"><channel><title>Calm</title></channel></rss>`))); empty.Title != "Calm" || len(empty.Items) > 0 {
				t.Errorf("an empty feed reads back as %v", empty)
			}
		})
	}
}

func TestRichFormatsKeepAnEntry(t *testing.T) {
	facts := func(feed *atom.Feed) (all []any) {
		for _, e := range feed.Entries {
			all = append(all, e.ID, e.Title, e.Published, e.Body(), e.Links.Href("alternate"), e.Links.Href("enclosure"), len(e.Links), len(e.Categories))
		}
		return append(all, feed.Entries[0].Authors, feed.Entries[0].Links[1], feed.Lang, feed.Subtitle, feed.Logo)
	}
	want := facts(read(t, podcast(t)))
	for _, format := range []string{"atom", "rss20", "rss10", "json"} {
		if got := facts(read(t, to(t, format, podcast(t)))); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", format, got, want)
		}
	}
}

func TestRSS20IsStillAPodcast(t *testing.T) {
	data := to(t, "rss20", podcast(t))
	root, _, _ := strings.Cut(string(data), "<channel>")
	if !strings.Contains(root, `xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"`) {
		t.Errorf("the root is %s", root)
	}
	for _, want := range []string{
		`<itunes:image href="https://tides.example/cover.png"/>`, `<itunes:owner><itunes:name>Radio Club</itunes:name></itunes:owner>`,
		`<itunes:duration>1:02:03</itunes:duration>`, `<enclosure url="https://tides.example/2.mp3" length="3000000000" type="audio/mpeg"/>`,
		`<guid isPermaLink="false">urn:example:2</guid>`, `<guid>https://tides.example/1</guid>`, `<pubDate>Wed, 19 Dec 2029 09:00:00 GMT</pubDate>`,
		`<lastBuildDate>Thu, 20 Dec 2029 07:00:00 GMT</lastBuildDate>`, `<managingEditor>club@tides.example (Radio Club)</managingEditor>`,
		`y:unit="m">about <x:n>1500</x:n> in all</x:swim>`,
	} {
		if !bytes.Contains(data, []byte(want)) {
			t.Errorf("%s is missing", want)
		}
	}
	if n := bytes.Count(data, []byte("<enclosure ")); n != 2 {
		t.Errorf("two items have %d enclosures", n)
	}
}

func TestOldRSSKeepsItsLimits(t *testing.T) {
	long := strings.Repeat("é&amp; ", 300)
	var input bytes.Buffer
	fmt.Fprintf(&input, `<rss version="2.0"><channel><title>%s</title><link>https://tides.example/</link><description>%[1]s</description><copyright>%[1]s</copyright>`, long)
	for i, link := range append([]string{"mailto:desk@tides.example", "https://tides.example/" + strings.Repeat("a", 500), ""}, strings.Fields(strings.Repeat("https://tides.example/ ", 20))...) {
		fmt.Fprintf(&input, `<item><title>%s</title><link>%s</link><guid isPermaLink="false">%d</guid><category>c</category>`, long, link, i)
		fmt.Fprintf(&input, `<description><![CDATA[<p>&lt;b&gt;%s</p>]]></description></item>`, long)
	}
	input.WriteString("</channel></rss>")
	for format, limits := range map[string]map[string]int{
		"rss091": {"channel title": 100, "channel link": 500, "channel description": 500, "channel copyright": 100, "channel language": 10, "channel lastBuildDate": 100, "item title": 100, "item link": 500, "item description": 500},
		"rss090": {"channel title": 40, "channel link": 500, "channel description": 500, "item title": 100, "item link": 500},
	} {
		data := to(t, format, input.Bytes())
		doc, err := xmltree.Parse(string(data))
		if err != nil || bytes.Count(data, []byte("<item>")) != 15 {
			t.Fatalf("%s: %v\n%s", format, err, data)
		}
		var check func(parent *xmltree.Node)
		check = func(parent *xmltree.Node) {
			for _, n := range parent.Children {
				switch text := n.InnerText(); {
				case n.Local == "channel" || n.Local == "item":
					check(n)
				case n.Local == "":
				case utf8.RuneCountInString(text) > limits[parent.Local+" "+n.Local], text == "", strings.Contains(text, "<b"), strings.Contains(text, "<p"),
					n.Local == "link" && !strings.HasPrefix(text, "https://"):
					t.Errorf("%s has the %s %s %q", format, parent.Local, n.Local, text)
				}
			}
		}
		check(doc.Root)
	}
}

// A stylesheet that compared each of these with the others would run out of steps.
func TestAnEntryWithThousandsOfParts(t *testing.T) {
	input := []byte(`<feed xmlns="http://www.w3.org/2005/Atom"><title>Wide</title><entry><title>Wide</title>`)
	for i := range 10_000 {
		input = fmt.Appendf(input, `<link rel="enclosure" href="https://tides.example/%d"/><author><name>Desk %[1]d</name><email>desk@tides.example</email></author>`, i)
	}
	input = append(input, "</entry></feed>"...)
	for _, format := range []string{"rss20", "rss10", "rss094"} {
		if !bytes.Contains(to(t, format, input), []byte("https://tides.example/9999")) {
			t.Errorf("%s lacks the last enclosure", format)
		}
	}
}

func TestRSS10IsRDF(t *testing.T) {
	if _, err := exec.LookPath("rapper"); err != nil && os.Getenv("CI") == "" {
		t.Skip("needs rapper")
	}
	rapper := exec.Command("rapper", "--quiet", "--input", "rdfxml", "--output", "ntriples", "-", "https://base.example/")
	var complaints bytes.Buffer
	rapper.Stdin, rapper.Stderr = bytes.NewReader(to(t, "rss10", podcast(t))), &complaints
	triples, err := rapper.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatal(err, &complaints)
	}
	const rdf = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	for _, want := range []string{
		"<" + rdf + "type> <" + rdf + "Seq>", "<" + rdf + "_1> <urn:example:2>", "<" + rdf + "_2> <https://tides.example/1>",
		"<urn:example:2> <" + rdf + "type> <http://purl.org/rss/1.0/item>",
		`<urn:example:2> <http://www.itunes.com/dtds/podcast-1.0.dtd` + `duration> "1:02:03"`,
		"<urn:example:2> <http://example.org/xsee> <https://tides.example/more>",
		`<urn:example:2> <http://example.org/xmixed> "one <x:n`, `y:unit=\"m\">about <x:n`, `kind=\"plain\"`,
	} {
		if !bytes.Contains(triples, []byte(want)) {
			t.Errorf("%s is missing from\n%s", want, triples)
		}
	}
}

func TestJSONFeedMendsGorilla(t *testing.T) {
	var feed struct{ Items []map[string]json.RawMessage }
	if err := json.Unmarshal(to(t, "json", podcast(t)), &feed); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		item      int
		key, want string
	}{
		{0, "attachments", `[{"url":"https://tides.example/2.mp3","mime_type":"audio/mpeg","size_in_bytes":3000000000,"duration_in_seconds":3723}]`},
		{0, "summary", `"Why a < b in <script>"`},
		{0, "date_published", `"2029-12-19T09:00:00Z"`},
		{0, "content_text", ""},
		{1, "content_text", `""`},
	} {
		if got := string(feed.Items[c.item][c.key]); got != c.want {
			t.Errorf("%s is %s, want %s", c.key, got, c.want)
		}
	}
	if empty := to(t, "json", []byte(`<rss><channel><title>Calm</title></channel></rss>`)); !bytes.Contains(empty, []byte(`"items":[]`)) {
		t.Errorf("got %s", empty)
	}
}
