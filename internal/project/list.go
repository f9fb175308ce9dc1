package project

import (
	"maps"
	"path/filepath"
	"slices"
	"time"

	"schwag/internal/digest"
	"schwag/internal/disk"
	"schwag/internal/roster"
	"schwag/internal/selection"
	"schwag/internal/store"
	"schwag/internal/sublist"
	"schwag/xbel"
)

// ListFile returns the file that a store's name for a list stands for.
func ListFile(s *store.Store, name string) (string, error) {
	dir, err := disk.Resolve(s.Dir())
	return filepath.Join(dir, filepath.FromSlash(name)), err
}

// Enroll returns the roster of a tree and what the store remembers of its file.
// A file that is new to the store takes the place of one that is gone, since it
// was most likely renamed.
func Enroll(tree *xbel.Tree, s *store.Store, now time.Time) (*roster.Roster, *store.List, error) {
	// The list's own name is kept, as its local feeds lie beside that name.
	dir, err := relative(s.Dir(), filepath.Dir(tree.File))
	if err != nil {
		return nil, nil, err
	}
	name := filepath.ToSlash(filepath.Join(dir, filepath.Base(tree.File)))
	for _, other := range slices.Sorted(maps.Keys(s.Lists)) {
		if s.Lists[name] != nil {
			break
		}
		file, err := ListFile(s, other)
		if err != nil {
			return nil, nil, err
		}
		if _, err := disk.Stat(file); disk.Missing(err) {
			s.Lists[name] = s.Lists[other]
			delete(s.Lists, other)
		}
	}
	if s.Lists[name] == nil {
		s.Lists[name] = &store.List{Seed: seed(tree), Since: now}
	}
	return roster.New(tree, s, name), s.Lists[name], nil
}

// seed tells sites apart by their title and first bookmarks when first built.
func seed(tree *xbel.Tree) string {
	sum, nodes := digest.Of(tree.Root.Title), 0
	for node := range tree.Root.All() {
		if nodes++; nodes > 20 {
			break
		}
		sum = sum.Text(node.Label())
	}
	return sum.String()
}

// Caches returns the verdicts of a site's filters, and where the memo of its
// output is kept. One store may feed several sites, so each has its own.
func Caches(s *store.Store, out string) (filters *selection.Filters, memoFile string, err error) {
	place, err := relative(s.Dir(), out)
	if err != nil {
		return nil, "", err
	}
	name := digest.Of(place).String()
	filters, err = selection.LoadFilters(s.CachePath("filters-"+name), s.Program())
	return filters, s.CachePath("out-" + name), err
}

// View is a site as its store has it.
type View struct {
	Store  *store.Store
	Roster *roster.Roster
	List   *store.List
}

// Look reads a site's list and store, with no lock, no network and no change.
func Look(p Paths) (*View, error) {
	tree, err := sublist.Load(p.List)
	if err != nil {
		return nil, err
	}
	program, err := Program()
	if err != nil {
		return nil, err
	}
	view := &View{}
	if view.Store, err = store.Peek(p.Complete().Store, program); err != nil {
		return nil, err
	}
	if view.Roster, view.List, err = Enroll(tree, view.Store, time.Time{}); err != nil {
		return nil, err
	}
	return view, view.Roster.LoadStored()
}
