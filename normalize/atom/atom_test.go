package atom_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"schwag/normalize/atom"
)

func sample(id string) *atom.Entry {
	const awkward = "a <b> & \"c\" 'd' &amp; ]]> \t\r\n é"
	date := time.Date(2029, 12, 1, 9, 0, 0, 0, time.UTC)
	var manyNamespaces string
	for i := range 200 {
		manyNamespaces += fmt.Sprintf(` xmlns:p%d="urn:p%[1]d" p%[1]d:a="1"`, i)
	}
	foreign := atom.NewForeign([]byte(` xmlns:x="urn:x" x:empty="" x:odd="&gt; &quot;"`), []byte(`<name xmlns="urn:y">a</name>`))
	return &atom.Entry{
		ID: id, Title: awkward, Rights: awkward, Lang: "fr", Published: date, Updated: date.Add(time.Hour),
		Authors:      []atom.Person{{Name: awkward, Email: "desk@tides.example", URI: "https://tides.example/?a&b"}},
		Contributors: []atom.Person{{Name: "The crew", Foreign: foreign}},
		Categories:   []atom.Category{{Term: awkward, Scheme: "urn:x", Label: "x xmlns=", Foreign: foreign}},
		Links:        atom.Links{{Rel: "enclosure", Href: "https://tides.example/a.mp3", Type: "audio/mpeg", Title: awkward, Hreflang: "fr", Length: 5, Foreign: foreign}},
		Summary:      "<p>a &amp; b</p>", Content: "<p>&lt;entry&gt; <br/></p>",
		Source:     &atom.Head{ID: "urn:source", Title: "Source", Subtitle: "s", Icon: "urn:i", Logo: "urn:l", Updated: date},
		Extensions: []atom.Extension{`<title xmlns="">not Atom's <b>own</b></title>`, atom.Extension(`<p0:x` + manyNamespaces + `/>`)},
		Notes:      atom.Notes{{Name: "key", Value: awkward}},
	}
}

func TestDecodeReturnsWhatWasWritten(t *testing.T) {
	want := &atom.Feed{Head: *sample("").Source, Entries: []*atom.Entry{sample("urn:1"), sample("urn:2")}}
	got, err := atom.Decode(string(want.Append(nil)))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%v:\n got %s\nwant %s", err, got.Append(nil), want.Append(nil))
	}
}

func TestDamageCostsOnlyTheEntriesThatItTouches(t *testing.T) {
	feed := &atom.Feed{Entries: []*atom.Entry{sample("urn:1"), sample("urn:2"), sample("urn:3")}}
	text := string(feed.Append(nil))
	for name, damaged := range map[string]string{
		"cut":       text[:strings.Index(text, "urn:3")],
		"zeros":     strings.Replace(text, "urn:2", "urn\x00\x00", 1),
		"bad UTF-8": strings.Replace(text, "urn:2", "urn\xff\xff", 1),
		"lost tag":  strings.Replace(text, "urn:2</id>", "urn:2", 1),
	} {
		if got, err := atom.Decode(damaged); err == nil || len(got.Entries) != 2 || !reflect.DeepEqual(got.Entries[0], feed.Entries[0]) {
			t.Errorf("%s: %d entries, error %v", name, len(got.Entries), err)
		}
	}
}
