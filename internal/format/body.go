package format

import (
	"slices"
	"strings"

	"schwag/internal/markup"
	"schwag/normalize/atom"
)

// The room that things take on a page, in bytes of running text. An entry is
// worth folding from about two screens on.
const (
	longBody    = 2500
	pictureRoom = 700
	lineRoom    = 40
)

func isLong(body string) bool {
	room, preformatted := 0, false
	for body != "" && room < longBody {
		text, tag, _ := strings.Cut(body, "<")
		tag, body, _ = strings.Cut(tag, ">")
		if room += len(text); preformatted {
			room += lineRoom * strings.Count(text, "\n")
		}
		switch name, _, _ := strings.Cut(tag, " "); name {
		case "img", "video":
			room += pictureRoom
		case "p", "li", "tr", "br", "br/":
			room += lineRoom
		case "pre", "/pre":
			preformatted = name == "pre"
		}
	}
	return room >= longBody
}

// isEcho reports whether a title is only the body's text, or its start and an
// ellipsis, as on a microblog.
func isEcho(title, body string) bool {
	const longestWord = 60 // an excerpt ends at a word
	text, _ := markup.Excerpt(body, len(title)+longestWord)
	start := strings.TrimSuffix(strings.TrimSuffix(title, "…"), "...")
	if start == title {
		return text == title && title != ""
	}
	start = strings.TrimSpace(start)
	return start != "" && strings.HasPrefix(text, start)
}

// isIllustrated reports whether an entry has a picture of its own, and its body
// shows one already.
func isIllustrated(e *atom.Entry) bool {
	isPicture := func(link atom.Link) bool { return link.Rel == "enclosure" && strings.HasPrefix(link.Type, "image/") }
	return (e.Notes.Get(atom.ImageNote) != "" || slices.ContainsFunc(e.Links, isPicture)) &&
		(strings.Contains(e.Body(), "<img") || strings.Contains(e.Body(), "<video"))
}
