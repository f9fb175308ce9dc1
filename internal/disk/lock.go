package disk

import (
	"errors"

	"golang.org/x/sys/unix"
)

// ErrLocked means that another process holds the lock.
var ErrLocked = errors.New("locked by another process")

// Lock takes a directory for this process until the returned file is closed.
// The system drops the lock with the process, so none is ever left behind.
func Lock(dir string) (File, error) {
	file, err := Open(dir)
	if err != nil {
		return file, err
	}
	err = call("lock", dir, func() error { return unix.Flock(file.fd, unix.LOCK_EX|unix.LOCK_NB) })
	if errors.Is(err, unix.EWOULDBLOCK) {
		err = ErrLocked
	}
	if err != nil {
		return file, errors.Join(err, file.Close())
	}
	return file, nil
}
