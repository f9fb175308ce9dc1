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
		// A summary that stands alone is often the whole post, as in plain RSS.
		if e.Summary == "" || e.Content == "" || len(e.Summary) >= len(e.Content) {
			excerpt, cut := markup.Excerpt(e.Body(), format.ExcerptLength)
			if cut || e.Summary == "" || e.Content != "" {
				e.Summary = ""
				if excerpt != "" {
					e.Summary = string(xmlout.Element(nil, "p", excerpt))
				}
			}
		}
		e.Content = ""
		e.Extensions = slices.DeleteFunc(e.Extensions, holdsLongText)
	}
}

// holdsLongText picks out extensions such as itunes:summary, which would bring
// the whole post back.
func holdsLongText(extension atom.Extension) bool {
	for piece := range strings.SplitSeq(string(extension), "<") {
		if _, text, _ := strings.Cut(piece, ">"); len(text) > format.ExcerptLength {
			return true
		}
	}
	return false
}
