package main

import (
	"os"
	"runtime/debug"
	"sync"
)

// ballast counts as live heap, but its pages are never touched and cost nothing.
var ballast []byte

// tuneCollector lets the heap grow by 32 MB and half again between collections.
// Go's default, doubling, collects a small site's heap far too often and lets a
// large one's take too much; a fixed memory limit would thrash once history
// outgrew it.
var tuneCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, 64<<20)
		debug.SetGCPercent(50)
	}
})
