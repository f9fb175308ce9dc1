package sublist

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"schwag/internal/fault"
	"schwag/internal/lines"
	"schwag/xbel"
)

// list is the tree that a reader builds from another program's file.
type list struct {
	source
	lines lines.Index
	base  string

	root     *xbel.Node
	settings map[*xbel.Node]map[string]string
	notes    []*fault.Fault
	// dropped counts, by name, the details that XBEL has no place for.
	dropped map[string]int
	// cut is set if the file ends too soon.
	cut *fault.Fault
}

func newList(source source, base string) *list {
	l := &list{
		source: source, lines: lines.Of(source.text), base: base,
		root:     &xbel.Node{Line: 1, Mounted: true, Settings: xbel.Defaults()},
		settings: map[*xbel.Node]map[string]string{}, dropped: map[string]int{},
	}
	if source.lossy {
		l.note(l.lines.At(max(0, strings.Index(l.text, "\uFFFD"))), "characters that are not in the file's encoding became \uFFFD", "save the file as UTF-8")
	}
	return l
}

func (l *list) note(line int, message, hint string) {
	l.notes = append(l.notes, &fault.Fault{File: l.file, Line: line, Message: message, Hint: hint})
}

// checkPaths refuses what the XBEL reader would.
func (l *list) checkPaths() error {
	if folder := l.root.FolderPast(xbel.MaxPathBytes); folder != nil {
		return &fault.Fault{File: l.file, Line: folder.Line, Message: fmt.Sprintf("folders nest too deep: a path may have %d bytes", xbel.MaxPathBytes)}
	}
	return nil
}

func (l *list) cutShort() *fault.Fault {
	return &fault.Fault{File: l.file, Line: l.lines.At(len(l.text) - 1),
		Message: "the list is cut short, so feeds may be missing", Hint: "export or download it again"}
}

func (l *list) add(parent *xbel.Node, kind xbel.Kind, line int, title string) *xbel.Node {
	n := &xbel.Node{Kind: kind, Line: line, Title: xbel.CleanText(title), Mounted: true}
	parent.Append(n)
	return n
}

// addFolder refuses to nest deeper than XBEL files may.
func (l *list) addFolder(parent *xbel.Node, line int, title string) (*xbel.Node, error) {
	depth := 0
	for above := parent; above != nil; above = above.Parent {
		depth++
	}
	if depth > xbel.MaxDepth {
		return nil, &fault.Fault{File: l.file, Line: line, Message: fmt.Sprintf("folders are nested more than %d deep", xbel.MaxDepth)}
	}
	return l.add(parent, xbel.Folder, line, title), nil
}

// addBookmark returns nil, and leaves a note, if the address is not one to take.
func (l *list) addBookmark(parent *xbel.Node, line int, title, address string) *xbel.Node {
	href, err := xbel.LiteralURL(address, l.base)
	if err != nil {
		skipped := xbel.Node{Kind: xbel.Bookmark, Title: title}
		l.note(line, skipped.Label()+" is skipped: "+err.Error(), "")
		return nil
	}
	n := l.add(parent, xbel.Bookmark, line, title)
	n.Href = href
	return n
}

func (l *list) set(n *xbel.Node, name, value string) {
	if l.settings[n] == nil {
		l.settings[n] = map[string]string{}
	}
	l.settings[n][name] = value
}

// noteDropped sums up the dropped details in one note.
func (l *list) noteDropped() {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(l.dropped)) {
		name, count := name[:min(len(name), 40)], l.dropped[name]
		if count > 1 {
			name = fmt.Sprintf("%s (%d times)", name, count)
		}
		names = append(names, xbel.CleanText(name))
	}
	if len(names) > 0 {
		l.note(0, "not carried over: "+strings.Join(names, ", "), "")
	}
}
