package fetch

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"
)

const (
	// maxExtensions bounds a download at six timeouts in all.
	maxExtensions = 5
	// minProgress is what must arrive within one timeout to count as a slow
	// link rather than a server that drips.
	minProgress = 64 << 10
)

// A deadline ends a request after the timeout, but gives more time to a large
// download that is flowing and can be expected to end: one whose stated length
// is within reach, or one that was still flowing when the last run gave up.
type deadline struct {
	timeout time.Duration
	patient bool
	cancel  context.CancelCauseFunc
	body    io.Reader

	mu         sync.Mutex
	timer      *time.Timer
	answered   bool
	remaining  int64 // negative if the length was not stated
	gained     int64 // since the timer was last set
	lastByte   time.Time
	extensions int
}

type timeoutError struct {
	timeout           time.Duration
	answered, flowing bool
}

func (e *timeoutError) Error() string {
	switch {
	case e.flowing:
		return fmt.Sprintf("timed out: still downloading after the %s timeout; the feed is endless, or needs a longer --timeout", e.timeout)
	case e.answered:
		return fmt.Sprintf("timed out: the server began to answer, then stalled or dripped for %s", e.timeout)
	}
	return fmt.Sprintf("timed out: no answer within %s", e.timeout)
}

// startDeadline allows what is left of the timeout after earlier redirects.
func startDeadline(ctx context.Context, timeout, spent time.Duration, patient bool) (context.Context, *deadline) {
	ctx, cancel := context.WithCancelCause(ctx)
	d := &deadline{timeout: timeout, patient: patient, cancel: cancel}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.timer = time.AfterFunc(timeout-spent, d.expire)
	return ctx, d
}

func (d *deadline) expire() {
	d.mu.Lock()
	defer d.mu.Unlock()
	flowing := d.gained >= minProgress && time.Since(d.lastByte) < d.timeout/4
	left := int64(maxExtensions - d.extensions)
	if flowing && left > 0 && (d.patient || d.remaining >= 0 && d.remaining <= d.gained*left) {
		d.extensions++
		d.gained = 0
		d.timer.Reset(d.timeout)
		return
	}
	d.cancel(&timeoutError{d.timeout, d.answered, flowing})
}

// watch returns the response's body, with its progress observed.
func (d *deadline) watch(response *http.Response) io.Reader {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.body, d.answered, d.remaining = response.Body, true, response.ContentLength
	return d
}

func (d *deadline) Read(p []byte) (int, error) {
	n, err := d.body.Read(p)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.gained, d.remaining, d.lastByte = d.gained+int64(n), d.remaining-int64(n), time.Now()
	return n, err
}

func (d *deadline) cutShort(after time.Duration) { d.timer.Reset(after) }

func (d *deadline) stop() {
	d.timer.Stop()
	d.cancel(nil)
}
