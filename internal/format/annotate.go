// Package format holds what build and convert share when they write a feed:
// the display values that XSLT 1.0 cannot work out, and JSON Feed.
package format

import (
	"net/http"
	"time"
	"unicode"

	"golang.org/x/text/unicode/bidi"

	"schwag/internal/markup"
	"schwag/normalize/atom"
)

// ExcerptLength is RSS 0.91's limit on a description, in characters.
const ExcerptLength = 500

// Annotate appends the notes rfc822, day, day-label, time, dir, excerpt, long,
// echo and illustrated. Days and times are those of zone.
func Annotate(e *atom.Entry, zone *time.Location) {
	date := e.Published
	if date.IsZero() {
		date = e.Updated
	} else {
		e.Notes.Add("rfc822", rfc822(date))
	}
	if !date.IsZero() {
		date = date.In(zone)
		e.Notes.Add("day", date.Format(time.DateOnly))
		e.Notes.Add("day-label", DayLabel(date))
		e.Notes.Add("time", date.Format("15:04"))
	}
	excerpt, _ := markup.Excerpt(e.Summary, ExcerptLength)
	if excerpt == "" {
		excerpt, _ = markup.Excerpt(e.Content, ExcerptLength)
	}
	e.Notes.Add("dir", Direction(e.Title, excerpt))
	e.Notes.Add("excerpt", excerpt)
	if isLong(e.Body()) {
		e.Notes.Add("long", "yes")
	}
	if isEcho(e.Title, e.Body()) {
		e.Notes.Add("echo", "yes")
	}
	if isIllustrated(e) {
		e.Notes.Add("illustrated", "yes")
	}
}

// AnnotateHead appends the notes rfc822 and dir.
func AnnotateHead(h *atom.Head) {
	if !h.Updated.IsZero() {
		h.Notes.Add("rfc822", rfc822(h.Updated))
	}
	h.Notes.Add("dir", Direction(h.Title, h.Subtitle))
}

// DayLabel names the day of t, in t's own zone.
func DayLabel(t time.Time) string { return t.Format("Monday, 2 January 2006") }

func rfc822(t time.Time) string { return t.UTC().Format(http.TimeFormat) }

// Direction returns "rtl" if a third of the letters in texts run from right to
// left, and otherwise "ltr". The first letter, by which dir="auto" goes, is
// often that of a Latin name; a feed's declared language is often a default.
func Direction(texts ...string) string {
	var ltr, rtl int
	for _, text := range texts {
		for _, r := range text {
			switch {
			case r < 0x590: // below Hebrew
				if unicode.IsLetter(r) {
					ltr++
				}
			default:
				switch properties, _ := bidi.LookupRune(r); properties.Class() {
				case bidi.L:
					ltr++
				case bidi.R, bidi.AL:
					rtl++
				}
			}
		}
	}
	if 2*rtl > ltr {
		return "rtl"
	}
	return "ltr"
}
