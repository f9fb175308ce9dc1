package normalize

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"schwag/internal/xmltree"
)

func channel(items ...string) string {
	return "<rss><channel><title>Tides</title><item>" + strings.Join(items, "</item><item>") + "</item></channel></rss>"
}

func TestWhatIsNoFeed(t *testing.T) {
	for input, want := range map[string]error{
		"<!DOCTYPE html><title>Home</title><p>Hello": ErrHTML,
		"<html>" + strings.Repeat("<div><b>", 2000):  ErrHTML,
		"<h1>Bad gateway</h1>":                       ErrHTML,
		`<opml><body><outline/></body></opml>`:       ErrList,
		`<xbel/>`:                                    ErrList,
		`<urlset/>`:                                  ErrNotFeed,
		`{"error": "gone"}`:                          ErrNotFeed,
		`{"items": [`:                                ErrNotFeed,
		"Not found":                                  ErrNotFeed,
		"":                                           ErrNotFeed,
	} {
		if _, err := Parse([]byte(input), Options{}); !errors.Is(err, want) || !strings.HasPrefix(err.Error(), "not a feed") {
			t.Errorf("%.40q: got %v, want %v", input, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	deep := channel(strings.Repeat("<a>", xmltree.MaxDepth) + strings.Repeat("</a>", xmltree.MaxDepth))
	for _, c := range []struct {
		data    []byte
		options Options
		want    string
	}{
		{make([]byte, MaxSize+1), Options{}, "limit of 64 MB"},
		{[]byte(deep), Options{}, "more than 1000 deep"},
		{[]byte(channel("")), Options{Encoding: "klingon"}, `unknown encoding "klingon"`},
		{[]byte(channel("")), Options{Identity: "colour"}, `unknown identity "colour"`},
	} {
		if _, err := Parse(c.data, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestCharsets(t *testing.T) {
	cyrillic, err := charmap.Windows1251.NewEncoder().String(channel("<title>Прилив</title>"))
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range []Options{{ContentType: `text/xml; Charset="windows-1251"; charset=x`}, {ContentType: "text/xml; charset=latin1", Encoding: "cp1251"}} {
		if result := mustParse(t, cyrillic, o); result.Items[0].Title != "Прилив" || result.Warnings != nil {
			t.Errorf("%+v: got %q, %q", o, result.Items[0].Title, result.Warnings)
		}
	}
	if warnings := mustParse(t, cyrillic, Options{}).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], `"encoding"`) {
		t.Errorf("without a label: %q", warnings)
	}
}

func TestHowAFileWasSavedChangesNothing(t *testing.T) {
	for _, f := range fixtures(t) {
		wide, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(f.feed)
		if err != nil {
			t.Fatal(err)
		}
		want := toAtom(mustParse(t, f.feed, f.options))
		for how, saved := range map[string]string{
			"UTF-16": wide, "mark": "\uFEFF\n " + f.feed, "CRLF": strings.ReplaceAll(f.feed, "\n", "\r\n"), "CR": strings.ReplaceAll(f.feed, "\n", "\r"),
		} {
			if got := toAtom(mustParse(t, saved, f.options)); got != want {
				t.Errorf("%s with %s:\n got %s\nwant %s", f.name, how, got, want)
			}
		}
	}
}

func TestIdentityOverride(t *testing.T) {
	before := channel("<guid>1</guid><link>https://tides.example/a</link><title>One</title><description>x</description>")
	for identity, changed := range map[string][]string{
		"id":    {"/a<", "/b<", "One", "Two", ">x<", ">y<"},
		"link":  {">1<", ">2<", "https:", "http:", "One", "Two", ">x<", ">y<"},
		"title": {">1<", ">2<", "/a<", "/b<", ">x<", ">y<"},
		"text":  {">1<", ">2<", "/a<", "/b<"},
	} {
		key := func(feed string) string { return mustParse(t, feed, Options{Identity: identity}).Items[0].Key }
		if key(before) != key(strings.NewReplacer(changed...).Replace(before)) {
			t.Errorf("by %s, the key depends on something else", identity)
		}
		if key(before) == key(channel("<guid>2</guid><link>https://tides.example/b</link><title>Two</title>")) {
			t.Errorf("by %s, different items share a key", identity)
		}
	}
}

func TestMintedIDsBelongToTheirSource(t *testing.T) {
	id := func(scope string) string {
		return mustParse(t, channel("<guid>1</guid>"), Options{Scope: scope}).Items[0].ID
	}
	if id("a") == id("b") || id("a") != MintID("a", "1") || MintID("a", "b") == MintID("ab") {
		t.Errorf("ids %s and %s", id("a"), id("b"))
	}
}

func TestLinkKey(t *testing.T) {
	for link, want := range map[string]string{
		"https://Tides.example:443":                           "tides.example/",
		"http://tides.example/A?utm_source=x&p=1&fbclid=2#c":  "tides.example/A?p=1#c",
		"https://tides.example/a?source=rss----1#xtor=RSS-32": "tides.example/a",
		"https://tides.example/a?ref=main":                    "tides.example/a?ref=main",
		"mailto:desk@tides.example":                           "mailto:desk@tides.example",
	} {
		if got := LinkKey(link); got != want {
			t.Errorf("%s: got %s, want %s", link, got, want)
		}
	}
}

func TestKnownItemsKeepTheirKeysAndAreNotSanitized(t *testing.T) {
	for _, f := range fixtures(t) {
		full := mustParse(t, f.feed, f.options)
		f.options.Known = func(uint64) bool { return true }
		known := mustParse(t, f.feed, f.options)
		if !slices.Equal(known.Warnings, full.Warnings) || !slices.EqualFunc(known.Items, full.Items, func(a, b Item) bool {
			return a.Known && a.Body() == "" && a.Key == b.Key && a.KeyedBy == b.KeyedBy && a.Position == b.Position && a.Fingerprint == b.Fingerprint
		}) {
			t.Errorf("%s:\n known %+v\n  full %+v", f.name, known, full)
		}
	}
}

func TestFingerprintCoversWhatShapesAnEntry(t *testing.T) {
	const feed = `<rss xmlns:x="urn:x"><channel><language>en</language><dc:creator>Desk</dc:creator><lastBuildDate>2029</lastBuildDate>` +
		`<item><guid>1</guid><x:a>text</x:a></item></channel></rss>`
	fingerprint := func(old, replacement string, o Options) uint64 {
		return mustParse(t, strings.Replace(feed, old, replacement, 1), o).Items[0].Fingerprint
	}
	plain := fingerprint("", "", Options{})
	if fingerprint("2029", "2030", Options{}) != plain {
		t.Error("the feed's date changes the fingerprint")
	}
	for what, other := range map[string]uint64{
		"text": fingerprint("text", "word", Options{}), "namespace": fingerprint("urn:x", "urn:y", Options{}),
		"language": fingerprint(">en<", ">fr<", Options{}), "author": fingerprint("Desk", "Crew", Options{}),
		"base": fingerprint("<rss", `<rss xml:base="https://tides.example/"`, Options{}), "identity": fingerprint("", "", Options{Identity: "text"}),
	} {
		if other == plain {
			t.Errorf("the %s does not change the fingerprint", what)
		}
	}
}

func TestWarningsAreBounded(t *testing.T) {
	var items []string
	for i := range 500 {
		items = append(items, fmt.Sprintf("<guid>%d</guid></t%[1]d><pubDate>soon</pubDate>", i))
	}
	if result := mustParse(t, channel(items...), Options{}); len(result.Warnings) > 2*maxRepairKinds || len(result.Items) != 500 {
		t.Errorf("%d warnings, %d items", len(result.Warnings), len(result.Items))
	} else if !slices.ContainsFunc(result.Warnings, func(w string) bool { return strings.HasSuffix(w, dateUnreadable+" (and 499 more)") }) {
		t.Errorf("repairs crowd out the dates: %q", result.Warnings)
	}
}

func TestFeedLeavesOutWithdrawnEntries(t *testing.T) {
	const feed = `<feed xmlns:at="http://purl.org/atompub/tombstones/1.0"><at:deleted-entry ref="1" when="2029-12-02"/><at:deleted-entry ref="2" when="2029-12-02"/>
		<entry><id>1</id><title>Withdrawn</title><updated>2029-12-01</updated></entry><entry><id>2</id><title>Restored</title><updated>2029-12-03</updated></entry></feed>`
	for _, identity := range []string{"", "title"} {
		if entries := mustParse(t, feed, Options{Identity: identity}).Feed(testTime).Entries; len(entries) != 1 || entries[0].Title != "Restored" {
			t.Errorf("identity %q: got %+v", identity, entries)
		}
	}
}
