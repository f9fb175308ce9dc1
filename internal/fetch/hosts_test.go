package fetch

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func accepting(*Response) (Reading, error) { return Reading{}, nil }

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

func TestTheBusiestHostIsNotHeldBackWithTheRest(t *testing.T) {
	crowded := newTraffic(1)
	crowded.slots <- struct{}{}
	crowded.addBacklog(maxBacklog)
	busiest := newServer(t)
	busiest.answer("/a", 200, feed)
	poller := NewPoller(Config{})
	poller.traffic = crowded
	poller.hosts.queues.Store(250) // many other hosts, with short queues
	outcomes, _ := pollAll(t, poller, numbered(busiest.URL+"/a", 20), accepting)
	equal(t, "changed", outcomes[Changed], 20)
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
