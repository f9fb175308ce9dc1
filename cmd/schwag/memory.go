package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// Go's default, to let the heap double, collects far too often while little is
// loaded and takes too much once all is. A fixed limit would thrash when history
// outgrew it. So the limit is a budget for the site's size, which gives way to
// what is in use.
const (
	baseBudget   = 80 << 20
	sourceBudget = 12 << 10
	spareMemory  = 40 << 20
)

var budget atomic.Int64

// budgetMemory paces the collector for a site, unless the user has.
func budgetMemory(sources int) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	if budget.Swap(baseBudget+sourceBudget*int64(sources)) == 0 {
		debug.SetGCPercent(-1)
		followMemory(struct{}{})
	}
}

// followMemory sets the limit, and has itself called after the next collection.
func followMemory(struct{}) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	live, stacks := int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64())
	// The stacks of waiting sources make each collection dearer, and are gone before
	// the largest pages are made. So they come on top, and earn as much room again.
	debug.SetMemoryLimit(2*stacks + max(budget.Load(), live+live/5+spareMemory))
	runtime.AddCleanup(new([32]byte), followMemory, struct{}{})
}
