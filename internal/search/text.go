package search

import (
	"bytes"
	"slices"

	"schwag/internal/digest"
	"schwag/internal/markup"
	"schwag/internal/runs"
	"schwag/normalize/atom"
)

// Decks share a file of tails, which a browser reads by ranges. The newest
// segment is all that a small site has, so it can afford small decks, each with
// tails that are worth fetching whole from a server that has no ranges.
var (
	deckCards       = runs.Window{Least: 22, Most: 42}
	newestDeckCards = runs.Window{Least: 8, Most: 16}
)

const decksPerTails = 16

// textWriter renders the shards, decks and tails of a segment, and the table
// that lists them.
type textWriter struct {
	*segment
	emit    emitter
	terms   *collector
	table   []byte
	written map[string]bool

	cards             []card
	text, deck, tails []byte
}

func (s *segment) renderText(table string, emit emitter) error {
	w := &textWriter{segment: s, emit: emit, terms: new(collector), written: map[string]bool{}}
	size, together := deckCards, decksPerTails
	if s.newest {
		size, together = newestDeckCards, 1
	}
	groups := slices.Collect(slices.Chunk(cutRuns(s.docs, size), together))
	w.table = appendNumber(nil, len(groups))
	for _, decks := range groups {
		if err := w.writeGroup(decks); err != nil {
			return err
		}
	}
	w.cards, w.text, w.tails = nil, nil, nil
	err := w.terms.invert().eachShard(func(key string, data []byte) error {
		w.table = appendString(w.table, key)
		return w.writeListed("words-", data)
	})
	if err != nil {
		return err
	}
	return emit(s.dir+table+suffix, w.table)
}

// writeListed names a file by its content and adds the name to the table.
func (w *textWriter) writeListed(kind string, data []byte) error {
	name := tagOf(digest.Sum(0).Bytes(data))
	w.table = append(w.table, name[:]...)
	path := w.dir + kind + name.String() + suffix
	if w.written[path] { // two groups can have the same tails
		return nil
	}
	w.written[path] = true
	return w.emit(path, data)
}

func (w *textWriter) writeGroup(decks [][]arrival) error {
	if err := w.loadCards(slices.Concat(decks...)); err != nil {
		return err
	}
	w.table, w.tails = appendNumber(w.table, len(decks)), w.tails[:0]
	rest := w.cards
	for _, docs := range decks {
		cards := rest[:len(docs)]
		rest = rest[len(docs):]
		before := len(w.tails)
		w.deck, w.tails = appendDeck(w.deck[:0], w.tails, cards)
		w.table = appendNumber(appendNumber(w.table, len(cards)), len(w.tails)-before)
		if err := w.writeListed("cards-", w.deck); err != nil {
			return err
		}
	}
	if len(w.tails) == 0 {
		return nil
	}
	return w.writeListed("tails-", w.tails)
}

// loadCards fills w.cards and collects their terms.
func (w *textWriter) loadCards(docs []arrival) error {
	numbers, places := make([]int32, len(docs)), make(map[int32]int, len(docs))
	w.cards, w.text = w.cards[:0], w.text[:0]
	for i, a := range docs {
		numbers[i], places[a.doc] = a.doc, i
		w.cards = append(w.cards, card{anchor: a.anchor, published: a.published, dir: w.site.Feeds[w.site.Docs[a.doc].Feed].Dir})
	}
	err := w.site.Load(numbers, func(doc int32, e *atom.Entry) {
		c := &w.cards[places[doc]]
		c.title = w.keep(append(w.text, e.Title...))
		c.labels = w.keep(appendLabels(w.text, e))
		c.text = w.keep(appendText(w.text, e))
	})
	for _, c := range w.cards {
		w.terms.add(c.title, inTitle)
		w.terms.add(c.labels, prominent)
		w.terms.add(c.text, inText)
		w.terms.endDoc()
	}
	return err
}

// keep takes w.text with something appended, and returns what was appended.
func (w *textWriter) keep(grown []byte) []byte {
	start := len(w.text)
	w.text = grown
	return grown[start:]
}

// appendText appends the content, and the summary unless it only repeats the start.
func appendText(dst []byte, e *atom.Entry) []byte {
	start := len(dst)
	dst = markup.AppendText(dst, e.Content)
	end := len(dst)
	if end > start {
		dst = append(dst, ' ')
	}
	middle := len(dst)
	dst = markup.AppendText(dst, e.Summary)
	if bytes.HasPrefix(dst[start:end], bytes.TrimRight(dst[middle:], " .…[]")) {
		return dst[:end]
	}
	return dst
}

func appendLabels(dst []byte, e *atom.Entry) []byte {
	start := len(dst)
	add := func(label string) {
		if len(dst) > start {
			dst = append(dst, ", "...)
		}
		dst = append(dst, label...)
	}
	for _, author := range e.Authors {
		add(author.Name)
	}
	for _, category := range e.Categories {
		add(category.Term)
		if category.Label != "" && category.Label != category.Term {
			add(category.Label)
		}
	}
	return dst
}
