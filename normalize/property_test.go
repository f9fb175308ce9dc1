package normalize

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"schwag/internal/markup"
)

var testTime = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

func toAtom(r *Result) string { return string(r.Feed(testTime).Append(nil)) }

// checkValid fails unless a result is well-formed Atom with valid, unique ids.
func checkValid(t *testing.T, r *Result) (document string) {
	t.Helper()
	document = toAtom(r)
	for decoder := xml.NewDecoder(strings.NewReader(document)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatalf("%v\n%s", err, document)
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "script" && start.Name.Space == markup.XHTMLNamespace {
			t.Fatalf("script in %s", document)
		}
	}
	ids := map[string]bool{}
	for _, item := range r.Items {
		if ids[item.ID] || !markup.IsIRI(item.ID) || item.Title == "" {
			t.Fatalf("id %q, title %q in %s", item.ID, item.Title, document)
		}
		ids[item.ID] = true
	}
	return document
}

func checkIdempotent(t *testing.T, feed string, o Options) {
	t.Helper()
	once := checkValid(t, mustParse(t, feed, o))
	again := mustParse(t, once, Options{})
	if twice := toAtom(again); twice != once || again.Warnings != nil {
		t.Fatalf("%s\n once: %s\ntwice: %s\n%q", feed, once, twice, again.Warnings)
	}
}

// randomItems draws from few values, so that ids, links and titles often collide.
func randomItems(random *rand.Rand) []string {
	parts := []string{
		"<guid>%d</guid>", "<guid>https://tides.example/%d</guid>", "<link>/%d</link>", "<link>http://tides.example/%d?utm_source=x</link>",
		"<title>T &amp; %d</title>", "<pubDate>1%d Dec 2029 09:00 EST</pubDate>", "<dc:date>2029-12-1%d</dc:date>", "<description>text\n%d</description>",
		`<content:encoded><![CDATA[<a href="#n">%d</a><p id=n><img data-src=i.png>]]></content:encoded>`, "<author>crew%d@tides.example</author>",
		"<category>c%d</category>", `<enclosure url="%d.jpg" type="image/jpeg"/>`, `<x:y xmlns:x="urn:x" a="%d">m<z/></x:y>`, "<itunes:summary>s%d</itunes:summary>",
	}
	items := make([]string, 1+random.IntN(8))
	for i := range items {
		for _, part := range parts {
			if random.IntN(3) == 0 {
				items[i] += fmt.Sprintf(part, random.IntN(2))
			}
		}
	}
	return items
}

func TestNormalizingIsIdempotent(t *testing.T) {
	for _, f := range fixtures(t) {
		checkIdempotent(t, f.feed, f.options)
	}
	random := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		checkIdempotent(t, channel(randomItems(random)...), Options{Base: fixtureBase})
	}
}

func TestOrderDoesNotChangeIDs(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 500 {
		items := randomItems(random)
		ids := func() map[uint64]string {
			byFingerprint := map[uint64]string{}
			for _, item := range mustParse(t, channel(items...), Options{Base: fixtureBase}).Items {
				byFingerprint[item.Fingerprint] = item.ID
			}
			return byFingerprint
		}
		before := ids()
		random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
		if after := ids(); !maps.Equal(before, after) {
			t.Fatalf("%q\nbefore %v\n after %v", items, before, after)
		}
	}
}

func TestAFaultInOneItemCostsNoOther(t *testing.T) {
	const item = `<guid isPermaLink="false">%d</guid><title>Title</title><description><![CDATA[<p>text</p>]]></description><enclosure url="/a.mp3"/>`
	faults := []string{"", "<", ">", "&", `"`, "</p>", "<b>", "<!--", "<?", "<![CDATA[", "]]>", "\x00", "<item>", "</item>", "</channel>", "</rss>"}
	middle := fmt.Sprintf(item, 2)
	for at := range len(middle) {
		for _, fault := range faults {
			damaged := middle[:at] + fault + middle[at+1:]
			whole := 0
			for _, got := range mustParse(t, channel(fmt.Sprintf(item, 1), damaged, fmt.Sprintf(item, 3)), Options{Base: fixtureBase}).Items {
				if (got.Key == "1" || got.Key == "3") && got.Title == "Title" && got.Content == "<p>text</p>" && len(got.Links) == 1 && !got.Cut {
					whole++
				}
			}
			if whole != 2 {
				t.Errorf("%q costs its neighbours", damaged)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, each := range fixtures(f) {
		f.Add([]byte(each.feed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		result, err := Parse(data, Options{Base: fixtureBase})
		if err != nil {
			if strings.Contains(err.Error(), "healed") {
				t.Fatal(err)
			}
			return
		}
		if again := mustParse(t, checkValid(t, result), Options{}); again.Warnings != nil {
			t.Fatalf("the output needs repairs: %q", again.Warnings)
		}
	})
}
