package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

type misbehaviour struct {
	reason  string
	handler http.HandlerFunc
}

func misbehaviours(t *testing.T) []misbehaviour {
	var megabyte bytes.Buffer
	compressor := gzip.NewWriter(&megabyte)
	if _, err := compressor.Write(make([]byte, 1<<20)); errors.Join(err, compressor.Close()) != nil {
		t.Fatal("cannot compress")
	}
	answer := func(status int, body string, header ...string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			if header != nil {
				w.Header().Set(header[0], header[1])
			}
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		}
	}
	forever := func(piece string, every time.Duration) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			for ; r.Context().Err() == nil; time.Sleep(every) {
				fmt.Fprint(w, piece)
				w.(http.Flusher).Flush()
			}
		}
	}
	return []misbehaviour{
		{"bad certificate", nil},
		{"timed out: no answer", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }},
		{"dripped", forever(" ", 100*time.Millisecond)},
		{"timed out", forever(strings.Repeat("<item/>", 2000), 20*time.Millisecond)},
		{"too large", answer(200, "", "Content-Length", "99999999999")},
		{"too large", answer(200, strings.Repeat(megabyte.String(), 65), "Content-Encoding", "gzip")},
		{"cut short", answer(200, "<rss><channel>", "Content-Length", "9999")},
		{"redirect loop", answer(302, "", "Location", "/feed")},
		{"not http or https", answer(302, "", "Location", "file:///feed.xml")},
		{"not a feed", answer(200, "<!DOCTYPE html><html><body>For sale</body></html>")},
		{"HTTP 404", answer(404, "")},
		{"HTTP 410", answer(410, "")},
		{"HTTP 429", answer(429, "", "Retry-After", "3600")},
		{"HTTP 503", answer(503, "", "Retry-After", "3600")},
	}
}

// serveAlone gives a handler a host of its own. A nil one gets a certificate that nobody trusts.
func serveAlone(t *testing.T, n int, handler http.HandlerFunc) string {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.%d.%d:0", 1+n/200, 1+n%200))
	if err != nil { // macOS has only one loopback address, but a port also makes a host
		if listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			t.Fatal(err)
		}
	}
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler, ErrorLog: log.New(io.Discard, "", 0)}}
	if handler == nil {
		server.StartTLS()
	} else {
		server.Start()
	}
	t.Cleanup(server.Close)
	return server.URL + "/feed"
}

func TestMisbehavingServersCostOnlyTheirOwnFeeds(t *testing.T) {
	const feeds = 300
	kinds := misbehaviours(t)
	reasons := map[string]string{} // by title
	var list strings.Builder
	for n := range feeds {
		title := fmt.Sprintf("Feed %d", n)
		handler := func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `<rss version="2.0"><channel><title>%s</title><item><title>Post of %[1]s</title>
				<link>https://tides.example/%d</link></item></channel></rss>`, title, n)
		}
		if n%3 == 0 {
			kind := kinds[n/3%len(kinds)]
			handler, reasons[title] = kind.handler, kind.reason
		}
		fmt.Fprintf(&list, `<bookmark href="%s"><title>%s</title></bookmark>`, serveAlone(t, n, handler), title)
	}
	dir := t.TempDir()
	putFile(t, filepath.Join(dir, "feeds.xbel"), `<xbel version="1.0"><title>Harbour</title>
		<info><metadata owner="schwag" limit="300"/></info>`+list.String()+`</xbel>`)

	var report struct {
		Failures []struct{ Title, Reason string }
		Seconds  float64
	}
	if err := json.Unmarshal([]byte(mustRun(t, dir, "build", "--json", "--timeout", "5s")), &report); err != nil {
		t.Fatal(err)
	}
	t.Logf("the build took %.1f s, with a timeout of 5 s", report.Seconds)
	reported := map[string]string{}
	for _, source := range report.Failures {
		reported[source.Title] = source.Reason
	}
	index, err := os.ReadFile(filepath.Join(dir, "out", "atom.xml"))
	if err != nil {
		t.Fatal(err)
	}
	for n := range feeds {
		title := fmt.Sprintf("Feed %d", n)
		want, bad := reasons[title]
		if got := reported[title]; !strings.Contains(got, want) || !bad && got != "" {
			t.Errorf("%s is reported with %q, want %q", title, got, want)
		}
		if published := bytes.Contains(index, []byte("Post of "+title+"<")); published == bad {
			t.Errorf("%s: published is %t", title, published)
		}
	}
}
