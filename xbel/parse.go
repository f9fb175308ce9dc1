package xbel

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"schwag/internal/fault"
	"schwag/internal/lines"
	"schwag/internal/xmltree"
)

// Parse reads the user's own list. file is used only in messages. The error
// joins every fault, in line order; after a broken tag nothing else is
// reported, since what follows it may be misplaced.
func Parse(file string, data []byte) (*Tree, error) {
	r := reader{file: file, filters: map[string]*regexp.Regexp{}}
	return r.read(data, "")
}

// ParseUntrusted reads a list that someone else wrote. It ignores settings,
// takes only what LiteralURL takes, and marks every node as Mounted. charset is
// the label from the HTTP header, if any.
func ParseUntrusted(file string, data []byte, charset, base string) (*Tree, error) {
	r := reader{file: file, untrusted: true, base: base}
	return r.read(data, charset)
}

type reader struct {
	file      string
	untrusted bool
	base      string

	text    string
	lines   lines.Index
	doc     *xmltree.Document
	filters map[string]*regexp.Regexp
	ids     map[string][]*Node
	aliases []reference
	skipped map[*Node]bool

	faults, notes []*fault.Fault
}

func (r *reader) read(data []byte, charset string) (*Tree, error) {
	r.ids, r.skipped = map[string][]*Node{}, map[*Node]bool{}
	var root *Node
	if r.open(data, charset) {
		root = r.readNode(Folder, r.doc.Root, nil, 0)
		r.resolveAliases()
		r.shareOverrides(root)
		hidePrivateHrefs(root)
		if folder := root.FolderPast(MaxPathBytes); folder != nil {
			r.fail(folder.Line, fmt.Sprintf("the directory of %s would have a path of over %d bytes", folder.Label(), MaxPathBytes),
				"move it up, or give the folders above it a short slug")
		}
	}
	byLine := func(a, b *fault.Fault) int { return cmp.Compare(a.Line, b.Line) }
	if len(r.faults) > 0 {
		slices.SortStableFunc(r.faults, byLine)
		errs := make([]error, len(r.faults))
		for i, f := range r.faults {
			errs[i] = f
		}
		return nil, errors.Join(errs...)
	}
	slices.SortStableFunc(r.notes, byLine)
	return &Tree{File: r.file, Root: root, Notes: r.notes}, nil
}

// open parses the XML, and reports whether its structure can be trusted.
func (r *reader) open(data []byte, charset string) bool {
	text, lossy, err := xmltree.Decode(data, charset, "")
	if err != nil {
		r.fail(1, err.Error(), "save the file as UTF-8")
		return false
	}
	if strings.TrimSpace(text) == "" {
		r.fail(1, "the file is empty", `a list starts as <xbel version="1.0"></xbel>`)
		return false
	}
	r.text, r.lines = text, lines.Of(text)
	if r.doc, err = xmltree.Parse(text); errors.Is(err, xmltree.ErrLimit) {
		r.fail(1, "the list is "+err.Error(), "")
		return false
	} else if err != nil {
		r.fail(1, "not an XBEL list: "+err.Error(), "schwag import turns other lists into XBEL")
		return false
	}
	if root := r.doc.Root; !strings.EqualFold(root.Local, "xbel") {
		r.fail(r.line(root), "not an XBEL list: it starts with <"+root.Local+">, not <xbel>",
			"schwag import turns other lists into XBEL, and schwag add subscribes to a feed")
		return false
	}
	for _, repair := range r.doc.Repairs {
		if repair.Structural {
			r.fail(r.lines.At(repair.Offset), repair.Message, "close each element, innermost first, and end the file with </xbel>")
			return false
		}
		if !r.untrusted && losesAttribute(repair) {
			r.fail(r.lines.At(repair.Offset), "an attribute is repeated or wrongly quoted", `write each once, as name="value", with &quot; for a quote inside it`)
		}
	}
	if lossy && !r.untrusted {
		r.fail(r.lines.At(max(0, strings.Index(text, "\uFFFD"))), "a character here is not in the file's encoding",
			`save the file as UTF-8, or declare its encoding, as in <?xml version="1.0" encoding="windows-1252"?>`)
	}
	return true
}

// losesAttribute picks out the repairs that could silently change an href or a setting.
func losesAttribute(repair xmltree.Repair) bool {
	return strings.Contains(repair.Message, "attribute") && !strings.Contains(repair.Message, "no quoted value")
}

func (r *reader) fail(line int, message, hint string) {
	r.faults = append(r.faults, &fault.Fault{File: r.file, Line: line, Message: message, Hint: hint})
}

func (r *reader) note(line int, message, hint string) {
	r.notes = append(r.notes, &fault.Fault{File: r.file, Line: line, Message: message, Hint: hint})
}

func (r *reader) line(element *xmltree.Node) int { return r.lines.At(element.Start) }

// attrLine finds an attribute in a start tag that may span several lines.
func (r *reader) attrLine(element *xmltree.Node, name string) int {
	source := r.text[element.Start:element.End]
	for from := 0; ; {
		at := strings.Index(source[from:], name)
		if at < 0 {
			return r.line(element)
		}
		at += from
		from = at + len(name)
		if at > 0 && source[at-1] <= ' ' && strings.HasPrefix(strings.TrimSpace(source[from:]), "=") {
			return r.lines.At(element.Start + at)
		}
	}
}
