package aggregate_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"schwag/aggregate"
	"schwag/xbel"
)

func add(parent *xbel.Node, kind xbel.Kind) *xbel.Node {
	node := &xbel.Node{Kind: kind, Settings: xbel.Defaults()}
	if parent != nil {
		parent.Append(node)
	}
	return node
}

// evenOnly stands for any filter.
func evenOnly(_ *xbel.Node, all []aggregate.Entry, refs []aggregate.Ref) ([]aggregate.Ref, error) {
	return slices.DeleteFunc(slices.Clone(refs), func(ref aggregate.Ref) bool { return all[ref].ID%2 != 0 }), nil
}

// reaches is the definition: some path leads from the folder down to the entry's
// bookmark, and every folder on it lets the entry pass.
func reaches(node, bookmark *xbel.Node, id uint64, visited map[*xbel.Node]bool) bool {
	if node == bookmark {
		return true
	}
	if visited[node] || node.Settings.Include != nil && id%2 != 0 {
		return false
	}
	visited[node] = true
	return slices.ContainsFunc(node.Children, func(child *xbel.Node) bool {
		if child.Kind == xbel.Alias {
			return !child.Target.Encloses(child) && reaches(child.Target, bookmark, id, visited)
		}
		return child.Settings.Rollup && reaches(child, bookmark, id, visited)
	})
}

func TestFoldersShowWhatReachesThem(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		folders := []*xbel.Node{add(nil, xbel.Folder)}
		var targets []*xbel.Node
		var feeds []aggregate.Feed
		for i := range uint64(14) {
			node := add(folders[r.IntN(len(folders))], []xbel.Kind{xbel.Folder, xbel.Bookmark}[i%2])
			node.Settings.Rollup, targets = r.IntN(5) > 0, append(targets, node)
			if node.Kind == xbel.Bookmark {
				entries := []aggregate.Entry{{ID: 2 * i, Published: 5 + r.Int64N(5)}, {ID: 2*i + 1, Published: r.Int64N(5), Index: 1}}
				feeds = append(feeds, aggregate.Feed{Node: node, Source: fmt.Sprint(i), Entries: entries})
			} else if folders = append(folders, node); r.IntN(4) == 0 {
				node.Settings.Include = regexp.MustCompile("even")
			}
		}
		for range 6 {
			add(folders[r.IntN(len(folders))], xbel.Alias).Target = targets[r.IntN(len(targets))]
		}
		result, err := aggregate.Tree(folders[0], feeds, evenOnly)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.IsSortedFunc(result.Entries, func(a, b aggregate.Entry) int { return int(b.Published - a.Published) }) {
			t.Fatalf("seed %d: not newest first", seed)
		}
		for _, folder := range folders {
			var want []aggregate.Ref
			for ref, entry := range result.Entries {
				if reaches(folder, feeds[entry.Feed].Node, entry.ID, map[*xbel.Node]bool{}) {
					want = append(want, aggregate.Ref(ref))
				}
			}
			if got := result.Folders[folder].Refs; !slices.Equal(got, want) {
				t.Fatalf("seed %d: got %v, want %v", seed, got, want)
			}
		}
	}
}

func TestDuplicates(t *testing.T) {
	type entry = aggregate.Entry
	for _, c := range []struct {
		name          string
		first, second entry
		sameSource    bool
		shown         []int32 // feeds
		clashes       int
	}{
		{"link and title", entry{ID: 1, Link: 7, Title: 9}, entry{ID: 2, Link: 7, Title: 9}, false, []int32{0}, 0},
		{"link and id", entry{ID: 1, Link: 7, Title: 8}, entry{ID: 1, Link: 7, Title: 9}, false, []int32{0}, 0},
		{"seen first wins", entry{ID: 1, Link: 7, Title: 9, Seen: 2}, entry{ID: 2, Link: 7, Title: 9, Seen: 1}, false, []int32{1}, 0},
		{"link alone", entry{ID: 1, Link: 7, Title: 8}, entry{ID: 2, Link: 7, Title: 9}, false, []int32{0, 1}, 0},
		{"title without links", entry{ID: 1, Title: 9}, entry{ID: 2, Title: 9}, false, []int32{0, 1}, 0},
		{"id alone", entry{ID: 1, Link: 6, Title: 9}, entry{ID: 1, Link: 7, Title: 9}, false, []int32{0, 1}, 1},
		{"one source listed twice", entry{ID: 1, Title: 9}, entry{ID: 1, Title: 9}, true, []int32{0}, 0},
		{"two posts of one source", entry{ID: 1, Link: 7, Title: 9}, entry{ID: 2, Link: 7, Title: 9}, true, []int32{0, 1}, 0},
	} {
		root := add(nil, xbel.Folder)
		result, err := aggregate.Tree(root, []aggregate.Feed{
			{Node: add(root, xbel.Bookmark), Source: "true", Entries: []entry{c.first}},
			{Node: add(root, xbel.Bookmark), Source: fmt.Sprint(c.sameSource), Entries: []entry{c.second}},
		}, nil)
		if err != nil {
			t.Fatal(err)
		}
		var shown []int32
		for _, ref := range result.Folders[root].Refs {
			shown = append(shown, result.Entries[ref].Feed)
		}
		if clashes := len(result.Folders[root].Clashes); !slices.Equal(shown, c.shown) || clashes != c.clashes {
			t.Errorf("%s: shows %v with %d clashes, want %v with %d", c.name, shown, clashes, c.shown, c.clashes)
		}
	}
}
