package site

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"schwag/internal/digest"
	"schwag/internal/layout"
	"schwag/internal/search"
	"schwag/internal/work"
	"schwag/internal/xmlout"
	"schwag/normalize/atom"
	"schwag/xbel"
)

// renderSearch renders the parts of the index that are not up to date. A part may
// take 30 MB, so only a few run at once; folders keep the other processors busy.
func (s *Site) renderSearch(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(3, (work.Processors+1)/2))
	for _, unit := range search.Plan(s.searchSite()) {
		name, input := unit.Name, digest.Sum(unit.Input)
		if ctx.Err() != nil || s.Out.FreshGroup(name, input) {
			continue
		}
		group.Go(func() error {
			return s.Out.PutGroup(name, input, func(emit func(string, []byte) error) error {
				return unit.Render(func(path string, data []byte) error {
					return cmp.Or(context.Cause(ctx), emit(layout.SearchDir+path, data))
				})
			})
		})
	}
	stopped := context.Cause(ctx)
	return cmp.Or(group.Wait(), stopped)
}

func (w *worker) renderSearchPage() error {
	w.document = xmlout.Empty(append(w.document[:0], xmlout.Declaration...), "search", "xmlns", atom.SchwagNamespace)
	w.beginContext(w.root, layout.SearchDir).neighbours().finish(pager{})
	return w.publishDocument(w.root, target{path: layout.SearchDir + PageFile, view: w.views.site["search.html"]})
}

func (s *Site) searchSite() *search.Site {
	site := &search.Site{Docs: make([]search.Doc, 0, len(s.tree.Entries)), Feeds: make([]search.Feed, len(s.bookmarks))}
	items := make([]item, 0, len(s.tree.Entries))
	docOf := make([]int32, len(s.tree.Entries))
	// The entries of an address that is listed twice are indexed once.
	indexed := map[digest.Sum]int32{}
	for feed, n := range s.bookmarks {
		b := n.bookmark
		site.Feeds[feed] = search.Feed{Dir: n.dir, Title: b.title}
		shaping, records := b.subscription.HiddenSum().Int(int64(n.Settings.Content)), b.Source.Records()
		for _, ref := range s.tree.Own[feed] {
			it := s.item(ref)
			anchor := it.anchor()
			docOf[ref] = int32(len(items))
			if len(b.subscription.Nodes) > 1 {
				if doc, known := indexed[anchor]; known {
					docOf[ref] = doc
					continue
				}
				indexed[anchor] = docOf[ref]
			}
			record := &records[it.record()]
			items = append(items, it)
			site.Docs = append(site.Docs, search.Doc{
				Seen: record.Seen, Published: record.Published, Anchor: uint64(anchor),
				Version: uint64(shaping.Sum(record.Text).Sum(record.Headline)), Feed: int32(feed), Page: int32(b.Page(it.position)),
			})
		}
	}
	for below := range s.root.All() {
		if n := s.published(below); n != nil && below.Kind != xbel.Alias {
			refs := s.refs(n)
			docs := make([]int32, len(refs))
			for i, ref := range refs {
				docs[i] = docOf[ref]
			}
			site.Scopes = append(site.Scopes, search.Scope{Dir: n.dir, Title: n.title(), Docs: docs})
		}
	}
	site.Load = func(docs []int32, each func(int32, *atom.Entry)) error {
		wanted := make([]item, len(docs))
		for i, doc := range docs {
			wanted[i] = items[doc]
		}
		return load(wanted, xbel.Full, func(i int, e *atom.Entry) { each(docs[i], e) })
	}
	return site
}
