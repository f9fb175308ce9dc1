package sublist

import (
	"maps"
	"slices"
	"strings"

	"schwag/internal/xmlout"
	"schwag/xbel"
)

// write returns the list as XBEL that is meant to be edited by hand.
func (l *list) write() []byte {
	out := xmlout.Start([]byte(xmlout.Declaration), "xbel", "version", "1.0")
	return append(l.appendContent(out, l.root, 1), "\n</xbel>\n"...)
}

func (l *list) appendContent(out []byte, n *xbel.Node, depth int) []byte {
	if n.Title != "" {
		out = xmlout.Element(newLine(out, depth), "title", n.Title)
	}
	if settings := l.settings[n]; len(settings) > 0 {
		attrs := []string{"owner", xbel.Owner}
		for _, name := range slices.Sorted(maps.Keys(settings)) {
			attrs = append(attrs, name, settings[name])
		}
		out = xmlout.Start(newLine(out, depth), "info")
		out = xmlout.End(xmlout.Empty(out, "metadata", attrs...), "info")
	}
	if n.Desc != "" {
		out = xmlout.Element(newLine(out, depth), "desc", n.Desc)
	}
	for _, child := range n.Children {
		out = newLine(out, depth)
		switch name := child.Kind.String(); child.Kind {
		case xbel.Separator:
			out = xmlout.Empty(out, name)
		case xbel.Alias:
			out = xmlout.Empty(out, name, "ref", child.Target.ID)
		default:
			out = xmlout.Start(out, name, "id", child.ID, "href", child.Href)
			out = xmlout.End(newLine(l.appendContent(out, child, depth+1), depth), name)
		}
	}
	return out
}

func newLine(out []byte, depth int) []byte {
	return append(append(out, '\n'), strings.Repeat("  ", depth)...)
}
