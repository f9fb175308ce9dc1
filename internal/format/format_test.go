package format

import (
	"slices"
	"strings"
	"testing"
	"time"

	"schwag/normalize/atom"
)

func TestAnnotate(t *testing.T) {
	e := &atom.Entry{Title: "Tides", Published: time.Date(2029, 11, 30, 23, 30, 0, 0, time.UTC), Summary: `<img src="a"/>`, Content: "<p>High &amp; <b>low</b></p>"}
	Annotate(e, time.FixedZone("", 9*3600))
	var got []string
	for _, note := range e.Notes {
		got = append(got, note.Name+"="+note.Value)
	}
	want := []string{"rfc822=Fri, 30 Nov 2029 23:30:00 GMT", "day=2029-12-01", "day-label=Saturday, 1 December 2029", "time=08:30", "dir=ltr", "excerpt=High & low"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestDirection(t *testing.T) {
	for text, want := range map[string]string{
		"": "ltr", "2029": "ltr", "東京": "ltr", "שלום": "rtl", "Linux نظام تشغيل حر": "rtl", "The word سلام means peace": "ltr",
	} {
		if got := Direction(text); got != want {
			t.Errorf("%q is %s", text, got)
		}
	}
}

func TestLongCountsWhatIsSeen(t *testing.T) {
	for body, want := range map[string]bool{
		strings.Repeat("<p>word word</p>", 400):                        true,
		strings.Repeat(`<img src="a"/>`, 4):                            true,
		strings.Repeat(`<a href="https://tides.example/">a</a> `, 200): false,
		strings.Repeat("<li>link</li>", 60):                            true,
		"<pre>" + strings.Repeat("x\n", 70) + "</pre>":                 true,
		"<p>" + strings.Repeat("x\n", 70) + "</p>":                     false,
		`<img src="a"/>` + strings.Repeat("word ", 200):                false,
	} {
		if isLong(body) != want {
			t.Errorf("%.40s: want %v", body, want)
		}
	}
}

func TestEcho(t *testing.T) {
	for title, want := range map[string]bool{
		"Fog is expected & more": true, "Fog is…": true, "Fog is ...": true, "Fog": false, "Rain is…": false, "…": false, "": false,
	} {
		if isEcho(title, "<p>Fog is <b>expected</b> &amp; more</p>") != want {
			t.Errorf("%q: want %v", title, want)
		}
	}
}

func TestIllustrated(t *testing.T) {
	note, file := atom.Notes{{Name: atom.ImageNote, Value: "a"}}, atom.Links{{Rel: "enclosure", Type: "image/png"}}
	for e, want := range map[*atom.Entry]bool{
		{Notes: note, Content: `<img src="b"/>`}: true, {Links: file, Summary: `<video src="b"></video>`}: true,
		{Notes: note, Content: "text"}: false, {Content: `<img src="b"/>`}: false,
	} {
		if isIllustrated(e) != want {
			t.Errorf("%+v: want %v", e, want)
		}
	}
}

func TestSeconds(t *testing.T) {
	for clock, want := range map[string]int64{"90": 90, " 1:30.5 ": 90, "01:00:00": 3600, "": 0, "-5": 0, "an hour": 0, "1:1:1:1": 0} {
		if got := seconds(clock); got != want {
			t.Errorf("%q is %d", clock, got)
		}
	}
}
