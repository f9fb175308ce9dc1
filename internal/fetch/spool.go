package fetch

import (
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"
)

const (
	// Bodies stay in memory until they add up to maxInMemory. From then on,
	// all but small ones go to temporary files, so that many large or endless
	// answers at once neither fill the memory nor wait for each other.
	maxInMemory = 32 << 20
	smallBody   = 128 << 10
)

// A spool holds a downloaded body until it is read.
type spool struct {
	traffic *traffic
	data    []byte
	file    *os.File
	size    int64
	queued  int64 // its share of the backlog
	hash    Digest
}

var copyBuffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// download reads a body to its end. length is the one stated, or negative.
func (t *traffic) download(body io.Reader, length int64) (*spool, error) {
	if length > MaxSize {
		return nil, errTooLarge
	}
	s := &spool{traffic: t}
	if length > 0 && length <= smallBody {
		s.data = make([]byte, 0, length)
	}
	buffer := copyBuffers.Get().(*[32 << 10]byte)
	defer copyBuffers.Put(buffer)
	_, err := io.CopyBuffer(s, body, buffer[:])
	if err == nil {
		err = s.seal(buffer[:])
	}
	if err != nil {
		s.discard()
		return nil, err
	}
	return s, nil
}

func (s *spool) Write(p []byte) (int, error) {
	if s.size += int64(len(p)); s.size > MaxSize {
		return 0, errTooLarge
	}
	if s.file == nil && s.size > smallBody && s.traffic.inMemory.Load() > maxInMemory {
		if err := s.spill(); err != nil {
			return 0, spoolError(err)
		}
	}
	if s.file != nil {
		n, err := s.file.Write(p)
		return n, spoolError(err)
	}
	s.traffic.inMemory.Add(int64(len(p)))
	if len(p) > cap(s.data)-len(s.data) {
		s.data = slices.Grow(s.data, max(len(p), len(s.data))) // append alone grows large slices by a quarter
	}
	s.data = append(s.data, p...)
	return len(p), nil
}

// spill moves the body to a file with no name, which cannot outlive the process.
func (s *spool) spill() (err error) {
	if s.file, err = os.CreateTemp("", "schwag-download-"); err != nil {
		return err
	}
	if err = os.Remove(s.file.Name()); err != nil {
		return err
	}
	_, err = s.file.Write(s.data)
	s.traffic.inMemory.Add(-int64(len(s.data)))
	s.data = nil
	return err
}

// seal hashes the finished body and adds it to the backlog.
func (s *spool) seal(buffer []byte) error {
	s.hash = Digest(xxh3.Hash(s.data))
	if s.file != nil {
		hasher := xxh3.New()
		if _, err := io.CopyBuffer(hasher, io.NewSectionReader(s.file, 0, s.size), buffer); err != nil {
			return spoolError(err)
		}
		s.hash = Digest(hasher.Sum64())
	}
	s.queued = s.size
	s.traffic.addBacklog(s.queued)
	return nil
}

func (s *spool) bytes() ([]byte, error) {
	if s.file == nil {
		return s.data, nil
	}
	data := make([]byte, s.size)
	_, err := s.file.ReadAt(data, 0)
	return data, spoolError(err)
}

// discard gives back what the spool holds. A nil spool holds nothing.
func (s *spool) discard() {
	if s == nil {
		return
	}
	if s.file != nil {
		_ = s.file.Close() // its contents are no longer wanted
	}
	s.traffic.inMemory.Add(-int64(len(s.data)))
	s.traffic.addBacklog(-s.queued)
}

func spoolError(err error) error {
	if err == nil {
		return nil
	}
	return plainError(fmt.Sprintf("cannot keep a large download in the temporary directory (TMPDIR): %v", innermost(err)))
}
