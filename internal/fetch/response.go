package fetch

import (
	"bytes"
	"encoding/binary"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// MaxSize is the most bytes that a body may have, before or after decompression.
const MaxSize = 64 << 20

const errTooLarge = plainError("too large: the feed is over the limit of 64 MB, or never ends")

// Response is a body and what is needed to read it. It may be kept, and may be
// put together from stored fields, but is not safe for concurrent use.
type Response struct {
	URL         string // where it came from, in public form; empty for a local file
	ContentType string
	Wire        []byte // as sent
	Gzip        bool   // Wire is compressed
	Delta       bool   // it holds only what changed (RFC 3229)

	body []byte
}

// isGzip goes by the bytes: servers both omit Content-Encoding from a
// compressed file and claim it for plain text.
func isGzip(data []byte) bool { return bytes.HasPrefix(data, []byte{0x1f, 0x8b}) }

var inflaters = sync.Pool{New: func() any { return new(gzip.Reader) }}

// Body returns the decompressed bytes. Only the first call does any work.
func (r *Response) Body() ([]byte, error) {
	var err error
	if !r.Gzip {
		r.body = r.Wire
	} else if r.body == nil {
		r.body, err = inflate(r.Wire)
	}
	return r.body, err
}

// inflate reads each gzip member and ignores what follows the last, since
// scripts often print a newline or a comment after their compressed output.
func inflate(wire []byte) ([]byte, error) {
	const errDamaged = plainError("the compressed answer is cut short or damaged")
	if len(wire) < 4 {
		return nil, errDamaged
	}
	inflater := inflaters.Get().(*gzip.Reader)
	defer inflaters.Put(inflater)

	// The trailer states the size, which is believed only as far as is plausible.
	stated := int64(binary.LittleEndian.Uint32(wire[len(wire)-4:]))
	body := bytes.NewBuffer(make([]byte, 0, min(stated, 20*int64(len(wire)), MaxSize)+bytes.MinRead))
	for rest := bytes.NewReader(wire); ; {
		if err := inflater.Reset(rest); err != nil {
			return nil, errDamaged
		}
		inflater.Multistream(false)
		_, err := body.ReadFrom(io.LimitReader(inflater, MaxSize+1-int64(body.Len())))
		switch {
		case body.Len() > MaxSize:
			return nil, errTooLarge
		case err != nil:
			return nil, errDamaged
		case !isGzip(wire[len(wire)-rest.Len():]):
			return body.Bytes(), nil
		}
	}
}
