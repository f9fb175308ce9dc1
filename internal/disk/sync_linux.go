package disk

import (
	"errors"

	"golang.org/x/sys/unix"
)

// SyncAll waits until all that was written to dir's file system is on the disk.
func SyncAll(dir string) error {
	file, err := Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(call("sync", dir, func() error { return unix.Syncfs(file.fd) }), file.Close())
}
