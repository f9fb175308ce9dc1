package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"log"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A snapshot is a feed rendered ahead of time, so serving costs almost no CPU.
type snapshot struct {
	plain, gzipped           []byte
	etag, modified, mimeType string
}

type server struct {
	latency time.Duration

	mu        sync.RWMutex
	feeds     []*feed
	snapshots map[string]snapshot // by path
	next      int                 // where the next advance starts

	requests, notModified, sent atomic.Int64
}

func (s *server) publish(feeds []*feed) (size int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.feeds, s.snapshots = feeds, map[string]snapshot{}
	for _, f := range feeds {
		s.snapshots[f.path()] = take(f)
		size += len(s.snapshots[f.path()].plain)
	}
	return size
}

func take(f *feed) snapshot {
	shot := snapshot{plain: f.render(), mimeType: f.format.mimeType}
	var buf bytes.Buffer
	z, err := gzip.NewWriterLevel(&buf, gzip.BestSpeed)
	if err == nil {
		_, err = z.Write(shot.plain)
		err = errors.Join(err, z.Close())
	}
	if err != nil {
		log.Fatal(err)
	}
	shot.gzipped = buf.Bytes()
	if f.index%10 != 7 { // one server in ten sends no validators
		shot.etag = fmt.Sprintf(`"%d-%d"`, f.index, f.newest)
		shot.modified = f.date(f.newest).Format(http.TimeFormat)
	}
	return shot
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/advance":
		if percent, ok := number(w, r, "percent"); ok {
			fmt.Fprintf(w, "{\"advanced\": %d}\n", s.advance(percent))
		}
	case "/turn":
		s.turn()
	case "/large":
		if entries, ok := number(w, r, "entries"); ok {
			send(w, s.large(entries))
		}
	case "/stats":
		fmt.Fprintf(w, "{\"requests\": %d, \"not_modified\": %d, \"bytes\": %d}\n",
			s.requests.Swap(0), s.notModified.Swap(0), s.sent.Swap(0))
	default:
		s.serveFeed(w, r)
	}
}

func number(w http.ResponseWriter, r *http.Request, name string) (int, bool) {
	n, err := strconv.Atoi(r.FormValue(name))
	if err != nil || n < 1 {
		http.Error(w, name+" must be a positive number", http.StatusBadRequest)
		return 0, false
	}
	return n, true
}

func (s *server) turn() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.feeds {
		f.newest += f.window
		s.snapshots[f.path()] = take(f)
	}
}

func (s *server) large(entries int) []byte {
	s.mu.RLock()
	f := *s.feeds[0]
	s.mu.RUnlock()
	f.window, f.paragraphs, f.period = entries, 4, time.Hour
	return f.render()
}

func (s *server) advance(percent int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := len(s.feeds) * percent / 100
	for range n {
		s.next = (s.next + 7919) % len(s.feeds) // a prime stride scatters them over the folders
		f := s.feeds[s.next]
		f.newest++
		s.snapshots[f.path()] = take(f)
	}
	return n
}

func (s *server) serveFeed(w http.ResponseWriter, r *http.Request) {
	s.requests.Add(1)
	time.Sleep(s.latency)
	s.mu.RLock()
	shot, ok := s.snapshots[r.URL.Path]
	s.mu.RUnlock()
	if !ok {
		http.NotFound(w, r)
		return
	}
	if shot.etag != "" {
		w.Header().Set("ETag", shot.etag)
		w.Header().Set("Last-Modified", shot.modified)
		match := r.Header.Get("If-None-Match")
		if match == shot.etag || match == "" && r.Header.Get("If-Modified-Since") == shot.modified {
			s.notModified.Add(1)
			w.WriteHeader(http.StatusNotModified)
			return
		}
	}
	body := shot.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		body = shot.gzipped
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Content-Type", shot.mimeType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	s.sent.Add(int64(len(body)))
	send(w, body)
}

func send(w http.ResponseWriter, body []byte) {
	if _, err := w.Write(body); err != nil {
		log.Print(err)
	}
}
