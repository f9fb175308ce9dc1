package normalize

import (
	"fmt"
	"strings"
)

const maxWarnings = 20

// warnings folds the warnings that share a message into one.
type warnings struct {
	kinds   []warning
	omitted int
}

type warning struct {
	message, example string
	count            int
}

// warn records a message. Only its first example is shown.
func (w *warnings) warn(message, example string) {
	for i := range w.kinds {
		if w.kinds[i].message == message {
			w.kinds[i].count++
			return
		}
	}
	if len(w.kinds) == maxWarnings {
		w.omitted++
		return
	}
	w.kinds = append(w.kinds, warning{message, example, 1})
}

func (w *warnings) list() []string {
	var lines []string
	for _, each := range w.kinds {
		line := each.message
		if each.example != "" {
			line = each.example + ": " + line
		}
		if each.count > 1 {
			line += fmt.Sprintf(" (and %d more)", each.count-1)
		}
		lines = append(lines, strings.ToValidUTF8(line, ""))
	}
	if w.omitted > 0 {
		lines = append(lines, fmt.Sprintf("%d more repairs", w.omitted))
	}
	return lines
}

// quote shows a value from the feed in a message, beside the name of its place.
func quote(name, value string) string {
	return shorten(name, 40) + ` "` + shorten(value, 80) + `"`
}
