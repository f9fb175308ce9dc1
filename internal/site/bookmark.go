package site

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	"schwag/internal/digest"
	"schwag/internal/layout"
	"schwag/normalize/atom"
)

const archiveIndexFile = layout.ArchiveDir + PageFile

func (s *Site) selectBookmark(n *node) error {
	subscription := s.Roster.Of[n.Node]
	selected, err := s.Filters.Bookmark(n.Node, subscription.Source, s.Now)
	if err != nil {
		return err
	}
	about := subscription.Source.About()
	b := &bookmark{Bookmark: selected, subscription: subscription, title: subscription.Title(n.Node), site: subscription.Hide(about.Site)}
	b.author, n.bookmark = cmp.Or(subscription.Hide(about.Title), b.title), b
	return nil
}

func (w *worker) renderBookmark(n *node) error {
	b := n.bookmark
	subscription, about := b.subscription, b.Source.About()
	pages := map[int][]item{}
	for position := range b.Shown {
		number := b.Page(position)
		pages[number] = append(pages[number], item{owner: n, position: position})
	}
	newest := pages[0]
	delete(pages, 0)

	b.origin = atom.Head{ID: w.feedID(n), Title: b.title, Rights: subscription.Hide(about.Rights), Updated: lastUpdate(newest)}
	if b.site != "" {
		b.origin.Links = atom.Links{{Rel: "alternate", Href: b.site}}
	}
	b.sum = digest.Of(n.dir, b.Source.ID, b.title, b.author, b.site, b.origin.Rights, subscription.PublicAddress()).
		Sum(subscription.HiddenSum()).Int(b.origin.Updated.Unix()).Int(int64(n.Settings.Content))

	page := feedPage{node: n, dir: n.dir, items: newest, self: AtomFile, page: PageFile, targets: targetsIn(n.dir, chosen(w.views.feed, &n.Settings))}
	var links pager
	numbers := slices.Sorted(maps.Keys(pages))
	if len(numbers) > 0 {
		links = pager{older: item{owner: n, position: len(newest)}.link(n.dir), archive: archiveIndexFile}
		page.links = atom.Links{w.feedLink("prev-archive", n.dir, n.dir+layout.ArchiveDir+archiveFeedName(numbers[len(numbers)-1]))}
	}
	w.beginContext(n, n.dir).neighbours().sources(newest).trouble().finish(links)
	if err := w.renderFeed(page); err != nil || len(numbers) == 0 {
		return err
	}
	return w.renderBookmarkArchive(n, numbers, pages)
}

func archivePageName(number int) string { return strconv.Itoa(number) + ".html" }
func archiveFeedName(number int) string { return strconv.Itoa(number) + ".xml" }

// renderBookmarkArchive renders the entries beyond the limit. A page holds those
// of one segment of the store, so no entry ever moves from one to another.
func (w *worker) renderBookmarkArchive(n *node, numbers []int, pages map[int][]item) error {
	dir := n.dir + layout.ArchiveDir
	var periods []period
	for i, number := range numbers {
		page := feedPage{
			node: n, dir: dir, items: pages[number], self: archiveFeedName(number), page: archivePageName(number),
			links: atom.Links{w.feedLink("current", dir, n.dir+AtomFile)},
		}
		page.targets = []target{{path: dir + page.self, view: atomView}, {path: dir + page.page, view: w.views.site["archive-entries.html"]}}
		links := pager{newer: "../" + PageFile, archive: PageFile, feed: page.self}
		if i > 0 {
			links.older = archivePageName(numbers[i-1])
			page.links = append(page.links, w.feedLink("prev-archive", dir, dir+archiveFeedName(numbers[i-1])))
		}
		if i+1 < len(numbers) {
			links.newer = archivePageName(numbers[i+1])
			page.links = append(page.links, w.feedLink("next-archive", dir, dir+archiveFeedName(numbers[i+1])))
		}
		w.beginContext(n, dir).sources(page.items[:1]).finish(links)
		if err := w.renderFeed(page); err != nil {
			return err
		}
		label := dateRange(page.items, n.Settings.Timezone)
		periods = append(periods, period{label: label, title: label, count: len(page.items), href: page.page})
	}
	slices.Reverse(periods)
	return w.renderArchiveIndex(n, periods)
}

// dateRange labels items that are listed newest first.
func dateRange(items []item, zone *time.Location) string {
	day := func(it item) string {
		return time.Unix(it.owner.bookmark.Source.Records()[it.record()].Published, 0).In(zone).Format("2 Jan 2006")
	}
	oldest, newest := day(items[len(items)-1]), day(items[0])
	if oldest == newest {
		return newest
	}
	return oldest + " – " + newest
}
