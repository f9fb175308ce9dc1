package search

import (
	"cmp"
	"slices"

	"schwag/internal/digest"
	"schwag/internal/runs"
)

// A query reads a file from every segment, so there must be few; a build
// rewrites the newest, so that must be small. Counting back from the newest doc,
// one segment ends within newestSegment and the next within recentSegment. The
// rest are cut from the oldest doc on, and once full they stay as they are.
var (
	newestSegment = runs.Window{Least: 32, Most: 640}
	recentSegment = runs.Window{Least: 1024, Most: 5120}
	oldSegment    = runs.Window{Least: 6000, Most: 12000}
)

// arrival is a doc in the order of the index.
type arrival struct {
	seen, published int64
	anchor          uint64
	doc             int32
}

func arrivals(docs []Doc) []arrival {
	sorted := make([]arrival, len(docs))
	for i, doc := range docs {
		sorted[i] = arrival{doc.Seen, doc.Published, doc.Anchor, int32(i)}
	}
	slices.SortFunc(sorted, func(a, b arrival) int {
		switch {
		case a.seen != b.seen:
			return cmp.Compare(a.seen, b.seen)
		case a.published != b.published:
			return cmp.Compare(a.published, b.published)
		}
		return cmp.Compare(a.anchor, b.anchor)
	})
	return sorted
}

// cutSegments returns the segments' docs, oldest first.
func cutSegments(docs []arrival) [][]arrival {
	var young [][]arrival
	total := len(docs)
	for _, w := range []runs.Window{newestSegment, recentSegment} {
		start := 0
		if total > w.Most {
			start = runs.Cut(total-w.Most, total-w.Least, hashOf(docs))
		}
		if start < len(docs) {
			young = slices.Insert(young, 0, docs[start:])
		}
		docs = docs[:start]
	}
	return append(cutRuns(docs, oldSegment), young...)
}

// cutRuns divides docs into runs within w, but for the last, which may be shorter.
func cutRuns(docs []arrival, w runs.Window) (cut [][]arrival) {
	start := 0
	for _, end := range runs.Ends(len(docs), w, hashOf(docs)) {
		cut, start = append(cut, docs[start:end]), end
	}
	return cut
}

func hashOf(docs []arrival) func(int) digest.Sum {
	return func(i int) digest.Sum { return digest.Sum(0).Sum(digest.Sum(docs[i].anchor)) }
}
