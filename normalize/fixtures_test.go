package normalize

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"schwag/normalize/atom"
)

// A fixture is a section of a file in testdata: a feed, a line "==", and its
// right values, one a line, as "FIELD: VALUE". FIELD is "feed.NAME", "N.NAME"
// for the Nth item, or NAME for the first. A name that starts with "local" is
// read as a file, and any other as if fetched from fixtureBase.
type fixture struct {
	name, feed string
	want       []string
	options    Options
}

const fixtureBase = "https://tides.example/blog/feed"

func fixtures(t testing.TB) (all []fixture) {
	files, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(files) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, section := range archive.Files {
			feed, want, found := strings.Cut(string(section.Data), "\n==\n")
			if !found {
				t.Fatalf("%s has no right values", section.Name)
			}
			f := fixture{name: section.Name, feed: feed, want: strings.Split(strings.TrimSpace(want), "\n")}
			if !strings.HasPrefix(f.name, "local") {
				f.options.Base = fixtureBase
			}
			all = append(all, f)
		}
	}
	return all
}

func mustParse(t testing.TB, feed string, o Options) *Result {
	t.Helper()
	result, err := Parse([]byte(feed), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestFixtures(t *testing.T) {
	for _, f := range fixtures(t) {
		t.Run(f.name, func(t *testing.T) {
			got := valuesOf(mustParse(t, f.feed, f.options))
			for _, line := range f.want {
				field, want, _ := strings.Cut(line, ":")
				if !strings.Contains(field, ".") {
					field = "1." + field
				}
				if value, found := got[field]; !found || value != strings.TrimSpace(want) {
					t.Errorf("%s\n got: %s\nwant:%s", field, value, want)
				}
			}
		})
	}
}

func valuesOf(r *Result) map[string]string {
	h := r.Head
	values := map[string]string{
		"feed.items": strconv.Itoa(len(r.Items)), "feed.format": r.Format, "feed.self": r.Self, "feed.every": r.UpdateEvery.String(),
		"feed.warnings": list(r.Warnings), "feed.id": h.ID, "feed.title": h.Title, "feed.subtitle": h.Subtitle, "feed.rights": h.Rights,
		"feed.lang": h.Lang, "feed.icon": h.Icon, "feed.logo": h.Logo, "feed.updated": stamp(h.Updated), "feed.authors": list(h.Authors),
		"feed.links": list(h.Links), "feed.extensions": list(h.Extensions), "feed.tombstones": list(r.Tombstones),
	}
	for i, item := range r.Items {
		source := ""
		if s := item.Source; s != nil {
			source = strings.Join(strings.Fields(s.ID+" "+s.Title+" "+list(s.Links)), " ")
		}
		id := item.ID
		if strings.HasPrefix(id, "urn:uuid:") {
			id = "minted"
		}
		for name, value := range map[string]string{
			"id": id, "key": item.Key, "title": item.Title, "summary": item.Summary, "content": item.Content, "lang": item.Lang,
			"published": stamp(item.Published), "updated": stamp(item.Updated), "date-from": item.DateFrom, "rights": item.Rights,
			"links": list(item.Links), "authors": list(item.Authors), "contributors": list(item.Contributors), "source": source,
			"categories": list(item.Categories), "extensions": list(item.Extensions), "image": item.Notes.Get(atom.ImageNote),
			"cut": strconv.FormatBool(item.Cut),
		} {
			values[fmt.Sprintf("%d.%s", i+1, name)] = value
		}
	}
	return values
}

// list writes values with "|" between them, and structs as their non-empty fields.
func list[T any](values []T) string {
	var parts []string
	for _, value := range values {
		part := fmt.Sprint(value)
		if strings.HasPrefix(part, "{") {
			part = strings.TrimSuffix(strings.Join(strings.Fields(part[1:len(part)-1]), " "), " 0")
			part = strings.Replace(part, " 0 <x", " <x", 1)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " | ")
}

func stamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.RFC3339)
}
