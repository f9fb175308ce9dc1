package search

import (
	"encoding/binary"
	"encoding/hex"
	"hash/fnv"
	"math/bits"
	"unicode/utf8"

	"schwag/internal/digest"
)

// suffix keeps servers from compressing the files, which would defeat ranges.
const suffix = ".bin"

type emitter = func(path string, data []byte) error

// tag is a hash, short enough for a table to list hundreds.
type tag [5]byte

func tagOf(sum digest.Sum) tag {
	return tag{byte(sum >> 32), byte(sum >> 24), byte(sum >> 16), byte(sum >> 8), byte(sum)}
}

func (t tag) String() string { return hex.EncodeToString(t[:]) }

// bucket returns which of several files holds what is known about a directory.
func bucket(dir string, files int) int {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(dir)) // a hash.Hash never fails
	return int(hash.Sum32() % uint32(files))
}

func appendNumber(dst []byte, n int) []byte { return binary.AppendUvarint(dst, uint64(n)) }

func appendString[S string | []byte](dst []byte, s S) []byte {
	return append(appendNumber(dst, len(s)), s...)
}

// appendList appends a count and the positions, as appendPositions does.
func appendList(dst []byte, positions []uint16, docs int) []byte {
	return appendPositions(appendNumber(dst, len(positions)), positions, docs)
}

// appendPositions appends ascending positions below docs, as Rice-coded gaps.
// That is a bitmap for a word that most docs have, and near the least possible
// size for any other.
func appendPositions(dst []byte, positions []uint16, docs int) []byte {
	if len(positions) == 0 {
		return dst
	}
	k := uint(max(0, bits.Len(uint((docs-len(positions))/len(positions)))-1))
	var pending uint64
	var used, next uint
	for _, position := range positions {
		gap := uint(position) - next
		next = uint(position) + 1
		// The quotient in zeros, a one, then k bits of remainder; lowest bit first.
		for used += gap >> k; used >= 32; used -= 32 {
			dst = binary.LittleEndian.AppendUint32(dst, uint32(pending))
			pending >>= 32
		}
		pending |= uint64(1|gap&(1<<k-1)<<1) << used
		used += 1 + k
	}
	return binary.LittleEndian.AppendUint64(dst, pending)[:len(dst)+int(used+7)/8]
}

// clip returns as many whole characters of s as fit in size bytes.
func clip[S string | []byte](s S, size int) S {
	if len(s) <= size {
		return s
	}
	for size > 0 && !utf8.RuneStart(s[size]) {
		size--
	}
	return s[:size]
}
