// Package project finds and checks the files that belong to one site: its list,
// its templates, its store and its output.
package project

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"schwag/internal/digest"
	"schwag/internal/disk"
	"schwag/internal/fault"
	"schwag/internal/roster"
	"schwag/internal/site"
	"schwag/internal/sublist"
	"schwag/internal/theme"
	"schwag/xbel"
)

// Paths says where the files of a site are. Only List is required.
type Paths struct{ List, Out, Store, Templates string }

// Complete returns p with the defaults, which lie beside the list.
func (p Paths) Complete() Paths {
	beside := func(name string) string { return filepath.Join(filepath.Dir(p.List), name) }
	return Paths{
		List: p.List, Out: cmp.Or(p.Out, beside("out")), Store: cmp.Or(p.Store, beside(".schwag")),
		Templates: cmp.Or(p.Templates, beside("templates/xslt")),
	}
}

// Read reads the list and the templates, and returns all their faults at once.
// p is as the user gave it: a directory of templates that was named must exist.
func Read(p Paths) (*xbel.Tree, *theme.Set, error) {
	var templates *theme.Set
	var templatesErr error
	var reading sync.WaitGroup
	reading.Go(func() { templates, templatesErr = readTemplates(p) })
	tree, treeErr := sublist.Load(p.List)
	reading.Wait()
	if templates == nil {
		return nil, nil, errors.Join(treeErr, templatesErr)
	}
	return tree, templates, errors.Join(treeErr, templatesErr, site.CheckViews(tree, templates))
}

func readTemplates(p Paths) (*theme.Set, error) {
	if p.Templates != "" {
		if _, err := disk.Stat(p.Templates); disk.Missing(err) {
			return nil, &fault.Fault{File: p.Templates, Message: "no such directory", Hint: "schwag templates copies the built-in templates out"}
		}
	}
	templates, err := theme.Load(p.Complete().Templates)
	if err != nil {
		return nil, err
	}
	return templates, templates.Check()
}

// Unreachable returns a fault for each bookmark that is sure to fail, as far as
// can be told without the network, unless the tree has a note on it already.
func Unreachable(tree *xbel.Tree) (faults []error) {
	noted := map[int]bool{}
	for _, note := range tree.Notes {
		noted[note.Line] = true
	}
	for node := range tree.Root.All() {
		if node.Kind != xbel.Bookmark || node.Settings.Paused || noted[node.Line] {
			continue
		}
		path, address := roster.Resolve(tree, node)
		err := address.Err()
		if path != "" {
			_, err = disk.Stat(path)
		}
		if err != nil {
			faults = append(faults, &fault.Fault{File: tree.File, Line: node.Line, Message: node.Label() + " cannot be read: " + err.Error()})
		}
	}
	return faults
}

// CheckPlaces tells whether a build can use the store and the output directory.
// It changes nothing.
func (p Paths) CheckPlaces() error {
	for _, place := range []struct{ dir, flag string }{{p.Out, "--out"}, {p.Store, "--store"}} {
		if err := disk.CheckWritable(place.dir); err != nil {
			message := err.Error()
			if failed, ok := errors.AsType[*fs.PathError](err); ok {
				message = "cannot write in " + failed.Path + ": " + failed.Err.Error()
			}
			return &fault.Fault{File: place.dir, Message: message, Hint: "make it a directory that you can write to, or choose another with " + place.flag}
		}
	}
	const public = "all that is in the output directory is public; choose another with --out"
	for _, rule := range []struct{ inner, outer, message, hint string }{
		{p.List, p.Out, "the list is inside the output directory " + p.Out, public},
		{p.Store, p.Out, "the store is inside the output directory " + p.Out, public},
		{p.Out, p.Store, "the output directory is inside the store " + p.Store, "choose another with --out"},
	} {
		path, err := relative(rule.outer, rule.inner)
		if err != nil {
			return err
		}
		if filepath.IsLocal(path) {
			return &fault.Fault{File: rule.inner, Message: rule.message, Hint: rule.hint}
		}
	}
	return nil
}

// relative returns the path from one place to another, whatever links lead to them.
func relative(from, to string) (string, error) {
	from, fromErr := disk.Resolve(from)
	to, toErr := disk.Resolve(to)
	if err := errors.Join(fromErr, toErr); err != nil {
		return "", err
	}
	return filepath.Rel(from, to)
}

// Program identifies the running executable. What another one cached is not
// used, so an upgrade renders everything anew and writes what differs.
func Program() (digest.Sum, error) {
	path, err := os.Executable()
	if err != nil {
		return 0, err
	}
	stamp, err := disk.Stat(path)
	return digest.Of(path).Int(stamp.Size).Int(stamp.Modified), err
}
