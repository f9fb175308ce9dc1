// Package aggregate works out which entries each node of a tree shows, and in
// what order. It sees a few fields of each entry, never its text, and does no I/O.
package aggregate

import (
	"fmt"
	"slices"

	"schwag/xbel"
)

// Entry is what aggregation knows of an entry. The hashes are zero where the
// entry has no such field.
type Entry struct {
	Published, Seen int64  // Unix seconds
	ID, Link, Title uint64 // hashes; Link of the link without scheme and tracking parameters
	Backlog         bool   // undated, and from the source's first fetch
	Feed            int32  // index of its Feed; Tree sets it
	Index           int32  // the caller's name for it within that feed
}

// Feed is a bookmark with the entries that pass its own filters, newest first.
type Feed struct {
	Node    *xbel.Node
	Source  string // the same for bookmarks that list one address
	Entries []Entry
}

const positionBits = 25

// MaxEntries is the most that the feeds of a tree may have together.
const MaxEntries = 1 << positionBits

// Ref is an index into Result.Entries. Lower refs are shown first.
type Ref int32

// Filter returns those of refs that pass the include and exclude settings of a
// folder. It must not change refs.
type Filter func(folder *xbel.Node, all []Entry, refs []Ref) ([]Ref, error)

// Listing is what a folder shows.
type Listing struct {
	// Refs is every entry below the folder, each once, in order.
	Refs []Ref
	// Duplicates maps each entry that was left out to the one that stands for it.
	Duplicates map[Ref]Ref
	// Clashes are the entries whose id an unrelated entry of the listing had first.
	Clashes map[Ref]bool
}

// Result holds the listing of every folder.
type Result struct {
	Entries []Entry
	// Own lists the entries of each Feed, in the order of folders.
	Own     [][]Ref
	Folders map[*xbel.Node]*Listing
}

// Tree aggregates feeds, given in the order of the tree, up to root. Bookmarks
// without a Feed have no entries.
func Tree(root *xbel.Node, feeds []Feed, filter Filter) (*Result, error) {
	result := rank(feeds)
	if result == nil {
		return nil, fmt.Errorf("the site would show more than %d entries; shorten its history with keep", MaxEntries)
	}
	reached := make(map[*xbel.Node][]Ref, len(feeds))
	for i, feed := range feeds {
		reached[feed.Node] = result.Own[i]
	}
	if err := gather(root, result.Entries, reached, filter); err != nil {
		return nil, err
	}
	suspect := findSuspects(result.Entries)
	for node, refs := range reached {
		if node.Kind == xbel.Folder {
			result.Folders[node] = deduplicate(refs, result.Entries, feeds, suspect)
		}
	}
	return result, nil
}

// rank sorts all entries once, so that every later merge compares integers. It
// returns nil if there are too many.
func rank(feeds []Feed) *Result {
	starts := make([]int, len(feeds)+1)
	for f, feed := range feeds {
		starts[f+1] = starts[f] + len(feed.Entries)
	}
	total := starts[len(feeds)]
	if total > MaxEntries {
		return nil
	}
	keys, feedOf := make([]uint64, 0, total), make([]int32, 0, total)
	for f, feed := range feeds {
		for i := range feed.Entries {
			keys, feedOf = append(keys, sortKey(&feed.Entries[i], len(keys))), append(feedOf, int32(f))
		}
	}
	slices.Sort(keys)

	result := &Result{Entries: make([]Entry, total), Own: make([][]Ref, len(feeds)), Folders: map[*xbel.Node]*Listing{}}
	for f, feed := range feeds {
		result.Own[f] = make([]Ref, 0, len(feed.Entries))
	}
	for ref, key := range keys {
		position := int(key & (MaxEntries - 1))
		f := feedOf[position]
		result.Entries[ref] = feeds[f].Entries[position-starts[f]]
		result.Entries[ref].Feed = f
		result.Own[f] = append(result.Own[f], Ref(ref))
	}
	return result
}

// sortKey orders entries: the dated before the backlog, then the newest first, then
// by position in the tree. Plain integers sort faster than a comparison does.
func sortKey(e *Entry, position int) uint64 {
	const dateBits = 63 - positionBits // some 4,000 years either side of 1970
	const latest = 1<<(dateBits-1) - 1
	key := uint64(latest-min(max(e.Published, -latest), latest))<<positionBits | uint64(position)
	if e.Backlog {
		key |= 1 << 63
	}
	return key
}

// Newest returns the entries of a folder's index feed: the first limit of refs,
// with at most perSource (if not zero) from any one source. next is the position
// in refs of the first entry that is not among them, or len(refs).
func (r *Result) Newest(refs []Ref, feeds []Feed, limit, perSource int) (newest []Ref, next int) {
	next = len(refs)
	taken := map[string]int{}
	for i, ref := range refs {
		if len(newest) == limit {
			return newest, min(next, i)
		}
		source := feeds[r.Entries[ref].Feed].Source
		if taken[source]++; perSource > 0 && taken[source] > perSource {
			next = min(next, i)
			continue
		}
		newest = append(newest, ref)
	}
	return newest, next
}
