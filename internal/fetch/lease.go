package fetch

import (
	"context"
	"sync"
	"time"
)

// A pacer lets only so many things run at once, but does not count one that has
// outlasted its lease, so that whatever hangs holds up nothing else for long.
type pacer chan struct{}

// A lease is a place at a pacer. The zero value holds none.
type lease struct {
	timer   *time.Timer
	release func()
}

func (p pacer) lease(ctx context.Context, term time.Duration) (lease, error) {
	select {
	case p <- struct{}{}:
		release := sync.OnceFunc(func() { <-p })
		return lease{time.AfterFunc(term, release), release}, nil
	case <-ctx.Done():
		return lease{}, ctx.Err()
	}
}

func (l lease) renew(term time.Duration) {
	if l.timer != nil {
		l.timer.Reset(term)
	}
}

// end may be called more than once.
func (l lease) end() {
	if l.timer != nil {
		l.timer.Stop()
		l.release()
	}
}
