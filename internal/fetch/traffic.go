package fetch

import (
	"context"
	"sync"
	"sync/atomic"
	"syscall"
)

// maxBacklog is how many downloaded bytes may wait to be read before new
// requests are held back. The busiest hosts may go on to twice as many.
const maxBacklog = 8 << 20

// traffic bounds the requests in flight over all hosts, and the bodies that
// wait for a CPU.
type traffic struct {
	slots    chan struct{}
	reserved chan struct{} // for the busiest hosts alone
	inMemory atomic.Int64  // bytes that spools hold

	mu      sync.Mutex
	backlog int64
	drained [2]*sync.Cond // below maxBacklog; below twice that
}

// connectionLimit leaves descriptors for idle connections, name lookups,
// spooled bodies and the caller's own files.
func connectionLimit() int {
	const most, fewest = 512, 8
	var files syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files); err != nil {
		return fewest
	}
	return int(max(fewest, min(most, files.Cur/6)))
}

func newTraffic(connections int) *traffic {
	t := &traffic{slots: make(chan struct{}, connections), reserved: make(chan struct{}, max(maxPerHost, connections/8))}
	t.drained = [2]*sync.Cond{sync.NewCond(&t.mu), sync.NewCond(&t.mu)}
	return t
}

// enter waits until one more request may start.
func (t *traffic) enter(ctx context.Context, busyHost bool) (leave func(), err error) {
	level, slots := 0, t.slots
	var reserved chan struct{}
	if busyHost {
		level, reserved = 1, t.reserved
	}
	select {
	case slots <- struct{}{}:
	case reserved <- struct{}{}:
		slots = reserved
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Every body in the backlog is read or discarded soon, cancelled or not.
	t.mu.Lock()
	defer t.mu.Unlock()
	for t.backlog >= maxBacklog<<level {
		t.drained[level].Wait()
	}
	return func() { <-slots }, nil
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
