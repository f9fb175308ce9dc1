package search

import (
	"slices"
	"strings"
)

// weight says how much a term matters to a doc.
type weight uint8

const (
	inText    weight = iota
	prominent        // a tag, an author, or often in the text
	inTitle
	weights
)

// often is the number of mentions that make a term prominent.
const often = 4

// A mention is a term's number or a doc's position, shifted, with a weight.
const (
	weightBits = 2
	weightMask = 1<<weightBits - 1
)

// collector gathers the terms of each doc of a segment in turn.
type collector struct {
	splitter
	numbers  map[string]uint32
	terms    []termState
	mentions [][]uint32 // of each doc
	current  []uint32
	spare    []uint32 // memory for mentions
}

type termState struct {
	docs    uint16
	lastDoc uint16 // its position plus one
	times   uint8  // in lastDoc
	weight  weight // in lastDoc
}

func newCollector() *collector { return &collector{numbers: map[string]uint32{}} }

// add takes a text of the current doc. The weightiest texts must come first.
func (c *collector) add(text []byte, w weight) {
	doc := uint16(len(c.mentions) + 1)
	c.split(text, func(term []byte) {
		number, known := c.numbers[string(term)]
		if !known {
			number = uint32(len(c.terms))
			c.numbers[string(term)] = number
			c.terms = append(c.terms, termState{})
		}
		switch state := &c.terms[number]; {
		case state.lastDoc != doc:
			*state = termState{docs: state.docs + 1, lastDoc: doc, times: 1, weight: w}
			c.current = append(c.current, number)
		case state.times < often:
			if state.times++; state.times == often {
				state.weight = max(state.weight, prominent)
			}
		}
	})
}

func (c *collector) endDoc() {
	if len(c.spare) < len(c.current) {
		c.spare = make([]uint32, max(len(c.current), 1<<15))
	}
	mentions := c.spare[:len(c.current)]
	for i, number := range c.current {
		mentions[i] = number<<weightBits | uint32(c.terms[number].weight)
	}
	c.mentions, c.spare, c.current = append(c.mentions, mentions), c.spare[len(mentions):], c.current[:0]
}

// inverted lists the docs of each term.
type inverted struct {
	docs     int
	terms    []string // sorted
	starts   []uint32 // of each term's mentions, and the end of the last
	mentions []uint16 // in order of position
}

// invert ends the collector's use.
func (c *collector) invert() *inverted {
	type numbered struct {
		term   string
		number uint32
	}
	sorted := make([]numbered, 0, len(c.numbers))
	for term, number := range c.numbers {
		sorted = append(sorted, numbered{term, number})
	}
	c.numbers = nil
	slices.SortFunc(sorted, func(a, b numbered) int { return strings.Compare(a.term, b.term) })

	index := &inverted{docs: len(c.mentions), terms: make([]string, len(sorted)), starts: make([]uint32, len(sorted)+1)}
	next := make([]uint32, len(sorted))
	for i, t := range sorted {
		index.terms[i], next[t.number] = t.term, index.starts[i]
		index.starts[i+1] = index.starts[i] + uint32(c.terms[t.number].docs)
	}
	index.mentions = make([]uint16, index.starts[len(sorted)])
	for position, mentions := range c.mentions {
		for _, mention := range mentions {
			at := &next[mention>>weightBits]
			index.mentions[*at] = uint16(position<<weightBits) | uint16(mention&weightMask)
			*at++
		}
	}
	*c = collector{}
	return index
}

// of returns the mentions of the terms from first up to end.
func (index *inverted) of(first, end int) []uint16 {
	return index.mentions[index.starts[first]:index.starts[end]]
}
