package output

import (
	"errors"
	"path"
	"strings"
	"syscall"

	"schwag/internal/disk"
)

func (d *Dir) removeUnkept(chosen func(name string) bool) error {
	emptied := map[string]bool{}
	for name, kept := range d.marker.kept {
		if kept || !chosen(name) {
			continue
		}
		if d.linkAbove(name) == "" {
			if err := disk.Remove(d.root + name); err != nil {
				return err
			}
			d.removed.Add(1)
			emptied[path.Dir(name)] = true
		}
		delete(d.marker.kept, name)
		d.marker.untidy = true
	}
	for dir := range emptied {
		// A directory that still holds something refuses to go, and so do its parents.
		for ; dir != "."; dir = path.Dir(dir) {
			if err := syscall.Rmdir(d.root + dir); err != nil && !disk.Missing(err) {
				break
			}
		}
	}
	return nil
}

// removeLeftovers deletes the temporary files of a build that was killed.
func (d *Dir) removeLeftovers() error {
	dirs := map[string]bool{".": true}
	for name := range d.marker.kept {
		if d.linkAbove(name) == "" {
			dirs[path.Dir(name)] = true
		}
	}
	var errs []error
	for dir := range dirs {
		names, err := disk.List(d.root + dir)
		errs = append(errs, err)
		for _, name := range names {
			if strings.HasPrefix(name, disk.TempPrefix) {
				errs = append(errs, disk.Remove(d.root+dir+"/"+name))
			}
		}
	}
	return errors.Join(errs...)
}
