package history_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"schwag/internal/history"
	"schwag/normalize"
	"schwag/normalize/atom"
)

// replay takes in one document a day from 1 January 2030, and returns the entries
// as "TITLE@DAY", in order of arrival.
func replay(t *testing.T, documents []string) string {
	var entries []*atom.Entry
	stored := history.Stored{Read: func(i int) (*atom.Entry, error) { return atom.DecodeEntry(string(atom.AppendEntry(nil, entries[i]))) }}
	for day, document := range documents {
		parsed, err := normalize.Parse([]byte(document), normalize.Options{Base: "https://tides.example/feed", Known: func(fingerprint uint64) bool {
			return slices.ContainsFunc(stored.Records, func(r history.Record) bool { return r.Fingerprint == fingerprint })
		}})
		if err != nil {
			t.Fatal(err)
		}
		changes, err := history.Merge(stored, history.Fetch{
			Items: parsed.Items, Matches: history.Match(parsed.Items, stored.Records), Tombstones: parsed.Tombstones,
			Now: time.Date(2030, 1, 1+day, 0, 0, 0, 0, time.UTC), First: day == 0,
		})
		if err != nil {
			t.Fatal(err)
		}
		for _, change := range changes {
			record := history.Describe(change.Entry)
			if record.Fingerprint = change.Fingerprint; change.Index == history.New {
				entries, stored.Records = append(entries, change.Entry), append(stored.Records, record)
			} else if entries[change.Index].ID != change.Entry.ID {
				t.Errorf("the id of %q has changed", change.Entry.Title)
			} else {
				entries[change.Index], stored.Records[change.Index] = change.Entry, record
			}
		}
	}
	var shown []string
	ids := map[string]bool{}
	for i, e := range entries {
		if ids[e.ID] {
			t.Errorf("two entries have the id %s", e.ID)
		}
		if ids[e.ID] = true; !stored.Records[i].Withdrawn {
			shown = append(shown, e.Title+"@"+e.Published.Format("Jan2"))
		}
	}
	return strings.Join(shown, " ")
}

// item takes "-" for a field that is left out.
func item(guid, link, title, date string) (text string) {
	for i, value := range []string{title, link, guid, date} {
		if value != "-" {
			text += fmt.Sprintf([]string{"<title>%s</title>", "<link>https://tides.example/%s</link>", `<guid isPermaLink="false">%s</guid>`, "<pubDate>%s 00:00 GMT</pubDate>"}[i], value)
		}
	}
	return "<item>" + text + "</item>"
}

func rss(items ...string) string {
	return `<rss version="2.0"><channel><title>Tides</title>` + strings.Join(items, "") + `</channel></rss>`
}

func feed(inner string) string {
	return `<feed xmlns="http://www.w3.org/2005/Atom" xmlns:at="http://purl.org/atompub/tombstones/1.0"><title>Tides</title>` + inner + `</feed>`
}

func entry(title, updated string) string {
	return `<entry><id>urn:x:1</id><title>` + title + `</title><updated>` + updated + `T00:00:00Z</updated></entry>`
}

func TestHistory(t *testing.T) {
	const dec1, dec2, dec3 = "1 Dec 2029", "2 Dec 2029", "3 Dec 2029"
	const tombstone = `<at:deleted-entry ref="urn:x:1" when="2029-12-15T00:00:00Z"/>`
	whole := rss(item("2", "b", "Two", dec2), item("1", "a", "One", dec1))
	cut := whole[:strings.Index(whole, `<guid isPermaLink="false">1`)]
	for _, c := range []struct {
		name, want string
		documents  []string
	}{
		{"an id with a new link and title is an edit", "Uno@Dec1", []string{rss(item("1", "a", "One", dec1)), rss(item("1", "z", "Uno", dec1))}},
		{"an id with nothing else alike is reused", "One@Dec1 Two@Dec2", []string{rss(item("urn:x:1", "a", "One", dec1)), rss(item("urn:x:1", "b", "Two", dec2))}},
		{"a link with a new title is an edit", "Uno@Dec1", []string{rss(item("-", "a", "One", dec1)), rss(item("-", "a", "Uno", dec1))}},
		{"a link with a new title and date is reused", "One@Dec1 Two@Dec2", []string{rss(item("-", "a", "One", dec1)), rss(item("-", "a", "Two", dec2))}},
		{"guids that change on every fetch", "One@Dec1", []string{rss(item("x", "a", "One", dec1)), rss(item("y", "a", "One", dec1)), rss(item("z", "a", "One", dec1))}},
		{"guids that count positions", "One@Dec1 Two@Dec2 Three@Dec3", []string{
			rss(item("0", "b", "Two", dec2), item("1", "a", "One", dec1)), rss(item("0", "c", "Three", dec3), item("1", "b", "Two", dec2)),
		}},
		{"a shared guid and date overwrite nothing", "One@Dec1 Two@Dec1 Three@Dec1", []string{
			rss(item("s", "b", "Two", dec1), item("s", "a", "One", dec1)), rss(item("s", "c", "Three", dec1), item("s", "b", "Two", dec1)),
		}},
		{"nor do a shared guid and link", "One@Dec1 Two@Dec2 Three@Dec3", []string{
			rss(item("s", "a", "Two", dec2), item("s", "a", "One", dec1)), rss(item("s", "a", "Three", dec3), item("s", "a", "Two", dec2)),
		}},
		{"nor do a shared guid and a recurring title", "Weekly@Dec1 Other@Dec2 Weekly@Dec3", []string{
			rss(item("s", "b", "Other", dec2), item("s", "a", "Weekly", dec1)), rss(item("s", "c", "Weekly", dec3), item("s", "b", "Other", dec2)),
		}},
		{"nor do one link and title for every day", "Photo@Dec1 Photo@Dec2 Photo@Dec3", []string{
			rss(item("-", "a", "Photo", dec2), item("-", "a", "Photo", dec1)), rss(item("-", "a", "Photo", dec3), item("-", "a", "Photo", dec2)),
		}},
		{"nor does the title of an entry that was cut", "Two@Dec2 One@Jan1 One@Dec3", []string{cut, rss(item("3", "c", "One", dec3))}},
		{"a corrected date is taken", "One@Dec2", []string{rss(item("1", "a", "One", dec1)), rss(item("1", "a", "One", dec2))}},
		{"a date that follows an edit is not", "Uno@Dec1", []string{rss(item("1", "a", "One", dec1)), rss(item("1", "a", "Uno", "2 Jan 2030"))}},
		{"nor is a later update", "Uno@Dec1", []string{feed(entry("One", "2029-12-01")), feed(entry("Uno", "2029-12-20"))}},
		{"a future date stays replaced once it has come", "Uno@Jan1", []string{rss(item("1", "a", "One", "2 Jan 2030")), rss(), rss(item("1", "a", "Uno", "2 Jan 2030"))}},
		{"an undated entry keeps its time", "Uno@Jan2", []string{rss(), rss(item("1", "a", "One", "-")), rss(item("1", "a", "Uno", "-"))}},
		{"a cut entry does not replace a whole one", "One@Dec1 Two@Dec2", []string{whole, cut}},
		{"a whole entry replaces a cut one", "Two@Dec2 One@Dec1", []string{cut, whole}},
		{"a tombstone lasts", "", []string{feed(entry("One", "2029-12-01")), feed(tombstone), feed(entry("Uno", "2029-12-01"))}},
		{"a later update undoes it", "Uno@Dec1", []string{feed(entry("One", "2029-12-01")), feed(tombstone), feed(tombstone + entry("Uno", "2029-12-20"))}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := replay(t, c.documents); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
