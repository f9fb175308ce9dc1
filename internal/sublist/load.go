// Package sublist reads subscription lists in every form that schwag takes:
// the user's own XBEL, lists that are mounted or built directly, and the lists
// of other programs, which it imports.
//
// Only the user's own XBEL is trusted. Any other list yields nothing but
// titles, descriptions and literal http(s) addresses, and says what it skipped.
package sublist

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"schwag/internal/fault"
	"schwag/xbel"
)

// MaxBytes is the size of the largest list that is read.
const MaxBytes = 64 << 20

// Load reads the list that a site is built from: XBEL, or OPML.
func Load(file string) (*xbel.Tree, error) {
	data, err := ReadFile(file)
	if err != nil {
		return nil, err
	}
	switch source := decode(file, data, ""); source.format {
	case opmlFormat:
		return wholeOPML(source, "")
	case netscapeFormat, planetFormat:
		return nil, &fault.Fault{File: file, Line: 1, Message: fmt.Sprintf("this is %s, not XBEL", source.format),
			Hint: fmt.Sprintf("turn it into XBEL first: schwag import %s > feeds.xbel", file)}
	}
	tree, err := xbel.Parse(file, data)
	if err != nil {
		return nil, err
	}
	noteBareHosts(tree)
	return tree, nil
}

// noteBareHosts explains in advance why href="example.com/feed" will fail.
func noteBareHosts(tree *xbel.Tree) {
	for n := range tree.Root.All() {
		if !n.IsLocal() || !LooksLikeHost(n.Href) {
			continue
		}
		first, _, _ := strings.Cut(n.Href, "/")
		if _, err := os.Stat(filepath.Join(filepath.Dir(tree.File), first)); errors.Is(err, fs.ErrNotExist) {
			tree.Notes = append(tree.Notes, &fault.Fault{File: tree.File, Line: n.Line,
				Message: n.Label() + " is read as a path, and there is no such file", Hint: "if it is a web address, start it with https://"})
		}
	}
}

// LooksLikeHost reports whether an href without a scheme starts with a host's name, not a file's.
func LooksLikeHost(href string) bool {
	first, _, hasPath := strings.Cut(href, "/")
	switch ext := strings.ToLower(filepath.Ext(first)); ext {
	case ".xml", ".rss", ".rdf", ".atom", ".json", ".opml", ".xbel", ".html", ".gz":
		return false
	case "":
		return hasPath && first == "localhost" || strings.HasPrefix(first, "localhost:")
	}
	return !strings.HasPrefix(first, ".")
}

// ReadFile reads a list of at most MaxBytes.
func ReadFile(file string) ([]byte, error) {
	f, err := os.Open(file)
	switch {
	case err != nil && strings.Contains(file, "://"):
		return nil, &fault.Fault{Message: xbel.Quote(file) + " is an address, and a list must be a file",
			Hint: "download it first, or mount it in your own list with schwag add"}
	case errors.Is(err, fs.ErrNotExist):
		return nil, &fault.Fault{File: file, Message: "no such file", Hint: "check the name; schwag init starts a new list"}
	case err != nil:
		return nil, unreadable(file, err)
	}
	data, err := ReadAll(file, f)
	return data, errors.Join(err, f.Close())
}

// ReadAll is ReadFile for a stream.
func ReadAll(file string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, unreadable(file, err)
	}
	if len(data) > MaxBytes {
		return nil, &fault.Fault{File: file, Message: fmt.Sprintf("larger than the %d MB that a list may be", MaxBytes>>20)}
	}
	return data, nil
}

func unreadable(file string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return &fault.Fault{File: file, Message: "cannot be read: " + err.Error(), Hint: "name a list file that you may read"}
}
