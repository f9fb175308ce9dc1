package xbel

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"schwag/internal/fault"
)

func mustParse(t testing.TB, body string) *Tree {
	t.Helper()
	tree, err := Parse("feeds.xbel", []byte("<xbel>"+body+"</xbel>"))
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// outline writes a tree on one line.
func outline(n *Node) string {
	switch n.Kind {
	case Separator:
		return "-"
	case Alias:
		return "@" + n.Target.Title
	case Bookmark:
		return n.Title + "=" + n.Href
	}
	var children []string
	for _, child := range n.Children {
		children = append(children, outline(child))
	}
	return n.Title + "(" + strings.Join(children, " ") + ")"
}

// report writes faults as the command would.
func report(faults []*fault.Fault) string {
	var text strings.Builder
	for _, f := range faults {
		fmt.Fprintf(&text, "%v [%s]\n", f, f.Hint)
	}
	return text.String()
}

func TestShapes(t *testing.T) {
	for _, c := range []struct{ name, body, want string }{
		{"every kind", `<title>T</title><alias ref="a"/><folder><title>F</title><bookmark id="a" href="a.xml"><title>A</title></bookmark></folder><separator/>`, "T(@A F(A=a.xml) -)"},
		{"cycle", `<folder id="a"><title>A</title><alias ref="b"/></folder><folder id="b"><title>B</title><alias ref="a"/></folder>`, "(A(@B) B(@A))"},
		{"bare ampersand and entities", `<bookmark href="http://a.example/?a=1&copy=2"><title>R&D&nbsp;caf&eacute; <3</title></bookmark>`, "(R&D café <3=http://a.example/?a=1&copy=2)"},
		{"repeated and numeric ids", `<bookmark id="x" href="a"/><bookmark id="x" href="b"/><bookmark id="7" href="c"><title>C</title></bookmark><alias ref="7"/>`, "(=a =b C=c @C)"},
		{"wrapped title", "<folder><title>\n  Deep\n  <![CDATA[Sea]]>\n</title></folder>", "(Deep Sea())"},
		{"letter case", `<FOLDER><Title>F</Title><Bookmark HREF="a"/></FOLDER>`, "(F(=a))"},
		{"title as an attribute", `<bookmark href="a" title="A"/>`, "(A=a)"},
		{"others' metadata", `<bookmark href="a"><info><metadata owner="http://freedesktop.org" limit="x"><alias ref="none"/></metadata></info><k:icon xmlns:k="urn:k" a="b"/></bookmark>`, "(=a)"},
		{"alias to a skipped bookmark", `<bookmark id="p" href="place:sort=8"/><alias ref="p"/>`, "()"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := outline(mustParse(t, c.body).Root); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestSavedForms(t *testing.T) {
	const body = "<xbel>\n<title>Café</title>\n<bookmark href='a'/>\n</xbel>\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(body)
	if err != nil {
		t.Fatal(err)
	}
	latin, err := charmap.ISO8859_1.NewEncoder().String(`<?xml version="1.0" encoding="ISO-8859-1"?>` + body)
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string]string{
		"BOM": "\uFEFF" + body, "UTF-16": wide, "Latin-1": latin,
		"CRLF": strings.ReplaceAll(body, "\n", "\r\n"), "CR": strings.ReplaceAll(body, "\n", "\r"),
	} {
		tree, err := Parse("feeds.xbel", []byte(data))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got, line := outline(tree.Root), tree.Root.Children[0].Line; got != "Café(=a)" || line != 3 {
			t.Errorf("%s: got %s, with the bookmark on line %d", name, got, line)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"empty", " \n", ":1: the file is empty"},
		{"no XML", "https://a.example/feed\n", ":1: not an XBEL list"},
		{"a feed", "\n<rss/>", ":2: not an XBEL list: it starts with <rss>"},
		{"unclosed", "<xbel>\n<folder>\n<bookmark href='a'>\n</folder></xbel>", ":3: <bookmark> is never closed"},
		{"stray end tag", "<xbel>\n</folder></xbel>", ":2: </folder> closes nothing"},
		{"cut", "<xbel>\n<folder>\n<title>Se", ":3: the document ends inside <title>"},
		{"after the root", "<xbel><title>A title</title></xbel>\n<bookmark href='a'/>", ":2: <bookmark> is outside the root"},
		{"undeclared encoding", "<xbel>\n<title>Caf\xe9</title></xbel>", ":2: a character here is not in the file's encoding"},
		{"repeated attribute", "<xbel>\n<bookmark href='a' href='b'/></xbel>", ":2: an attribute is repeated"},
		{"missing quote", "<xbel>\n<bookmark href=\"a id=\"b\"/></xbel>", ":2: an attribute is repeated or wrongly quoted"},
		{"no href", "<xbel>\n<bookmark><title>Tides</title></bookmark></xbel>", `:2: bookmark "Tides" has no href [set href`},
		{"alias to nothing", "<xbel><folder id='tides'/>\n<alias ref='tide'/></xbel>", `:2: alias refers to "tide", but no folder or bookmark has that id [did you mean "tides"?]`},
		{"ambiguous alias", "<xbel><folder id='a'/>\n<folder id='a'/>\n<alias ref='a'/></xbel>", `:3: alias refers to "a", which is the id on both line 1 and line 2`},
		{"alias without ref", "<xbel><alias/></xbel>", ":1: alias has no ref"},
		{"bookmark in a bookmark", "<xbel><bookmark href='a'>\n<bookmark href='b'/></bookmark></xbel>", `:2: <bookmark> is inside bookmark "a"`},
		{"bookmark in info", "<xbel><info>\n<bookmark href='b'/></info></xbel>", ":2: <bookmark> does not belong here"},
		{"bookmark in a separator", "<xbel><separator>\n<bookmark href='b'/></separator></xbel>", ":2: <bookmark> is inside <separator>"},
		{"misspelt element", "<xbel>\n<bookmrak href='a'/></xbel>", ":2: <bookmrak> does not belong here [did you mean <bookmark>?]"},
		{"pasted OPML", "<xbel>\n<outline xmlUrl='a'/></xbel>", ":2: <outline> does not belong here"},
		{"pasted address", "<xbel>\n\n  https://a.example/feed\n</xbel>", ":3: text stands loose"},
		{"second title", "<xbel><title>A</title>\n<title>B</title></xbel>", ":2: folder \"A\" has a second <title>"},
		{"path too long", "<xbel>" + strings.Repeat("<folder title='"+strings.Repeat("a", 80)+"'>", 40) + strings.Repeat("</folder>", 40) + "</xbel>", "a path of over 3000 bytes"},
		{"too deep", "<xbel>" + strings.Repeat("<folder>", MaxDepth+1) + strings.Repeat("</folder>", MaxDepth+1) + "</xbel>", "nested more than 200 deep"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := Parse("feeds.xbel", []byte(c.text))
			if got := report(fault.List(err)); !strings.Contains(got, c.want) || strings.Count(got, "\n") != 1 {
				t.Errorf("got  %swant one fault with %s", got, c.want)
			}
		})
	}
}

func TestDeepestTreeIsRead(t *testing.T) {
	tree := mustParse(t, strings.Repeat("<folder>", MaxDepth)+"<bookmark href='a'/>"+strings.Repeat("</folder>", MaxDepth))
	if got, want := outline(tree.Root), strings.Repeat("(", MaxDepth+1)+"=a"+strings.Repeat(")", MaxDepth+1); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAllFaultsComeInLineOrder(t *testing.T) {
	_, err := Parse("feeds.xbel", []byte(`<xbel><alias ref="x"/>
		<bookmark/>
		<info><metadata owner="schwag"
			limit="many"
			kep="5"/></info></xbel>`))
	var lines []int
	for _, f := range fault.List(err) {
		lines = append(lines, f.Line)
	}
	if got := fmt.Sprint(lines); got != "[1 2 4 5]" {
		t.Errorf("faults on lines %s:\n%v", got, err)
	}
}

func TestUntrustedListGivesOnlyAddresses(t *testing.T) {
	tree, err := ParseUntrusted("", []byte(`<xbel><info><metadata owner="schwag" limit="1" bogus="x"/></info>
		<bookmark href="https://a.example/"><info><metadata owner="schwag" paused="yes"/></info></bookmark>
		<bookmark href="tides/atom.xml"/><bookmark href="/etc/passwd"/>
		<bookmark href="file:///etc/passwd"/><bookmark href="https://a.example/${HOME}"/><bookmark href="${URL}"/><bookmark/></xbel>`),
		"", "https://b.example/sea/index.xbel")
	if err != nil {
		t.Fatal(err)
	}
	want := "(=https://a.example/ =https://b.example/sea/tides/atom.xml =https://b.example/etc/passwd)"
	if got := outline(tree.Root); got != want || len(tree.Notes) != 4 {
		t.Errorf("got %s with notes\n%s", got, report(tree.Notes))
	}
	for n := range tree.Root.All() {
		if !n.Mounted || n.Settings.Limit != 50 || n.Settings.Paused {
			t.Errorf("%s: mounted %v, settings %+v", n.Label(), n.Mounted, n.Settings)
		}
	}
}

func TestMount(t *testing.T) {
	mount := mustParse(t, `<bookmark href="https://b.example/index.xbel"><title>M</title>
		<info><metadata owner="schwag" limit="7" include="x" slug="m"/></info></bookmark>`).Root.Children[0]
	list, err := ParseUntrusted("", []byte(`<xbel id="top"><title>Theirs</title>
		<folder><title>F</title><bookmark href="https://a.example/"/><alias ref="top"/></folder></xbel>`), "", "")
	if err != nil {
		t.Fatal(err)
	}
	mount.Mount(list.Root)
	if got := outline(mount); got != "M(F(=https://a.example/ @M))" || mount.Href == "" || mount.Mounted {
		t.Errorf("got %s, href %q, mounted %v", got, mount.Href, mount.Mounted)
	}
	if s := mount.Children[0].Children[0].Settings; s.Limit != 7 || s.Include != nil || s.Slug != "" {
		t.Errorf("a mounted bookmark has the settings %+v", s)
	}
}

func BenchmarkParse(b *testing.B) {
	for _, count := range []int{1_000, 10_000} {
		var list strings.Builder
		list.WriteString("<xbel>\n")
		for i := range count / 10 {
			fmt.Fprintf(&list, "<folder>\n  <title>Folder %d</title>\n  <info><metadata owner='schwag' limit='20'/></info>\n", i)
			for j := range 10 {
				fmt.Fprintf(&list, "  <bookmark id='f%d-%d' href='https://feeds.example/%[1]d/%[2]d'>\n    <title>Feed %[2]d</title>\n  </bookmark>\n", i, j)
			}
			list.WriteString("</folder>\n")
		}
		data := []byte(list.String() + "</xbel>")
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Parse("feeds.xbel", data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
