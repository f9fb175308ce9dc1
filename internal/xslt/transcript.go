package xslt

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"schwag/internal/fault"
)

// Past this many, reports are a flood: a loop of messages, or a backtrace.
const maxReports = 100

// transcript turns what the libraries print into faults. libxslt gives each
// error as a heading, "compilation error: file F line N element E", and then
// its text; the root cause, from XPath or the loader, comes before both.
type transcript struct {
	faults   []*fault.Fault
	messages []*fault.Fault
	cause    *fault.Fault // waits for the heading that will place it
	heading  *fault.Fault // waits for its text
}

func (t *transcript) failed() bool {
	return len(t.faults) > 0 || t.cause != nil || t.heading != nil
}

func (t *transcript) hearMessage(url string, line int, text string) {
	if text = oneLine(text); text == "" {
		return
	}
	// The last one is always kept, since it may be the one that terminates.
	t.messages = append(t.messages[:min(len(t.messages), maxReports)], &fault.Fault{File: url, Line: line, Message: text})
}

func (t *transcript) hearError(url string, line int, text string) {
	heard := &fault.Fault{File: url, Line: line, Message: oneLine(text)}
	switch {
	case heard.Message == "" || len(t.faults) >= maxReports:
	case readHeading(heard):
		t.heading = heard
	case t.heading != nil:
		t.finish(heard.Message)
	case t.cause == nil:
		t.cause = heard
	}
}

func (t *transcript) finish(text string) {
	f, cause := t.heading, t.cause
	t.heading, t.cause = nil, nil
	f.Message = text
	switch {
	case cause == nil:
	case cause.File != "" && (cause.File != f.File || cause.Line != f.Line):
		f = cause // a syntax error in a file that the heading only imports
	case strings.Contains(text, "unable to load"):
		f.Message = cause.Message
	default:
		f.Message = cause.Message + " (" + strings.TrimSuffix(text, ".") + ")"
	}
	if !slices.ContainsFunc(t.faults, func(old *fault.Fault) bool { return old.File == f.File && old.Line == f.Line }) {
		t.faults = append(t.faults, f)
	}
}

// readHeading reports whether f is a heading, and gives it the place it names.
func readHeading(f *fault.Fault) bool {
	kind, place, _ := strings.Cut(f.Message, ": ")
	if kind != "compilation error" && kind != "runtime error" && kind != "error" {
		return false
	}
	words := strings.Fields(place)
	if len(words) >= 4 && words[0] == "file" && words[2] == "line" {
		if line, err := strconv.Atoi(words[3]); err == nil {
			f.File, f.Line = words[1], line
		}
	}
	return true
}

func oneLine(text string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(strings.ToValidUTF8(text, "")), " "), " : ", ": ")
}

// list returns at least one fault. Those with no place are laid at url.
func (t *transcript) list(url string) []*fault.Fault {
	faults := t.faults
	switch {
	case len(faults) > 0:
	case t.cause != nil:
		faults = append(faults, t.cause)
	case len(t.messages) > 0:
		faults = append(faults, t.messages[len(t.messages)-1])
	default:
		faults = append(faults, &fault.Fault{Message: "stopped without giving a reason"})
	}
	for _, f := range faults {
		if f.File == "" {
			f.File = url
		}
		explain(f)
	}
	return faults
}

func (t *transcript) firstFault(url string) error { return t.list(url)[0] }

func (t *transcript) allFaults(url string) error {
	var all []error
	for _, f := range t.list(url) {
		all = append(all, f)
	}
	return errors.Join(all...)
}

// explain rewords the errors whose own text would mislead, and adds hints.
func explain(f *fault.Fault) {
	says := func(text string) bool { return strings.Contains(f.Message, text) }
	switch {
	case says("infinite template recursion"):
		f.Message, f.Hint = "templates are nested too deeply", "look for a template that calls itself without end"
	case says("limit exceeded") && !says("too much memory"):
		f.Message, f.Hint = "the template takes too many steps", "look for runaway recursion or deeply nested loops"
	case says("too much memory"):
		f.Message, f.Hint = "the template takes too much memory", "look for runaway recursion"
	case says("features are supported"):
		f.Message, f.Hint = "only XSLT 1.0 is supported", `set version="1.0"; the EXSLT functions are available`
	case says("write for") && says("refused"):
		f.Message, f.Hint = "a template cannot write other files", "give each file a template of its own"
	case says("Entity '") && says("not defined"):
		f.Hint = "write the character itself, or a numeric reference such as &#160;"
	}
}
