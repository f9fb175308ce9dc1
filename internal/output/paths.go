package output

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"

	"schwag/internal/fault"
)

// linkAbove returns the symbolic link among a file's directories, or "". What lies
// behind one is not schwag's, whatever the marker says.
func (d *Dir) linkAbove(name string) string {
	dir := path.Dir(name)
	if dir == "." {
		return ""
	}
	if link, known := d.links.Load(dir); known {
		return link.(string)
	}
	link := d.linkAbove(dir)
	if info, err := os.Lstat(d.root + dir); link == "" && err == nil && info.Mode()&fs.ModeSymlink != 0 {
		link = dir
	}
	d.links.Store(dir, link)
	return link
}

func (d *Dir) refuseLinks(name string) error {
	link := d.linkAbove(name)
	if link == "" {
		return nil
	}
	return &fault.Fault{
		File:    d.root + link,
		Message: "this is a symbolic link, and schwag will not write through it",
		Hint:    "move it away; only the output directory itself may be a link",
	}
}

// makeRoom deletes what an earlier build left in the way of a new file: a file
// where its directory has to be, or a directory under its name.
func (d *Dir) makeRoom(name string) error {
	d.marker.mu.Lock()
	defer d.marker.mu.Unlock()
	err := d.removeUnkept(func(other string) bool {
		return strings.HasPrefix(other, name+"/") || strings.HasPrefix(name, other+"/")
	})
	// Should this build not finish, the marker must not list both.
	return errors.Join(err, d.marker.save(d.begin))
}
