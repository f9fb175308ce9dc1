package aggregate

import "schwag/xbel"

// Contributor returns the node whose entries a child passes to its parent, or nil.
func Contributor(child *xbel.Node) *xbel.Node {
	switch child.Kind {
	case xbel.Separator:
		return nil
	case xbel.Alias:
		for enclosing := child.Parent; enclosing != nil; enclosing = enclosing.Parent {
			if enclosing == child.Target {
				return nil
			}
		}
		return child.Target
	}
	if !child.Settings.Rollup {
		return nil
	}
	return child
}

// gather fills in the entries that reach each folder and pass its filters.
//
// Folders may alias each other, so each takes what its contributors have so far
// and is visited again if they gain more. Lists only grow, so this ends.
func gather(root *xbel.Node, all []Entry, reached map[*xbel.Node][]Ref, filter Filter) error {
	var folders []*xbel.Node // contributors first, where there is no cycle
	takers := map[*xbel.Node][]*xbel.Node{}
	stale := map[*xbel.Node]bool{}
	var visit func(folder *xbel.Node)
	visit = func(folder *xbel.Node) {
		if folder.Kind != xbel.Folder || stale[folder] {
			return
		}
		stale[folder] = true
		for _, child := range folder.Children {
			if from := Contributor(child); from != nil && from.Kind == xbel.Folder {
				takers[from] = append(takers[from], folder)
				visit(from)
			}
		}
		folders = append(folders, folder)
	}
	for node := range root.All() {
		visit(node)
	}

	for len(stale) > 0 {
		for _, folder := range folders {
			if !stale[folder] {
				continue
			}
			delete(stale, folder)
			refs, err := gatherOne(folder, all, reached, filter)
			if err != nil {
				return err
			}
			if len(refs) > len(reached[folder]) {
				for _, taker := range takers[folder] {
					stale[taker] = true
				}
			}
			reached[folder] = refs
		}
	}
	return nil
}

func gatherOne(folder *xbel.Node, all []Entry, reached map[*xbel.Node][]Ref, filter Filter) ([]Ref, error) {
	var lists [][]Ref
	for _, child := range folder.Children {
		if list := reached[Contributor(child)]; len(list) > 0 {
			lists = append(lists, list)
		}
	}
	refs := union(lists)
	if folder.Settings.Include == nil && folder.Settings.Exclude == nil {
		return refs, nil
	}
	return filter(folder, all, refs)
}

// union merges ascending lists into one without repeats. It may return one of them.
func union(lists [][]Ref) []Ref {
	switch len(lists) {
	case 0:
		return nil
	case 1:
		return lists[0]
	}
	a, b := union(lists[:len(lists)/2]), union(lists[len(lists)/2:])
	merged := make([]Ref, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		first := min(a[0], b[0])
		merged = append(merged, first)
		if a[0] == first {
			a = a[1:]
		}
		if b[0] == first {
			b = b[1:]
		}
	}
	return append(append(merged, a...), b...)
}
