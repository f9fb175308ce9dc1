package site

import (
	"cmp"
	"encoding/json"
	"slices"

	"schwag/aggregate"
	"schwag/internal/digest"
	"schwag/xbel"
)

// recentArrivals is how many of a node's entries can count as new.
const recentArrivals = 100

// arrival says that a bookmark gained count entries at one time.
type arrival struct {
	seen  int64
	feed  int32
	count int
}

// refs returns all that a published node shows.
func (s *Site) refs(n *node) []aggregate.Ref {
	if n.bookmark != nil {
		return s.tree.Own[n.bookmark.feed]
	}
	return s.tree.Folders[n.Node].Refs
}

// latestArrivals returns the last arrivals among refs, newest first.
func latestArrivals(all []aggregate.Entry, refs []aggregate.Ref) []arrival {
	latest := make([]arrival, 0, min(len(refs), 2*recentArrivals))
	trim := func() {
		slices.SortStableFunc(latest, func(a, b arrival) int { return cmp.Compare(b.seen, a.seen) })
		latest = latest[:min(len(latest), recentArrivals)]
	}
	trimmed := false
	for _, ref := range refs {
		entry := &all[ref]
		if trimmed && entry.Seen <= latest[recentArrivals-1].seen {
			continue
		}
		if latest = append(latest, arrival{entry.Seen, entry.Feed, 1}); len(latest) == 2*recentArrivals {
			trim()
			trimmed = true
		}
	}
	trim()
	slices.SortFunc(latest, func(a, b arrival) int { return cmp.Or(cmp.Compare(b.seen, a.seen), cmp.Compare(a.feed, b.feed)) })
	merged := latest[:0]
	for _, next := range latest {
		if last := len(merged) - 1; last >= 0 && merged[last].seen == next.seen && merged[last].feed == next.feed {
			merged[last].count++
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

// renderRecent writes, for a folder and each of its children, rows of a time, a
// count and, for folders, the bookmark's directory. Browsers count what is new
// from them, so that no page need change when a sibling's entries do.
func (w *worker) renderRecent(folder *node) error {
	arrivals := map[*node][]arrival{}
	var input digest.Sum
	for _, child := range append([]*xbel.Node{folder.Node}, folder.Children...) {
		if n := w.published(child); n != nil {
			arrivals[n] = latestArrivals(w.tree.Entries, w.refs(n))
			input = input.Text(n.dir)
			for _, a := range arrivals[n] {
				input = input.Int(a.seen).Int(int64(a.count)).Text(w.bookmarks[a.feed].dir)
			}
		}
	}
	path := folder.dir + recentFile
	if w.Out.Fresh(path, input) {
		return nil
	}
	rows := make(map[string][][]any, len(arrivals))
	for n, list := range arrivals {
		rows[n.dir] = make([][]any, len(list))
		for i, a := range list {
			if rows[n.dir][i] = []any{a.seen, a.count}; n.bookmark == nil {
				rows[n.dir][i] = append(rows[n.dir][i], w.bookmarks[a.feed].dir)
			}
		}
	}
	data, err := json.Marshal(rows)
	if err != nil {
		return err
	}
	return w.Out.Put(path, input, append(data, '\n'))
}
