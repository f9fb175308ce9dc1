package sublist

import (
	"fmt"
	"strings"
	"testing"

	"schwag/xbel"
)

// outline writes a tree on one line, with the settings that an import can make.
func outline(n *xbel.Node) string {
	text := n.Title
	if n.Desc != "" {
		text += "{" + n.Desc + "}"
	}
	if s := n.Settings; s.Include != nil || s.Exclude != nil || s.Identity != "" || s.Private {
		text += strings.NewReplacer("(?i)", "", "<nil>", "").Replace(fmt.Sprintf("[+%v -%v %s%s]", s.Include, s.Exclude, s.Identity, map[bool]string{true: "private"}[s.Private]))
	}
	switch n.Kind {
	case xbel.Separator:
		return "-"
	case xbel.Alias:
		return "@" + n.Target.Title
	case xbel.Bookmark:
		return text + "=" + strings.TrimPrefix(n.Href, "http://x/")
	}
	var children []string
	for _, child := range n.Children {
		children = append(children, outline(child))
	}
	return text + "(" + strings.Join(children, " ") + ")"
}

type importCase struct {
	name, text, want string
	notes            []string
}

func (c importCase) run(t *testing.T) *xbel.Node {
	t.Helper()
	imported, err := Import("in", []byte(c.text), Site{})
	if err != nil {
		t.Fatalf("%s: %v", c.name, err)
	}
	tree, err := xbel.Parse("out", imported.XBEL)
	if err != nil {
		t.Fatalf("%s: %v in\n%s", c.name, err, imported.XBEL)
	}
	if got := outline(tree.Root); got != c.want {
		t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
	}
	if len(imported.Notes) != len(c.notes) {
		t.Fatalf("%s: got the notes %q, want %q", c.name, imported.Notes, c.notes)
	}
	for i, note := range imported.Notes {
		if !strings.Contains(note.Error(), c.notes[i]) {
			t.Errorf("%s: got the note %q, want %q", c.name, note, c.notes[i])
		}
	}
	return tree.Root
}

func opml(body string) string {
	return "<opml><head><title>T</title></head><body>" + body + "</body></opml>"
}

func TestImportOPML(t *testing.T) {
	for _, c := range []importCase{
		{"nested", opml(`<outline text="A"><outline title="B"><outline text="F" xmlUrl="http://x/1"/></outline><outline text="Empty"/></outline>`),
			"T(A(B(F=1) Empty()))", nil},
		{"other spellings", opml(`<OUTLINE TEXT="F" XMLURL=" feed://x/1 "/><outline type="link" url="http://x/2"/><outline htmlUrl="http://x/3"/>`),
			"T(F=1 =2 =3)", nil},
		{"unescaped", opml(`<outline text="The "Daily" R&D" description="See <a href="http://y/">this</a><br>now" xmlUrl="http://x/1?a&b"/><outline xmlUrl="http://x/2"/>`),
			`T(The "Daily" R&D{See this now}=1?a&b =2)`, nil},
		{"repeats", opml(`<outline text="7 海" xmlUrl="http://x/1"/><outline text="A"><outline text="Other" xmlUrl="http://x/1"/></outline>`),
			"T(7 海=1 A(@7 海))", []string{`bookmark "Other" repeats the feed of line 1`}},
		{"repeats of one title", opml(strings.Repeat(`<outline text="F" xmlUrl="http://x/1"/><outline text="F" xmlUrl="http://x/2"/>`, 2)),
			"T(F=1 F=2 @F @F)", nil},
		{"feed inside a feed", opml(`<outline xmlUrl="http://x/1"><outline xmlUrl="http://x/2"/></outline>`), "T(=1 =2)", nil},
		{"unclosed", opml(`<outline xmlUrl="http://x/1"><outline xmlUrl="http://x/2">`), "T(=1 =2)", []string{"<outline> is never closed"}},
		{"cut", `<opml><body><outline xmlUrl="http://x/1"/>` + "\n<outline xmlU", "(=1)", []string{"in:2: the list is cut short"}},
		{"not literal addresses", opml(`<outline xmlUrl="/etc/passwd"/><outline xmlUrl="file:///etc/passwd"/><outline xmlUrl="http://x/${HOME}"/><outline type="rss" text="F"/>`),
			"T()", []string{"does not start with http", "file: URL", "environment variable", `"F" is skipped: its address is empty`}},
		{"details", opml(`<outline type="vfolder" text="Unread" xmlUrl="vfolder"><outline type="rule" text="r"/></outline><outline xmlUrl="http://x/1" category="/a"/>`),
			"T(=1)", []string{`search folder "Unread"`, "not carried over: category"}},
	} {
		c.run(t)
	}
}

func TestImportNetscape(t *testing.T) {
	importCase{"export", `<!DOCTYPE NETSCAPE-Bookmark-file-1>
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=ISO-8859-1">
<TITLE>Bookmarks</TITLE><H1>Menu</H1>
<DL><p>
  <DT><H3>Caf` + "\xe9" + `s &amp; bars</H3>
  <DD>Near the quay
  <DL><p>
    <DT><A HREF="http://x/site" FEEDURL="http://x/1">Live</A>
    <DD>With a feed
    <HR>
    <DT><A HREF="place:sort=8">Recent</A>
    <DD>Of the skipped one
  </DL><p>
  <DT><H3>No list</H3>
  <DT><A HREF="http://x/2?a=1&copy=2" PRIVATE="1" TAGS="a,b"><B>Two</B></A>
</DL><p>`, "Menu(Cafés & bars{Near the quay}(Live{With a feed}=1 -) No list() Two[+ - private]=2?a=1&copy=2)",
		[]string{`in:11: bookmark "Recent" is skipped`, "not carried over: tags"}}.run(t)

	importCase{"cut, and without a doctype", `<dl><dt><h3>A</h3><dl><dt><a href="http://x/1">One`, "(A(One=1))", []string{"cut short"}}.run(t)
}

func TestImportPlanet(t *testing.T) {
	const config = `# A planet
[Planet]
name = Planet C# ; a remark
link: "http://planet.example/sea" # another
items_per_page = 60
filter = tide
owner_name = The desk

[index.html.tmpl]
items_per_page = 15

[http://x/1]
Name = "One" at 100%%

[http://x/2]
filter = gale|storm
exclude = advert
# a remark between lines
  sponsor
ignore_in_feed = id

[feeds/local.xml]

[http://x/3]
filter = go(?!lang)
`
	want := `Planet C#("One" at 100%[+tide - ]=1 [+gale|storm -advert|sponsor link]=2 =3)`
	notes := []string{"in:22: bookmark is skipped", `in:24: the filter "go(?!lang)"`, "not carried over: owner_name"}
	for name, text := range map[string]string{
		"plain": config, "CRLF and BOM": "\uFEFF" + strings.ReplaceAll(config, "\n", "\r\n"),
		"indented": "  " + strings.ReplaceAll(config, "\n", "\n  "),
	} {
		if s := (importCase{name, text, want, notes}).run(t).Settings; s.Limit != 15 || s.BaseURL != "http://planet.example/sea/" {
			t.Errorf("%s: limit %d, base-url %q", name, s.Limit, s.BaseURL)
		}
	}
	importCase{"sifter", "[Planet]\nfilters = regexp_sifter.py excerpt.py\n[regexp_sifter.py]\nrequire:\n  sea\n  ship\n[http://x/1]\nfilters = regexp_sifter.py?exclude=ad&require=\n",
		"([+sea -ad ]=1)", []string{`"ship" of bookmark "http://x/1" is not carried over`, "[excerpt.py]"}}.run(t)
}

func TestImportRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "the file is empty",
		"<xbel/>":                     "XBEL already",
		"<rss/>":                      "not an OPML list",
		`[{"url": "x"}]`:              "not an OPML list",
		"PK\x03\x04":                  "compressed archive",
		"[Planet]\n\nhuh":             "in:3: a line is neither a [section] nor an option",
		"[Planet]\n[http://ann:pw@x/": "in:2: a line is neither",
		opml(strings.Repeat("<outline text='a'>", 201) + strings.Repeat("</outline>", 201)): "nested more than 200 deep",
	} {
		if _, err := Import("in", []byte(text), Site{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add(opml(`<outline text="A"><outline xmlUrl="http://x/1" description="<b>"/></outline><outline xmlUrl="http://x/1"/>`))
	f.Add(`<dl><dt><h3>A</h3><dd>B<dl><dt><a href="http://x/1" private="1">One</a><hr></dl></dl>`)
	f.Add("[Planet]\nlink = http://x/\nitems_per_page = 5\n[http://x/1]\nfilter = a\nexclude = b\n c\n")
	f.Fuzz(func(t *testing.T, text string) {
		imported, err := Import("in", []byte(text), Site{})
		if err != nil {
			return
		}
		tree, err := xbel.Parse("out", imported.XBEL)
		if err != nil {
			t.Fatalf("%v in\n%s", err, imported.XBEL)
		}
		for n := range tree.Root.All() {
			if n.IsLocal() || strings.Contains(n.Href, "${") {
				t.Fatalf("imported the href %q", n.Href)
			}
		}
	})
}

func TestNamesThatHoldHTMLReferences(t *testing.T) {
	for _, c := range []importCase{
		{"OPML", opml(`<outline text="Ebb &amp;amp; flow"><outline text="It&amp;#39;s Q&amp;notes" xmlUrl="http://x/1"/></outline>`), "T(Ebb & flow(It's Q&notes=1))", nil},
		{"Planet", "[Planet]\nname = Caf&eacute;\n[http://x/1]\nname = Ebb &amp; flow\n", "Café(Ebb & flow=1)", nil},
	} {
		c.run(t)
	}
}
