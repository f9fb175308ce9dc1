// Package digest makes the 64-bit hashes by which schwag tells that something
// has changed. They are the same on every machine and in every run.
//
// Stores and permanent anchors hold these hashes, so the functions must never change.
package digest

import (
	"encoding/binary"
	"math/bits"

	"github.com/zeebo/xxh3"
)

// Sum is a running hash. Its zero value is the hash of nothing.
type Sum uint64

// Of returns the hash of a list of strings.
func Of(parts ...string) Sum { return Sum(0).Text(parts...) }

// Text adds strings. ("a", "b") and ("ab") give different sums.
func (s Sum) Text(parts ...string) Sum {
	for _, part := range parts {
		s = s.Sum(Sum(xxh3.HashString(part)))
	}
	return s
}

// Bytes adds data.
func (s Sum) Bytes(data []byte) Sum { return s.Sum(Sum(xxh3.Hash(data))) }

// Int adds a number.
func (s Sum) Int(n int64) Sum { return s.Sum(Sum(n)) }

// Bool adds a flag.
func (s Sum) Bool(flag bool) Sum {
	if flag {
		return s.Sum(1)
	}
	return s.Sum(0)
}

// Sum adds another hash. Each step is a bijection of either input, so that
// changing one input always changes the result.
func (s Sum) Sum(other Sum) Sum {
	x := (bits.RotateLeft64(uint64(s), 23) + 0x9E3779B97F4A7C15) ^ uint64(other)
	x = (x ^ x>>32) * 0xD6E8FEB86659FD93
	x = (x ^ x>>32) * 0xD6E8FEB86659FD93
	return Sum(x ^ x>>32)
}

// String returns 16 hexadecimal digits.
func (s Sum) String() string {
	var text [16]byte
	for i := range text {
		text[i] = "0123456789abcdef"[s>>(60-4*i)&15]
	}
	return string(text[:])
}

// Seal appends a checksum that ties data to key.
func Seal(data []byte, key Sum) []byte {
	return binary.LittleEndian.AppendUint64(data, uint64(key.Bytes(data)))
}

// Unseal returns what Seal was given, or false if the data or the key differs.
func Unseal(sealed []byte, key Sum) ([]byte, bool) {
	size := len(sealed) - 8
	if size < 0 || binary.LittleEndian.Uint64(sealed[size:]) != uint64(key.Bytes(sealed[:size])) {
		return nil, false
	}
	return sealed[:size], true
}
