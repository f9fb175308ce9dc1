package site

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"schwag/internal/health"
	"schwag/internal/layout"
	"schwag/internal/roster"
	"schwag/internal/store"
	"schwag/internal/xmlout"
	"schwag/normalize"
	"schwag/normalize/atom"
	"schwag/xbel"
)

const statusFeedEntries = 100

func (w *worker) renderStatus() error {
	report := health.Survey(w.Roster, true)
	out := xmlout.Start(append(w.document[:0], xmlout.Declaration...), "status", append(countAttrs(report.Counts),
		"xmlns", atom.SchwagNamespace, "built", w.Now.UTC().Format(time.RFC3339), "built-label", w.moment(w.Now))...)
	w.document = xmlout.End(w.appendStatus(out, report), "status")
	w.beginContext(w.root, layout.StatusDir).neighbours().finish(pager{feed: AtomFile})
	if err := w.publishDocument(w.root, target{path: layout.StatusDir + PageFile, view: w.views.site["status.html"]}); err != nil {
		return err
	}
	return w.Out.Ensure(layout.StatusDir+AtomFile, w.statusFeed().Append(w.document[:0]))
}

func (s *Site) moment(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.In(s.root.Settings.Timezone).Format("2006-01-02 15:04")
}

func countAttrs(c health.Counts) []string {
	return []string{
		"total", strconv.Itoa(c.Total), "ok", strconv.Itoa(c.OK), "failing", strconv.Itoa(c.Failing),
		"gone", strconv.Itoa(c.Gone), "paused", strconv.Itoa(c.Paused), "moved", strconv.Itoa(c.Moved),
	}
}

func (s *Site) appendStatus(out []byte, folder *health.Folder) []byte {
	href := func(of *xbel.Node) string { return layout.Link(layout.StatusDir, s.nodes[of].dir+PageFile) }
	out = xmlout.Start(out, "folder", append(countAttrs(folder.Counts), "title", folder.Title, "href", href(folder.Node))...)
	for _, source := range folder.Sources {
		out = xmlout.Start(out, "source", "title", source.Title, "href", href(source.Node), "address", source.Address,
			"state", string(source.State), "reason", source.Reason, "failing-since", s.moment(source.FailingSince),
			"last-success", s.moment(source.LastSuccess), "last-post", s.moment(source.LastPost),
			"moved-to", source.MovedTo, "entries", strconv.Itoa(source.Entries))
		for _, repair := range source.Repairs {
			out = xmlout.Element(out, "repair", repair)
		}
		out = xmlout.End(out, "source")
	}
	for _, below := range folder.Folders {
		out = s.appendStatus(out, below)
	}
	return xmlout.End(out, "folder")
}

// statusFeed has an entry for each time that a source started failing, recovered
// or moved.
func (s *Site) statusFeed() *atom.Feed {
	const dir = layout.StatusDir
	feed := &atom.Feed{Head: atom.Head{
		ID: normalize.MintID(s.List.Seed, dir), Title: s.root.title() + ": status", Lang: "en", Updated: s.List.Since,
		Authors: []atom.Person{{Name: "schwag"}},
		Links:   atom.Links{s.feedLink("self", dir, dir+AtomFile), {Rel: "alternate", Href: s.address(dir, dir+PageFile), Type: "text/html"}},
	}}
	for _, subscription := range s.Roster.Subscriptions {
		if len(subscription.Source.Events) == 0 {
			continue
		}
		if n := s.published(subscription.Nodes[0]); n != nil {
			for _, event := range subscription.Source.Events {
				feed.Entries = append(feed.Entries, s.statusEntry(n, subscription, event))
			}
		}
	}
	slices.SortStableFunc(feed.Entries, func(a, b *atom.Entry) int { return cmp.Compare(b.Updated.Unix(), a.Updated.Unix()) })
	if feed.Entries = feed.Entries[:min(len(feed.Entries), statusFeedEntries)]; len(feed.Entries) > 0 {
		feed.Updated = feed.Entries[0].Updated
	}
	return feed
}

func (s *Site) statusEntry(n *node, subscription *roster.Subscription, event store.Event) *atom.Entry {
	headline, text := health.Tell(event, subscription)
	return &atom.Entry{
		ID:    normalize.MintID(s.List.Seed, subscription.Source.ID, event.Kind, event.Time.UTC().Format(time.RFC3339)),
		Title: n.title() + " " + headline, Published: event.Time, Updated: event.Time,
		Links:   atom.Links{{Rel: "alternate", Href: s.address(layout.StatusDir, n.dir+PageFile), Type: "text/html"}},
		Content: string(xmlout.Element(nil, "p", text)),
	}
}
