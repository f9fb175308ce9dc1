// Package explain answers "why is my post missing?". It asks the same code that
// a build does, on the store as it stands, and changes nothing.
package explain

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"schwag/internal/digest"
	"schwag/internal/health"
	"schwag/internal/layout"
	"schwag/internal/project"
	"schwag/internal/roster"
	"schwag/internal/secret"
	"schwag/internal/selection"
	"schwag/internal/site"
	"schwag/normalize"
	"schwag/xbel"
)

// Section is all that is said of one entry or source.
type Section struct {
	Heading string
	Facts   []Fact
}

// Fact is one line of a section.
type Fact struct{ Label, Text string }

func (s *Section) add(label, format string, args ...any) {
	s.Facts = append(s.Facts, Fact{label, fmt.Sprintf(format, args...)})
}

type explainer struct {
	*project.View
	now       time.Time
	dirs      map[*xbel.Node]string
	bookmarks []*selection.Bookmark
	tree      *selection.Tree
}

// URL explains every entry that has the given link or id, and every source that
// has it as its address or its site's. If there is none, it describes the
// sources that the post could have come from.
func URL(paths project.Paths, address string, now time.Time) (sections []Section, err error) {
	x := &explainer{now: now}
	if x.View, err = project.Look(paths); err != nil {
		return nil, err
	}
	if err := x.selectEntries(paths); err != nil {
		return nil, err
	}
	address = strings.TrimSpace(address)
	if sections, err = x.entries(address); err != nil {
		return nil, err
	}
	for _, s := range x.Roster.Subscriptions {
		if slices.ContainsFunc(addressesOf(s), func(other string) bool { return samePage(other, address) }) {
			sections = append(sections, x.source(s))
		}
	}
	if len(sections) > 0 {
		return sections, nil
	}
	return x.missing(address), nil
}

func (x *explainer) selectEntries(paths project.Paths) error {
	_, templates, err := project.Read(paths)
	if err != nil {
		return err
	}
	root := x.Roster.Tree.Root
	x.dirs = layout.Assign(root, x.List.Names, x.Roster.SourceID, site.FileNames(templates)).Dirs
	filters, _, err := project.Caches(x.Store, paths.Complete().Out)
	if err != nil {
		return err
	}
	for node := range root.All() {
		if node.Kind == xbel.Bookmark {
			bookmark, err := filters.Bookmark(node, x.Roster.Of[node].Source, x.now)
			if err != nil {
				return err
			}
			x.bookmarks = append(x.bookmarks, bookmark)
		}
	}
	x.tree, err = filters.Tree(root, x.bookmarks)
	return err
}

func addressesOf(s *roster.Subscription) []string {
	return []string{s.Source.Address, s.Source.Fetch.NewAddress, s.Source.About().Site, s.Path, secret.Redact(s.Address.URL)}
}

// spellings returns the ways in which a link may have been meant.
func spellings(address string) (keys []string) {
	page, _, _ := strings.Cut(address, "#")
	for _, each := range []string{address, page, secret.Redact(page)} {
		if !strings.Contains(each, ":") {
			keys, each = append(keys, each), "https://"+each
		}
		key := normalize.LinkKey(each)
		keys = append(keys, key, strings.TrimSuffix(key, "/"), key+"/")
	}
	return keys
}

func samePage(known, typed string) bool {
	return known != "" && (known == typed || slices.Contains(spellings(typed), normalize.LinkKey(known)))
}

func (x *explainer) entries(address string) (sections []Section, err error) {
	links := map[digest.Sum]bool{}
	for _, key := range spellings(address) {
		links[digest.Of(key)] = true
	}
	id := digest.Of(address)
	_, fragment, _ := strings.Cut(address, "#e")
	for feed, bookmark := range x.bookmarks {
		for index, record := range bookmark.Source.Records() {
			ours := fragment != "" && selection.Anchor(bookmark.Source, index).String() == fragment
			if ours || links[record.Link] || record.ID == id || record.Key == id {
				section, err := x.entry(feed, index)
				if err != nil {
					return nil, err
				}
				sections = append(sections, section)
			}
		}
	}
	return sections, nil
}

func (x *explainer) missing(address string) []Section {
	host := hostOf(address)
	var near []Section
	for _, s := range x.Roster.Subscriptions {
		if host != "" && slices.ContainsFunc(addressesOf(s), func(other string) bool { return hostOf(other) == host }) {
			near = append(near, x.source(s))
		}
	}
	verdict := Section{Heading: "No stored entry or source has the address " + secret.Redact(address)}
	if len(near) == 0 {
		verdict.add("why", "no bookmark in %s is on that host; add its feed with: schwag add URL", x.Roster.Tree.File)
	} else {
		verdict.add("why", "it was not in any feed from that host when they were last read; they stand as follows")
	}
	return append([]Section{verdict}, near...)
}

func hostOf(address string) string {
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(strings.ToLower(parsed.Hostname()), "www.")
}

func (x *explainer) place(node *xbel.Node) string {
	if node.Line == 0 {
		return x.Roster.Tree.File
	}
	return fmt.Sprintf("%s:%d", x.Roster.Tree.File, node.Line)
}

func (x *explainer) moment(t time.Time) string {
	return t.In(x.Roster.Tree.Root.Settings.Timezone).Format("2006-01-02 15:04 MST")
}

func (x *explainer) source(s *roster.Subscription) Section {
	about := health.Describe(s, s.Nodes[0])
	section := Section{Heading: fmt.Sprintf("Source %q", about.Title)}
	section.add("address", "%s", about.Address)
	for _, node := range s.Nodes {
		if about.Published {
			section.add("listed", "%s, and published in %s", x.place(node), x.dirs[node])
		} else {
			section.add("listed", "%s, and not published: it has never served a feed", x.place(node))
		}
	}
	switch {
	case about.Reason != "":
		section.add("state", "%s since %s: %s", about.State, x.moment(about.FailingSince), about.Reason)
	case about.State == health.Paused:
		section.add("state", "paused by its settings, so nothing new is fetched")
	case about.State == health.Waiting:
		section.add("state", "not polled yet; run schwag build")
	default:
		section.add("state", "%s", about.State)
	}
	if feed := s.Source.Fetch.NewAddress; feed != "" {
		section.add("feed", "now at %s", feed)
	}
	if !about.LastSuccess.IsZero() {
		section.add("last read", "%s", x.moment(about.LastSuccess))
	}
	if about.NextDue.After(x.now) {
		section.add("next poll", "%s, or sooner with: schwag build --refresh", x.moment(about.NextDue))
	}
	if about.LastPost.IsZero() {
		section.add("entries", "%d", about.Entries)
	} else {
		section.add("entries", "%d, the newest from %s", about.Entries, x.moment(about.LastPost))
	}
	for _, repair := range about.Repairs {
		section.add("repair", "%s", repair)
	}
	return section
}
