package theme

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"schwag/internal/fault"
	"schwag/internal/suggest"
)

// Select returns the sorted names of the built-ins that are, or are below, the
// given names. With none given it returns them all.
func Select(names []string) ([]string, error) {
	files, err := Builtins()
	all := slices.Sorted(maps.Keys(files))
	if err != nil || len(names) == 0 {
		return all, err
	}
	var chosen []string
	var unknown []error
	for _, typed := range names {
		name, before := path.Clean(strings.TrimPrefix(typed, builtin+":")), len(chosen)
		for _, file := range all {
			if file == name || strings.HasPrefix(file, name+"/") {
				chosen = append(chosen, file)
			}
		}
		if len(chosen) == before {
			unknown = append(unknown, &fault.Fault{Message: fmt.Sprintf("there is no built-in template %q", typed), Hint: hintFor(name, all)})
		}
	}
	slices.Sort(chosen)
	return slices.Compact(chosen), errors.Join(unknown...)
}

func hintFor(name string, all []string) string {
	nearest, likely := suggest.Nearest(name, all)
	if i := slices.IndexFunc(all, func(file string) bool { return strings.HasPrefix(path.Base(file), name+".") || path.Base(file) == name }); i >= 0 {
		nearest, likely = all[i], true
	}
	if likely {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "--list names them all, and --templates DIR says where to copy them"
}

// CopyOut copies the built-ins that Select named into dir. It returns the paths
// that it wrote, and those that it left alone because they exist.
func CopyOut(dir string, names []string) (written, kept []string, err error) {
	files, err := Builtins()
	if err != nil {
		return nil, nil, err
	}
	for _, name := range names {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return written, kept, err
		}
		switch err := create(target, files[name]); {
		case errors.Is(err, fs.ErrExist):
			kept = append(kept, target)
		case err != nil:
			return written, kept, err
		default:
			written = append(written, target)
		}
	}
	return written, kept, nil
}

// create leaves no part of a file behind, which would hide the built-in.
func create(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
