package site

import (
	"slices"
	"time"

	"schwag/internal/format"
	"schwag/internal/health"
	"schwag/internal/layout"
	"schwag/internal/xmlout"
	"schwag/normalize/atom"
	"schwag/xbel"
)

// navigation writes the context document of a page, which docs/templates.md
// describes. All its links are relative to from.
type navigation struct {
	w    *worker
	node *node
	from string
}

// pager holds links to the neighbours of a page.
type pager struct{ older, newer, archive, feed string }

func yes(flag bool) string {
	if flag {
		return "yes"
	}
	return ""
}

// beginContext starts w.context with the parts that every page has. They do not
// change when nodes are added nearby, so neither do the pages of an archive.
func (w *worker) beginContext(n *node, from string) navigation {
	c := navigation{w, n, from}
	w.context = append(w.context[:0], xmlout.Declaration...)
	c.start("context", "xmlns", atom.SchwagNamespace, "root", c.link(""), "site-title", w.root.title(),
		"language", n.Settings.Language, "timezone", n.Settings.Timezone.String(), "base-url", w.BaseURL)
	site, feed := "", ""
	if n.bookmark != nil {
		site, feed = n.bookmark.site, n.bookmark.subscription.PublicAddress()
	}
	c.describe(n, "description", n.Desc, "site", site, "feed", feed)
	c.start("path")
	c.ancestors(n.parent)
	c.end("path")

	c.start("views")
	views := chosen(w.views.feed, &n.Settings)
	if n.Kind == xbel.Folder {
		views = slices.Concat(views, chosen(w.views.tree, &n.Settings))
	}
	dir := c.link(n.dir)
	if dir == "./" {
		dir = ""
	}
	for _, view := range views {
		offer, _ := offerOf(view)
		c.empty("view", "name", view.Name, "href", dir+layout.Link("", view.Name), "title", offer.title, "type", offer.mediaType)
	}
	c.end("views")
	return c
}

func (c navigation) link(path string) string { return layout.Link(c.from, path) }

func (c navigation) start(name string, attrs ...string) {
	c.w.context = xmlout.Start(c.w.context, name, attrs...)
}

func (c navigation) empty(name string, attrs ...string) {
	c.w.context = xmlout.Empty(c.w.context, name, attrs...)
}

func (c navigation) end(name string) { c.w.context = xmlout.End(c.w.context, name) }

func (c navigation) describe(n *node, more ...string) {
	attrs := append(make([]string, 0, 16), "kind", n.Kind.String(), "title", n.title(), "dir", n.dir, "href", c.link(n.dir+PageFile))
	c.empty("node", append(attrs, more...)...)
}

func (c navigation) ancestors(n *node) {
	if n != nil {
		c.ancestors(n.parent)
		c.describe(n)
	}
}

// stateOf returns the state of a bookmark that is in trouble, and otherwise "".
func stateOf(n *node) string {
	if n.bookmark == nil {
		return ""
	}
	if state := health.StateOf(n.bookmark.subscription); state != health.OK && state != health.Moved {
		return string(state)
	}
	return ""
}

// neighbours adds the sibling folders and the children.
func (c navigation) neighbours() navigation {
	c.start("siblings")
	if c.node.parent != nil {
		for _, sibling := range c.node.parent.folders {
			c.describe(sibling, "current", yes(sibling == c.node))
		}
	}
	c.end("siblings")
	c.start("children")
	for _, child := range c.node.Children {
		if child.Kind == xbel.Separator {
			c.empty("separator")
		} else if n := c.w.published(child); n != nil {
			c.describe(n, "alias", yes(child.Kind == xbel.Alias), "state", stateOf(n))
		}
	}
	c.end("children")
	return c
}

// sources adds the bookmarks that items come from.
func (c navigation) sources(items []item) navigation {
	c.start("sources")
	listed := map[*node]bool{}
	for _, it := range items {
		if n := it.owner; !listed[n] {
			listed[n] = true
			folder, folderHref := "", ""
			if n.parent.parent != nil {
				folder, folderHref = n.parent.title(), c.link(n.parent.dir+PageFile)
			}
			c.empty("source", "key", n.key, "title", n.title(), "dir", n.dir, "href", c.link(n.dir+PageFile),
				"site", n.bookmark.site, "folder", folder, "folder-href", folderHref)
		}
	}
	c.end("sources")
	return c
}

// trouble adds what is wrong with a bookmark or a mount, if anything.
func (c navigation) trouble() navigation {
	subscription := c.w.Roster.Of[c.node.Node]
	if subscription == nil {
		return c
	}
	if condition := health.ConditionOf(subscription).Public(subscription); condition.State != health.OK {
		since, label := "", ""
		if t := condition.FailingSince; !t.IsZero() {
			since, label = t.UTC().Format(time.RFC3339), format.DayLabel(t.In(c.node.Settings.Timezone))
		}
		c.empty("trouble", "state", string(condition.State), "reason", condition.Reason, "since", since, "since-label", label, "moved-to", condition.MovedTo)
	}
	return c
}

// finish adds the pager and ends the document.
func (c navigation) finish(p pager) {
	c.empty("pager", "older", p.older, "newer", p.newer, "archive", p.archive, "feed", p.feed)
	c.end("context")
}
