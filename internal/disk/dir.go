package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"
)

// List returns the sorted names in a directory. A missing one is empty.
func List(dir string) ([]string, error) {
	file, err := Open(dir)
	if Missing(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var names []string
	var buffer [2048]byte
	err = call("list", dir, func() error {
		for {
			n, err := unix.ReadDirent(file.fd, buffer[:])
			if err != nil || n == 0 {
				return err
			}
			_, _, names = unix.ParseDirent(buffer[:n], -1, names)
		}
	})
	slices.Sort(names)
	return names, errors.Join(err, file.Close())
}

// CheckWritable tells whether files could be made in dir, creating it if need
// be. It changes nothing.
func CheckWritable(dir string) error {
	info, err := os.Stat(dir)
	switch {
	case Missing(err) && filepath.Dir(dir) != dir:
		return CheckWritable(filepath.Dir(dir))
	case err != nil:
		return err
	case !info.IsDir():
		return &fs.PathError{Op: "write in", Path: dir, Err: unix.ENOTDIR}
	}
	return pathError("write in", dir, unix.Access(dir, unix.W_OK|unix.X_OK))
}

// Resolve returns the absolute form of a path that need not exist, with the
// symbolic links in it followed.
func Resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if !Missing(err) {
		return resolved, err
	}
	parent, err := Resolve(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), err
}
