// Package output keeps a directory of published files up to date.
//
// It replaces a file only atomically and only when its bytes change, and it
// never overwrites or deletes a file that it did not write. A file whose input is
// as it was need not be made again.
package output

import (
	"bytes"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"schwag/internal/digest"
	"schwag/internal/disk"
)

// Dir is an output directory. Its methods are safe for concurrent use, as long
// as no two goroutines work on one file.
type Dir struct {
	root   string // ends in a separator
	lock   disk.File
	marker *marker
	memo   *memo
	links  sync.Map // what linkAbove found, by directory

	begin            func() error
	replacer         *replacer
	written, removed atomic.Int64
}

// Open takes the directory for this process, creating it if need be. memoFile
// is where it may cache what it has made; program identifies the code that
// made it.
func Open(dir, memoFile string, program digest.Sum) (*Dir, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock, err := disk.Lock(dir)
	if err != nil {
		return nil, err
	}
	d := &Dir{root: filepath.Clean(dir) + string(filepath.Separator), lock: lock, replacer: newReplacer()}
	d.begin = sync.OnceValue(func() error { return d.memo.markUnfinished() })
	if d.marker, err = readMarker(d.root); err == nil {
		d.memo, err = readMemo(memoFile, program)
	}
	if err == nil && d.memo.unfinished {
		err = d.removeLeftovers()
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// Close releases the directory.
func (d *Dir) Close() error {
	_ = d.replacer.wait() // Finish reports this, unless the build has failed already
	return errors.Join(d.marker.close(), d.lock.Close())
}

// Counts returns how many files have been written and removed.
func (d *Dir) Counts() (written, removed int) { return int(d.written.Load()), int(d.removed.Load()) }

// Fresh reports whether a file was last made from this input and is untouched.
// If so, it is kept. Paths are relative and use slashes.
func (d *Dir) Fresh(path string, input digest.Sum) bool {
	return d.untouched(path, input) && d.marker.keep(path)
}

func (d *Dir) untouched(path string, input digest.Sum) bool {
	made := d.memo.recall(path)
	if made.input != input || made.stamp == (disk.Stamp{}) {
		return false
	}
	stamp, err := disk.Stat(d.root + path)
	return err == nil && stamp == made.stamp
}

// FreshGroup is Fresh for all the files of a group.
func (d *Dir) FreshGroup(name string, input digest.Sum) bool {
	paths := d.memo.recallGroup(name)
	return len(paths) > 0 &&
		!slices.ContainsFunc(paths, func(path string) bool { return !d.untouched(path, input) }) &&
		!slices.ContainsFunc(paths, func(path string) bool { return !d.marker.keep(path) })
}

// Keep leaves a file as it is, in place of a version that could not be made.
func (d *Dir) Keep(path string) { d.marker.keep(path) }

// Restart forgets which files were kept, for a build that has to begin again.
func (d *Dir) Restart() error {
	d.marker.keepNone()
	return d.replacer.wait()
}

// PutGroup makes files whose names are not known beforehand: render passes each
// to emit, which does not hold on to the data.
func (d *Dir) PutGroup(name string, input digest.Sum, render func(emit func(path string, data []byte) error) error) error {
	var paths []string
	err := render(func(path string, data []byte) error {
		paths = append(paths, path)
		return d.Put(path, input, data)
	})
	if err == nil {
		d.memo.rememberGroup(name, paths)
	}
	return err
}

// Put publishes a file that was made from input.
func (d *Dir) Put(path string, input digest.Sum, data []byte) error {
	made, err := d.write(path, data, d.memo.recall(path))
	if made.input = input; err == nil {
		d.memo.remember(made)
	}
	return err
}

// Ensure is Put for a file that is its own input.
func (d *Dir) Ensure(path string, data []byte) error {
	if input := digest.Sum(0).Bytes(data); !d.Fresh(path, input) {
		return d.Put(path, input, data)
	}
	return nil
}

func (d *Dir) write(name string, data []byte, previous file) (made file, err error) {
	made = file{path: previous.path, content: digest.Sum(0).Bytes(data)}
	target := d.root + name
	owned := d.marker.keep(name)
	if owned && unchanged(target, data, &made, previous) {
		return made, nil
	}
	if err := errors.Join(d.refuseLinks(name), d.begin()); err != nil {
		return made, err
	}
	if !owned {
		if err := d.claim(name); err != nil {
			return made, err
		}
	}
	if made.stamp, err = disk.WriteBeside(target, data); disk.Missing(err) {
		if err = os.MkdirAll(d.root+path.Dir(name), 0o777); err == nil {
			made.stamp, err = disk.WriteBeside(target, data)
		}
	}
	if err != nil {
		return made, err
	}
	if d.written.Add(1); !owned {
		return made, disk.PutInPlace(target)
	}
	d.replacer.add(target)
	return made, nil
}

// claim takes a name at which there is no file yet.
func (d *Dir) claim(name string) error {
	if checkFree(d.root+name) != nil {
		if err := errors.Join(d.makeRoom(name), checkFree(d.root+name)); err != nil {
			return err
		}
	}
	return d.marker.add(name)
}

// unchanged reports whether target holds data already, and if so sets made's stamp.
func unchanged(target string, data []byte, made *file, previous file) bool {
	stamp, err := disk.Stat(target)
	if made.stamp = stamp; err != nil || stamp.Size != int64(len(data)) {
		return false
	}
	if stamp == previous.stamp {
		return previous.content == made.content
	}
	current, _, err := disk.Read(target)
	return err == nil && bytes.Equal(current, data)
}

// Finish ends a complete build: it deletes the files that schwag once wrote and
// that were neither made nor kept this time.
func (d *Dir) Finish() error {
	if err := d.replacer.wait(); err != nil {
		return err
	}
	saved := make(chan error, 1)
	go func() { saved <- d.memo.save() }()
	err := d.removeUnkept(func(string) bool { return true })
	if err == nil {
		err = d.marker.save(d.begin)
	}
	if err = errors.Join(err, <-saved); err != nil {
		return err
	}
	return d.memo.markFinished()
}
