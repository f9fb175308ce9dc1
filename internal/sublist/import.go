package sublist

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"schwag/internal/fault"
	"schwag/xbel"
)

// Site holds what the user says of the whole site. Empty fields leave what the list says.
type Site struct {
	Title string
	// BaseURL is as xbel.ParseBaseURL returns it.
	BaseURL string
}

// Imported is another program's list as XBEL.
type Imported struct {
	XBEL                    []byte
	Feeds, Folders, Aliases int
	// Notes say what was not carried over, in line order.
	Notes []*fault.Fault
}

// Import turns OPML, a browser's bookmark file or a Planet configuration into
// XBEL that xbel.Parse accepts. A feed's later listings become aliases.
func Import(file string, data []byte, site Site) (*Imported, error) {
	l, err := readOther(file, data)
	if err != nil {
		return nil, err
	}
	if l.cut != nil {
		l.notes = append(l.notes, l.cut)
	}
	l.aliasRepeats()
	slices.SortStableFunc(l.notes, func(a, b *fault.Fault) int { return cmp.Compare(a.Line, b.Line) })
	l.noteDropped()

	l.root.Title = cmp.Or(xbel.CleanText(site.Title), l.root.Title)
	if site.BaseURL != "" {
		l.set(l.root, "base-url", site.BaseURL)
	}
	counts := map[xbel.Kind]int{}
	for n := range l.root.All() {
		counts[n.Kind]++
	}
	return &Imported{
		XBEL: l.write(), Notes: l.notes,
		Feeds: counts[xbel.Bookmark], Folders: counts[xbel.Folder] - 1, Aliases: counts[xbel.Alias],
	}, nil
}

func readOther(file string, data []byte) (*list, error) {
	switch source := decode(file, data, ""); source.format {
	case opmlFormat:
		return readOPML(source, "")
	case netscapeFormat:
		_, label, _ := charset.DetermineEncoding(data, "") // from its META element
		return readNetscape(decode(file, data, label))
	case planetFormat:
		return readPlanet(source)
	case xbelFormat:
		return nil, &fault.Fault{File: file, Message: "this is XBEL already", Hint: "build it as it is: schwag build " + file}
	}
	switch {
	case strings.TrimSpace(string(data)) == "":
		return nil, &fault.Fault{File: file, Message: "the file is empty", Hint: "export it again; redirecting import into the file that it reads empties it"}
	case strings.HasPrefix(string(data), "PK\x03\x04"), strings.HasPrefix(string(data), "\x1f\x8b"):
		return nil, &fault.Fault{File: file, Message: "this is a compressed archive", Hint: "unpack it, and import the OPML file inside"}
	}
	return nil, &fault.Fault{File: file, Message: "not an OPML list, a browser's bookmark file or a Planet config.ini",
		Hint: "export OPML from your reader; for a single feed, use schwag add"}
}

func (l *list) aliasRepeats() {
	first, taken := map[string]*xbel.Node{}, map[string]bool{}
	for n := range l.root.All() {
		if n.Kind != xbel.Bookmark {
			continue
		}
		target := first[n.Href]
		if target == nil {
			first[n.Href] = n
			continue
		}
		if target.ID == "" {
			target.ID = newID(target, taken)
		}
		target.Title, target.Desc = cmp.Or(target.Title, n.Title), cmp.Or(target.Desc, n.Desc)
		if l.settings[n]["private"] != "" {
			l.set(target, "private", "yes")
		}
		if n.Title != "" && n.Title != target.Title || len(l.settings[n]) > 0 && !maps.Equal(l.settings[n], l.settings[target]) {
			l.note(n.Line, fmt.Sprintf("%s repeats the feed of line %d, and takes that one's title and settings", n.Label(), target.Line), "")
		}
		n.Kind, n.Target = xbel.Alias, target
	}
}

// newID makes an XML ID that is easy to type in an alias.
func newID(n *xbel.Node, taken map[string]bool) string {
	id := n.Slug()
	if id[0] < 'a' || strings.ContainsFunc(id, func(r rune) bool { return r > 'z' }) {
		id = "feed"
	}
	if taken[id] {
		id = fmt.Sprintf("%s_%d", id, len(taken)+1)
	}
	taken[id] = true
	return id
}
