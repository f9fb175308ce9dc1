package xbel

import (
	"fmt"
	"maps"
	"slices"

	"schwag/internal/suggest"
)

// maxSuggestions bounds the search for near ids, which reads all of them.
const maxSuggestions = 20

type reference struct {
	alias *Node
	id    string
}

func (r *reader) resolveAliases() {
	parents := map[*Node]bool{}
	for _, ref := range r.aliases {
		line := ref.alias.Line
		switch targets := r.ids[ref.id]; {
		case ref.id == "":
			r.fail(line, "alias has no ref", "set ref to the id of a folder or a bookmark")
		case len(targets) == 0:
			r.fail(line, fmt.Sprintf("alias refers to %s, but no folder or bookmark has that id", Quote(ref.id)), r.idHint(ref.id))
		case len(targets) > 1:
			r.fail(line, fmt.Sprintf("alias refers to %s, which is the id on both line %d and line %d", Quote(ref.id), targets[0].Line, targets[1].Line),
				"give the one that is meant an id of its own")
		case r.skipped[targets[0]]:
			parents[ref.alias.Parent] = true
		default:
			ref.alias.Target = targets[0]
		}
	}
	for parent := range parents {
		parent.Children = slices.DeleteFunc(parent.Children, func(n *Node) bool { return n.Kind == Alias && n.Target == nil })
	}
}

func (r *reader) idHint(id string) string {
	if len(r.faults) < maxSuggestions {
		if nearest, likely := suggest.Nearest(id, slices.Sorted(maps.Keys(r.ids))); likely {
			return fmt.Sprintf("did you mean %s?", Quote(nearest))
		}
	}
	return fmt.Sprintf("add id=%s to the folder or bookmark that is meant", Quote(id))
}
