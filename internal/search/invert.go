package search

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
	vocabulary
	mentions [][]uint32 // of each finished doc
	// Mentions are counted from 1 through all docs, so a term whose lastMention is
	// beyond finished is in current.
	finished uint32
	current  []uint32
	times    []uint32 // of each term in current
	spare    []uint32 // memory for mentions
}

// add takes a text of the current doc. The weightiest texts must come first.
func (c *collector) add(text []byte, w weight) {
	c.split(text, func(term []byte) {
		s := c.slotOf(term)
		if s.lastMention > c.finished {
			c.times[s.lastMention-c.finished-1]++
			return
		}
		c.current, c.times = append(c.current, s.number<<weightBits|uint32(w)), append(c.times, 1)
		s.lastMention = c.finished + uint32(len(c.current))
	})
}

func (c *collector) endDoc() {
	if len(c.spare) < len(c.current) {
		c.spare = make([]uint32, max(len(c.current), 1<<15))
	}
	mentions := c.spare[:len(c.current)]
	for i, mention := range c.current {
		if c.times[i] >= often && weight(mention&weightMask) == inText {
			mention |= uint32(prominent)
		}
		mentions[i] = mention
	}
	c.mentions, c.spare = append(c.mentions, mentions), c.spare[len(mentions):]
	c.finished += uint32(len(mentions))
	c.current, c.times = c.current[:0], c.times[:0]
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
	c.slots = nil
	terms, places := c.sorted()
	index := &inverted{docs: len(c.mentions), terms: terms, starts: make([]uint32, len(terms)+1), mentions: make([]uint16, c.finished)}
	next := make([]uint32, len(terms)) // by number: first its count, then where its next mention goes
	for _, mentions := range c.mentions {
		for _, mention := range mentions {
			next[mention>>weightBits]++
		}
	}
	for number, count := range next {
		index.starts[places[number]+1] = count
	}
	for i := range terms {
		index.starts[i+1] += index.starts[i]
	}
	for number := range next {
		next[number] = index.starts[places[number]]
	}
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
