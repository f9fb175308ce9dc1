package build

import (
	"context"
	"errors"
	"slices"
	"sync"
	"syscall"

	"schwag/internal/fault"
	"schwag/internal/fetch"
	"schwag/internal/health"
	"schwag/internal/ingest"
	"schwag/internal/roster"
	"schwag/internal/work"
)

// updateSources polls every source, renders its bookmarks and aggregates them. It calls
// stored once, as soon as the store will change no more, saying whether all were polled.
func (b *builder) updateSources(parent context.Context, stored func(complete bool)) error {
	ctx, fail := context.WithCancelCause(parent)
	defer fail(nil)
	// Sources wait their turn in a queue, where they take less memory than goroutines.
	var rendering sync.WaitGroup
	var ready chan *roster.Subscription
	startRendering := func() {
		queue := make(chan *roster.Subscription, len(b.roster.Subscriptions))
		for range b.pool.Size() + 1 {
			rendering.Go(func() {
				for s := range queue {
					if err := b.site.RenderSource(ctx, s); err != nil {
						fail(err)
					}
				}
			})
		}
		ready = queue
	}
	render := func(s *roster.Subscription) {
		if err := b.site.Select(ctx, s); err != nil {
			fail(err)
			return
		}
		ready <- s
	}
	finishRendering := func() {
		if ready != nil {
			close(ready)
			rendering.Wait()
			ready = nil
		}
	}

	polled := map[*roster.Subscription]bool{}
	for ctx.Err() == nil {
		waiting := slices.DeleteFunc(slices.Clone(b.roster.Subscriptions), func(s *roster.Subscription) bool { return polled[s] })
		// Lists come first, since they shape the tree and bring more sources.
		if lists := slices.DeleteFunc(slices.Clone(waiting), func(s *roster.Subscription) bool { return !s.IsList() }); len(lists) > 0 {
			waiting = lists
		} else if err := errors.Join(b.settle(waiting), b.arrange()); err != nil {
			fail(err)
			break
		} else {
			startRendering()
			for s := range polled {
				render(s)
			}
		}
		b.expect(len(b.roster.Subscriptions))
		var polling sync.WaitGroup
		for _, s := range waiting {
			polled[s] = true
			polling.Go(func() {
				if b.update(ctx, fail, s); ready != nil {
					render(s)
				}
			})
		}
		polling.Wait()
		if ctx.Err() != nil || !slices.ContainsFunc(waiting, (*roster.Subscription).IsList) {
			break
		}
		finishRendering()
		done := slices.DeleteFunc(slices.Clone(b.roster.Subscriptions), func(s *roster.Subscription) bool { return !polled[s] })
		if _, err := b.roster.Mount(done); err != nil {
			fail(err)
		}
	}
	stored(ctx.Err() == nil)
	if ctx.Err() == nil {
		if err := b.site.Aggregate(); err != nil {
			fail(err)
		}
	}
	finishRendering()
	return context.Cause(ctx)
}

// settle gives each waiting subscription its source and the history that it inherits.
func (b *builder) settle(waiting []*roster.Subscription) error {
	b.roster.Settle()
	for _, s := range waiting {
		if err := ingest.Inherit(s); err != nil {
			b.unsound.Store(true)
			return err
		}
	}
	return nil
}

// update brings one source's history up to date. It calls fail if the store does.
func (b *builder) update(ctx context.Context, fail func(error), s *roster.Subscription) {
	change := func(step func() (ingest.Result, error)) (result ingest.Result, err error) {
		err = b.pool.Run(ctx, work.Urgent, func(int) (err error) {
			if result, err = step(); err == nil {
				err = s.Source.SaveIndex()
			}
			if err != nil {
				b.unsound.Store(true)
				fail(err)
			}
			return err
		})
		return result, err
	}
	prepared, err := change(func() (ingest.Result, error) { return ingest.Prepare(s, b.Now) })
	if err != nil {
		return
	}
	visit := visit{subscription: s, before: s.Source.Fetch, isNew: !s.Source.HasServed() && !s.Source.IsList, prepared: prepared}
	if !s.Paused() {
		visit.outcome = b.poller.Poll(ctx, s.Target(), &s.Source.Fetch, func(response *fetch.Response) (fetch.Reading, error) {
			visit.read, err = change(func() (ingest.Result, error) { return ingest.Response(s, response, b.Now) })
			return fetch.Reading{UpdateEvery: visit.read.UpdateEvery}, errors.Join(err, visit.read.Refusal)
		})
		health.Record(s, visit.before, b.Now)
	}
	if ctx.Err() == nil {
		b.tally.add(visit, b.Progress)
	}
}

// explainFailure adds a hint to the ways in which a build is commonly cut short.
func explainFailure(ctx context.Context, err error) error {
	const resume = "nothing stored is lost, and the next build finishes the work"
	switch {
	case ctx.Err() != nil && errors.Is(err, context.Cause(ctx)):
		return &fault.Fault{Message: "interrupted", Hint: resume}
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		return &fault.Fault{Message: fault.List(err)[0].Message, Hint: "free some space; " + resume}
	case errors.Is(err, syscall.EACCES), errors.Is(err, syscall.EROFS):
		return &fault.Fault{Message: fault.List(err)[0].Message, Hint: "check who owns it and may write to it; " + resume}
	}
	return err
}
