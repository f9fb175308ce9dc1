package search

import (
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// assets/search-text.js has the same rules, and a test compares the two on
// every character.

type span struct{ first, last rune }

// ignored are accents, Hebrew and Arabic vowel points, the voicing marks of kana,
// and invisible characters within words. Other marks, as in Hindi, are letters.
var ignored = []span{
	{0xAD, 0xAD}, {0x300, 0x36F}, {0x591, 0x5BD}, {0x5BF, 0x5BF}, {0x5C1, 0x5C2}, {0x5C4, 0x5C5}, {0x5C7, 0x5C7},
	{0x640, 0x640}, {0x64B, 0x65F}, {0x670, 0x670}, {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF}, {0x200C, 0x200D},
	{0x2060, 0x2060}, {0x20D0, 0x20FF}, {0x3099, 0x309A}, {0xFE00, 0xFE0F}, {0xFE20, 0xFE2F}, {0xE0100, 0xE01EF},
}

// unspaced are the scripts in which spaces do not part words: Thai, Lao, Myanmar,
// Khmer, kana and Han; and Hangul, for its compounds.
var unspaced = []span{
	{0xE00, 0xEFF}, {0x1000, 0x109F}, {0x1780, 0x17FF}, {0x3005, 0x3007}, {0x3040, 0x312F}, {0x31F0, 0x31FF},
	{0x3400, 0x9FFF}, hangul, {0xF900, 0xFAFF}, {0x20000, 0x3FFFF},
}

var hangul = span{0xAC00, 0xD7A3}

func (s span) has(r rune) bool { return s.first <= r && r <= s.last }

func within(spans []span, r rune) bool {
	for _, s := range spans {
		if r <= s.last {
			return r >= s.first
		}
	}
	return false
}

// respelling covers the letters that Unicode does not decompose.
func respelling(r rune) string {
	switch r {
	case 'ß':
		return "ss"
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'þ':
		return "th"
	case 'ð', 'đ':
		return "d"
	case 'ħ':
		return "h"
	case 'ı':
		return "i"
	case 'ł':
		return "l"
	case 'ø':
		return "o"
	case 'ς':
		return "σ"
	}
	return string(r)
}

func isWordRune(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.M) }

// fold returns a character without case or accents, or false if it parts words.
func fold(r rune) (folded string, inWord bool) {
	switch {
	case within(ignored, r):
		return "", true
	case !isWordRune(r):
		return "", false
	case hangul.has(r):
		return string(r), true
	}
	for _, part := range norm.NFKD.String(string(r)) {
		if isWordRune(part) && !within(ignored, part) {
			folded += respelling(unicode.ToLower(part))
		}
	}
	return folded, true
}
