// Package runs divides a growing list into bounded runs that stay put.
//
// Runs of a fixed length would all shift when one item is added or removed near
// the start. These are cut at the item with the least hash within a window, so a
// cut depends on the items and not on their positions.
package runs

import "schwag/internal/digest"

// Window bounds the length of a run.
type Window struct{ Least, Most int }

// Cut returns the position, from first to last, at which a new run starts.
func Cut(first, last int, hash func(position int) digest.Sum) int {
	best, least := first, ^digest.Sum(0)
	for i := first; i <= last; i++ {
		if sum := hash(i); sum < least {
			best, least = i, sum
		}
	}
	return best
}

// Ends returns where each run of a list ends. All are within w but the last,
// which may be shorter.
func Ends(length int, w Window, hash func(position int) digest.Sum) (ends []int) {
	for start := 0; start < length; start = ends[len(ends)-1] {
		if length-start > w.Most {
			ends = append(ends, Cut(start+w.Least, start+w.Most, hash))
		} else {
			ends = append(ends, length)
		}
	}
	return ends
}
