// Package xbel reads a subscription list in the XML Bookmark Exchange Language,
// versions 1.0 and 1.1, and writes the fragments of it that a site publishes.
//
// A tree that Parse returns is sound: every alias has a target, every bookmark
// names an http(s) address or a local path, and every node carries its
// effective settings. Aliases may form cycles. No message, slug or generated id
// shows a credential.
package xbel

import (
	"iter"

	"schwag/internal/fault"
)

const (
	// MaxDepth is how deep folders may nest.
	MaxDepth = 200
	// MaxPathBytes bounds a folder's path in the site. It leaves room, within the
	// 4,096 bytes that Linux allows, for the site's own path and a file's name.
	MaxPathBytes = 3000
)

// Kind says which XBEL element a node is.
type Kind int

// The kinds of node. The root is a Folder.
const (
	Folder Kind = iota
	Bookmark
	Alias
	Separator
)

var nodeNames = []string{"folder", "bookmark", "alias", "separator"}

// String returns the name of the element.
func (k Kind) String() string { return nodeNames[k] }

// Tree is a subscription list.
type Tree struct {
	File string
	Root *Node
	// Notes name the bookmarks that were skipped. Neither they nor the aliases
	// to them are in the tree.
	Notes []*fault.Fault
}

// Node is an element of the list.
type Node struct {
	Kind Kind
	// ID is as the file gives it: perhaps empty, and unique only if an alias refers to it.
	ID          string
	Title, Desc string
	// Href is an http(s) address or a path, with credentials and with ${NAME}
	// unexpanded. A folder has one only if it is a mount.
	Href string
	Line int
	// Offset is where a folder or bookmark starts in the file's text, decoded to UTF-8.
	Offset   int
	Parent   *Node
	Children []*Node
	// Target is the folder or bookmark that an alias stands for.
	Target *Node
	// Mounted marks a node from a list that is not the user's own XBEL. Its
	// Href is a literal http(s) address and must never be expanded.
	Mounted  bool
	Settings Settings
}

// All yields n and every node below it in document order. It does not follow aliases.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Append makes child the last child of n. The child, and all below it, take
// the settings that they inherit there in place of their own.
func (n *Node) Append(child *Node) {
	child.Parent = n
	n.Children = append(n.Children, child)
	for node := range child.All() {
		node.Settings = node.Parent.Settings.inherited()
	}
}

// Mount turns the bookmark n into a folder of the children of list, which
// inherit n's settings. n keeps its Href, and its own title and description if
// it has them. The children move: list cannot be mounted a second time.
func (n *Node) Mount(list *Node) {
	n.Kind = Folder
	if n.Desc == "" {
		n.Desc = list.Desc
	}
	for _, child := range list.Children {
		n.Append(child)
	}
	list.Children = nil
	for _, child := range n.Children {
		for node := range child.All() {
			node.Mounted = true
			node.Line = n.Line
			if node.Target == list {
				node.Target = n
			}
		}
	}
}

// Encloses reports whether other is below n.
func (n *Node) Encloses(other *Node) bool {
	for above := other.Parent; above != nil; above = above.Parent {
		if above == n {
			return true
		}
	}
	return false
}
