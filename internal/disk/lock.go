package disk

import (
	"errors"
	"fmt"

	"golang.org/x/sys/unix"

	"schwag/internal/fault"
)

// ErrLocked means that another process holds the lock.
var ErrLocked = &fault.Fault{Message: "another schwag is using it", Hint: "wait for that one to finish; its lock ends with its process"}

// Lock takes a directory for this process until the returned file is closed.
// The system drops the lock with the process, so none is ever left behind.
func Lock(dir string) (File, error) {
	file, err := Open(dir)
	if err != nil {
		return file, err
	}
	err = call("lock", dir, func() error { return unix.Flock(file.fd, unix.LOCK_EX|unix.LOCK_NB) })
	if errors.Is(err, unix.EWOULDBLOCK) {
		err = fmt.Errorf("%s: %w", dir, ErrLocked)
	}
	if err != nil {
		return file, errors.Join(err, file.Close())
	}
	return file, nil
}
