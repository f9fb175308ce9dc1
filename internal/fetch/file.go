package fetch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/zeebo/xxh3"
)

func (v *visit) readFile(ctx context.Context) (outcome Outcome, err error) {
	err = v.asReader(ctx, func() error {
		response, err := ReadFile(v.source.Path)
		if err != nil {
			return err
		}
		outcome, err = v.offer(response, Digest(xxh3.Hash(response.Wire)))
		return err
	})
	v.state.Internal, v.state.Gone, v.state.Href, v.state.NewAddress = true, false, "", ""
	return outcome, err
}

// ReadFile reads a regular file, compressed or not, within MaxSize. Its errors
// leave out the path, which is not for publishing.
func ReadFile(path string) (*Response, error) {
	// Merely opening a pipe or a device can block.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, fileError(err)
	case info.IsDir():
		return nil, errors.New("it is a directory, not a file")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > MaxSize:
		return nil, errTooLarge
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fileError(err)
	}
	response, err := readAll(file, info.Size())
	return response, errors.Join(err, fileError(file.Close()))
}

// Read takes a body from a stream, such as standard input, within MaxSize.
func Read(r io.Reader) (*Response, error) { return readAll(r, 0) }

func readAll(r io.Reader, expected int64) (*Response, error) {
	data := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(r, MaxSize+1)); err != nil {
		return nil, fileError(err)
	}
	if data.Len() > MaxSize {
		return nil, errTooLarge
	}
	return &Response{Wire: data.Bytes(), Gzip: isGzip(data.Bytes())}, nil
}

func fileError(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("no such file")
	}
	return fmt.Errorf("cannot read the file: %w", innermost(err))
}
