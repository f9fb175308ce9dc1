// Package work shares the processors between the stages of a build.
package work

import (
	"context"
	"runtime"
)

// Processors is how many goroutines can compute at once.
var Processors = runtime.GOMAXPROCS(0)

// Priority says which jobs go first.
type Priority int

// Responses are Urgent: until they are read they hold memory, and the store
// cannot start to sync. Rendering fills the time that is left.
const (
	Urgent Priority = iota
	Normal
)

type job struct {
	run  func(worker int) error
	done chan error
}

// Pool has one worker for each processor, up to the number at which the disk is
// the limit and more would only take memory.
type Pool struct {
	size   int
	queues [2]chan job
}

// NewPool starts the workers. They stop when it is closed.
func NewPool() *Pool {
	p := &Pool{size: min(Processors, 8), queues: [2]chan job{make(chan job), make(chan job)}}
	// Workers are mostly in libxslt or the kernel. With no processor to spare, the
	// scheduler would take theirs away each time, and make them wait to get it back.
	runtime.GOMAXPROCS(Processors + p.size)
	for worker := range p.size {
		go p.serve(worker)
	}
	return p
}

// Size returns the number of workers.
func (p *Pool) Size() int { return p.size }

// Close stops the workers. No job may be waiting.
func (p *Pool) Close() { close(p.queues[Urgent]) }

func (p *Pool) serve(worker int) {
	for {
		next, open := job{}, true
		select {
		case next, open = <-p.queues[Urgent]:
		default:
			select {
			case next, open = <-p.queues[Urgent]:
			case next = <-p.queues[Normal]:
			}
		}
		if !open {
			return
		}
		next.done <- next.run(worker)
		// Whoever was waiting for that may be about to bring the next urgent job.
		runtime.Gosched()
	}
}

// Run waits for a worker and runs a job on it, passing the worker's number.
// A job must not call Run.
func (p *Pool) Run(ctx context.Context, priority Priority, run func(worker int) error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	next := job{run, make(chan error, 1)}
	select {
	case p.queues[priority] <- next:
		return <-next.done
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
