package search

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
)

// large has 21,000 entries and 45 MB of text in 400,000 different words.
var large = sync.OnceValues(func() (*prose, *corpus) {
	p := newProse(400_000)
	return p, p.fill(&corpus{}, 21_000, 340, 1)
})

func BenchmarkCold(b *testing.B) {
	_, c := large()
	site := c.site()
	var files, size int
	for b.Loop() {
		files, size = 0, 0
		for _, unit := range Plan(site) {
			if err := unit.Render(func(_ string, data []byte) error { files, size = files+1, size+len(data); return nil }); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(files), "files")
	b.ReportMetric(float64(size)/1e6, "MB")
}

// BenchmarkUpdate adds 50 entries and moves 50 to another page.
func BenchmarkUpdate(b *testing.B) {
	p, shared := large()
	c := &corpus{docs: slices.Clone(shared.docs), entries: slices.Clone(shared.entries), feeds: shared.feeds}
	out, written := publish(b, c.site()), 0
	for seen := int64(2); b.Loop(); seen++ {
		b.StopTimer()
		for range 50 {
			c.docs[p.IntN(len(c.docs))].Page++
		}
		site := p.fill(c, 50, 340, seen).site()
		b.StartTimer()
		written += out.update(b, site)
	}
	b.ReportMetric(float64(written)/float64(b.N)/1e3, "kB-written/op")
}

func BenchmarkPlan(b *testing.B) {
	p := newProse(100)
	c := p.fill(&corpus{feeds: 1000}, 210_000, 0, 1)
	p.Shuffle(len(c.docs), func(i, j int) { c.docs[i], c.docs[j] = c.docs[j], c.docs[i] })
	site := c.site()
	site.Scopes = append(site.Scopes, Scope{Dir: "a/", Docs: site.Scopes[0].Docs}, Scope{Dir: "b/", Docs: site.Scopes[0].Docs})
	for b.Loop() {
		Plan(site)
	}
}

// BenchmarkDownload reports what a query downloads from an empty cache.
func BenchmarkDownload(b *testing.B) {
	p, c := large()
	out := publish(b, c.site())
	queries := []query{{Words: "the of and"}, {Words: "a e t"}, {Words: "te to ta s"}, {Words: "the", In: "folder-3/"}, {Words: "東京大学"}}
	for i := range 100 {
		queries = append(queries, query{Words: p.phrase(1 + i%4)})
	}
	for _, ranges := range []bool{true, false} {
		b.Run(fmt.Sprint("ranges=", ranges), func(b *testing.B) {
			var answers []answer
			for b.Loop() {
				answers = out.ask(b, ranges, queries...)
			}
			var results, marked int
			most := map[int]int{}
			for i, got := range answers {
				words := len(strings.Fields(queries[i].Words))
				most[words], results = max(most[words], got.Bytes), results+len(got.Results)
				for _, result := range got.Results {
					marked += min(len(result.Marked), 1)
				}
			}
			for words, size := range most {
				b.ReportMetric(float64(size)/1e3, fmt.Sprintf("kB-most-for-%d-words", words))
			}
			b.ReportMetric(100*float64(marked)/float64(results), "%-snippets-marked")
		})
	}
}
