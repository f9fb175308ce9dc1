// Package output keeps a directory of published files up to date.
//
// It replaces a file only atomically and only when its bytes change, and it
// never overwrites or deletes a file that it did not write. Files are made in
// units; a unit whose input and files are as they were need not be made again.
package output

import (
	"bytes"
	"errors"
	"os"
	"path"
	"path/filepath"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"schwag/internal/digest"
	"schwag/internal/disk"
)

// Dir is an output directory. Its methods are safe for concurrent use, as long
// as no two goroutines work on one unit.
type Dir struct {
	root   string // ends in a separator
	lock   disk.File
	marker *marker
	memo   *memo

	begin            func() error
	replacing        errgroup.Group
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
	d := &Dir{root: filepath.Clean(dir) + string(filepath.Separator), lock: lock}
	d.replacing.SetLimit(8)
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
	_ = d.replacing.Wait() // Finish reports this, unless the build has failed already
	return errors.Join(d.marker.close(), d.lock.Close())
}

// Counts returns how many files have been written and removed.
func (d *Dir) Counts() (written, removed int) { return int(d.written.Load()), int(d.removed.Load()) }

// Fresh reports whether the unit was last made from this input and its files
// are untouched. If so, they are kept.
func (d *Dir) Fresh(name string, input digest.Sum) bool {
	made := d.memo.unit(name)
	if made == nil || made.input != input {
		return false
	}
	for _, file := range made.files {
		if stamp, err := disk.Stat(d.root + file.path); err != nil || stamp != file.stamp {
			return false
		}
	}
	for _, file := range made.files {
		if !d.marker.keep(file.path) {
			return false
		}
	}
	made.kept = true
	return true
}

// Keep leaves a file as it is, in place of a version that could not be made.
func (d *Dir) Keep(path string) { d.marker.keep(path) }

// Restart forgets which files were kept, for a build that has to begin again.
func (d *Dir) Restart() error {
	d.marker.keepNone()
	return d.replacing.Wait()
}

// Make makes a unit: render passes each of its files to emit, which does not
// hold on to the data. Paths are relative and use slashes.
func (d *Dir) Make(name string, input digest.Sum, render func(emit func(path string, data []byte) error) error) error {
	previous := d.memo.unit(name).filesByPath()
	made := &unit{input: input, kept: true}
	err := render(func(path string, data []byte) error {
		file, err := d.write(path, data, previous[path])
		made.files = append(made.files, file)
		return err
	})
	if err == nil {
		d.memo.remember(name, made)
	}
	return err
}

// Put makes a unit of one file, named by its path.
func (d *Dir) Put(path string, input digest.Sum, data []byte) error {
	return d.Make(path, input, func(emit func(string, []byte) error) error { return emit(path, data) })
}

// Ensure is Put for a file that is its own input.
func (d *Dir) Ensure(path string, data []byte) error {
	if input := digest.Sum(0).Bytes(data); !d.Fresh(path, input) {
		return d.Put(path, input, data)
	}
	return nil
}

func (d *Dir) write(name string, data []byte, previous file) (made file, err error) {
	made = file{path: name, content: digest.Sum(0).Bytes(data)}
	target := d.root + name
	owned := d.marker.keep(name)
	if owned && unchanged(target, data, &made, previous) {
		return made, nil
	}
	if err := d.begin(); err != nil {
		return made, err
	}
	if !owned {
		if err := d.marker.claim(name); err != nil {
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
	// Renaming over a file waits for the disk, while rendering can go on.
	d.replacing.Go(func() error { return disk.PutInPlace(target) })
	return made, nil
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
	if err := d.replacing.Wait(); err != nil {
		return err
	}
	if err := d.removeUnkept(); err != nil {
		return err
	}
	if err := d.marker.save(d.begin); err != nil {
		return err
	}
	return d.memo.save()
}
