// Package selection decides which stored entries a tree shows: it applies keep
// and the filters to each bookmark's history and hands the rest to aggregate.
package selection

import (
	"cmp"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"schwag/aggregate"
	"schwag/internal/digest"
	"schwag/internal/history"
	"schwag/internal/store"
	"schwag/internal/work"
	"schwag/xbel"
)

// Bookmark is a bookmark and the entries that it shows.
type Bookmark struct {
	Node   *xbel.Node
	Source *store.Source
	// Shown lists records of Source, newest first.
	Shown []int
}

// Kept returns the records that are not withdrawn and lie within keep, newest first.
func Kept(records []history.Record, keep xbel.Keep, now time.Time) []int {
	kept := make([]int, 0, len(records))
	oldest := now.Add(-keep.Age).Unix()
	// Among entries of one date, the later arrival comes first.
	for i := len(records) - 1; i >= 0; i-- {
		if !records[i].Withdrawn && (keep.Age == 0 || records[i].Published >= oldest) {
			kept = append(kept, i)
		}
	}
	slices.SortFunc(kept, func(a, b int) int {
		return cmp.Or(cmp.Compare(records[b].Published, records[a].Published), cmp.Compare(b, a))
	})
	if keep.Count > 0 {
		kept = kept[:min(len(kept), keep.Count)]
	}
	return kept
}

// Bookmark selects the entries of a bookmark. It is safe for concurrent use.
func (f *Filters) Bookmark(node *xbel.Node, source *store.Source, now time.Time) (*Bookmark, error) {
	shown := Kept(source.Records(), node.Settings.Keep, now)
	if node.Settings.Include != nil || node.Settings.Exclude != nil {
		passing, err := f.passing(node, source)
		if err != nil {
			return nil, err
		}
		shown = slices.DeleteFunc(shown, func(record int) bool { return !passing.has(record) })
	}
	return &Bookmark{node, source, shown}, nil
}

// Tree is what every node of a tree shows. An entry's Feed is an index into the
// bookmarks that it was made from, and its Index one into that bookmark's Shown.
type Tree struct {
	*aggregate.Result
	Feeds []aggregate.Feed
}

// Tree aggregates bookmarks, given in the order of the tree, up to root.
func (f *Filters) Tree(root *xbel.Node, bookmarks []*Bookmark) (*Tree, error) {
	feeds := make([]aggregate.Feed, len(bookmarks))
	for i, bookmark := range bookmarks {
		feeds[i] = bookmark.feed()
	}
	result, err := aggregate.Tree(root, feeds, func(folder *xbel.Node, all []aggregate.Entry, refs []aggregate.Ref) ([]aggregate.Ref, error) {
		return f.filter(folder, bookmarks, all, refs)
	})
	for i := range feeds {
		feeds[i].Entries = nil // result has its own copy
	}
	return &Tree{result, feeds}, err
}

func (b *Bookmark) feed() aggregate.Feed {
	entries, records := make([]aggregate.Entry, len(b.Shown)), b.Source.Records()
	for i, record := range b.Shown {
		r := &records[record]
		entries[i] = aggregate.Entry{
			Published: r.Published, Seen: r.Seen, Backlog: r.Backlog, Index: int32(i),
			ID: uint64(r.ID), Link: uint64(r.Link), Title: uint64(r.Title),
		}
	}
	return aggregate.Feed{Node: b.Node, Source: b.Source.ID, Entries: entries}
}

func (f *Filters) filter(folder *xbel.Node, bookmarks []*Bookmark, all []aggregate.Entry, refs []aggregate.Ref) ([]aggregate.Ref, error) {
	passing, asked := make([]recordSet, len(bookmarks)), make([]bool, len(bookmarks))
	var group errgroup.Group
	group.SetLimit(work.Processors)
	for _, ref := range refs {
		if feed := all[ref].Feed; !asked[feed] {
			asked[feed] = true
			group.Go(func() (err error) {
				passing[feed], err = f.passing(folder, bookmarks[feed].Source)
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(refs), func(ref aggregate.Ref) bool {
		entry := &all[ref]
		return !passing[entry.Feed].has(bookmarks[entry.Feed].Shown[entry.Index])
	}), nil
}

// Page returns where the full text of Shown[position] is: 0 for the bookmark's
// own page, or the number of a page of its archive.
func (b *Bookmark) Page(position int) int {
	if position < b.Node.Settings.Limit {
		return 0
	}
	return b.Source.Segment(b.Shown[position])
}

// Anchor is that of Shown[position].
func (b *Bookmark) Anchor(position int) digest.Sum { return Anchor(b.Source, b.Shown[position]) }

// Anchor identifies an entry on every page that shows it, for good.
func Anchor(source *store.Source, record int) digest.Sum {
	return source.IDSum().Sum(source.Records()[record].ID)
}
