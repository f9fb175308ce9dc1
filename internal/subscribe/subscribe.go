// Package subscribe adds one feed to the user's list: it finds the feed and its
// title, and the place for it, and never lists it twice in one folder.
package subscribe

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"schwag/internal/fault"
	"schwag/internal/listfile"
	"schwag/internal/sublist"
	"schwag/xbel"
)

// Request says what to add, and where.
type Request struct {
	File string
	// Address is a feed, a page that names one, or a list to mount: a URL, or a
	// path from the working directory.
	Address string
	// Folder is a path of titles or slugs, such as "Sea/Deep Sea". Missing folders are made.
	Folder string
	// Title, if not empty, replaces the feed's own.
	Title string
	// Offline adds the address as it is, without reading it.
	Offline bool
	// Version is schwag's, for the User-Agent.
	Version string
}

// Result says what Add did.
type Result struct {
	// Feed is the bookmark that was added or, if Listed, the one that was there.
	Feed *xbel.Node
	// Listed says that the list had the feed already, and Added that the file was changed.
	Listed, Added bool
	// Folder names the folder that now shows the feed; it is empty for the root.
	Folder     string
	NewFolders []string
	IsList     bool
}

// Add subscribes to a feed. After an error the file is as it was.
func Add(ctx context.Context, req Request) (*Result, error) {
	data, err := sublist.ReadFile(req.File)
	if err != nil {
		return nil, err
	}
	tree, err := xbel.Parse(req.File, data)
	if err != nil {
		return nil, err
	}
	typed, err := hrefFor(req)
	if err != nil {
		return nil, err
	}
	found := feed{href: typed}
	if !req.Offline && len(bookmarksOf(tree.Root, typed)) == 0 {
		if found, err = probe(ctx, req, typed, tree.Root.Settings.BaseURL); err != nil {
			return nil, err
		}
	}
	found.title = cmp.Or(xbel.CleanText(req.Title), found.title)

	// The file is read again, since it may have changed while the feed was fetched.
	var result *Result
	err = listfile.Edit(req.File, func(data []byte) ([]byte, error) {
		tree, err := xbel.Parse(req.File, data)
		if err != nil {
			return nil, err
		}
		var addition listfile.Addition
		if result, addition = plan(tree.Root, req.Folder, found); !result.Added {
			return nil, nil
		}
		return listfile.Insert(req.File, data, addition)
	})
	return result, err
}

// hrefFor makes a path relative to the list, and a URL of a bare host's name.
func hrefFor(req Request) (string, error) {
	address := strings.TrimSpace(req.Address)
	switch _, err := os.Stat(address); {
	case strings.Contains(address, "://") || strings.HasPrefix(address, "${") || strings.HasPrefix(address, "feed:"):
	case errors.Is(err, fs.ErrNotExist) && sublist.LooksLikeHost(address):
		address = "https://" + address
	case address != "" && !filepath.IsAbs(address) && !strings.Contains(address, ":"):
		file, fileErr := filepath.Abs(address)
		dir, dirErr := filepath.Abs(filepath.Dir(req.File))
		if err := errors.Join(fileErr, dirErr); err != nil {
			return "", err
		}
		if address, err = filepath.Rel(dir, file); err != nil {
			return "", err
		}
	}
	href, err := xbel.CleanHref(address)
	if err != nil {
		problem := fault.List(err)[0]
		return "", &fault.Fault{Message: "cannot add the feed: " + problem.Message, Hint: problem.Hint}
	}
	return href, nil
}
