// Package xmltree reads XML, well-formed or not, into a tree.
//
// A well-formed document gives the tree that any XML parser would give. Any
// other is healed so that damage stays inside the element that has it, and each
// repair is recorded. All text in the tree is valid UTF-8 made of characters
// that XML allows, and all names are valid. Time and memory are linear in the
// input, and nothing outside it is ever loaded.
package xmltree

import (
	"errors"
	"strings"
)

// XMLNamespace is the namespace of xml:base and xml:lang.
const XMLNamespace = "http://www.w3.org/XML/1998/namespace"

// Limits past which Parse refuses a document.
const (
	MaxDepth    = 1000
	MaxElements = 4_000_000
	// MaxExpansion bounds the bytes that a document's own entities add to it.
	MaxExpansion = 4 << 20
)

var (
	// ErrNoElement means that the input holds nothing like a tag.
	ErrNoElement = errors.New("no XML element found")
	// ErrLimit is wrapped by the error for a document past one of the limits.
	ErrLimit = errors.New("past a limit")
)

// Document is a healed XML document.
type Document struct {
	// Root is the longest element at the top level.
	Root *Node
	// Top holds every element at the top level; a well-formed document has one.
	Top []*Node
	// Repairs are in the order of their offsets. There are at most a few
	// hundred, and of repairs to text only the first of each kind is kept.
	Repairs []Repair

	text string
}

// Line returns the line, counted from 1, of an offset in the parsed text. It
// takes time in proportion to the offset.
func (d *Document) Line(offset int) int {
	before := d.text[:max(0, min(offset, len(d.text)))]
	return 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
}

// Repair is one departure from XML that Parse made good.
type Repair struct {
	Offset int
	// Structural marks a guess at the shape of the tree: a mismatched, stray or
	// unclosed tag, or a cut file.
	Structural bool
	Message    string
}

// Node is an element or, if Local is empty, a run of text. Text next to a CDATA
// section or a comment is a node of its own.
type Node struct {
	// Space is the namespace. It is empty for a prefix that was never declared.
	Space, Prefix, Local string
	// Text is a substring of the input, unless it had to be unescaped.
	Text string
	// Attrs has no namespace declarations, and no name twice.
	Attrs    []Attr
	Children []*Node
	// Start and End are the offsets of "<" and of the byte after the end tag.
	Start, End int
	// Cut says that the input ended inside the element.
	Cut bool
	// Unclosed says that the element has no end tag, so its extent is a guess.
	Unclosed bool
}

// Attr is an attribute. Its names are as in Node.
type Attr struct{ Space, Prefix, Local, Value string }

// Name returns the element's name as it was written.
func (n *Node) Name() string {
	if n.Prefix == "" {
		return n.Local
	}
	return n.Prefix + ":" + n.Local
}

// Attr returns the value of the attribute that has this name and no prefix, or "".
func (n *Node) Attr(local string) string { return n.PrefixedAttr("", local) }

// PrefixedAttr returns the value of the attribute written prefix:local, or "".
func (n *Node) PrefixedAttr(prefix, local string) string {
	for i := range n.Attrs {
		if a := &n.Attrs[i]; a.Local == local && a.Prefix == prefix {
			return a.Value
		}
	}
	return ""
}

// Child returns the first child element with this local name, or nil.
func (n *Node) Child(local string) *Node {
	for _, child := range n.Children {
		if child.Local == local {
			return child
		}
	}
	return nil
}

// InnerText returns all the text in and below n, which may be nil.
func (n *Node) InnerText() string {
	switch {
	case n == nil:
		return ""
	case len(n.Children) == 0:
		return n.Text
	case len(n.Children) == 1:
		return n.Children[0].InnerText()
	}
	var text strings.Builder
	n.writeText(&text)
	return text.String()
}

func (n *Node) writeText(text *strings.Builder) {
	text.WriteString(n.Text)
	for _, child := range n.Children {
		child.writeText(text)
	}
}

// IsBlank reports whether n is text that holds only white space.
func (n *Node) IsBlank() bool { return n.Local == "" && skipSpace(n.Text, 0) == len(n.Text) }
