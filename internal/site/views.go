package site

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"schwag/internal/fault"
	"schwag/internal/suggest"
	"schwag/internal/theme"
	"schwag/xbel"
)

// The views that Go writes. They have no Path.
var (
	atomView     = theme.View{Name: AtomFile}
	jsonView     = theme.View{Name: "feed.json"}
	fragmentView = theme.View{Name: "index.xbel"}
)

// offer is how pages present a built-in view.
type offer struct{ name, title, mediaType string }

// offers are in order of preference, since readers take the first that they know.
var offers = []offer{
	{AtomFile, "Atom", "application/atom+xml"},
	{"rss20.xml", "RSS 2.0", "application/rss+xml"},
	{"rss10.xml", "RSS 1.0", "application/rdf+xml"},
	{"rss091.xml", "RSS 0.91", "application/rss+xml"},
	{jsonView.Name, "JSON Feed", "application/feed+json"},
	{"index.opml", "OPML", "text/x-opml"},
	{fragmentView.Name, "XBEL", ""},
	{PageFile, "", ""},
	{"sources.html", "", ""},
}

// offerOf returns a view's offer and its rank. A user's view goes by its name.
func offerOf(view theme.View) (offer, int) {
	if rank := slices.IndexFunc(offers, func(o offer) bool { return o.name == view.Name }); rank >= 0 {
		return offers[rank], rank
	}
	return offer{name: view.Name, title: view.Name}, len(offers)
}

// recentFile holds a folder's latest arrivals, for the counts of new entries.
const recentFile = "recent.json"

// catalog holds the views by what they are made from.
type catalog struct {
	feed, tree []theme.View
	site       map[string]theme.View
}

func newCatalog(templates *theme.Set) *catalog {
	c := &catalog{
		feed: append([]theme.View{atomView}, templates.Views("feed")...),
		tree: append([]theme.View{fragmentView}, templates.Views("tree")...),
		site: map[string]theme.View{},
	}
	// A template may take JSON Feed over.
	if !slices.ContainsFunc(c.feed, func(v theme.View) bool { return v.Name == jsonView.Name }) {
		c.feed = append(c.feed, jsonView)
	}
	for _, views := range [][]theme.View{c.feed, c.tree} {
		slices.SortStableFunc(views, func(a, b theme.View) int {
			_, rankA := offerOf(a)
			_, rankB := offerOf(b)
			return rankA - rankB
		})
	}
	for _, view := range templates.Views("site") {
		c.site[view.Name] = view
	}
	return c
}

// names reports whether a value of the views setting means a view: its file's
// name does, with or without the extension.
func names(value string, view theme.View) bool {
	return strings.EqualFold(value, view.Name) || strings.EqualFold(value, strings.TrimSuffix(view.Name, path.Ext(view.Name)))
}

// chosen returns those of views that a node's settings ask for.
func chosen(views []theme.View, settings *xbel.Settings) []theme.View {
	if settings.Views == nil {
		return views
	}
	return slices.DeleteFunc(slices.Clone(views), func(view theme.View) bool {
		wanted := slices.ContainsFunc(settings.Views, func(value string) bool { return names(value, view) })
		return !wanted && view.Name != AtomFile && view.Name != PageFile
	})
}

// FileNames returns the name of every file that a node's directory may have.
func FileNames(templates *theme.Set) []string {
	c := newCatalog(templates)
	files := []string{recentFile}
	for _, view := range slices.Concat(c.feed, c.tree) {
		files = append(files, view.Name)
	}
	return files
}

// CheckViews reports templates that would make the same file, and views settings
// that name no view. tree may be nil.
func CheckViews(tree *xbel.Tree, templates *theme.Set) error {
	c := newCatalog(templates)
	views := slices.Concat(c.feed, c.tree)
	var faults []error
	files := FileNames(templates)
	for _, view := range views {
		others := slices.Clone(files)
		first := slices.Index(others, view.Name)
		if view.Path != "" && slices.Contains(slices.Delete(others, first, first+1), view.Name) {
			faults = append(faults, &fault.Fault{File: view.Path, Message: "another view already makes " + view.Name, Hint: "give the template another name"})
		}
	}
	if tree == nil {
		return errors.Join(faults...)
	}
	checked := map[int]bool{}
	for node := range tree.Root.All() {
		if checked[node.Settings.ViewsLine] {
			continue
		}
		checked[node.Settings.ViewsLine] = true
		for _, value := range node.Settings.Views {
			if !slices.ContainsFunc(views, func(view theme.View) bool { return names(value, view) }) {
				faults = append(faults, unknownView(tree.File, node.Settings.ViewsLine, value, files[1:]))
			}
		}
	}
	return errors.Join(faults...)
}

func unknownView(file string, line int, value string, views []string) error {
	hint := "the views are " + strings.Join(views, ", ")
	if nearest, likely := suggest.Nearest(value, views); likely {
		hint = fmt.Sprintf("did you mean %q?", nearest)
	}
	return &fault.Fault{File: file, Line: line, Message: fmt.Sprintf("views names %q, which no template makes", value), Hint: hint}
}
