package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"schwag/internal/disk"
)

// A staged file lies in staging-GENERATION/, named by its path with a tilde for
// each slash. The generation is committed once the state file names it.
const (
	stagingPrefix = "staging-"
	removeSuffix  = ".remove" // of an empty staged file that stands for a deletion
)

var errReadOnly = errors.New("the store needs repair; run schwag build")

type staging struct {
	root       string
	generation int
	readOnly   bool
	create     func() error

	mu     sync.RWMutex
	staged map[string]bool
}

func stagingDir(root string, generation int) string {
	return fmt.Sprintf("%s%s%d/", root, stagingPrefix, generation)
}

func newStaging(root string, generation int, readOnly bool) *staging {
	return &staging{
		root: root, generation: generation, readOnly: readOnly, staged: map[string]bool{},
		create: sync.OnceValue(func() error { return os.Mkdir(stagingDir(root, generation), 0o777) }),
	}
}

func (s *staging) stagedPath(name string) string {
	return stagingDir(s.root, s.generation) + strings.ReplaceAll(name, "/", "~")
}

func (s *staging) used() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.staged) > 0
}

// write stages new contents for a path below the root.
func (s *staging) write(name string, data []byte) (disk.Stamp, error) {
	return s.stage(name, name+removeSuffix, data)
}

// remove stages the deletion of a path below the root.
func (s *staging) remove(name string) error {
	_, err := s.stage(name+removeSuffix, name, nil)
	return err
}

func (s *staging) stage(name, opposite string, data []byte) (disk.Stamp, error) {
	if s.readOnly {
		return disk.Stamp{}, errReadOnly
	}
	if err := s.create(); err != nil {
		return disk.Stamp{}, err
	}
	s.mu.Lock()
	superseded := s.staged[opposite]
	delete(s.staged, opposite)
	s.staged[name] = true
	s.mu.Unlock()
	if superseded {
		if err := disk.Remove(s.stagedPath(opposite)); err != nil {
			return disk.Stamp{}, err
		}
	}
	return disk.Write(s.stagedPath(name), data)
}

// current calls use with the place of the latest version of a file.
func (s *staging) current(name string, use func(path string) error) error {
	s.mu.RLock()
	staged := s.staged[name]
	s.mu.RUnlock()
	if staged {
		// It is missing there once a commit has moved it into place.
		if err := use(s.stagedPath(name)); !disk.Missing(err) {
			return err
		}
	}
	return use(s.root + name)
}

func (s *staging) read(name string) (data []byte, stamp disk.Stamp, err error) {
	err = s.current(name, func(path string) error {
		data, stamp, err = disk.Read(path)
		return err
	})
	return data, stamp, err
}

func (s *staging) open(name string) (file disk.File, err error) {
	err = s.current(name, func(path string) error {
		file, err = disk.Open(path)
		return err
	})
	return file, err
}

// commit replaces the state file once it and all staged files are on the disk,
// and then moves those into place. So entries are durable before the validators
// that would stop them from being fetched again.
func (s *staging) commit(stateFile string, state []byte) error {
	temp := s.root + disk.TempPrefix + stateFile
	_, err := disk.Write(temp, state)
	if err == nil && s.used() {
		err = disk.SyncAll(s.root)
	} else if err == nil {
		err = disk.SyncFile(temp)
	}
	if err == nil {
		err = disk.Rename(temp, s.root+stateFile)
	}
	if err != nil {
		return errors.Join(err, disk.Remove(temp))
	}
	s.readOnly = true
	return install(s.root, stagingDir(s.root, s.generation))
}

// discard drops the staged files, unless they have been committed.
func (s *staging) discard() error {
	if s.readOnly || !s.used() {
		return nil
	}
	return os.RemoveAll(stagingDir(s.root, s.generation))
}

// install moves the files of a committed generation into place.
func install(root, dir string) error {
	names, err := disk.List(dir)
	if err != nil {
		return err
	}
	for _, name := range names {
		target, deleted := strings.CutSuffix(root+strings.ReplaceAll(name, "~", "/"), removeSuffix)
		if deleted {
			err = disk.Remove(target)
		} else if err = disk.Rename(dir+name, target); disk.Missing(err) {
			if err = os.MkdirAll(filepath.Dir(target), 0o777); err == nil {
				err = disk.Rename(dir+name, target)
			}
		}
		if err != nil {
			return err
		}
	}
	return os.RemoveAll(dir)
}

// recoverStaging finishes the committed generation and discards all else that a
// killed run left.
func recoverStaging(root string, committed int) error {
	names, err := disk.List(root)
	for _, name := range names {
		switch {
		case err != nil:
		case root+name+"/" == stagingDir(root, committed):
			err = install(root, stagingDir(root, committed))
		case isStagingDir(name), strings.HasPrefix(name, disk.TempPrefix):
			err = os.RemoveAll(root + name)
		}
	}
	return err
}

func isStagingDir(name string) bool {
	number, found := strings.CutPrefix(name, stagingPrefix)
	return found && number != "" && strings.Trim(number, "0123456789") == ""
}
