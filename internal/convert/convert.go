// Package convert turns one feed into another format, through the normalizer and
// the stylesheets that a build uses, but with no store and no site.
package convert

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"schwag/internal/fault"
	"schwag/internal/format"
	"schwag/internal/suggest"
	"schwag/internal/theme"
	"schwag/normalize/atom"
)

// Formats returns the names of the built-in formats.
func Formats() []string {
	return []string{"atom", "atom03", "rss090", "rss091", "rss091n", "rss092", "rss093", "rss094", "rss10", "rss20", "json"}
}

// ErrUnknownFormat is wrapped by NewWriter's error for a name that it does not know.
var ErrUnknownFormat = errors.New("unknown format")

// Writer returns a feed as a document. It may change the feed.
type Writer func(*atom.Feed) ([]byte, error)

// NewWriter returns the writer of a built-in format, or of any view NAME.xml.xsl
// or NAME.xsl in the convert/ or feed/ of templateDir, which may be "". It passes
// each xsl:message to onMessage.
func NewWriter(name, templateDir string, onMessage func(*fault.Fault)) (Writer, error) {
	switch name {
	case "atom":
		return writeAtom, nil
	case "json":
		return func(feed *atom.Feed) ([]byte, error) { return format.AppendJSON(nil, feed, "") }, nil
	}
	set, err := theme.Load(templateDir)
	if err != nil {
		return nil, err
	}
	for _, dir := range []string{"convert/", "feed/"} {
		for _, path := range []string{dir + name + ".xml.xsl", dir + name + ".xsl"} {
			if set.Has(path) {
				return func(feed *atom.Feed) ([]byte, error) { return render(set, path, feed, onMessage) }, nil
			}
		}
	}
	hint := "the formats are " + strings.Join(Formats(), ", ")
	if nearest, likely := suggest.Nearest(name, Formats()); likely {
		hint = fmt.Sprintf("did you mean %q? %s", nearest, hint)
	}
	return nil, unknownFormat{&fault.Fault{Message: fmt.Sprintf("%v %q", ErrUnknownFormat, name), Hint: hint}}
}

type unknownFormat struct{ *fault.Fault }

func (e unknownFormat) Unwrap() error        { return e.Fault }
func (e unknownFormat) Is(target error) bool { return target == ErrUnknownFormat }

func writeAtom(feed *atom.Feed) ([]byte, error) {
	feed.Notes = nil
	for _, entry := range feed.Entries {
		entry.Notes = nil
	}
	return feed.Append(roomFor(feed)), nil
}

func render(set *theme.Set, path string, feed *atom.Feed, onMessage func(*fault.Fault)) ([]byte, error) {
	format.AnnotateHead(&feed.Head)
	for _, entry := range feed.Entries {
		format.Annotate(entry, time.UTC)
	}
	renderer := set.NewRenderer()
	defer renderer.Close()
	renderer.OnMessage = onMessage
	input := feed.Append(roomFor(feed))
	page, err := renderer.Open(input, nil)
	if err != nil {
		return nil, err
	}
	defer page.Close()
	return page.Render(input[:0], theme.View{Path: path}, nil)
}

// roomFor spares a large feed the copying of a growing buffer.
func roomFor(feed *atom.Feed) []byte {
	const perEntry = 1500
	size := perEntry
	for _, entry := range feed.Entries {
		size += perEntry + len(entry.Summary) + len(entry.Content)
	}
	return make([]byte, 0, size)
}
