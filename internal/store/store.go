// Package store keeps the user's only copy of their history: for each source its
// entries as Atom, its last response, and how its polling stands.
//
// All that a run changes is staged and takes effect at once, in Commit. A run
// that is killed leaves the store as the last commit left it. docs/store.md
// describes the files.
package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"schwag/internal/digest"
	"schwag/internal/disk"
	"schwag/internal/fault"
)

const (
	sourcesDir = "sources"
	cacheDir   = "cache"
	damagedDir = "damaged"
)

// Store is an open store. Different sources may be used from different
// goroutines; State belongs to one.
type Store struct {
	State

	dir      string // ends in a separator
	program  digest.Sum
	lock     *disk.File // nil if read-only
	staging  *staging
	savedSum digest.Sum

	mu     sync.Mutex
	damage []*fault.Fault
}

// Open takes the store in dir for this process, creating it if need be, and
// finishes or discards what a killed run left. program identifies the code, so
// that caches made by other code are not used.
func Open(dir string, program digest.Sum) (*Store, error) {
	// Raw responses and the addresses of private feeds are for the owner alone.
	if err := errors.Join(os.MkdirAll(filepath.Dir(filepath.Clean(dir)), 0o777), os.MkdirAll(dir, 0o700)); err != nil {
		return nil, err
	}
	lock, err := disk.Lock(dir)
	if err != nil {
		return nil, err
	}
	s, err := open(dir, program, &lock)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return s, nil
}

// Peek opens a store to look at it, even during a build. It changes nothing.
func Peek(dir string, program digest.Sum) (*Store, error) { return open(dir, program, nil) }

func open(dir string, program digest.Sum, lock *disk.File) (*Store, error) {
	s := &Store{dir: filepath.Clean(dir) + string(filepath.Separator), program: program, lock: lock}
	damaged, err := s.readState()
	if err != nil {
		return nil, err
	}
	if s.Lists == nil || damaged != nil {
		if err := checkIsStore(s.dir); err != nil {
			return nil, err
		}
		s.Lists = map[string]*List{}
	}
	s.staging = newStaging(s.dir, s.Generation+1, lock == nil)
	if lock != nil {
		if err := recoverStaging(s.dir, s.Generation); err != nil {
			return nil, err
		}
	}
	if damaged != nil {
		if err := s.setAside(stateFile, damaged); err != nil {
			return nil, err
		}
	}
	return s, s.findUnrecordedSources()
}

// checkIsStore refuses a directory without a sound state that holds someone's files.
func checkIsStore(dir string) error {
	names, err := disk.List(dir)
	if err != nil || slices.Contains(names, sourcesDir) && slices.Contains(names, stateFile) {
		return err
	}
	wasUsed := slices.Contains(names, cacheDir)
	for _, name := range names {
		ours := slices.Contains([]string{sourcesDir, cacheDir, damagedDir, stagingPrefix + "1", "lost+found"}, name) ||
			wasUsed && (name == stateFile || isStagingDir(name))
		if !ours && name[0] != '.' {
			return &fault.Fault{File: dir + name, Message: "this is not a file of a schwag store", Hint: "give the store a directory of its own with --store"}
		}
	}
	return nil
}

// Close discards what was not committed and releases the store.
func (s *Store) Close() error {
	if s.lock == nil {
		return nil
	}
	return errors.Join(s.staging.discard(), s.lock.Close())
}

// Dir returns the store's directory.
func (s *Store) Dir() string { return filepath.Clean(s.dir) }

// Program identifies the code whose caches are valid.
func (s *Store) Program() digest.Sum { return s.program }

// CachePath returns where a disposable file of the given name may be kept.
func (s *Store) CachePath(name string) string { return s.dir + cacheDir + "/" + name }

// Commit makes all changes durable, with one sync. Sources may be read, but not
// changed, while it runs and after it.
func (s *Store) Commit() error {
	if s.staging.used() {
		s.Generation = s.staging.generation
	}
	data, err := s.encodeState()
	if err != nil || digest.Sum(0).Bytes(data) == s.savedSum {
		return err
	}
	return s.staging.commit(stateFile, data)
}
