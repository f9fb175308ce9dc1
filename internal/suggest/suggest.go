// Package suggest finds the name that someone probably meant to type.
package suggest

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// maxTyped bounds the work: nothing longer is a slip of the keyboard.
const maxTyped = 200

// Nearest returns the name most like typed, ignoring case, and whether it is
// like enough to be what was meant. Of equally near names the first wins.
// With no names it returns "".
func Nearest(typed string, names []string) (name string, likely bool) {
	typed = strings.ToLower(typed[:min(len(typed), maxTyped)])
	length := utf8.RuneCountInString(typed)
	least := 0
	for _, candidate := range names {
		folded := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(typed, folded)
		// "rss20" for "rss20.xml" is one slip, however much is missing.
		if min(length, len(folded)) >= 3 && (strings.Contains(folded, typed) || strings.Contains(typed, folded)) {
			distance = min(distance, 2)
		}
		if name == "" || distance < least {
			name, least = candidate, distance
		}
	}
	return name, name != "" && least <= max(2, length/3) && least < length
}
