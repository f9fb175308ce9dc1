package sublist

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"schwag/internal/fault"
	"schwag/internal/xmltree"
	"schwag/xbel"
)

func readOPML(source source, base string) (*list, error) {
	l := newList(source, base)
	doc, err := xmltree.Parse(l.text)
	if err != nil {
		return nil, &fault.Fault{File: l.file, Line: 1, Message: "not an OPML list: " + err.Error()}
	}
	for _, repair := range doc.Repairs {
		if repair.Structural && repair.Offset < len(l.text) {
			l.note(l.lines.At(repair.Offset), repair.Message, "check that the feeds near it are in the right folder")
			break
		}
	}
	for _, top := range doc.Top {
		if top.Cut || top.Unclosed {
			l.cut = l.cutShort()
		}
		if err := l.readOutlines(l.root, top); err != nil {
			return nil, err
		}
	}
	return l, l.checkPaths()
}

// readOutlines finds outlines under any wrapper, since a damaged list may lack its body.
func (l *list) readOutlines(parent *xbel.Node, element *xmltree.Node) error {
	switch strings.ToLower(element.Local) {
	case "title":
		if l.root.Title == "" {
			l.root.Title = xbel.CleanText(element.InnerText())
		}
	case "outline":
		var err error
		if parent, err = l.readOutline(parent, element); parent == nil {
			return err
		}
	}
	for _, child := range element.Children {
		if err := l.readOutlines(parent, child); err != nil {
			return err
		}
	}
	return nil
}

// readOutline adds one outline, and returns the folder for the outlines inside it, or nil if they are to be left out.
func (l *list) readOutline(parent *xbel.Node, element *xmltree.Node) (*xbel.Node, error) {
	attrs := map[string]string{}
	for _, a := range element.Attrs {
		name := strings.ToLower(a.Local)
		if value := strings.TrimSpace(a.Value); value != "" && attrs[name] == "" {
			attrs[name] = value
			if !isCarried(name) {
				l.dropped[a.Local]++
			}
		}
	}
	line, title, kind := l.lines.At(element.Start), cmp.Or(attrs["text"], attrs["title"]), strings.ToLower(attrs["type"])
	title = xmltree.DecodeReferences(title) // OPML 2.0 lets it hold encoded HTML
	holdsOthers := element.Child(element.Local) != nil
	address := cmp.Or(attrs["xmlurl"], attrs["url"])
	if !holdsOthers {
		address = cmp.Or(address, attrs["htmlurl"]) // the page may name its feed
	}
	var n *xbel.Node
	switch {
	case kind == "vfolder":
		l.note(line, "search folder "+xbel.Quote(title)+" is skipped", "a folder with an include setting and an alias does the same")
		return nil, nil
	case attrs["iscomment"] == "true":
		l.note(line, "outline "+xbel.Quote(title)+" is skipped: it is commented out", "")
		return nil, nil
	case address != "":
		// A feed holds no others, so any inside it become its siblings.
		n = l.addBookmark(parent, line, title, address)
	case !holdsOthers && (kind == "rss" || kind == "atom" || kind == "link"):
		l.addBookmark(parent, line, title, "")
	case !holdsOthers && title == "":
	default:
		var err error
		if n, err = l.addFolder(parent, line, title); err != nil {
			return nil, err
		}
		parent = n
	}
	if n != nil {
		n.Desc = xbel.CleanText(withoutTags(attrs["description"]))
	}
	return parent, nil
}

// isCarried also covers what the feed itself will say again.
func isCarried(attribute string) bool {
	switch attribute {
	case "text", "title", "type", "description", "xmlurl", "url", "htmlurl", "iscomment", "version", "language":
		return true
	}
	return false
}

// withoutTags reads a description, which exporters copy from the feed with its HTML.
func withoutTags(description string) string {
	if !strings.ContainsAny(description, "<&") {
		return description
	}
	var text strings.Builder
	for tokens := html.NewTokenizer(strings.NewReader(description)); ; {
		switch tokens.Next() {
		case html.ErrorToken:
			return text.String()
		case html.TextToken:
			text.Write(tokens.Text())
		default:
			if name, _ := tokens.TagName(); string(name) == "br" || string(name) == "p" {
				text.WriteByte(' ')
			}
		}
	}
}
