package normalize

import (
	"fmt"
	"slices"
	"strings"

	"schwag/internal/xmltree"
)

// maxRepairKinds bounds the warnings about XML, whose messages name elements.
// All others have fixed messages.
const maxRepairKinds = 20

// warnings folds the warnings that share a message into one.
type warnings struct {
	kinds   []warning
	omitted bool
}

type warning struct {
	message, example string
	count            int
}

// warn records a message. Only its first example is shown.
func (w *warnings) warn(message, example string) {
	if !w.repeat(message) {
		w.kinds = append(w.kinds, warning{message, example, 1})
	}
}

func (w *warnings) repeat(message string) bool {
	i := slices.IndexFunc(w.kinds, func(each warning) bool { return each.message == message })
	if i >= 0 {
		w.kinds[i].count++
	}
	return i >= 0
}

func (w *warnings) warnOfRepairs(doc *xmltree.Document) {
	for _, repair := range doc.Repairs {
		switch {
		case w.repeat(repair.Message):
		case len(w.kinds) < maxRepairKinds || repair.Offset == doc.Root.End:
			w.warn(repair.Message, fmt.Sprintf("line %d", doc.Line(repair.Offset)))
		default:
			w.omitted = true
		}
	}
}

func (w *warnings) warningLines() []string {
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
	if w.omitted {
		lines = append(lines, "there are more repairs to the XML than these")
	}
	return lines
}

// quote shows a value from the feed in a message, beside the name of its place.
func quote(name, value string) string {
	return shorten(name, 40) + ` "` + shorten(value, 80) + `"`
}
