// Package disk has the file operations that the store and the output share.
//
// A build makes tens of thousands of them, so they go to the system directly:
// package os spends four more calls on each file to offer it to the poller.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// TempPrefix starts the name of a file that Replace has not finished.
const TempPrefix = ".schwag-tmp-"

// Stamp tells that a file is probably untouched. It only ever saves work: where
// a stamp differs, the file's bytes decide.
type Stamp struct{ Size, Modified int64 }

func stampOf(stat *unix.Stat_t) Stamp { return Stamp{stat.Size, stat.Mtim.Nano()} }

// Stat returns the stamp of a file.
func Stat(path string) (Stamp, error) {
	var stat unix.Stat_t
	err := call("stat", path, func() error { return unix.Stat(path, &stat) })
	return stampOf(&stat), err
}

// File is an open file.
type File struct {
	fd   int
	path string
}

// Open opens a file for reading.
func Open(path string) (File, error) { return open(path, unix.O_RDONLY) }

func open(path string, flags int) (File, error) {
	file := File{path: path}
	err := call("open", path, func() (err error) {
		file.fd, err = unix.Open(path, flags|unix.O_CLOEXEC, 0o666)
		return err
	})
	return file, err
}

// Close closes the file.
func (f File) Close() error { return pathError("close", f.path, unix.Close(f.fd)) }

// Fill reads len(buffer) bytes from offset.
func (f File) Fill(buffer []byte, offset int64) error {
	return call("read", f.path, func() error {
		for len(buffer) > 0 {
			n, err := unix.Pread(f.fd, buffer, offset)
			if err != nil {
				return err
			}
			if n == 0 {
				return io.ErrUnexpectedEOF
			}
			buffer, offset = buffer[n:], offset+int64(n)
		}
		return nil
	})
}

func (f File) stamp() (Stamp, error) {
	var stat unix.Stat_t
	err := call("stat", f.path, func() error { return unix.Fstat(f.fd, &stat) })
	return stampOf(&stat), err
}

// Read returns the contents of a regular file and its stamp.
func Read(path string) (data []byte, stamp Stamp, err error) {
	file, err := Open(path)
	if err != nil {
		return nil, stamp, err
	}
	if stamp, err = file.stamp(); err == nil {
		data = make([]byte, stamp.Size)
		err = file.Fill(data, 0)
	}
	return data, stamp, errors.Join(err, file.Close())
}

// OpenLog opens a file for appending, creating it if need be.
func OpenLog(path string) (File, error) { return open(path, forWriting|unix.O_APPEND) }

const forWriting = unix.O_WRONLY | unix.O_CREAT | unix.O_NOFOLLOW

// Write writes all of data.
func (f File) Write(data []byte) error {
	return call("write", f.path, func() error {
		for len(data) > 0 {
			n, err := unix.Write(f.fd, data)
			if err != nil {
				return err
			}
			data = data[n:]
		}
		return nil
	})
}

// Write creates or truncates a file, in place.
func Write(path string, data []byte) (stamp Stamp, err error) {
	file, err := open(path, forWriting|unix.O_TRUNC)
	if err != nil {
		return stamp, err
	}
	if err = file.Write(data); err == nil {
		stamp, err = file.stamp()
	}
	return stamp, errors.Join(err, file.Close())
}

// Replace writes data beside path and renames it, so that path is never torn.
func Replace(path string, data []byte) (Stamp, error) {
	stamp, err := WriteBeside(path, data)
	if err == nil {
		err = PutInPlace(path)
	}
	return stamp, err
}

func tempPath(path string) string {
	dir, name := filepath.Split(path)
	return dir + TempPrefix + name
}

// WriteBeside is the first half of Replace. The stamp holds after the second.
func WriteBeside(path string, data []byte) (Stamp, error) {
	stamp, err := Write(tempPath(path), data)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		failed.Path = path
		err = errors.Join(err, Remove(tempPath(path)))
	}
	return stamp, err
}

// PutInPlace is the second half of Replace.
func PutInPlace(path string) error {
	if err := Rename(tempPath(path), path); err != nil {
		return errors.Join(err, Remove(tempPath(path)))
	}
	return nil
}

// Rename moves a file over another.
func Rename(from, to string) error {
	return call("replace", to, func() error { return unix.Rename(from, to) })
}

// Remove deletes a file. One that is not there is no error.
func Remove(path string) error {
	if err := call("remove", path, func() error { return unix.Unlink(path) }); !Missing(err) {
		return err
	}
	return nil
}

// Missing reports whether err says that there is no such file.
func Missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, unix.ENOTDIR)
}

// SyncFile waits until one file is on the disk.
func SyncFile(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// call repeats an operation that a signal interrupted.
func call(op, path string, operation func() error) error {
	for {
		if err := operation(); !errors.Is(err, unix.EINTR) {
			return pathError(op, path, err)
		}
	}
}

func pathError(op, path string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: op, Path: path, Err: err}
}
