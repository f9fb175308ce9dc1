package output

import (
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"schwag/internal/disk"
)

// Renaming over a file waits for the disk, and locks the file's directory
// meanwhile. So it is done in the background, and a little later, when rendering
// has moved on to another directory.
const (
	heldBack        = 16
	renamesPerBatch = 8
	batchesAtOnce   = 4
)

// replacer puts files that were written beside their targets in place.
type replacer struct {
	mu      sync.Mutex
	waiting []string
	batches errgroup.Group
}

func newReplacer() *replacer {
	r := &replacer{}
	r.batches.SetLimit(batchesAtOnce)
	return r
}

func (r *replacer) add(target string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.waiting = append(r.waiting, target); len(r.waiting) >= heldBack+renamesPerBatch {
		r.startBatch()
	}
}

func (r *replacer) startBatch() {
	batch := r.waiting[:min(len(r.waiting), renamesPerBatch)]
	r.waiting = r.waiting[len(batch):]
	r.batches.Go(func() (err error) {
		for _, target := range batch {
			err = errors.Join(err, disk.PutInPlace(target))
		}
		return err
	})
}

// wait returns once all files are in place.
func (r *replacer) wait() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for len(r.waiting) > 0 {
		r.startBatch()
	}
	return r.batches.Wait()
}
