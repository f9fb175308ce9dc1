package normalize

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"schwag/internal/markup"
	"schwag/internal/xmltree"
)

// maxWrapping is how deep a feed may lie in other markup, such as a server's
// warning that was never closed.
const maxWrapping = 8

// xmlReader reads RSS and Atom.
type xmlReader struct {
	*reader
	source  string
	dialect string // rss or atomXML
	space   string // the channel's namespace, which some publishers make up

	// fetched is the base that no xml:base has changed.
	fetched *markup.Base

	head  record
	items []located
	// scratch is for writing one extension at a time.
	scratch extensionWriter
}

// scope is what an element inherits from its ancestors.
type scope struct {
	base *markup.Base
	lang string
}

func (s scope) within(n *xmltree.Node) scope {
	if len(n.Attrs) > 0 {
		s.base = s.base.Within(n.PrefixedAttr("xml", "base"))
		s.lang = cmp.Or(markup.Language(n.PrefixedAttr("xml", "lang")), s.lang)
	}
	return s
}

// located is an element with its parent's scope.
type located struct {
	*xmltree.Node
	outer scope
}

func (r *reader) readXML(text string) error {
	doc, err := xmltree.Parse(text)
	var roots []*xmltree.Node
	if err == nil {
		roots = findFeeds(nil, doc.Top, maxWrapping)
	}
	if len(roots) == 0 {
		return whyNoFeed(text, doc, err)
	}
	r.warnOfRepairs(doc)

	x := &xmlReader{reader: r, source: text, dialect: rss, space: cmp.Or(roots[0].Child("channel"), roots[0]).Space}
	if isNamed(roots[0], "feed") || isNamed(roots[0], "entry") {
		x.dialect = atomXML
	}
	r.result.Format = formatOf(roots[0])
	x.fetched = (*markup.Base)(nil).Within(r.Base)
	outer := scope{base: x.fetched}
	if outer.base == nil {
		outer.base = x.statedBase(roots[0])
	}
	// Items that follow a root which was closed too early still belong to it.
	for _, n := range doc.Top {
		if isNamed(n, "item") || isNamed(n, "entry") && n != roots[0] {
			roots = append(roots, n)
		}
	}
	for _, root := range roots {
		x.gather(root, outer)
	}
	if err := x.readHead(); err != nil {
		return err
	}
	return x.readItems()
}

func isNamed(n *xmltree.Node, local string) bool { return strings.EqualFold(n.Local, local) }

func findFeeds(found, nodes []*xmltree.Node, depth int) []*xmltree.Node {
	for _, n := range nodes {
		hasItems := slices.ContainsFunc(n.Children, func(child *xmltree.Node) bool {
			return isNamed(child, "channel") || isNamed(child, "items") || isNamed(child, "item") || isNamed(child, "entry")
		})
		isAtom := vocabularyOf(n.Space, n.Prefix).prefix == atomXML
		switch isTop := depth == maxWrapping; {
		case isNamed(n, "rss") && (hasItems || isTop),
			isNamed(n, "feed") && (hasItems || isAtom || isTop && (n.Space == "" || n.Child("title") != nil)),
			isNamed(n, "rdf") && hasItems,
			isNamed(n, "channel") && hasItems && isTop,
			isNamed(n, "entry") && isAtom && isTop && len(found) == 0:
			found = append(found, n)
		case depth > 0:
			found = findFeeds(found, n.Children, depth-1)
		}
	}
	return found
}

func whyNoFeed(text string, doc *xmltree.Document, err error) error {
	start := strings.ToLower(text[:min(len(text), 1024)])
	switch {
	case doc != nil && (isNamed(doc.Root, "opml") || isNamed(doc.Root, "xbel")):
		return ErrList
	case strings.Contains(start, "<!doctype html"), strings.Contains(start, "<html"),
		doc != nil && xmltree.IsHTMLElement(doc.Root.Local) && !isNamed(doc.Root, "svg"):
		return ErrHTML
	case errors.Is(err, xmltree.ErrLimit):
		return fmt.Errorf("the feed is %w", err)
	case strings.TrimSpace(text) == "":
		return fmt.Errorf("%w: the document is empty", ErrNotFeed)
	case doc == nil || strings.Contains(start, "\x00"):
		return fmt.Errorf("%w: the document is neither XML nor JSON", ErrNotFeed)
	}
	return fmt.Errorf("%w: the root element is <%s>", ErrNotFeed, shorten(doc.Root.Name(), 40))
}

func formatOf(root *xmltree.Node) string {
	switch version := attr(root, "version"); {
	case isNamed(root, "feed") || isNamed(root, "entry"):
		if root.Space == atom03Namespace || version == "0.3" {
			return "Atom 0.3"
		}
		return "Atom 1.0"
	case isNamed(root, "rdf"):
		if channel := root.Child("channel"); channel != nil && strings.HasSuffix(channel.Space, "/0.9/") {
			return "RSS 0.90"
		}
		return "RSS 1.0"
	case slices.Contains([]string{"0.91", "0.92", "0.93", "0.94"}, version):
		return "RSS " + version
	}
	return "RSS 2.0"
}

// statedBase returns what a local file gives as its address: its self link,
// else its site link.
func (x *xmlReader) statedBase(root *xmltree.Node) *markup.Base {
	var self, site *markup.Base
	for _, n := range cmp.Or(root.Child("channel"), root).Children {
		if !isNamed(n, "link") {
			continue
		}
		address := (*markup.Base)(nil).Within(withScheme(cmp.Or(attr(n, "href"), n.InnerText())))
		switch relation(attr(n, "rel")) {
		case "self":
			self = cmp.Or(self, address)
		case "alternate":
			site = cmp.Or(site, address)
		}
	}
	return cmp.Or(self, site)
}

// gather sorts what is in and below a root into items and the head's fields.
// The first channel describes the feed, and every channel gives items.
func (x *xmlReader) gather(n *xmltree.Node, outer scope) {
	if isNamed(n, "item") || isNamed(n, "entry") {
		x.addItem(n, outer)
		return
	}
	inner := outer.within(n)
	isHead := x.head.node == nil && (isNamed(n, "feed") || isNamed(n, "channel") || n.Child("channel") == nil && n.Child("title") != nil)
	if isHead {
		x.head.node, x.head.scope = n, inner
	}
	for _, child := range n.Children {
		if child.Local == "" {
			continue
		}
		switch name := x.nameOf(child); {
		case name.prefix == rss && (name.local == "item" || name.local == "channel"), name.prefix == atomXML && name.local == "entry",
			!isHead && isNamed(child, "channel"):
			x.gather(child, inner)
		case name.prefix == rss && name.local == "items":
			for _, listed := range child.Children {
				if isNamed(listed, "item") && firstElement(listed) != nil {
					x.addItem(listed, inner)
				}
			}
		case name.prefix == "at" && name.local == "deleted-entry":
			x.addTombstone(child)
		case isHead || name.prefix == rss && name.local == "image": // RDF has the image beside the channel
			x.head.fields = x.appendField(x.head.fields, child)
		}
	}
}

func (x *xmlReader) addItem(n *xmltree.Node, outer scope) {
	x.items = append(x.items, located{n, outer})
	// An item whose end tag is misplaced holds its successors.
	for _, child := range n.Children {
		if child.Local == n.Local && child.Space == n.Space && firstElement(child) != nil {
			x.addItem(child, outer)
		}
	}
}

func (x *xmlReader) addTombstone(n *xmltree.Node) {
	ref := attr(n, "ref")
	if when := x.date("deleted-entry", attr(n, "when")); ref != "" && !when.IsZero() {
		x.result.Tombstones = append(x.result.Tombstones, Tombstone{strings.Clone(ref), when})
	} else {
		x.warn("ignored a tombstone that lacks its ref or its time", "")
	}
}
