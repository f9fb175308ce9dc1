//go:build !linux

package disk

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// SyncAll waits until all that was written to dir's file system is on the disk.
// Without syncfs, sync starts the writes and an fsync waits behind them.
func SyncAll(dir string) error {
	if err := call("sync", dir, unix.Sync); err != nil {
		return err
	}
	file, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
