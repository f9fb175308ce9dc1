package search

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// The number of a segment's shards goes with the square root of its docs, which
// gives a query the least to download for a given number of files.
const (
	shardFactor = 5
	minShard    = 4000
)

// Flags of an entry in a shard, below the count of its first list.
const (
	hasProminent = 1 << iota
	hasTitle
	isSummary
	flagBits = 3
)

// shard is a range of terms. A query for a prefix reads only the shard in which
// the prefix sorts: where its terms run on into the next, a summary stands in for
// them all.
type shard struct {
	key        string // the least string that sorts here
	first, end int
}

// shardWriter encodes the terms of a segment.
type shardWriter struct {
	*inverted
	lists    [weights][]uint16
	best     []weight // of each doc in a summary, plus one
	encoded  []byte   // the lists of all terms
	listEnds []uint32
}

// eachShard calls each with the key and the content of every shard, in order.
func (index *inverted) eachShard(each func(key string, data []byte) error) error {
	w := &shardWriter{inverted: index, best: make([]weight, index.docs)}
	w.encoded = make([]byte, 0, len(index.mentions)+4*len(index.terms))
	w.listEnds = make([]uint32, len(index.terms)+1)
	for i := range index.terms {
		for _, mention := range index.of(i, i+1) {
			list := &w.lists[mention&weightMask]
			*list = append(*list, mention>>weightBits)
		}
		w.encoded = w.flushLists(w.encoded, 0)
		w.listEnds[i+1] = uint32(len(w.encoded))
	}
	var data []byte
	for _, s := range w.cutShards() {
		data = w.appendShard(data[:0], s)
		if err := each(s.key, data); err != nil {
			return err
		}
	}
	return nil
}

func (w *shardWriter) flushLists(dst []byte, flags int) []byte {
	if len(w.lists[prominent]) > 0 {
		flags |= hasProminent
	}
	if len(w.lists[inTitle]) > 0 {
		flags |= hasTitle
	}
	dst = appendPositions(appendNumber(dst, len(w.lists[inText])<<flagBits|flags), w.lists[inText], w.docs)
	for _, list := range w.lists[prominent:] {
		if len(list) > 0 {
			dst = appendList(dst, list, w.docs)
		}
	}
	for i := range w.lists {
		w.lists[i] = w.lists[i][:0]
	}
	return dst
}

// cutShards cuts near the target size, between terms that share as little as
// possible, since each character that they share needs a summary.
func (w *shardWriter) cutShards() []shard {
	const perTerm = 4 // bytes, about, of a front-coded term
	size := func(first, end int) int { return int(w.listEnds[end]-w.listEnds[first]) + perTerm*(end-first) }
	count := len(w.terms)
	target := max(minShard, int(float64(size(0, count))/(shardFactor*math.Sqrt(float64(w.docs)))))
	var shards []shard
	s := shard{end: count}
	for size(s.first, count) > target*5/4 && s.first < count-1 {
		fewest := math.MaxInt
		for i := s.first + 1; i < count && (fewest == math.MaxInt || size(s.first, i) <= target*5/4); i++ {
			if shared := sharedPrefix(w.terms[i-1], w.terms[i]); shared <= fewest || size(s.first, i-1) < target*3/4 {
				s.end, fewest = i, shared
			}
		}
		_, next := utf8.DecodeRuneInString(w.terms[s.end][fewest:])
		shards = append(shards, s)
		s = shard{key: w.terms[s.end][:fewest+next], first: s.end, end: count}
	}
	return append(shards, s)
}

// sharedPrefix returns the length of the whole characters that a and b start with.
func sharedPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return len(clip(b, n))
}

func (w *shardWriter) appendShard(dst []byte, s shard) []byte {
	previous := ""
	appendTerm := func(term string) {
		shared := min(sharedPrefix(previous, term), 7)
		dst = append(append(dst, byte(shared<<5|(len(term)-shared))), term[shared:]...)
		previous = term
	}
	for i := s.first; i < s.end; i++ {
		appendTerm(w.terms[i])
		dst = append(dst, w.encoded[w.listEnds[i]:w.listEnds[i+1]]...)
	}
	if s.end == len(w.terms) {
		return dst
	}
	last := w.terms[s.end-1]
	for prefix := last[:sharedPrefix(last, w.terms[s.end])]; prefix != "" && prefix >= s.key; prefix = clip(prefix, len(prefix)-1) {
		appendTerm(prefix)
		dst = w.appendSummary(dst, prefix)
	}
	return dst
}

// appendSummary lists the docs that have any term with a prefix.
func (w *shardWriter) appendSummary(dst []byte, prefix string) []byte {
	first, _ := slices.BinarySearch(w.terms, prefix)
	end := first
	for end < len(w.terms) && strings.HasPrefix(w.terms[end], prefix) {
		end++
	}
	for _, mention := range w.of(first, end) {
		best := &w.best[mention>>weightBits]
		*best = max(*best, weight(mention&weightMask)+1)
	}
	for position, best := range w.best {
		if best > 0 {
			w.lists[best-1] = append(w.lists[best-1], uint16(position))
		}
	}
	clear(w.best)
	return w.flushLists(dst, isSummary)
}
