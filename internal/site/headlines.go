package site

import (
	"slices"
	"sort"
	"strconv"
	"time"

	"schwag/aggregate"
	"schwag/internal/digest"
	"schwag/internal/format"
	"schwag/internal/layout"
	"schwag/internal/runs"
	"schwag/internal/xmlout"
	"schwag/normalize/atom"
)

var headlinesPerPage = runs.Window{Least: 100, Most: 200}

// headlinePage is a page of a folder's archive. Each month fills its pages from
// its oldest entry, and a page is named after its own. So a past page changes only
// when its entries do, even if a late arrival is dated before them.
type headlinePage struct {
	month      time.Time // zero for the undated backlog
	suffix     string    // of its name; "" for the first of its month
	start, end int       // positions in the folder's listing
}

func (p headlinePage) monthID() string {
	if p.month.IsZero() {
		return "undated"
	}
	return p.month.Format("2006-01")
}

func (p headlinePage) label() string {
	if p.month.IsZero() {
		return "Undated"
	}
	return p.month.Format("January 2006")
}

func (p headlinePage) name() string { return p.monthID() + p.suffix + ".html" }

func (p headlinePage) path() string { return layout.ArchiveDir + p.name() }

// paginate divides a listing into pages, newest first.
func (s *Site) paginate(refs []aggregate.Ref, zone *time.Location) (pages []headlinePage) {
	for start := 0; start < len(refs); {
		var month time.Time
		end := len(refs)
		if first := &s.tree.Entries[refs[start]]; !first.Backlog {
			year, number, _ := time.Unix(first.Published, 0).In(zone).Date()
			// Midday exists in every zone, as midnight need not.
			month = time.Date(year, number, 1, 12, 0, 0, 0, zone)
			end = start + sort.Search(len(refs)-start, func(i int) bool {
				entry := &s.tree.Entries[refs[start+i]]
				y, m, _ := time.Unix(entry.Published, 0).In(zone).Date()
				return entry.Backlog || y != year || m != number
			})
		}
		// Runs count from the oldest entry, which is the last.
		id := func(age int) digest.Sum { return digest.Sum(s.tree.Entries[refs[end-1-age]].ID) }
		ends := runs.Ends(end-start, headlinesPerPage, id)
		for i, newest := range slices.Backward(ends) {
			page := headlinePage{month: month, start: end - newest, end: end}
			if i > 0 {
				page.end = end - ends[i-1]
				page.suffix = "-" + s.item(refs[page.end-1]).anchor().String()[:10]
			}
			pages = append(pages, page)
		}
		start = end
	}
	return pages
}

// headlineSums hashes, once for all folders, what each entry's headline shows.
func (s *Site) headlineSums() []digest.Sum {
	sums := make([]digest.Sum, len(s.tree.Entries))
	for feed, n := range s.bookmarks {
		b := n.bookmark
		owner, records := digest.Of(n.dir, b.title, b.Source.ID).Sum(b.subscription.HiddenSum()), b.Source.Records()
		for _, ref := range s.tree.Own[feed] {
			position := int(s.tree.Entries[ref].Index)
			record := &records[b.Shown[position]]
			sums[ref] = owner.Sum(record.ID).Sum(record.Headline).Int(record.Published).Int(int64(b.Page(position)))
		}
	}
	return sums
}

func (w *worker) renderFolderArchive(n *node, refs []aggregate.Ref, pages []headlinePage, sums []digest.Sum) error {
	dir := n.dir + layout.ArchiveDir
	c := w.beginContext(n, dir)
	shared := len(w.context)
	var periods []period
	toOwner := map[*node]string{} // the link from dir to each bookmark's directory
	for i, page := range pages {
		if i == 0 || pages[i-1].month != page.month {
			periods = append(periods, monthPeriod(page))
		}
		periods[len(periods)-1].count += page.end - page.start

		links := pager{newer: "../" + PageFile, archive: PageFile}
		if i > 0 {
			links.newer = pages[i-1].name()
		}
		if i+1 < len(pages) {
			links.older = pages[i+1].name()
		}
		w.context = w.context[:shared]
		c.finish(links)
		var input digest.Sum
		for _, ref := range refs[page.start:page.end] {
			input = input.Sum(sums[ref])
		}
		if stale := w.stale(n, input, target{path: dir + page.name(), view: w.views.site["archive-headlines.html"]}); len(stale) > 0 {
			w.writeHeadlines(n, page, refs[page.start:page.end], toOwner)
			if err := w.publish(n, stale); err != nil {
				return err
			}
		}
	}
	return w.renderArchiveIndex(n, periods)
}

func (w *worker) writeHeadlines(n *node, page headlinePage, refs []aggregate.Ref, toOwner map[*node]string) {
	out := xmlout.Start(append(w.document[:0], xmlout.Declaration...), "headlines",
		"xmlns", atom.SchwagNamespace, "month", page.monthID(), "label", page.label())
	dir, day := n.dir+layout.ArchiveDir, 0
	for i, ref := range refs {
		published := time.Unix(w.tree.Entries[ref].Published, 0).In(n.Settings.Timezone)
		if today := published.Year()*400 + published.YearDay(); today != day {
			if day = today; i > 0 {
				out = xmlout.End(out, "day")
			}
			out = xmlout.Start(out, "day", "date", published.Format(time.DateOnly), "label", format.DayLabel(published))
		}
		it := w.item(ref)
		b := it.owner.bookmark
		title, lang := b.Source.Headline(it.record())
		title = b.subscription.Hide(title)
		direction := format.Direction(title)
		if direction == "ltr" {
			direction = ""
		}
		if lang == n.Settings.Language {
			lang = ""
		}
		if toOwner[it.owner] == "" {
			toOwner[it.owner] = layout.Link(dir, it.owner.dir)
		}
		fragment := it.fragment()
		out = xmlout.Empty(out, "entry", "anchor", fragment, "title", title, "href", toOwner[it.owner]+PagePath(b.Page(it.position))+"#"+fragment,
			"feed", b.title, "lang", lang, "dir", direction)
	}
	w.document = xmlout.End(xmlout.End(out, "day"), "headlines")
}

// period is a row of an archive's index.
type period struct {
	year, label, title, number, href string
	count                            int
}

func monthPeriod(newest headlinePage) period {
	p := period{year: newest.label(), label: newest.label(), title: newest.label(), href: newest.name()}
	if month := newest.month; !month.IsZero() {
		p.year, p.label, p.number = month.Format("2006"), month.Format("January"), month.Format("1")
	}
	return p
}

func (w *worker) renderArchiveIndex(n *node, periods []period) error {
	total := 0
	for _, p := range periods {
		total += p.count
	}
	busiest := slices.MaxFunc(periods, func(a, b period) int { return a.count - b.count })
	out := xmlout.Start(append(w.document[:0], xmlout.Declaration...), "archive",
		"xmlns", atom.SchwagNamespace, "count", strconv.Itoa(total), "max", strconv.Itoa(busiest.count))
	for i, p := range periods {
		if i == 0 || periods[i-1].year != p.year {
			out = xmlout.Start(out, "year", "label", p.year)
		}
		out = xmlout.Empty(out, "period", "label", p.label, "title", p.title, "number", p.number, "count", strconv.Itoa(p.count), "href", p.href)
		if i+1 == len(periods) || periods[i+1].year != p.year {
			out = xmlout.End(out, "year")
		}
	}
	w.document = xmlout.End(out, "archive")
	w.beginContext(n, n.dir+layout.ArchiveDir).neighbours().finish(pager{archive: PageFile})
	return w.publishDocument(n, target{path: n.dir + archiveIndexFile, view: w.views.site["archive-index.html"]})
}
