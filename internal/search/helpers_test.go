package search

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"schwag/internal/digest"
	"schwag/normalize/atom"
)

// corpus is a site in the making: feeds/N/ in folders of ten, under the root.
type corpus struct {
	docs    []Doc
	entries []*atom.Entry
	feeds   int
	loaded  int // entries, by the last site
}

func (c *corpus) add(feed int, seen int64, e *atom.Entry) {
	n := int64(len(c.docs))
	anchor := digest.Of(e.Title, e.Content).Int(n)
	c.feeds = max(c.feeds, feed+1)
	c.docs = append(c.docs, Doc{Seen: seen, Published: 1_800_000_000 + n*60, Anchor: uint64(anchor), Version: uint64(anchor), Feed: int32(feed)})
	c.entries = append(c.entries, e)
}

func feedDir(feed int) string { return fmt.Sprintf("folder-%d/feed-%d/", feed/10, feed) }

func (c *corpus) site() *Site {
	site := &Site{Docs: c.docs, Scopes: []Scope{{Title: "Everything"}}}
	for feed := range c.feeds {
		site.Feeds = append(site.Feeds, Feed{Dir: feedDir(feed), Title: fmt.Sprint("Feed ", feed)})
		site.Scopes = append(site.Scopes, Scope{Dir: feedDir(feed)})
	}
	for folder := 0; folder*10 < c.feeds; folder++ {
		site.Scopes = append(site.Scopes, Scope{Dir: fmt.Sprintf("folder-%d/", folder)})
	}
	for i, doc := range c.docs {
		for _, scope := range []int{0, 1 + int(doc.Feed), 1 + c.feeds + int(doc.Feed)/10} {
			site.Scopes[scope].Docs = append(site.Scopes[scope].Docs, int32(i))
		}
	}
	c.loaded = 0
	site.Load = func(docs []int32, each func(int32, *atom.Entry)) error {
		for i := len(docs) - 1; i >= 0; i-- {
			c.loaded++
			each(docs[i], c.entries[docs[i]])
		}
		return nil
	}
	return site
}

// prose writes words whose frequencies follow Zipf's law, as real ones do.
type prose struct {
	*rand.Rand
	words []string
}

func newProse(vocabulary int) *prose {
	p := &prose{Rand: rand.New(rand.NewPCG(1, 2)), words: strings.Fields("the of and to a in café Zürich 東京大学")}
	const letters = "eeeettttaaaooooiiinnnssshhrrrddllccuummwfgyppbvkjxqz"
	for len(p.words) < vocabulary {
		word := make([]byte, 1+int(math.Log10(float64(len(p.words))))+p.IntN(6))
		for i := range word {
			word[i] = letters[p.IntN(len(letters))]
		}
		p.words = append(p.words, string(word))
	}
	return p
}

func (p *prose) word() string { return p.words[int(math.Pow(float64(len(p.words)), p.Float64()))-1] }

func (p *prose) phrase(words int) string {
	all := make([]string, words)
	for i := range all {
		all[i] = p.word()
	}
	return strings.Join(all, " ")
}

// fill adds entries of about the given number of words, all seen at one time.
func (p *prose) fill(c *corpus, entries, words int, seen int64) *corpus {
	for range entries {
		length := int(float64(words) * math.Exp(p.NormFloat64()-0.5))
		c.add(p.IntN(max(c.feeds, entries/21)), seen, &atom.Entry{
			Title: p.phrase(7), Content: "<p>" + p.phrase(length) + "</p>",
			Authors: []atom.Person{{Name: p.phrase(2)}}, Categories: []atom.Category{{Term: p.word()}},
		})
	}
	return c
}

// published is an output directory that is kept up to date as a build keeps it.
type published struct {
	inputs map[string]uint64
	owned  map[string][]string
	files  map[string][]byte
}

func publish(t testing.TB, site *Site) *published {
	out := &published{map[string]uint64{}, map[string][]string{}, map[string][]byte{}}
	out.update(t, site)
	return out
}

// update returns the size of the files that it had to write.
func (out *published) update(t testing.TB, site *Site) (written int) {
	t.Helper()
	next := &published{map[string]uint64{}, map[string][]string{}, map[string][]byte{}}
	for _, unit := range Plan(site) {
		keep := func(path string, data []byte) error {
			if _, twice := next.files[path]; twice {
				t.Fatalf("%s is emitted twice", path)
			}
			old, existed := out.files[path]
			if !existed || !bytes.Equal(old, data) {
				if existed && path != "index.json" {
					t.Fatalf("%s changed and kept its name, so a cache could mix generations", path)
				}
				old, written = bytes.Clone(data), written+len(data)
			}
			next.files[path], next.owned[unit.Name] = old, append(next.owned[unit.Name], path)
			return nil
		}
		next.inputs[unit.Name] = unit.Input
		render := unit.Render
		if input, known := out.inputs[unit.Name]; known && input == unit.Input {
			render = func(emitter) error {
				for _, path := range out.owned[unit.Name] {
					next.files[path] = out.files[path]
				}
				next.owned[unit.Name] = out.owned[unit.Name]
				return nil
			}
		}
		if err := render(keep); err != nil {
			t.Fatal(err)
		}
	}
	*out = *next
	return written
}

func (out *published) size() (total int) {
	for _, data := range out.files {
		total += len(data)
	}
	return total
}

type query struct{ Words, In string }

type answer struct {
	Terms        []string
	Count, Bytes int
	Stale        bool
	Results      []struct {
		Link, Source, Title, Snippet string
		Published                    time.Time
		Marked                       []string
	}
}

// ask runs queries through the browser's scripts, each from an empty cache.
func (out *published) ask(t testing.TB, ranges bool, queries ...query) []answer {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data, found := out.files[strings.TrimPrefix(r.URL.Path, "/search/")]
		if !found {
			http.NotFound(w, r)
			return
		}
		if !ranges {
			r.Header.Del("Range")
		}
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}))
	defer server.Close()
	return runClient(t, map[string]any{"Base": server.URL + "/search/", "Queries": queries}).Answers
}

func runClient(t testing.TB, job map[string]any) (reply struct {
	Answers []answer
	Terms   [][]string
}) {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") == "" {
		t.Skip("needs node")
	}
	input, err := json.Marshal(job)
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command("node", "testdata/client.mjs")
	node.Stdin, node.Stderr = bytes.NewReader(input), os.Stderr
	output, err := node.Output()
	if err == nil {
		err = json.Unmarshal(output, &reply)
	}
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func termsOf(text string) []string {
	terms := []string{}
	new(splitter).split([]byte(text), func(term []byte) { terms = append(terms, string(term)) })
	return terms
}
