package fetch

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func accepting(*Response) (Reading, error) { return Reading{}, nil }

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

func numbered(prefix string, n int) (hrefs []string) {
	for i := range n {
		hrefs = append(hrefs, fmt.Sprintf("%s?n=%d", prefix, i))
	}
	return hrefs
}

// A gauge counts what is going on at once.
type gauge struct {
	mu        sync.Mutex
	now, most int
}

func (g *gauge) add(n int) (most int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.now += n
	g.most = max(g.most, g.now)
	return g.most
}

func TestFourRequestsAtATimeToAHostRedirectsIncluded(t *testing.T) {
	site := newServer(t)
	var requests gauge
	site.handle("/a", func(w http.ResponseWriter, r *http.Request) {
		requests.add(1)
		for requests.add(0) < maxPerHost && r.Context().Err() == nil {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(5 * time.Millisecond)
		requests.add(-1)
		fmt.Fprint(w, feed)
	})
	hrefs := numbered(site.URL+"/a", 10)
	for range 5 {
		other := newServer(t)
		other.answer("/a", 302, "", "Location: "+site.URL+"/a")
		hrefs = append(hrefs, numbered(other.URL+"/a", 4)...)
	}
	outcomes, _ := pollAll(t, NewPoller(Config{}), hrefs, accepting)
	equal(t, "changed", outcomes[Changed], len(hrefs))
	equal(t, "most at once", requests.add(0), maxPerHost)
}

func TestASlowFeedDelaysNeitherOtherHostsNorItsNeighbour(t *testing.T) {
	slow, quick := newServer(t), newServer(t)
	var others sync.WaitGroup
	others.Add(21)
	slow.handle("/last", func(w http.ResponseWriter, _ *http.Request) {
		others.Wait()
		fmt.Fprint(w, feed)
	})
	slow.answer("/a", 200, feed)
	quick.answer("/a", 200, feed)
	hrefs := append(append(numbered(slow.URL+"/last", 3), slow.URL+"/a"), numbered(quick.URL+"/a", 20)...)
	outcomes, _ := pollAll(t, NewPoller(Config{}), hrefs, func(r *Response) (Reading, error) {
		if strings.Contains(r.URL, "/a") {
			others.Done()
		}
		return Reading{}, nil
	})
	equal(t, "changed", outcomes[Changed], len(hrefs))
}

func TestHungRequestsGiveUpTheirPlaces(t *testing.T) {
	var arrived sync.WaitGroup
	var hrefs []string
	for range 6 {
		site := newServer(t)
		arrived.Add(1)
		site.handle("/a", func(w http.ResponseWriter, _ *http.Request) {
			arrived.Done()
			arrived.Wait()
			fmt.Fprint(w, feed)
		})
		hrefs = append(hrefs, site.URL+"/a")
	}
	poller := NewPoller(Config{Timeout: 4 * time.Second})
	poller.traffic.lively = make(pacer, 2)
	outcomes, _ := pollAll(t, poller, hrefs, accepting)
	equal(t, "changed", outcomes[Changed], len(hrefs))
}

func TestA429SparesTheHostTheRestOfTheRun(t *testing.T) {
	site := newServer(t)
	site.answer("/a", 429, "", "Retry-After: 60")
	outcomes, _ := pollAll(t, NewPoller(Config{}), numbered(site.URL+"/a", 40), accepting)
	if asked := len(site.take()); asked > maxPerHost || outcomes[Failed] != asked || outcomes[Deferred] != 40-asked {
		t.Errorf("%d requests, and the outcomes %v", asked, outcomes)
	}
}

func TestADeadHostCostsAFewTimeoutsHoweverManyFeedsItHas(t *testing.T) {
	site := newServer(t)
	site.handle("/a", hang)
	outcomes, states := pollAll(t, NewPoller(Config{Timeout: 50 * time.Millisecond}), numbered(site.URL+"/a", 200), accepting)
	equal(t, "failed", outcomes[Failed], 200)
	for _, state := range states {
		equal(t, "reason", state.Reason, "timed out: no answer within 50ms")
	}
	if asked := len(site.take()); asked >= maxSilences+maxPerHost {
		t.Errorf("%d requests", asked)
	}
}

func TestDownloadsWaitForTheReader(t *testing.T) {
	const size, count = 1 << 20, 100
	body := feed + strings.Repeat(" ", size)
	site := newServer(t)
	var waiting gauge
	site.handle("/a", func(w http.ResponseWriter, _ *http.Request) {
		waiting.add(1)
		fmt.Fprint(w, body)
	})
	poller := NewPoller(Config{})
	poller.readers = make(chan struct{}, 1)
	outcomes, _ := pollAll(t, poller, numbered(site.URL+"/a", count), func(*Response) (Reading, error) {
		time.Sleep(10 * time.Millisecond)
		waiting.add(-1)
		return Reading{}, nil
	})
	equal(t, "changed", outcomes[Changed], count)
	if most := waiting.add(0); most > 2*maxBacklog/size+maxPerHost {
		t.Errorf("%d bodies waited at once", most)
	}
	equal(t, "bytes still held", poller.traffic.inMemory.Load()+poller.traffic.backlog, 0)
}

func TestABodyOnDiskReadsAndHashesAsInMemory(t *testing.T) {
	site := newServer(t)
	body := feed + strings.Repeat(" ", 3*smallBody)
	site.answer("/a", 200, body)
	inMemory, onDisk := subscribe(t, site.URL+"/a"), subscribe(t, site.URL+"/a")
	onDisk.adjust = func(p *Poller) { p.traffic.inMemory.Store(maxInMemory) }
	inMemory.next(Changed)
	onDisk.next(Changed)
	equal(t, "state", onDisk.state, inMemory.state)
	equal(t, "body", string(onDisk.read[0].Wire) == body, true)

	t.Setenv("TMPDIR", t.TempDir()+"/none")
	onDisk.fails("TMPDIR")
}

func TestRequestsOverAllHostsAreBounded(t *testing.T) {
	var requests gauge
	var served atomic.Int64
	var hrefs []string
	for range 30 {
		site := newServer(t)
		site.handle("/a", func(w http.ResponseWriter, _ *http.Request) {
			requests.add(1)
			time.Sleep(5 * time.Millisecond)
			requests.add(-1)
			served.Add(1)
			fmt.Fprint(w, feed)
		})
		hrefs = append(hrefs, site.URL+"/a")
	}
	poller := NewPoller(Config{})
	poller.traffic = newTraffic(5)
	pollAll(t, poller, hrefs, accepting)
	if most := requests.add(0); most > 5+cap(poller.traffic.reserved) || served.Load() != 30 {
		t.Errorf("%d served, %d at once", served.Load(), most)
	}
}
