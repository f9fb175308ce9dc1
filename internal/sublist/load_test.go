package sublist

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLoad(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{`<!-- not <opml> --><xbel><bookmark href="a.xml"/></xbel>`, "(=a.xml)"},
		{opml(`<outline xmlUrl="http://x/1"/><outline xmlUrl="a.xml"/>`), "T(=1) bookmark is skipped"},
		{`<xbel><bookmark href="example.com/feed"/></xbel>`, `bookmark "example.com/feed" is read as a path`},
		{`<opml><body><outline xmlUrl="http://x/1"/>`, "list:1: the list is cut short"},
		{"[Planet]\nname = P\n", "this is a Planet configuration, not XBEL"},
	} {
		file := filepath.Join(t.TempDir(), "list")
		if err := os.WriteFile(file, []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		var got string
		if tree, err := Load(file); err != nil {
			got = err.Error()
		} else {
			got = outline(tree.Root)
			for _, note := range tree.Notes {
				got += " " + note.Message
			}
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s:\ngot  %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestLoadNamesWhyAFileCannotBeRead(t *testing.T) {
	dir := t.TempDir()
	for file, want := range map[string]string{
		dir: "is a directory", filepath.Join(dir, "none"): "none: no such file",
		"https://ann:pw@a.example/list": `"https://a.example/list" is an address`,
	} {
		if _, err := Load(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestReadMounted(t *testing.T) {
	root, notes, err := ReadMounted([]byte(opml("<outline text='\xe9' xmlUrl='../1'/>"+strings.Repeat(`<outline xmlUrl="file:///a"/>`, 30))),
		"text/x-opml; charset=iso-8859-1", "http://x/sea/index.opml")
	if err != nil {
		t.Fatal(err)
	}
	if got := outline(root); got != "T(é=1)" || len(notes) != maxMountedNotes+1 || notes[maxMountedNotes] != "and 10 more" {
		t.Errorf("got %s with the notes %q", got, notes)
	}

	for text, want := range map[string]string{
		"<xbel>\n<folder>": "line 2 of the list: the document ends",
		opml(strings.Repeat("<outline text='a folder'>", 60) + strings.Repeat("</outline>", 60)): "nest too deep",
		"<xbel><folder id='a'/>" + strings.Repeat("<alias ref='a'/>", 101) + "</xbel>":           "101 aliases to folders",
		"<opml><body>":                         "cut short",
		"<html><body>Sign in</body></html>":    "not an XBEL list",
		strings.Repeat(" ", MaxMountedBytes+1): "larger than the 8 MB",
		"<xbel>" + strings.Repeat("<folder/>", MaxMountedNodes+1) + "</xbel>": "10001 items",
	} {
		if _, _, err := ReadMounted([]byte(text), "", ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}
