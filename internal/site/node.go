package site

import (
	"cmp"
	"strconv"

	"schwag/aggregate"
	"schwag/internal/digest"
	"schwag/internal/layout"
	"schwag/internal/roster"
	"schwag/internal/selection"
	"schwag/normalize"
	"schwag/normalize/atom"
	"schwag/xbel"
)

// The files that every node has.
const (
	AtomFile = "atom.xml"
	PageFile = "index.html"
)

// node is a folder or bookmark with its place in the site.
type node struct {
	*xbel.Node
	dir    string
	key    string // names it within the site, and is a valid XML id
	parent *node
	// folders are the children that are folders.
	folders []*node
	// bookmark is set once a bookmark has been selected; others are not published.
	bookmark *bookmark
}

// bookmark is what other pages need to know of a published bookmark.
type bookmark struct {
	*selection.Bookmark
	subscription *roster.Subscription
	title, site  string
	// author is the feed's own title, which stands in where an entry names nobody.
	author string
	// origin is the atom:source of its entries in folders, but for its self link.
	origin atom.Head
	// sum covers all that shapes its entries in another node's feed.
	sum  digest.Sum
	feed int // its index in the tree's feeds
}

func (s *Site) addNode(of *xbel.Node, parent *node) *node {
	dir := s.Layout.Dirs[of]
	n := &node{Node: of, dir: dir, key: "n" + digest.Of(dir).String(), parent: parent}
	s.nodes[of] = n
	for _, child := range of.Children {
		switch child.Kind {
		case xbel.Folder:
			n.folders = append(n.folders, s.addNode(child, n))
		case xbel.Bookmark:
			s.addNode(child, n)
		}
	}
	return n
}

// published returns the node that a child stands for, or nil if it has no pages.
func (s *Site) published(child *xbel.Node) *node {
	if child.Kind == xbel.Alias {
		child = child.Target
	}
	if n := s.nodes[child]; n != nil && (n.Kind == xbel.Folder || n.bookmark != nil) {
		return n
	}
	return nil
}

func (n *node) title() string {
	if n.bookmark != nil {
		return n.bookmark.title
	}
	return roster.FolderTitle(n.Node)
}

// feedID does not depend on where the site is served.
func (s *Site) feedID(n *node) string { return normalize.MintID(s.List.Seed, n.dir) }

// address returns the URL of a path: absolute if the site's address is known,
// and otherwise relative to the directory from.
func (s *Site) address(from, path string) string {
	if s.BaseURL != "" {
		return s.BaseURL + layout.Escape(path)
	}
	return layout.Link(from, path)
}

// feedAddress is where others can subscribe to a bookmark.
func (s *Site) feedAddress(from string, n *node) string {
	return cmp.Or(n.bookmark.subscription.PublicAddress(), s.address(from, n.dir+AtomFile))
}

// item is one entry of one bookmark.
type item struct {
	owner *node
	// position is in the owner's Shown.
	position int
	// clash marks an entry that needs an id of its own in this feed.
	clash bool
}

func (s *Site) item(ref aggregate.Ref) item {
	entry := &s.tree.Entries[ref]
	return item{owner: s.bookmarks[entry.Feed], position: int(entry.Index)}
}

func (it item) record() int { return it.owner.bookmark.Shown[it.position] }

func (it item) anchor() digest.Sum { return it.owner.bookmark.Anchor(it.position) }

func (it item) fragment() string { return "e" + it.anchor().String() }

// link returns the URL of the item's full text, relative to the directory from.
func (it item) link(from string) string {
	return layout.Link(from, it.owner.dir+PagePath(it.owner.bookmark.Page(it.position))) + "#" + it.fragment()
}

// PagePath returns the file, within a bookmark's directory, of the page with the
// given number.
func PagePath(number int) string {
	if number == 0 {
		return PageFile
	}
	return layout.ArchiveDir + strconv.Itoa(number) + ".html"
}
