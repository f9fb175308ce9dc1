package search

import (
	"encoding/binary"
	"slices"
)

// Sizes in bytes. Ten results may each be in a deck of their own.
const (
	deckSize  = 10_000
	maxTitle  = 200
	maxLabels = 100
	maxTail   = 64_000
)

// card is what a result shows of a doc.
type card struct {
	anchor              uint64
	published           int64
	dir                 string
	title, labels, text []byte // labels are authors and tags
}

func (c *card) appendHeader(dst []byte) []byte {
	dst = binary.AppendVarint(binary.BigEndian.AppendUint64(dst, c.anchor), c.published)
	return appendString(appendString(appendString(dst, c.dir), ellipsize(c.title, maxTitle)), ellipsize(c.labels, maxLabels))
}

func ellipsize(text []byte, size int) []byte {
	if len(text) <= size {
		return text
	}
	return append(slices.Clip(clip(text, size)), "…"...)
}

// appendDeck appends cards to deck, each with as much of its text as there is
// room for, and the rest of each text to tails.
func appendDeck(deck, tails []byte, cards []card) (_, _ []byte) {
	const lengths = 5 // bytes, at most, of a head's and a tail's
	start, room := len(deck), deckSize
	sizes := make([]int, len(cards))
	for i := range cards {
		deck = cards[i].appendHeader(deck[:start])
		room -= len(deck) - start + lengths
		sizes[i] = len(cards[i].text)
	}
	deck = deck[:start]
	share := fairShare(sizes, room)
	for i := range cards {
		c := &cards[i]
		head := clip(c.text, share)
		tail := clip(c.text[len(head):], maxTail)
		deck = appendNumber(appendString(c.appendHeader(deck), head), len(tail))
		tails = append(tails, tail...)
	}
	return deck, tails
}

// fairShare returns the most that each may take of room, when those who need
// less leave the rest to the others.
func fairShare(needs []int, room int) int {
	const least = 100
	slices.Sort(needs)
	for i, need := range needs {
		if share := room / (len(needs) - i); need > share {
			return max(share, least)
		}
		room -= need
	}
	return deckSize
}
