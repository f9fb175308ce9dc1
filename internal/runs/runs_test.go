package runs_test

import (
	"slices"
	"testing"

	"schwag/internal/digest"
	"schwag/internal/runs"
)

func TestRunsAreBoundedAndAnInsertionMovesFew(t *testing.T) {
	window := runs.Window{Least: 100, Most: 200}
	// starts returns the items that start the runs after the first.
	starts := func(items []int64) (found []int64) {
		start := 0
		for _, end := range runs.Ends(len(items), window, func(i int) digest.Sum { return digest.Sum(0).Int(items[i]) }) {
			if end-start > window.Most || end-start < window.Least && end < len(items) {
				t.Fatalf("a run has %d items", end-start)
			}
			if start = end; end < len(items) {
				found = append(found, items[end])
			}
		}
		return found
	}
	items := make([]int64, 20000)
	for i := range items {
		items[i] = int64(i)
	}
	before, moved := starts(items), 0
	for at := 0; at < len(items); at += 200 {
		for _, item := range starts(slices.Insert(slices.Clone(items), at, -1)) {
			if !slices.Contains(before, item) {
				moved++
			}
		}
	}
	if moved > 30 {
		t.Errorf("100 insertions moved %d cuts", moved)
	}
}
