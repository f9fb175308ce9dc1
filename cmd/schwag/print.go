package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"

	"schwag/internal/fault"
)

// printLine writes one line. Titles and reasons come from strangers, so nothing
// in it may steer the terminal.
func printLine(w io.Writer, format string, args ...any) {
	line := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return ' '
		}
		return r
	}, fmt.Sprintf(format, args...))
	_, _ = io.WriteString(w, line+"\n") // there is nowhere left to report it
}

// printFaults writes each fault in err under a kind such as "error" or "note".
func printFaults(w io.Writer, kind string, err error) {
	faults := fault.List(err)
	for i, each := range faults {
		printLine(w, "schwag: %s: %s", kind, each)
		if each.Hint != "" && (i+1 == len(faults) || faults[i+1].Hint != each.Hint) {
			printLine(w, "schwag: hint: %s", each.Hint)
		}
	}
}

// printAll is printFaults for a list.
func printAll(w io.Writer, kind string, faults []*fault.Fault) {
	for _, each := range faults {
		printFaults(w, kind, each)
	}
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// count returns "1 file" or "2 files".
func count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "y"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
