package xbel

import "schwag/internal/xmlout"

// Listing is how a node is published.
type Listing struct {
	// ID is a valid XML ID that no other node has.
	ID    string
	Title string
	// Href is the address of a bookmark's feed.
	Href string
}

// Fragment returns the folder n as an XBEL 1.0 document that is valid and
// usable by itself. Of the nodes it shows only their listings and descriptions.
// A node for which listing returns false is left out, with all below it and
// every alias to it.
//
// An alias that leads out of the folder is replaced by its target, unless the
// target encloses it and so adds nothing. No node is written twice: later
// mentions are aliases, so the size is linear in the tree's.
func (n *Node) Fragment(listing func(*Node) (Listing, bool)) []byte {
	f := fragment{root: n, listing: listing, placed: map[*Node]bool{n: true}}
	f.place(n)
	listed, _ := listing(n)
	f.out = xmlout.Start([]byte(xmlout.Declaration), "xbel", "version", "1.0", "id", listed.ID)
	f.content(n, listed, 1)
	for len(f.hoisted) > 0 {
		next := f.hoisted[0]
		f.hoisted = f.hoisted[1:]
		f.node(next, 1)
	}
	return append(f.out, "\n</xbel>\n"...)
}

type fragment struct {
	root    *Node
	listing func(*Node) (Listing, bool)
	out     []byte
	// placed holds the nodes that the document has, or will have, as elements.
	placed map[*Node]bool
	// aliasedHere holds the children that were placed before their parent was.
	aliasedHere map[*Node]bool
	// hoisted holds the folders that a chain of aliases would have nested too deep.
	hoisted []*Node
}

// place reserves for each node below n the place that it has in the tree.
func (f *fragment) place(n *Node) {
	for _, child := range n.Children {
		if child.Kind == Alias || child.Kind == Separator {
			continue
		}
		if f.placed[child] {
			if f.aliasedHere == nil {
				f.aliasedHere = map[*Node]bool{}
			}
			f.aliasedHere[child] = true
		} else if _, ok := f.listing(child); ok {
			f.placed[child] = true
			f.place(child)
		}
	}
}

func (f *fragment) content(n *Node, listed Listing, depth int) {
	if listed.Title != "" {
		f.out = xmlout.Element(f.indent(depth), "title", listed.Title)
	}
	if n.Desc != "" {
		f.out = xmlout.Element(f.indent(depth), "desc", n.Desc)
	}
	for _, child := range n.Children {
		switch {
		case child.Kind == Separator:
			f.out = xmlout.Empty(f.indent(depth), "separator")
		case child.Kind == Alias:
			f.alias(child, depth)
		case f.aliasedHere[child]:
			f.refer(child, depth)
		default:
			f.node(child, depth)
		}
	}
}

func (f *fragment) alias(alias *Node, depth int) {
	target := alias.Target
	if f.placed[target] {
		f.refer(target, depth)
	} else if _, ok := f.listing(target); ok && !target.Encloses(alias) {
		f.placed[target] = true
		f.place(target)
		f.node(target, depth)
	}
}

// refer writes an alias. XBEL allows none to the root element.
func (f *fragment) refer(target *Node, depth int) {
	if listed, ok := f.listing(target); ok && target != f.root {
		f.out = xmlout.Empty(f.indent(depth), "alias", "ref", listed.ID)
	}
}

func (f *fragment) node(n *Node, depth int) {
	listed, ok := f.listing(n)
	switch {
	case !ok:
		return
	case n.Kind == Bookmark:
		f.out = xmlout.Start(f.indent(depth), "bookmark", "id", listed.ID, "href", listed.Href)
	case depth > MaxDepth:
		f.hoisted = append(f.hoisted, n)
		f.refer(n, depth)
		return
	default:
		f.out = xmlout.Start(f.indent(depth), "folder", "id", listed.ID)
	}
	f.content(n, listed, depth+1)
	f.out = xmlout.End(f.indent(depth), n.Kind.String())
}

func (f *fragment) indent(depth int) []byte {
	const spaces = "\n                                "
	return append(f.out, spaces[:min(1+2*depth, len(spaces))]...)
}
