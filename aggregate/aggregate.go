// Package aggregate works out which entries each node of a tree shows, and in
// what order. It sees a few fields of each entry, never its text, and does no I/O.
package aggregate

import (
	"cmp"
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

// rank sorts all entries once, so that every later merge compares integers.
func rank(feeds []Feed) *Result {
	type place struct {
		order       int64
		feed, index int32
	}
	total := 0
	for _, feed := range feeds {
		total += len(feed.Entries)
	}
	const afterDated = 1 << 48
	places := make([]place, 0, total)
	for f, feed := range feeds {
		for i := range feed.Entries {
			order := -feed.Entries[i].Published
			if feed.Entries[i].Backlog {
				order += afterDated
			}
			places = append(places, place{order, int32(f), int32(i)})
		}
	}
	slices.SortFunc(places, func(a, b place) int {
		if a.order != b.order {
			return cmp.Compare(a.order, b.order)
		}
		return cmp.Or(cmp.Compare(a.feed, b.feed), cmp.Compare(a.index, b.index))
	})

	result := &Result{Entries: make([]Entry, total), Own: make([][]Ref, len(feeds)), Folders: map[*xbel.Node]*Listing{}}
	for f, feed := range feeds {
		result.Own[f] = make([]Ref, 0, len(feed.Entries))
	}
	for ref, p := range places {
		result.Entries[ref] = feeds[p.feed].Entries[p.index]
		result.Entries[ref].Feed = p.feed
		result.Own[p.feed] = append(result.Own[p.feed], Ref(ref))
	}
	return result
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
