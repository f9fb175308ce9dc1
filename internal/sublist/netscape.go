package sublist

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"schwag/xbel"
)

// netscapeReader follows the tags of a browser's bookmark file. The format only
// looks like HTML: a folder is an H3 and the DL that follows it, and DT, DD and
// P are never closed.
type netscapeReader struct {
	*list
	open []*xbel.Node // the folder of each open DL
	// heading is the folder whose DL is still to come, and last is what a DD would describe.
	heading, last *xbel.Node

	tag     html.Token // the element whose text is being read
	tagLine int
	content strings.Builder
}

func readNetscape(source source) (*list, error) {
	r := netscapeReader{list: newList(source, "")}
	r.open, r.last = []*xbel.Node{r.root}, r.root
	tokens := html.NewTokenizer(strings.NewReader(r.text))
	for offset := 0; ; {
		kind := tokens.Next()
		line := r.lines.At(offset)
		offset += len(tokens.Raw())
		token := tokens.Token()
		if kind == html.TextToken {
			r.content.WriteString(token.Data)
			continue
		}
		if kind != html.ErrorToken && !isStructural(token.DataAtom) {
			continue
		}
		if err := r.finishText(); err != nil {
			return nil, err
		}
		if kind == html.ErrorToken {
			if len(r.open) > 1 {
				r.cut = r.cutShort()
			}
			return r.list, r.checkPaths()
		}
		r.readTag(token, line)
	}
}

func isStructural(tag atom.Atom) bool {
	switch tag {
	case atom.A, atom.H1, atom.H3, atom.Dl, atom.Dt, atom.Dd, atom.Hr:
		return true
	}
	return false
}

func (r *netscapeReader) folder() *xbel.Node { return r.open[len(r.open)-1] }

func (r *netscapeReader) readTag(tag html.Token, line int) {
	switch {
	case tag.Type == html.EndTagToken:
		if tag.DataAtom == atom.Dl && len(r.open) > 1 {
			r.open, r.heading = r.open[:len(r.open)-1], nil
		}
	case tag.DataAtom == atom.Dl:
		r.open, r.heading = append(r.open, cmp.Or(r.heading, r.folder())), nil
	case tag.DataAtom == atom.Hr:
		r.add(r.folder(), xbel.Separator, line, "")
	default:
		r.tag, r.tagLine = tag, line
	}
}

func (r *netscapeReader) finishText() (err error) {
	switch text := r.content.String(); r.tag.DataAtom {
	case atom.H1:
		r.root.Title = xbel.CleanText(text)
	case atom.H3:
		r.heading, err = r.addFolder(r.folder(), r.tagLine, text)
		r.last = r.heading
	case atom.A:
		r.heading, r.last = nil, r.addLink(text)
	case atom.Dd:
		if r.last != nil {
			r.last.Desc = xbel.CleanText(text)
		}
	}
	r.tag = html.Token{}
	r.content.Reset()
	return err
}

func (r *netscapeReader) addLink(title string) *xbel.Node {
	attrs := map[string]string{}
	for _, a := range r.tag.Attr {
		attrs[a.Key] = a.Val
	}
	// A live bookmark has its site in HREF and its feed in FEEDURL.
	n := r.addBookmark(r.folder(), r.tagLine, title, cmp.Or(attrs["feedurl"], attrs["href"]))
	if n != nil && attrs["private"] == "1" {
		r.set(n, "private", "yes")
	}
	if n != nil && attrs["tags"] != "" {
		r.dropped["tags"]++
	}
	return n
}
