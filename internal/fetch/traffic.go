package fetch

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	// maxBacklog is how many downloaded bytes may wait to be read before new
	// requests are held back. The busiest hosts may go on to twice as many.
	maxBacklog = 4 << 20
	// maxLively bounds the requests that compete for bandwidth. With many more,
	// a slow link would be shared so thinly that all of them timed out.
	maxLively = 128
)

// traffic bounds the requests in flight over all hosts, and the bodies that
// wait for a CPU.
type traffic struct {
	slots    chan struct{}
	reserved chan struct{} // for the busiest hosts alone
	lively   pacer
	inMemory atomic.Int64 // bytes that spools hold

	mu      sync.Mutex
	backlog int64
	drained [2]*sync.Cond // below maxBacklog; below twice that
}

// connectionLimit leaves descriptors for idle connections, name lookups,
// spooled bodies and the caller's own files.
func connectionLimit() int {
	const most, fewest = 2048, 8
	var files syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files); err != nil {
		return fewest
	}
	return int(max(fewest, min(most, files.Cur/6)))
}

func newTraffic(connections int) *traffic {
	t := &traffic{
		slots:    make(chan struct{}, connections),
		reserved: make(chan struct{}, max(maxPerHost, connections/32)),
		lively:   make(pacer, maxLively),
	}
	t.drained = [2]*sync.Cond{sync.NewCond(&t.mu), sync.NewCond(&t.mu)}
	return t
}

// A passage is one request's share of the traffic.
type passage struct {
	lease
	slots chan struct{}
}

func (p passage) leave() {
	p.end()
	<-p.slots
}

// enter waits until one more request may start. If that has no answer within
// term, it no longer counts as lively.
func (t *traffic) enter(ctx context.Context, busyHost bool, term time.Duration) (p passage, err error) {
	p.slots = t.slots
	var reserved chan struct{}
	if busyHost {
		reserved = t.reserved
	}
	select {
	case t.slots <- struct{}{}:
	case reserved <- struct{}{}:
		p.slots = reserved
	case <-ctx.Done():
		return p, ctx.Err()
	}
	if busyHost {
		t.awaitBacklog(1)
		return p, nil
	}
	// The lease must not run out while the backlog drains.
	if p.lease, err = t.lively.lease(ctx, math.MaxInt64); err != nil {
		p.leave()
		return p, err
	}
	t.awaitBacklog(0)
	p.renew(term)
	return p, nil
}

// awaitBacklog needs no context: every body is read or discarded soon, cancelled or not.
func (t *traffic) awaitBacklog(level int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for t.backlog >= maxBacklog<<level {
		t.drained[level].Wait()
	}
}

func (t *traffic) addBacklog(bytes int64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.backlog += bytes
	for level, waiters := range t.drained {
		if t.backlog < maxBacklog<<level {
			waiters.Broadcast()
		}
	}
}
