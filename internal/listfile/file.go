// Package listfile makes the only changes that schwag ever makes to the user's
// XBEL: it starts a new file, and inserts a subscription into one. An insertion
// keeps every other byte, and a file is replaced whole or not at all.
package listfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"schwag/internal/disk"
	"schwag/internal/fault"
	"schwag/internal/sublist"
)

// Edit replaces the file's bytes with what change makes of them, unless that is
// nil. The file keeps its mode and owner, and a symbolic link to it stays one.
// Edits in one directory take turns.
func Edit(file string, change func(data []byte) ([]byte, error)) (err error) {
	target, err := filepath.EvalSymlinks(file)
	if err != nil {
		return unwritable(file, err)
	}
	lock, err := lockPatiently(filepath.Dir(target))
	if err != nil {
		return unwritable(file, err)
	}
	defer func() { err = errors.Join(err, lock.Close()) }()

	data, err := sublist.ReadFile(file)
	if err != nil {
		return err
	}
	if data, err = change(data); err != nil || data == nil {
		return err
	}
	if err := replace(target, data); err != nil {
		return unwritable(file, err)
	}
	return nil
}

func lockPatiently(dir string) (disk.File, error) {
	deadline := time.Now().Add(30 * time.Second)
	for {
		lock, err := disk.Lock(dir)
		if !errors.Is(err, disk.ErrLocked) || time.Now().After(deadline) {
			return lock, err
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// replace differs from disk.Replace in that the new file is never more readable
// than the old, which may hold passwords, and is on the disk before it is named.
func replace(target string, data []byte) error {
	old, err := os.Stat(target)
	if err != nil {
		return err
	}
	// A rename would get around a file's being read-only.
	if err := unix.Access(target, unix.W_OK); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(target), disk.TempPrefix)
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, keepOwner(temp, old), temp.Chmod(old.Mode()), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), target)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return nil
}

// keepOwner does as much as the user may: only root can give a file away, but any member can keep its group.
func keepOwner(file *os.File, old fs.FileInfo) error {
	stat, ok := old.Sys().(*syscall.Stat_t)
	if !ok {
		return nil
	}
	for _, user := range []int{int(stat.Uid), -1} {
		if err := file.Chown(user, int(stat.Gid)); !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return nil
}

func unwritable(file string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return &fault.Fault{File: file, Message: fmt.Sprintf("cannot be written: %v", err), Hint: "check the permissions of the file and its directory, and the free space"}
}
