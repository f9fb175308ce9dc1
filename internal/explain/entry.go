package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"schwag/aggregate"
	"schwag/internal/history"
	"schwag/internal/roster"
	"schwag/internal/selection"
	"schwag/internal/site"
	"schwag/normalize/atom"
	"schwag/xbel"
)

func (x *explainer) entry(feed, record int) (Section, error) {
	bookmark := x.bookmarks[feed]
	node := bookmark.Node
	e, err := bookmark.Source.Entry(record)
	if err != nil {
		return Section{}, err
	}
	section := Section{Heading: fmt.Sprintf("Entry %q", e.Title)}
	section.add("source", "%s (%s)", x.Roster.Of[node].Title(node), x.place(node))
	section.add("id", "%s", e.ID)
	section.add("date", "%s, %s", x.moment(e.Published), x.dateOrigin(e))
	section.add("first seen", "%s", x.moment(history.Seen(e)))

	position := slices.Index(bookmark.Shown, record)
	if position < 0 {
		section.add("hidden", "everywhere: %s", x.whyHidden(node, e))
		return section, nil
	}
	page := x.dirs[node] + site.PagePath(bookmark.Page(position)) + "#e" + bookmark.Anchor(position).String()
	if bookmark.Page(position) == 0 {
		section.add("shown", "%s", page)
	} else {
		section.add("archived", "%s: it is entry %d, and limit is %d", page, position+1, node.Settings.Limit)
	}
	own := x.tree.Own[feed]
	ref := own[slices.IndexFunc(own, func(ref aggregate.Ref) bool { return int(x.tree.Entries[ref].Index) == position })]
	x.climb(&section, node, e, ref)
	return section, nil
}

func (x *explainer) dateOrigin(e *atom.Entry) string {
	from, dated := e.Notes.Get(history.DateFromNote), history.Dated(e)
	const seen = "when it was first seen, since "
	switch {
	case dated.Equal(e.Published):
		return "from " + from
	case !dated.IsZero() && e.Published.Equal(history.Seen(e)):
		return seen + from + " lay in the future then"
	case !dated.IsZero():
		return "as first published; an edit has since given it " + from
	}
	origin := seen + "the feed gives it no date"
	if from != "" {
		origin = seen + from + " cannot be read"
	}
	if e.Notes.Get(history.BacklogNote) != "" {
		origin += "; it came with the first fetch, so folders list it after all dated entries"
	}
	return origin
}

func (x *explainer) whyHidden(node *xbel.Node, e *atom.Entry) string {
	if when := e.Notes.Get(history.WithdrawnNote); when != "" {
		return "its publisher withdrew it with a tombstone dated " + when
	}
	if reason := x.filtered(node, e); reason != "" {
		return reason
	}
	return "it is past the bookmark's keep setting"
}

// filtered says how a node's filters keep an entry out, or returns "".
func (x *explainer) filtered(node *xbel.Node, e *atom.Entry) string {
	switch selection.Rejection(node, e) {
	case "include":
		return fmt.Sprintf(`it does not match include="%s" at %s`, typed(node.Settings.Include), x.place(node))
	case "exclude":
		return fmt.Sprintf(`it matches exclude="%s" at %s`, typed(node.Settings.Exclude), x.place(node))
	}
	return ""
}

// climb follows an entry from its bookmark through every folder that it reaches.
func (x *explainer) climb(section *Section, bookmark *xbel.Node, e *atom.Entry, ref aggregate.Ref) {
	takers := map[*xbel.Node][]*xbel.Node{}
	for node := range x.Roster.Tree.Root.All() {
		if node.Parent != nil {
			from := aggregate.Contributor(node)
			takers[from] = append(takers[from], node.Parent)
		}
	}
	visited := map[*xbel.Node]bool{}
	for passing := []*xbel.Node{bookmark}; len(passing) > 0; passing = passing[1:] {
		from := passing[0]
		for _, folder := range takers[from] {
			if visited[folder] {
				continue
			}
			visited[folder] = true
			if reason := x.filtered(folder, e); reason != "" {
				section.add("hidden", "in %s: %s", x.folderName(folder), reason)
				continue
			}
			x.inFolder(section, folder, ref)
			passing = append(passing, folder)
		}
		if from.Parent != nil && !from.Settings.Rollup && !visited[from.Parent] {
			section.add("hidden", `in %s: rollup="no" at %s`, x.folderName(from.Parent), x.place(from))
		}
	}
}

func (x *explainer) folderName(folder *xbel.Node) string {
	return fmt.Sprintf("%q (%s)", roster.FolderTitle(folder), x.dirs[folder]+site.PageFile)
}

func (x *explainer) inFolder(section *Section, folder *xbel.Node, ref aggregate.Ref) {
	listing, settings, name := x.tree.Folders[folder], &folder.Settings, x.folderName(folder)
	if winner, duplicate := listing.Duplicates[ref]; duplicate {
		other := x.bookmarks[x.tree.Entries[winner].Feed].Node
		section.add("merged", "in %s: it is a duplicate of the entry from %s (%s), which came first", name, x.Roster.Of[other].Title(other), x.place(other))
		return
	}
	newest, _ := x.tree.Newest(listing.Refs, x.tree.Feeds, settings.Limit, settings.PerSource)
	position, _ := slices.BinarySearch(listing.Refs, ref)
	switch {
	case slices.Contains(newest, ref) && listing.Clashes[ref]:
		section.add("shown", "in %s, under another id, since an unrelated entry has the same", name)
	case slices.Contains(newest, ref):
		section.add("shown", "in %s", name)
	case len(newest) < settings.Limit || ref < newest[len(newest)-1]:
		section.add("archived", "in %s: its source already has the %d entries that per-source allows", name, settings.PerSource)
	default:
		section.add("archived", "in %s: it is entry %d, and limit is %d", name, position+1, settings.Limit)
	}
}

// typed returns a filter without the flag that makes it ignore case.
func typed(filter *regexp.Regexp) string { return strings.TrimPrefix(filter.String(), "(?i)") }
