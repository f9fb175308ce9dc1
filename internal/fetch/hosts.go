package fetch

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"
)

const (
	maxPerHost = 4
	// A host with few sources gets them one after another on one connection,
	// which is cheaper for both sides, until its queue is this long or a request this slow.
	longQueue   = 8
	slowRequest = 150 * time.Millisecond
	// After this many requests have timed out on a host that has not answered
	// one, the rest of its sources fail without waiting their turn.
	maxSilences = 3 * maxPerHost
)

var errHostPaused = errors.New("the host has asked for a pause (HTTP 429)")

// Hosts holds the pauses that hosts have asked for. A key is the hash of a
// host's name, since the name may have come from a secret.
type Hosts map[Digest]Pause

// hostKey treats a name's http and https services as one host.
func hostKey(u *url.URL) string {
	key := strings.ToLower(u.Host)
	if port := u.Port(); port == "80" && u.Scheme == "http" || port == "443" && u.Scheme == "https" {
		return strings.TrimSuffix(key, ":"+port)
	}
	return key
}

type hostTable struct {
	mu    sync.Mutex
	hosts map[Digest]*host
	now   time.Time

	waiting, queues atomic.Int64 // requests that wait for a host, and hosts that they wait for
}

func newHostTable(pauses Hosts, now time.Time) *hostTable {
	t := &hostTable{hosts: map[Digest]*host{}, now: now}
	for key, pause := range pauses {
		t.hosts[key] = &host{table: t, pause: pause}
	}
	return t
}

func (t *hostTable) get(name string) *host {
	key := Digest(xxh3.HashString(name))
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.hosts[key] == nil {
		t.hosts[key] = &host{table: t}
	}
	return t.hosts[key]
}

func (t *hostTable) pauses() Hosts {
	t.mu.Lock()
	defer t.mu.Unlock()
	pauses := Hosts{}
	for key, h := range t.hosts {
		h.mu.Lock()
		if h.pause.holds(t.now) {
			pauses[key] = h.pause
		}
		h.mu.Unlock()
	}
	return pauses
}

// A host admits a few requests at a time. Those that were polled longest ago
// go first, so that a host which cuts every run short starves none of them.
type host struct {
	table *hostTable

	mu       sync.Mutex
	active   int
	queue    []waiter
	wide     bool
	widening *time.Timer
	pause    Pause
	answered bool
	silences int
}

type waiter struct {
	lastAttempt time.Time
	turn        chan bool // says whether the host is one of the busiest
}

// enter waits for a turn, and reports whether the host's queue is so much
// longer than most that it decides how long the run takes.
func (h *host) enter(ctx context.Context, lastAttempt time.Time) (busy bool, err error) {
	turn := make(chan bool, 1)
	h.mu.Lock()
	place := sort.Search(len(h.queue), func(i int) bool { return h.queue[i].lastAttempt.After(lastAttempt) })
	h.queue = slices.Insert(h.queue, place, waiter{lastAttempt, turn})
	h.table.waiting.Add(1)
	if len(h.queue) == 1 {
		h.table.queues.Add(1)
	}
	h.wide = h.wide || len(h.queue) >= longQueue
	h.admit()
	h.mu.Unlock()

	// Cancelling ends the requests ahead, so the turn soon comes in any case.
	busy = <-turn
	if err = ctx.Err(); err != nil {
		h.leave()
	}
	return busy, err
}

func (h *host) leave() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.active--
	if h.widening != nil {
		h.widening.Stop()
	}
	h.admit()
}

func (h *host) widen() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.wide = true
	h.admit()
}

func (h *host) admit() {
	for len(h.queue) > 0 && (h.active == 0 || h.wide && h.active < maxPerHost) {
		h.queue[0].turn <- int64(len(h.queue))*h.table.queues.Load() > 2*h.table.waiting.Load()
		h.queue = h.queue[1:]
		h.active++
		h.table.waiting.Add(-1)
		if len(h.queue) == 0 {
			h.table.queues.Add(-1)
		}
	}
}

// begin notes that a request is about to go out, or returns why it must not.
func (h *host) begin(timeout time.Duration) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.pause.holds(h.table.now):
		return errHostPaused
	case !h.answered && h.silences >= maxSilences:
		return &timeoutError{timeout: timeout}
	case !h.wide:
		h.widening = time.AfterFunc(slowRequest, h.widen)
	}
	return nil
}

func (h *host) noteSilence(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if _, late := errors.AsType[*timeoutError](err); late {
		h.silences++
	}
}

func (h *host) noteAnswer(response *http.Response, now time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.answered = true
	if response.StatusCode == http.StatusTooManyRequests {
		if pause := hostPause(response.Header, now); !h.pause.holds(now) || pause.Until.After(h.pause.Until) {
			h.pause = pause
		}
	}
}

func hostPause(header http.Header, now time.Time) Pause {
	if pause, ok := retryAfter(header, now); ok {
		return pause
	}
	return Pause{now, now.Add(defaultPause)}
}
