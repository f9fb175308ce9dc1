package fetch

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"schwag/internal/secret"
)

func TestRequestHeaders(t *testing.T) {
	site := newServer(t)
	site.answer("/old", 302, "", "Location: /a", "Set-Cookie: visitor=1")
	site.answer("/a", 200, feed)
	s := subscribe(t, site.URL+"/old")
	s.config.SiteURL = "https://planet.example/"
	s.next(Changed)
	header := site.wantRequests(t, "/old", "/a")[1].Header
	for name, want := range map[string]string{
		"User-Agent": "schwag/1.2.3 (+https://planet.example/)", "Accept-Encoding": "gzip", "A-Im": "feed", "Cookie": "", "Referer": "",
	} {
		equal(t, name, header.Get(name), want)
	}
	equal(t, "the base", s.read[0].URL, site.URL+"/a")
}

func TestValidatorsGoBackExactlyAndAreRenewed(t *testing.T) {
	site := newServer(t)
	s := subscribe(t, site.URL+"/a")
	const odd, date = "W/\"caf\xe9\"", "Tuesday, 01-Jan-30 09:00:00 GMT"
	sent := func(etag, modified string) {
		t.Helper()
		header := site.wantRequests(t, "/a")[0].Header
		equal(t, "If-None-Match", header.Get("If-None-Match"), etag)
		equal(t, "If-Modified-Since", header.Get("If-Modified-Since"), modified)
	}
	site.answer("/a", 200, feed, "ETag: "+odd, "Last-Modified: "+date)
	s.next(Changed)
	sent("", "")
	site.answer("/a", 304, "", "ETag: unquoted")
	s.next(Unchanged)
	sent(odd, date)
	site.answer("/a", 200, "rubbish", `ETag: "bad"`)
	s.fails("not a feed")
	sent("unquoted", date)
	site.answer("/a", 200, feed, `ETag: "three"`)
	s.next(Unchanged)
	sent("unquoted", date)
	s.next(Unchanged)
	sent(`"three"`, "")

	s.state.Forget()
	s.after(0, Changed)
	sent("", "")
}

func TestAnUnchangedBodyIsNotReadHoweverItIsCompressed(t *testing.T) {
	site := newServer(t)
	s := subscribe(t, site.URL+"/a")
	site.answer("/a", 200, gzipped(t, feed, "one"), "Content-Encoding: gzip")
	s.next(Changed)
	equal(t, "Gzip", s.read[0].Gzip, true)
	for _, body := range []string{
		gzipped(t, feed, "one"), gzipped(t, feed, "two"), feed, gzipped(t, feed, "") + "\n",
		gzipped(t, feed[:20], "") + gzipped(t, feed[20:], ""),
	} {
		site.answer("/a", 200, body, "Content-Encoding: gzip")
		s.next(Unchanged)
		equal(t, "bodies read", len(s.read), 0)
	}
}

func TestADeltaIsMarked(t *testing.T) {
	site := newServer(t)
	s := subscribe(t, site.URL+"/a")
	site.answer("/a", 200, feed, `ETag: "1"`)
	s.next(Changed)
	equal(t, "Delta of a 200", s.read[0].Delta, false)
	site.answer("/a", 226, strings.Replace(feed, "One", "Two", 1), `ETag: "2"`, "IM: feed")
	s.next(Changed)
	equal(t, "Delta of a 226", s.read[0].Delta, true)
	equal(t, "ETag", s.state.ETag, `"2"`)
}

func TestHealthFollowsFailureAndRecovery(t *testing.T) {
	site := newServer(t)
	s := subscribe(t, site.URL+"/a")
	site.answer("/a", 200, feed)
	s.after(0, Changed)
	site.answer("/a", 500, "")
	s.fails("HTTP 500")
	s.fails("HTTP 500")
	equal(t, "health", s.state.Health(), Failing)
	equal(t, "last success", s.state.LastSuccess, epoch)
	equal(t, "failing since", s.state.FailingSince, epoch.Add(maxWait))
	equal(t, "last attempt", s.state.LastAttempt, epoch.Add(2*maxWait))
	site.answer("/a", 200, feed)
	s.next(Unchanged)
	equal(t, "health", s.state.Health(), OK)
	equal(t, "failing", s.state.FailingSince.IsZero(), true)
}

func TestOfflineAndCancelledPollsChangeNothing(t *testing.T) {
	site := newServer(t)
	s := subscribe(t, site.URL+"/a")
	s.config.Offline = true
	s.next(Skipped)
	site.wantRequests(t)

	ctx, cancel := context.WithCancel(t.Context())
	site.handle("/a", func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	equal(t, "outcome", NewPoller(Config{}).Poll(ctx, s.source, &s.state, parse), Skipped)
	equal(t, "state", s.state, State{})
}

func TestAMissingVariableIsTheSourcesFailure(t *testing.T) {
	site := newServer(t)
	site.answer("/value-of-token", 200, feed)
	s := subscribe(t, site.URL+"/${TOKEN}")
	set := s.source.Address
	s.source.Address, _ = secret.Resolve(site.URL+"/${TOKEN}", func(string) (string, bool) { return "", false })
	s.fails("TOKEN is not set")
	s.source.Address = set
	s.after(0, Changed)
}

func TestLocalFiles(t *testing.T) {
	dir := t.TempDir()
	s := &subscription{t: t, config: Config{Now: epoch, Offline: true}, source: Source{Path: filepath.Join(dir, "feed.xml"), Interval: 10 * maxWait}}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s.fails("no such file")
	must(os.WriteFile(s.source.Path, []byte(feed), 0o600))
	s.after(0, Changed)
	s.after(0, Unchanged)
	must(os.WriteFile(s.source.Path, []byte(gzipped(t, feed+" ", "")), 0o600))
	s.after(0, Changed)
	must(os.Truncate(s.source.Path, MaxSize+1))
	s.fails("64 MB")
	s.source.Path = dir
	s.fails("a directory")
	s.source.Path = filepath.Join(dir, "pipe")
	must(syscall.Mkfifo(s.source.Path, 0o600))
	s.fails("not a regular file")
}

func TestGet(t *testing.T) {
	site := newServer(t)
	site.answer("/old", 301, "", "Location: /a")
	site.answer("/a", 200, gzipped(t, feed, ""), "Content-Type: text/xml")
	poller := NewPoller(Config{})
	defer poller.Close()
	response, err := poller.Get(t.Context(), address(t, site.URL+"/old"))
	if err != nil {
		t.Fatal(err)
	}
	if body, err := response.Body(); string(body) != feed || response.URL != site.URL+"/a" || response.ContentType != "text/xml" {
		t.Errorf("got %+v, %v", response, err)
	}
	if _, err := poller.Get(t.Context(), address(t, site.URL+"/none")); err == nil || !strings.Contains(err.Error(), "HTTP 404") {
		t.Errorf("got %v, want a 404", err)
	}
}
