// Package lines turns many offsets in one text into line numbers.
package lines

import "slices"

// Index holds the offset at which each line starts.
type Index []int

// Of indexes a text whose lines end in LF, CRLF or CR.
func Of(text string) Index {
	starts := Index{0}
	for i := range len(text) {
		if c := text[i]; c == '\n' || c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// At returns the line of an offset, counted from 1.
func (x Index) At(offset int) int {
	line, _ := slices.BinarySearch(x, offset+1)
	return line
}
