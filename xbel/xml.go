package xbel

import (
	"slices"
	"strings"

	"schwag/internal/xmltree"
)

// nameIn returns the name of a child in lower case: "" for text, and with its
// prefix if that is not the parent's, so that it matches no name of XBEL.
func nameIn(parent, child *xmltree.Node) string {
	if child.Local != "" && child.Prefix != parent.Prefix {
		return child.Prefix + ":" + child.Local
	}
	return strings.ToLower(child.Local)
}

func attr(element *xmltree.Node, name string) string {
	for _, a := range element.Attrs {
		if a.Prefix == "" && strings.EqualFold(a.Local, name) {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

func elements(parent *xmltree.Node) []*xmltree.Node {
	return slices.DeleteFunc(slices.Clone(parent.Children), func(child *xmltree.Node) bool { return child.Local == "" })
}

// find returns the first element below parent that matches, or nil.
func find(parent *xmltree.Node, matches func(*xmltree.Node) bool) *xmltree.Node {
	for _, child := range parent.Children {
		if child.Local != "" && matches(child) {
			return child
		}
		if found := find(child, matches); found != nil {
			return found
		}
	}
	return nil
}
