package fetch

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"
)

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// trickle sends count pieces, or pieces without end if count is negative.
func trickle(piece string, count int, every time.Duration) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, feed)
		for i := 0; i != count && r.Context().Err() == nil; i++ {
			fmt.Fprint(w, piece)
			w.(http.Flusher).Flush()
			time.Sleep(every)
		}
	}
}

func raw(answer string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if conn, _, err := w.(http.Hijacker).Hijack(); err == nil {
			fmt.Fprint(conn, answer)
			_ = conn.Close()
		}
	}
}

func TestMisbehavingServersGetStableReasons(t *testing.T) {
	const ok = "HTTP/1.1 200 OK\r\n"
	bomb := strings.Repeat(gzipped(t, strings.Repeat(" ", 1<<20), ""), 65)
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		reason  string
	}{
		"hung":            {hang, "timed out: no answer within 300ms"},
		"dripping":        {trickle(" ", -1, 10*time.Millisecond), "timed out: the server began to answer"},
		"endless":         {trickle(strings.Repeat(" ", 1<<20), -1, 0), "too large"},
		"oversized":       {raw(ok + "Content-Length: 99999999999\r\n\r\n"), "too large"},
		"bomb":            {raw(ok + "\r\n" + bomb), "too large"},
		"endless headers": {raw(ok + strings.Repeat("X-Filler: x\r\n", 30000)), "too large"},
		"cut":             {raw(ok + "Content-Length: 9999\r\n\r\n" + feed), "cut short"},
		"cut chunks":      {raw(ok + "Transfer-Encoding: chunked\r\n\r\n5\r\n<rss>\r\n"), "cut short"},
		"cut gzip":        {raw(ok + "\r\n" + gzipped(t, feed, "")[:40]), "cut short"},
		"closed":          {raw(""), "cut short"},
		"not HTTP":        {raw("SSH-2.0-Server\r\n"), "not valid HTTP"},
		"empty":           {raw(ok + "Content-Length: 0\r\n\r\n"), "not a feed"},
		"brotli":          {raw(ok + "Content-Encoding: br\r\n\r\nxx"), "compressed its answer with br"},
		"loop":            {raw("HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: /a\r\n\r\n"), "redirect loop"},
		"nowhere":         {raw("HTTP/1.1 301 \x1b[2J\r\n\r\n"), "HTTP 301 Moved Permanently with no Location"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := newServer(t)
			site.handle("/a", c.handler)
			s := subscribe(t, site.URL+"/a")
			if strings.HasPrefix(c.reason, "timed out") {
				s.config.Timeout = 300 * time.Millisecond
			}
			s.fails(c.reason)
			first := s.state.Reason
			s.next(Failed)
			equal(t, "the second reason", s.state.Reason, first)
		})
	}
}

func TestConnectionFailures(t *testing.T) {
	plain := newServer(t)
	secure := httptest.NewUnstartedServer(plain)
	secure.Config.ErrorLog = plain.Config.ErrorLog
	secure.StartTLS()
	defer secure.Close()
	subscribe(t, secure.URL).fails("bad certificate: it is self-signed")
	subscribe(t, strings.Replace(plain.URL, "http:", "https:", 1)).fails("does not speak https")

	trusting := func(host string, now time.Time) *subscription {
		s := subscribe(t, strings.Replace(secure.URL, "127.0.0.1", host, 1))
		s.adjust = func(p *Poller) {
			p.network.open.TLSClientConfig = secure.Client().Transport.(*http.Transport).TLSClientConfig.Clone()
			p.network.open.TLSClientConfig.Time = func() time.Time { return now }
		}
		return s
	}
	trusting("127.0.0.1", epoch).fails("HTTP 404")
	trusting("localhost", epoch).fails("another host name")
	trusting("127.0.0.1", epoch.AddDate(200, 0, 0)).fails("it has expired")

	plain.Close()
	subscribe(t, plain.URL).fails("connection refused")
}

func TestALargeFeedOnASlowLinkFinishes(t *testing.T) {
	piece := strings.Repeat(" ", 64<<10)
	slowly := trickle(piece, 70, 10*time.Millisecond)
	site := newServer(t)
	site.handle("/unstated", slowly)
	site.handle("/stated", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(feed)+70*len(piece)))
		slowly(w, r)
	})
	stated, unstated := subscribe(t, site.URL+"/stated"), subscribe(t, site.URL+"/unstated")
	stated.config.Timeout, unstated.config.Timeout = 600*time.Millisecond, 600*time.Millisecond
	stated.next(Changed)
	unstated.fails("still downloading")
	unstated.next(Changed)
}
