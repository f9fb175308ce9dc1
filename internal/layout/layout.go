// Package layout gives each folder and bookmark its directory, and keeps it
// there: a node that is added never moves one that was there before.
package layout

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"schwag/xbel"
)

// Directories that schwag itself fills, in every node and in the root.
const (
	ArchiveDir = "archive/"
	AssetsDir  = "assets/"
	SearchDir  = "search/"
	StatusDir  = "status/"
)

const (
	maxNameBytes = 80
	// maxSigns of a folder are remembered, by which it is told from a namesake.
	maxSigns = 8
)

// Names maps each directory to the name that its holder wanted, followed by
// signs of that holder: its id and some of its sources.
type Names = map[string][]string

// Layout is the result of Assign.
type Layout struct {
	// Dirs is "" for the root, and otherwise a path that ends in a slash.
	Dirs  map[*xbel.Node]string
	Names Names
}

type assigner struct {
	Layout
	sourceID   func(*xbel.Node) string
	reserved   []string
	remembered Names
	// former lists the remembered directories by parent and wanted name.
	former map[string][]string
}

// Assign lays out a tree. sourceID names the source of a bookmark or mount, and
// is "" for other nodes. reserved lists the files that every node may have.
func Assign(root *xbel.Node, remembered Names, sourceID func(*xbel.Node) string, reserved []string) Layout {
	a := assigner{
		Layout:   Layout{Dirs: map[*xbel.Node]string{root: ""}, Names: make(Names, len(remembered))},
		sourceID: sourceID, reserved: reserved, remembered: remembered, former: make(map[string][]string, len(remembered)),
	}
	for _, dir := range slices.Sorted(maps.Keys(remembered)) {
		parent, name := path.Split(strings.TrimSuffix(dir, "/"))
		if holder := remembered[dir]; len(holder) > 0 && strings.Trim(name, ".") != "" && strings.HasSuffix(dir, "/") {
			a.former[parent+holder[0]] = append(a.former[parent+holder[0]], dir)
		}
	}
	for node := range root.All() {
		if node.Kind == xbel.Folder {
			a.assignChildren(node)
		}
	}
	return a.Layout
}

type child struct {
	node   *xbel.Node
	wanted string
}

func (a *assigner) assignChildren(folder *xbel.Node) {
	parent := a.Dirs[folder]
	var waiting []child
	for _, node := range folder.Children {
		if node.Kind == xbel.Folder || node.Kind == xbel.Bookmark {
			waiting = append(waiting, child{node, node.Slug()})
		}
	}
	takeFormer := func(c child, fits func(dir string) bool) bool {
		return slices.ContainsFunc(a.former[parent+c.wanted], func(dir string) bool { return fits(dir) && a.take(c, parent, dir) })
	}
	suffixes := map[string]int{}
	// Each claim is tried for all children before the next, weaker one.
	for _, claim := range []func(child) bool{
		func(c child) bool {
			return takeFormer(c, func(dir string) bool { return a.heldBy(dir, c.node) })
		},
		func(c child) bool { return takeFormer(c, func(string) bool { return true }) },
		func(c child) bool { return c.node.Settings.Slug != "" && a.take(c, parent, parent+c.wanted+"/") },
		func(c child) bool { return a.take(c, parent, parent+c.wanted+"/") },
		func(c child) bool {
			for {
				suffixes[c.wanted]++
				if a.take(c, parent, parent+withSuffix(c.wanted, suffixes[c.wanted]+1)+"/") {
					return true
				}
			}
		},
	} {
		var left []child
		for _, c := range waiting {
			if !claim(c) {
				left = append(left, c)
			}
		}
		waiting = left
	}
}

func (a *assigner) take(c child, parent, dir string) bool {
	name := dir[len(parent):]
	ours := name == ArchiveDir || parent == "" && (name == AssetsDir || name == SearchDir || name == StatusDir)
	if _, taken := a.Names[dir]; taken || ours || slices.Contains(a.reserved, strings.TrimSuffix(name, "/")) {
		return false
	}
	holder := []string{c.wanted}
	for sign := range a.signs(c.node) {
		if holder = append(holder, sign); len(holder) > maxSigns {
			break
		}
	}
	a.Dirs[c.node], a.Names[dir] = dir, holder
	return true
}

func (a *assigner) signs(node *xbel.Node) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		if node.Kind == xbel.Folder && node.ID != "" && strings.Trim(node.ID, "0123456789") != "" && !yield("#"+node.ID) {
			return
		}
		for below := range node.All() {
			if below.Kind == xbel.Alias {
				below = below.Target
			}
			if id := a.sourceID(below); id != "" && !yield(id) {
				return
			}
		}
	}
}

func (a *assigner) heldBy(dir string, node *xbel.Node) bool {
	for sign := range a.signs(node) {
		if slices.Contains(a.remembered[dir][1:], sign) {
			return true
		}
	}
	return false
}

func withSuffix(name string, number int) string {
	suffix := "-" + strconv.Itoa(number)
	if room := maxNameBytes - len(suffix); len(name) > room {
		name = strings.TrimRight(strings.ToValidUTF8(name[:room], ""), "-")
	}
	return name + suffix
}
