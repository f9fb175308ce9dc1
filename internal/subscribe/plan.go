package subscribe

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"schwag/internal/listfile"
	"schwag/xbel"
)

// plan decides what to insert. A feed that is listed elsewhere is added only
// to a folder that was asked for, as an alias if it has an id to refer to.
func plan(root *xbel.Node, folder string, found feed) (*Result, listfile.Addition) {
	parent, missing := findFolder(root, strings.FieldsFunc(folder, func(r rune) bool { return r == '/' }))
	result := &Result{
		Feed:  &xbel.Node{Kind: xbel.Bookmark, Href: found.href, Title: found.title},
		Added: true, Folder: pathOf(parent, missing), NewFolders: missing, IsList: found.isList,
	}
	addition := listfile.Addition{Parent: parent, Folders: missing, Href: found.href, Title: found.title}

	listed := append(bookmarksOf(root, found.href), bookmarksOf(root, found.typed)...)
	if len(listed) == 0 {
		return result, addition
	}
	first := listed[0]
	result.Feed, result.Listed = first, true
	switch {
	case folder == "":
		result.Added, result.Folder = false, pathOf(first.Parent, nil)
	case len(missing) == 0 && slices.ContainsFunc(parent.Children, func(n *xbel.Node) bool { return slices.Contains(listed, cmp.Or(n.Target, n)) }):
		result.Added = false
	case hasOwnID(root, first):
		addition.Ref = first.ID
	default:
		addition.Href, addition.Title = first.Href, cmp.Or(found.title, first.Title)
	}
	return result, addition
}

// bookmarksOf takes http and https for the same feed.
func bookmarksOf(root *xbel.Node, href string) []*xbel.Node {
	key := func(n *xbel.Node) string {
		if n.IsLocal() {
			return path.Clean(n.Href)
		}
		return strings.Replace(n.Href, "https://", "http://", 1)
	}
	wanted := key(&xbel.Node{Href: href})
	var found []*xbel.Node
	for n := range root.All() {
		if n.Kind == xbel.Bookmark && key(n) == wanted {
			found = append(found, n)
		}
	}
	return found
}

func hasOwnID(root, bookmark *xbel.Node) bool {
	for n := range root.All() {
		if n != bookmark && n.ID == bookmark.ID {
			return false
		}
	}
	return bookmark.ID != ""
}

// findFolder follows names as far as the folders exist, and returns the rest.
func findFolder(folder *xbel.Node, names []string) (deepest *xbel.Node, missing []string) {
	// A title may itself hold a slash.
	for count := len(names); count > 0; count-- {
		if child := childNamed(folder, xbel.CleanText(strings.Join(names[:count], "/"))); child != nil {
			return findFolder(child, names[count:])
		}
	}
	for _, name := range names {
		if name = xbel.CleanText(name); name != "" && name != "." {
			missing = append(missing, name)
		}
	}
	return folder, missing
}

func childNamed(folder *xbel.Node, name string) *xbel.Node {
	name = norm.NFC.String(name)
	for _, matches := range []func(*xbel.Node) bool{
		func(n *xbel.Node) bool { return norm.NFC.String(n.Title) == name },
		func(n *xbel.Node) bool { return strings.EqualFold(norm.NFC.String(n.Title), name) },
		func(n *xbel.Node) bool { return n.Slug() == name },
	} {
		for _, child := range folder.Children {
			if child.Kind == xbel.Folder && matches(child) {
				return child
			}
		}
	}
	return nil
}

func pathOf(folder *xbel.Node, below []string) string {
	for ; folder.Parent != nil; folder = folder.Parent {
		below = append([]string{cmp.Or(folder.Title, folder.Slug())}, below...)
	}
	return strings.Join(below, "/")
}
