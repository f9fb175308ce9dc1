package search

import (
	"cmp"
	"slices"

	"schwag/internal/digest"
)

// window bounds the length of a run of docs.
type window struct{ least, most int }

// A query reads a file from every segment, so there must be few; a build
// rewrites the newest, so that must be small. Counting back from the newest doc,
// one segment ends within newestSegment and the next within recentSegment. The
// rest are cut from the oldest doc on, and once full they stay as they are.
var (
	newestSegment = window{32, 640}
	recentSegment = window{1024, 5120}
	oldSegment    = window{6000, 12000}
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
	for _, w := range []window{newestSegment, recentSegment} {
		start := 0
		if total > w.most {
			start = cut(docs, total-w.most, total-w.least)
		}
		if start < len(docs) {
			young = slices.Insert(young, 0, docs[start:])
		}
		docs = docs[:start]
	}
	return append(cutRuns(docs, oldSegment), young...)
}

// cutRuns divides docs into runs within w, but for the last, which may be shorter.
func cutRuns(docs []arrival, w window) [][]arrival {
	var runs [][]arrival
	for len(docs) > 0 {
		end := len(docs)
		if end > w.most {
			end = cut(docs, w.least, w.most)
		}
		runs, docs = append(runs, docs[:end]), docs[end:]
	}
	return runs
}

// cut chooses the doc from first to last that starts a new run: the one with the
// least hash. The choice depends on the docs and not on their positions, so it
// stays while arrivals and removals slide the range over them.
func cut(docs []arrival, first, last int) int {
	best, least := first, ^digest.Sum(0)
	for i := first; i <= last; i++ {
		if hash := digest.Sum(0).Sum(digest.Sum(docs[i].anchor)); hash < least {
			best, least = i, hash
		}
	}
	return best
}
