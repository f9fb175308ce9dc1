package site

import (
	"slices"

	"schwag/internal/digest"
	"schwag/xbel"
)

func (w *worker) renderFolder(n *node, headlines []digest.Sum) error {
	listing := w.tree.Folders[n.Node]
	refs, next := w.tree.Newest(listing.Refs, w.tree.Feeds, n.Settings.Limit, n.Settings.PerSource)
	items := make([]item, len(refs))
	for i, ref := range refs {
		items[i] = w.item(ref)
		items[i].clash = listing.Clashes[ref]
	}
	pages := w.paginate(listing.Refs, n.Settings.Timezone)
	var links pager
	if len(pages) > 0 {
		links.archive = archiveIndexFile
	}
	if err := w.renderFragment(n, links); err != nil {
		return err
	}
	if next < len(listing.Refs) {
		holder := pages[slices.IndexFunc(pages, func(p headlinePage) bool { return next < p.end })]
		links.older = holder.path() + "#" + w.item(listing.Refs[next]).fragment()
	}
	w.beginContext(n, n.dir).neighbours().sources(items).trouble().finish(links)
	page := feedPage{node: n, dir: n.dir, items: items, self: AtomFile, page: PageFile, targets: targetsIn(n.dir, chosen(w.views.feed, &n.Settings))}
	if err := w.renderFeed(page); err != nil {
		return err
	}
	if err := w.renderRecent(n); err != nil || len(pages) == 0 {
		return err
	}
	return w.renderFolderArchive(n, listing.Refs, pages, headlines)
}

// renderFragment renders index.xbel and the views of it.
func (w *worker) renderFragment(n *node, links pager) error {
	views := chosen(w.views.tree, &n.Settings)
	if len(views) == 0 {
		return nil
	}
	c := w.beginContext(n, n.dir).neighbours().trouble()
	c.start("listed")
	listings := map[*xbel.Node]xbel.Listing{}
	w.document = append(w.document[:0], n.Fragment(func(of *xbel.Node) (xbel.Listing, bool) {
		listed := w.published(of)
		if listed == nil {
			return xbel.Listing{}, false
		}
		listing, known := listings[of]
		if !known {
			site := ""
			if listing = (xbel.Listing{ID: listed.key, Title: listed.title()}); listed.bookmark != nil {
				listing.Href, site = w.feedAddress(n.dir, listed), listed.bookmark.site
			}
			listings[of] = listing
			c.empty("node", "id", listed.key, "href", c.link(listed.dir+PageFile), "site", site, "state", stateOf(listed))
		}
		return listing, true
	})...)
	c.end("listed")
	c.finish(links)
	return w.publishDocument(n, targetsIn(n.dir, views)...)
}
