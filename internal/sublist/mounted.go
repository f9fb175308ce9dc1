package sublist

import (
	"errors"
	"fmt"
	"mime"

	"schwag/internal/fault"
	"schwag/xbel"
)

// Limits on one mounted list.
const (
	MaxMountedBytes = 8 << 20
	MaxMountedNodes = 10_000
	maxMountedNotes = 20
	// Mounts nest, and together must not make a path too long to write.
	maxMountedPathBytes = 500
	// Each alias to a folder is a copy of that folder in some published fragment.
	maxMountedFolderAliases = 100
)

// ReadMounted reads an XBEL or OPML list for xbel.Node.Mount. Relative addresses
// resolve against base, the list's own address, and are skipped if that is
// empty. A list that was cut short is an error, so that the last good copy stays.
func ReadMounted(data []byte, contentType, base string) (root *xbel.Node, notes []string, err error) {
	if len(data) > MaxMountedBytes {
		return nil, nil, fmt.Errorf("the list is larger than the %d MB that a mount may be", MaxMountedBytes>>20)
	}
	tree, err := readMounted(data, contentType, base)
	if err != nil {
		return nil, nil, errors.New(inList(fault.List(err)[0]))
	}
	if err := checkBounds(tree.Root); err != nil {
		return nil, nil, err
	}
	for i, note := range tree.Notes {
		if i == maxMountedNotes {
			notes = append(notes, fmt.Sprintf("and %d more", len(tree.Notes)-i))
			break
		}
		notes = append(notes, inList(note))
	}
	return tree.Root, notes, nil
}

func checkBounds(root *xbel.Node) error {
	nodes, folderAliases := -1, 0
	for n := range root.All() {
		if nodes++; n.Target != nil && n.Target.Kind == xbel.Folder {
			folderAliases++
		}
	}
	switch {
	case nodes > MaxMountedNodes:
		return fmt.Errorf("the list has %d items, and a mount may have %d", nodes, MaxMountedNodes)
	case folderAliases > maxMountedFolderAliases:
		return fmt.Errorf("the list has %d aliases to folders, and a mount may have %d", folderAliases, maxMountedFolderAliases)
	case root.FolderPast(maxMountedPathBytes) != nil:
		return fmt.Errorf("the list's folders nest too deep: a path in a mount may have %d bytes", maxMountedPathBytes)
	}
	return nil
}

func readMounted(data []byte, contentType, base string) (*xbel.Tree, error) {
	charset := ""
	if _, params, err := mime.ParseMediaType(contentType); err == nil {
		charset = params["charset"]
	}
	source := decode("", data, charset)
	if source.format != opmlFormat {
		return xbel.ParseUntrusted("", data, charset, base)
	}
	return wholeOPML(source, base)
}

// wholeOPML refuses a cut list, which would take the rest of its feeds off the site.
func wholeOPML(source source, base string) (*xbel.Tree, error) {
	l, err := readOPML(source, base)
	if err != nil {
		return nil, err
	}
	if l.cut != nil {
		return nil, l.cut
	}
	return &xbel.Tree{File: source.file, Root: l.root, Notes: l.notes}, nil
}

func inList(f *fault.Fault) string {
	return fmt.Sprintf("line %d of the list: %s", max(f.Line, 1), f.Message)
}
