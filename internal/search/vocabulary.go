package search

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// vocabulary numbers the terms of a segment. It is asked about every word of the
// site, and a Go map takes three cache misses where this takes one: it tells
// terms apart by their 64-bit hashes alone.
type vocabulary struct {
	slots []slot // open addressing; the length is a power of two
	text  []byte // the terms, one after another
	ends  []uint32
}

type slot struct {
	hash   uint64 // odd, or zero in an empty slot
	number uint32
	// lastMention is the collector's: see there.
	lastMention uint32
}

// slotOf finds or adds a term. The slot is valid until the next call.
func (v *vocabulary) slotOf(term []byte) *slot {
	if 4*len(v.ends) >= 3*len(v.slots) {
		v.grow()
	}
	hash := xxh3.Hash(term) | 1
	s := v.probe(hash)
	if s.hash == 0 {
		*s = slot{hash: hash, number: uint32(len(v.ends))}
		v.text = append(v.text, term...)
		v.ends = append(v.ends, uint32(len(v.text)))
	}
	return s
}

func (v *vocabulary) probe(hash uint64) *slot {
	for i := hash >> 1; ; i++ {
		if s := &v.slots[i&uint64(len(v.slots)-1)]; s.hash == hash || s.hash == 0 {
			return s
		}
	}
}

func (v *vocabulary) grow() {
	old := v.slots
	v.slots = make([]slot, max(1<<12, 2*len(old)))
	for _, s := range old {
		if s.hash != 0 {
			*v.probe(s.hash) = s
		}
	}
}

// sorted returns the terms in order, and the place of each number in that order.
func (v *vocabulary) sorted() (terms []string, places []uint32) {
	type key struct {
		start  uint64 // the first eight bytes, which decide most comparisons
		number uint32
	}
	text, keys := string(v.text), make([]key, len(v.ends))
	term := func(number uint32) string {
		if number == 0 {
			return text[:v.ends[0]]
		}
		return text[v.ends[number-1]:v.ends[number]]
	}
	for i := range keys {
		var start [8]byte
		copy(start[:], term(uint32(i)))
		keys[i] = key{binary.BigEndian.Uint64(start[:]), uint32(i)}
	}
	slices.SortFunc(keys, func(a, b key) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		return strings.Compare(term(a.number), term(b.number))
	})
	terms, places = make([]string, len(keys)), make([]uint32, len(keys))
	for i, k := range keys {
		terms[i], places[k.number] = term(k.number), uint32(i)
	}
	return terms, places
}
