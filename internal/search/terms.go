package search

import "unicode/utf8"

// maxTerm is the most bytes of a word that count, in a query too.
const maxTerm = 31

// asciiFold holds the folded letters and digits, and zero for any other byte.
var asciiFold = func() (table [256]byte) {
	for _, c := range []byte("0123456789abcdefghijklmnopqrstuvwxyz") {
		table[c] = c
	}
	copy(table['A':'Z'+1], table['a':])
	return table
}()

// splitter finds the terms of a text: its words, folded, and in unspaced scripts
// each character together with the next.
type splitter struct {
	folds [512]folding // the last character seen with each remainder
	word  []byte
	pair  []byte
}

type folding struct {
	r      rune
	folded string
	inWord bool
}

// split calls each with every term, which is valid only during the call.
func (s *splitter) split(text []byte, each func(term []byte)) {
	word := s.word[:0]
	for i := 0; i < len(text); {
		if c := asciiFold[text[i]]; c != 0 && len(s.pair) == 0 {
			word = append(word, c)
			i++
			continue
		}
		if text[i] < utf8.RuneSelf {
			if len(s.pair) > 0 {
				s.endPair(each)
				continue
			}
			word = endWord(word, each)
			i++
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		word = s.add(word, r, each)
		i += size
	}
	s.endPair(each)
	s.word = endWord(word, each)
}

// add takes a character beyond ASCII, and returns the word so far.
func (s *splitter) add(word []byte, r rune, each func([]byte)) []byte {
	f := &s.folds[int(r)%len(s.folds)]
	if f.r != r {
		f.r = r
		if f.inWord = 0x4E00 <= r && r <= 0x9FFF; f.inWord { // too many to remember, and all plain
			f.folded = string(r)
		} else {
			f.folded, f.inWord = fold(r)
		}
	}
	if !f.inWord {
		s.endPair(each)
		return endWord(word, each)
	}
	for _, part := range f.folded {
		if !within(unspaced, part) {
			s.endPair(each)
			word = utf8.AppendRune(word, part)
			continue
		}
		word = endWord(word, each)
		if len(s.pair) > 0 {
			s.pair = utf8.AppendRune(s.pair, part)
			s.endPair(each)
		}
		s.pair = utf8.AppendRune(s.pair, part)
	}
	return word
}

func endWord(word []byte, each func([]byte)) []byte {
	if len(word) > 0 {
		each(clip(word, maxTerm))
	}
	return word[:0]
}

func (s *splitter) endPair(each func([]byte)) {
	if len(s.pair) > 0 {
		each(s.pair)
		s.pair = s.pair[:0]
	}
}
