package theme

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"schwag/internal/fault"
)

type files map[string]string

// sheet puts body on the second line of a stylesheet.
func sheet(body string) string {
	return `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:sw="urn:schwag:v1">` + "\n" + body + "\n</xsl:stylesheet>"
}

func text(body string) string {
	return sheet(`<xsl:output method="text"/><xsl:template match="/">` + body + `</xsl:template>`)
}

func load(t testing.TB, user files) *Set {
	t.Helper()
	dir := ""
	if user != nil {
		dir = filepath.Join(t.TempDir(), "my templates")
	}
	for name, data := range user {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(data), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	set, err := Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func render(set *Set, path string, input []byte, context string) (string, error) {
	renderer := set.NewRenderer()
	defer renderer.Close()
	page, err := renderer.Open(input, []byte(context))
	if err != nil {
		return "", err
	}
	defer page.Close()
	out, err := page.Render(nil, View{Path: path}, nil)
	return string(out), err
}

func TestLookupRule(t *testing.T) {
	const ownTitle = `<xsl:template match="*[local-name() = 'title']"><title>mine</title></xsl:template>`
	for name, c := range map[string]struct {
		files
		view, want string
	}{
		"a user's file wins": {files{"feed/rss20.xml.xsl": text("mine")}, "feed/rss20.xml.xsl", "mine"},
		"it can extend its built-in": {
			files{"feed/rss20.xml.xsl": sheet(`<xsl:import href="builtin:feed/rss20.xml.xsl"/>` + ownTitle)}, "feed/rss20.xml.xsl", ">mine</title><pubDate>",
		},
		"a pinned built-in still imports the user's parts": {
			files{"feed/new.xsl": sheet(`<xsl:import href="builtin:feed/rss20.xml.xsl"/>`), "lib/rss.xsl": sheet(`<xsl:import href="builtin:lib/rss.xsl"/>` + ownTitle)},
			"feed/new.xsl", ">mine</title><pubDate>",
		},
		"names with spaces and accents": {
			files{"feed/my café.txt.xsl": text(`<xsl:value-of select="document('../lib/my%20caf%C3%A9.xml')"/>`), "lib/my café.xml": "<a>found</a>"}, "feed/my café.txt.xsl", "found",
		},
		"a stylesheet reads itself":   {files{"feed/a.xsl": text(`<xsl:value-of select="document('')/*/@version"/>`)}, "feed/a.xsl", "1.0"},
		"the context":                 {files{"feed/a.xsl": text(`<xsl:value-of select="document('schwag:context')/sw:context/@site-title"/>`)}, "feed/a.xsl", "Harbour"},
		"a byte order mark, and CRLF": {files{"feed/a.xsl": "\uFEFF" + strings.ReplaceAll(text("a\nb"), "\n", "\r\n")}, "feed/a.xsl", "a\nb"},
	} {
		t.Run(name, func(t *testing.T) {
			set := load(t, c.files)
			out, err := render(set, c.view, typicalFeed(), typicalContext)
			if err != nil || set.Check() != nil || !strings.Contains(out, c.want) {
				t.Errorf("got %.300q, %v, %v", out, err, set.Check())
			}
		})
	}
}

func TestCheckNamesTheUsersFiles(t *testing.T) {
	set := load(t, files{
		"lib/rss-text.xsl": sheet("\n<broken>"), // many views import it
		"feed/a.xsl":       sheet(`<xsl:import href="builtin:feed/a.xsl"/>`),
		"feed/b.xsl":       sheet(`<xsl:include href="../lib/missing.xsl"/>`),
		"feed/c.xsl":       "",
		"feed/d.xsl":       sheet(`<xsl:import href="../lib/d.xsl"/>`),
		"lib/d.xsl":        sheet(`<xsl:include href="../feed/d.xsl"/>`),
	})
	want := []string{
		"lib/rss-text.xsl:4: Opening and ending tag mismatch", "feed/a.xsl:2: the template set has no built-in feed/a.xsl",
		"feed/b.xsl:2: the template set has no file lib/missing.xsl", "feed/c.xsl: the file is empty", "lib/d.xsl:2: ",
	}
	faults := fault.List(set.Check())
	if len(faults) != len(want) {
		t.Fatalf("got %v", set.Check())
	}
	for i, f := range faults {
		if !strings.HasPrefix(f.Error(), filepath.Join(set.dir, want[i])) {
			t.Errorf("got %v, want %s", f, want[i])
		}
	}
}

func TestTemplatesReadOnlyTheSet(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside.xml")
	if err := os.WriteFile(outside, []byte("<outside/>"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, address := range []string{outside, "file://" + outside, "../../../.." + outside} {
		set := load(t, files{"feed/a.xsl": text(`<xsl:copy-of select="document('` + address + `')"/>`)})
		if _, err := render(set, "feed/a.xsl", []byte("<a/>"), ""); err == nil || !strings.HasPrefix(err.Error(), filepath.Join(set.dir, "feed/a.xsl:2: ")) {
			t.Errorf("%s: got %v", address, err)
		}
	}
}

func TestViewsAndAssets(t *testing.T) {
	set := load(t, files{
		"feed/titles.txt.xsl": text(""), "feed/titles.txt.xsl~": "", "feed/.#titles.txt.xsl": "", "feed/notes.txt": "", "feed/parts/a.xsl": "",
		"assets/search.js": "mine", "assets/img/a.png": "new", "assets/.DS_Store": "",
	})
	var names []string
	for _, view := range set.Views("feed") {
		names = append(names, view.Name)
	}
	if want := []string{"index.html", "rss091.xml", "rss10.xml", "rss20.xml", "titles.txt"}; !slices.Equal(names, want) || set.Check() != nil {
		t.Errorf("the views are %q: %v", names, set.Check())
	}
	assets := set.Assets()
	if _, litter := assets[".DS_Store"]; litter || string(assets["search.js"]) != "mine" || string(assets["img/a.png"]) != "new" || assets["search-text.js"] == nil {
		t.Error("the assets do not follow the lookup rule")
	}
}

func TestDigestCoversWhatAViewCanLoad(t *testing.T) {
	digests := func(part, data string) map[string]uint64 {
		all := map[string]uint64{}
		for _, view := range load(t, files{
			"lib/rdf-extensions.xsl": sheet(part), "lib/data.xml": data,
			"feed/reads.xsl": text(`<xsl:value-of select="document (concat('../lib/', 'data.xml'))"/>`),
		}).Views("feed") {
			all[view.Name] = view.Digest
		}
		return all
	}
	before := digests("", "<a/>")
	for want, after := range map[string]map[string]uint64{"": digests("", "<a/>"), "reads rss10.xml": digests(" ", "<a/>"), "reads": digests("", "<b/>")} {
		var changed []string
		for name := range before {
			if before[name] != after[name] {
				changed = append(changed, name)
			}
		}
		if slices.Sort(changed); strings.Join(changed, " ") != want {
			t.Errorf("%q changed, want %q", changed, want)
		}
	}
}

func TestLoadRefusesAFile(t *testing.T) {
	if _, err := Load("theme_test.go"); err == nil || !strings.HasPrefix(err.Error(), "theme_test.go: cannot read the templates") {
		t.Errorf("got %v", err)
	}
}
