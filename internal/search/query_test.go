package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"schwag/normalize/atom"
)

func harbour() *corpus {
	c := &corpus{}
	c.add(0, 1, &atom.Entry{Title: "Tide tables", Content: "<p>High water at the <b>café</b>.</p>"})
	c.add(0, 1, &atom.Entry{Title: "Logbook", Content: "<p>" + strings.Repeat("Calm sea, light airs. ", 900) + "A spring tide, then porpoises.</p>"})
	c.add(1, 1, &atom.Entry{Title: "Crew", Summary: "<p>Rota &lt;b&gt; for tidewaiters</p>", Authors: []atom.Person{{Name: "Night Desk"}}})
	c.add(10, 2, &atom.Entry{Title: "東京大学の研究", Content: "<p>潮の満ち引き</p>", Summary: "<p>Abstract</p>", Categories: []atom.Category{{Term: "science"}}})
	c.docs[1].Page = 3
	return c
}

func TestQueries(t *testing.T) {
	cases := []struct {
		query
		want string
	}{
		{query{Words: "tide"}, "Tide tables|Logbook|Crew"}, // in the title, a whole word, a prefix
		{query{Words: "CAFE wat"}, "Tide tables"},
		{query{Words: "cafe porpoises"}, ""},
		{query{Words: "ide"}, ""},
		{query{Words: "night desk"}, "Crew"},
		{query{Words: "science"}, "東京大学の研究"},
		{query{Words: "abstract"}, "東京大学の研究"},
		{query{Words: "大学"}, "東京大学の研究"},
		{query{Words: "京大学"}, "東京大学の研究"},
		{query{Words: "究"}, "東京大学の研究"},
		{query{Words: "京東"}, ""},
		{query{Words: "tide", In: "folder-0/feed-1/"}, "Crew"},
		{query{Words: "tide", In: "folder-1/"}, ""},
	}
	var queries []query
	for _, c := range cases {
		queries = append(queries, c.query)
	}
	for i, got := range publish(t, harbour().site()).ask(t, false, queries...) {
		var titles []string
		for _, result := range got.Results {
			titles = append(titles, result.Title)
		}
		if strings.Join(titles, "|") != cases[i].want {
			t.Errorf("%+v finds %q, want %q", queries[i], titles, cases[i].want)
		}
	}
}

func TestResultLeadsToItsPageAndShowsTheMatch(t *testing.T) {
	c := harbour()
	out := publish(t, c.site())
	for _, ranges := range []bool{true, false} {
		got := out.ask(t, ranges, query{Words: "porp spring"})[0].Results[0]
		if want := fmt.Sprintf("folder-0/feed-0/archive/3.html#e%016x", c.docs[1].Anchor); got.Link != want || got.Source != "Feed 0" {
			t.Errorf("the result is %s in %q, want %s", got.Link, got.Source, want)
		}
		if got.Published.Unix() != c.docs[1].Published {
			t.Errorf("published %v", got.Published)
		}
		if !slices.Equal(got.Marked, []string{"spring", "porpoises"}) || !strings.HasPrefix(got.Snippet, "… ") || len(got.Snippet) > 230 {
			t.Errorf("ranges %v: %q is marked in %q", ranges, got.Marked, got.Snippet)
		}
	}
}

func TestWholeSiteIsTheRootScope(t *testing.T) {
	site := harbour().site()
	site.Scopes[0].Docs = []int32{2, 1, 2}
	got := publish(t, site).ask(t, true, query{Words: "tables"}, query{Words: "tables", In: "folder-0/"}, query{Words: "tide"})
	if got[0].Count != 0 || got[1].Count != 1 || got[2].Count != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestEmptySite(t *testing.T) {
	if got := publish(t, new(corpus).site()).ask(t, true, query{Words: "tide"})[0]; got.Count != 0 || got.Stale {
		t.Errorf("got %+v", got)
	}
}

func TestOldManifestIsKnownToBeStale(t *testing.T) {
	c := harbour()
	out := publish(t, c.site())
	old := out.files["index.json"]
	c.add(0, 0, &atom.Entry{Title: "Earlier tide"})
	out.update(t, c.site())
	out.files["index.json"] = old
	if got := out.ask(t, true, query{Words: "tide"})[0]; !got.Stale {
		t.Errorf("got %+v", got)
	}
}

// The site is large enough for every kind of segment, and for short prefixes to
// run across shards.
func TestIndexAgreesWithReadingEveryEntry(t *testing.T) {
	p := newProse(30_000)
	c := p.fill(&corpus{}, 6000, 30, 1)
	var queries []query
	for i := range 120 {
		words := strings.Fields(p.phrase(1 + i%2))
		words[0] = clip(words[0], 3+i%5)
		if i%4 == 0 {
			words[0] = clip(p.words[10+p.IntN(5000)], 1+i%3)
		}
		queries = append(queries, query{strings.Join(words, " "), []string{"", "", "folder-3/"}[i%3]})
	}
	terms := make([][]string, len(c.entries))
	links := map[string]int{}
	for i, e := range c.entries {
		text := strings.TrimSuffix(strings.TrimPrefix(e.Content, "<p>"), "</p>")
		terms[i] = termsOf(strings.Join([]string{e.Title, text, e.Authors[0].Name, e.Categories[0].Term}, " "))
		slices.Sort(terms[i])
		links[fmt.Sprintf("%sindex.html#e%016x", feedDir(int(c.docs[i].Feed)), c.docs[i].Anchor)] = i
	}
	for i, got := range publish(t, c.site()).ask(t, true, queries...) {
		matches := func(doc int) bool {
			for _, prefix := range got.Terms {
				if at, _ := slices.BinarySearch(terms[doc], prefix); at == len(terms[doc]) || !strings.HasPrefix(terms[doc][at], prefix) {
					return false
				}
			}
			return queries[i].In == "" || c.docs[doc].Feed/10 == 3
		}
		want := 0
		for doc := range terms {
			if matches(doc) {
				want++
			}
		}
		if got.Count != want || len(got.Results) != min(want, 10) || got.Bytes > 250_000 {
			t.Errorf("%+v finds %d and shows %d in %d bytes, want %d", queries[i], got.Count, len(got.Results), got.Bytes, want)
		}
		for _, result := range got.Results {
			if doc, known := links[result.Link]; !known || !matches(doc) || result.Title != c.entries[doc].Title {
				t.Errorf("%+v finds %+v", queries[i], result)
			}
		}
	}
}
