package site

import (
	"slices"
	"strings"

	"schwag/internal/format"
	"schwag/internal/markup"
	"schwag/internal/xmlout"
	"schwag/normalize/atom"
	"schwag/xbel"
)

// shorten applies the content setting.
func shorten(e *atom.Entry, content xbel.Content) {
	switch content {
	case xbel.Title:
		e.Summary, e.Content, e.Extensions, e.Notes = "", "", nil, e.Notes[:0]
	case xbel.Summary:
		// A summary is often the whole post: alone in plain RSS, or beside its own copy.
		length := len(markup.AppendText(nil, e.Summary))
		if length == 0 || length > format.ExcerptLength && 2*length > len(markup.AppendText(nil, e.Content)) {
			excerpt, _ := markup.Excerpt(e.Body(), format.ExcerptLength)
			if e.Summary = ""; excerpt != "" {
				e.Summary = string(xmlout.Element(nil, "p", excerpt))
			}
		}
		e.Content = ""
		e.Extensions = slices.DeleteFunc(e.Extensions, holdsLongText)
	}
}

// holdsLongText picks out extensions such as itunes:summary, which would bring
// the whole post back.
func holdsLongText(extension atom.Extension) bool {
	length := 0
	for piece := range strings.SplitSeq(string(extension), "<") {
		_, text, _ := strings.Cut(piece, ">")
		length += len(strings.TrimSpace(text))
	}
	return length > format.ExcerptLength
}
