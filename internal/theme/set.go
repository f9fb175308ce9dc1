// Package theme finds and runs the templates. The rule is one sentence: a
// user's file wins over the built-in of the same name, wherever the name is
// used, unless it is written as "builtin:NAME".
//
// Templates can read nothing but the files of the set and their context, and
// their faults name the user's file and line.
package theme

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"schwag/internal/fault"
	"schwag/templates"
)

// maxDepth ends a loop of symbolic links.
const maxDepth = 16

// Set is a snapshot of the templates and assets. It is safe for concurrent use.
type Set struct {
	dir           string
	user, builtin map[string][]byte // by slash-separated name
	files         map[string][]byte // what the rule makes of the two
	survey        func() ([]View, error)
}

// Load reads the user's templates from userDir, which need not exist, and lays
// them over the built-ins. With "" there are only the built-ins.
func Load(userDir string) (*Set, error) {
	builtin, err := Builtins()
	if err != nil {
		return nil, err
	}
	s := &Set{dir: userDir, user: map[string][]byte{}, builtin: builtin, files: maps.Clone(builtin)}
	if _, err := os.Stat(userDir); userDir != "" && !errors.Is(err, fs.ErrNotExist) {
		if err := readTree(os.DirFS(userDir), ".", s.user); err != nil {
			return nil, unreadable(userDir, err)
		}
	}
	maps.Copy(s.files, s.user)
	s.survey = sync.OnceValues(s.compileAll)
	return s, nil
}

// Builtins returns the built-in files by name, such as "feed/rss20.xml.xsl".
func Builtins() (map[string][]byte, error) {
	root, err := fs.Sub(templates.Files, templates.Dir)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	return files, readTree(root, ".", files)
}

// readTree follows symbolic links, which fs.WalkDir does not.
func readTree(root fs.FS, dir string, files map[string][]byte) error {
	if strings.Count(dir, "/") > maxDepth {
		return &fs.PathError{Path: dir, Err: errors.New("nested too deeply")}
	}
	entries, err := fs.ReadDir(root, dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if isLitter(entry.Name()) {
			continue
		}
		name := path.Join(dir, entry.Name())
		info, err := fs.Stat(root, name)
		switch {
		case err != nil:
		case info.IsDir():
			err = readTree(root, name, files)
		case info.Mode().IsRegular():
			files[name], err = fs.ReadFile(root, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isLitter knows the files that editors and file managers leave about.
func isLitter(name string) bool {
	switch path.Ext(name) {
	case ".bak", ".orig", ".rej", ".swp", ".tmp":
		return true
	}
	return name[0] == '.' || name[0] == '#' || strings.HasSuffix(name, "~") || name == "Thumbs.db"
}

func unreadable(dir string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		dir, err = filepath.Join(dir, pathErr.Path), pathErr.Err
	}
	return &fault.Fault{
		File:    dir,
		Message: fmt.Sprintf("cannot read the templates: %v", err),
		Hint:    "--templates names a directory laid out as `schwag templates` writes it",
	}
}

// Has reports whether the set has a file, such as "feed/rss20.xml.xsl".
func (s *Set) Has(name string) bool {
	_, found := s.files[name]
	return found
}

// Assets returns the files below assets/, by their names there.
func (s *Set) Assets() map[string][]byte {
	assets := map[string][]byte{}
	for name, data := range s.files {
		if name, ok := strings.CutPrefix(name, "assets/"); ok {
			assets[name] = data
		}
	}
	return assets
}
