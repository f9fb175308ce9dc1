package main

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// world is a handful of feeds that change at random, on a loopback server.
type world struct {
	*rand.Rand
	url string
	now time.Time
	// arrivals counts requests, also those that are waiting for mu.
	arrivals atomic.Int32

	mu     sync.Mutex
	feeds  []*worldFeed
	serial int
}

type worldFeed struct {
	title     string
	posts     []worldPost // newest first
	withdrawn []string
	down      bool
}

type worldPost struct {
	id, title, text string
	date            time.Time // zero for none
}

var worldWords = strings.Fields("tide moon storm calm harbour reef gull marée 東京 kelp")

func newWorld(t *testing.T, seed uint64, feeds int) *world {
	w := &world{Rand: rand.New(rand.NewPCG(seed, 0)), now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}
	for range feeds {
		feed := &worldFeed{title: w.words(2)}
		for range 1 + w.IntN(70) {
			feed.posts = append(feed.posts, w.post(w.now.Add(-time.Duration(w.IntN(2000))*time.Hour)))
		}
		w.feeds = append(w.feeds, feed)
	}
	server := httptest.NewServer(w)
	t.Cleanup(server.Close)
	w.url = server.URL
	return w
}

func (w *world) words(n int) string {
	words := make([]string, n)
	for i := range words {
		words[i] = worldWords[w.IntN(len(worldWords))]
	}
	return strings.Join(words, " ")
}

func (w *world) post(date time.Time) worldPost {
	if w.serial++; w.IntN(15) == 0 {
		date = time.Time{}
	}
	return worldPost{id: fmt.Sprintf("https://posts.example/%d", w.serial), title: w.words(3), text: w.words(5), date: date}
}

// advance moves the clock on and lets one publisher do something.
func (w *world) advance() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.now = w.now.Add(time.Duration(2+w.IntN(200)) * time.Hour)
	feed, other := w.feeds[w.IntN(len(w.feeds))], w.feeds[w.IntN(len(w.feeds))]
	some := w.IntN(len(feed.posts))
	switch w.IntN(9) {
	case 0:
		feed.posts[some].title = w.words(3)
	case 1:
		feed.posts[some].text = w.words(5)
	case 2:
		feed.withdrawn = append(feed.withdrawn, feed.posts[some].id)
	case 3:
		feed.title = w.words(2)
	case 4:
		feed.down = !feed.down
	case 5: // a repost
		feed.posts = slices.Insert(feed.posts, 0, other.posts[0])
	case 6: // a backdated post
		feed.posts = slices.Insert(feed.posts, 0, w.post(w.now.AddDate(0, -2, 0)))
	default:
		feed.posts = slices.Insert(feed.posts[:len(feed.posts)-1], 0, w.post(w.now.Add(-time.Hour)), w.post(w.now.Add(-2*time.Hour)))
	}
}

func (w *world) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	w.arrivals.Add(1)
	w.mu.Lock()
	defer w.mu.Unlock()
	number, _ := strconv.Atoi(r.URL.Path[1:])
	feed := w.feeds[number]
	if feed.down {
		http.Error(out, "down", http.StatusInternalServerError)
		return
	}
	body := fmt.Appendf(nil, `<feed xmlns="http://www.w3.org/2005/Atom"><id>urn:feed:%d</id><title>%s</title>`, number, feed.title)
	for _, id := range feed.withdrawn {
		body = fmt.Appendf(body, `<deleted-entry xmlns="http://purl.org/atompub/tombstones/1.0" ref="%s" when="2040-01-01T00:00:00Z"/>`, id)
	}
	for _, post := range feed.posts {
		body = fmt.Appendf(body, `<entry><id>%s</id><link href="%[1]s"/><title>%s</title><content>%s</content>`, post.id, post.title, post.text)
		if !post.date.IsZero() {
			body = fmt.Appendf(body, `<published>%s</published>`, post.date.Format(time.RFC3339))
		}
		body = append(body, "</entry>"...)
	}
	out.Header().Set("ETag", fmt.Sprintf(`"%x"`, crc32.ChecksumIEEE(body)))
	http.ServeContent(out, r, "feed.xml", time.Time{}, strings.NewReader(string(body)+"</feed>"))
}

func (w *world) buildArgs(more ...string) []string {
	return append([]string{"build", "--refresh", "--quiet", "--now", w.now.Format(time.RFC3339)}, more...)
}
