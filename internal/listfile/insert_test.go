package listfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"schwag/xbel"
)

// insert adds to the last folder of a list.
func insert(data []byte, add Addition) ([]byte, error) {
	tree, err := xbel.Parse("feeds.xbel", data)
	if err != nil {
		return nil, err
	}
	for n := range tree.Root.All() {
		if n.Kind == xbel.Folder {
			add.Parent = n
		}
	}
	return Insert("feeds.xbel", data, add)
}

// In these cases the text between « and » is what Insert must add.
func TestInsert(t *testing.T) {
	const declaration = `<?xml version="1.0" encoding="%s"?>` + "\n"
	const plain = "<xbel>\n  <title>海</title>\n«  <bookmark href=\"a?b&amp;c\">\n    <title>É &lt;</title>\n  </bookmark>\n»</xbel>\n<!-- 表 > -->"
	legacy := strings.ReplaceAll(plain, "É", "&#201;")
	for _, c := range []struct {
		name, text string
		folders    []string
		charset    encoding.Encoding
	}{
		{name: "two spaces", text: plain},
		{name: "CRLF and a BOM", text: "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n")},
		{name: "UTF-16", text: plain, charset: unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{name: "UTF-16, big end first", text: plain, charset: unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
		{name: "Shift JIS", text: fmt.Sprintf(declaration, "Shift_JIS") + legacy, charset: japanese.ShiftJIS},
		{name: "Latin-1 that is all ASCII", text: fmt.Sprintf(declaration, "ISO-8859-1") + strings.NewReplacer("海", "", "表", "").Replace(legacy), charset: charmap.ISO8859_1},
		{name: "tabs, one-line bookmarks and new folders", folders: []string{"A", "B"}, text: `<xbel>
	<folder ><!-- </folder> -->
		<bookmark href='x'><title>R&D&nbsp;</title></bookmark>
		<!-- last -->
«		<folder>
			<title>A</title>
			<folder>
				<title>B</title>
				<bookmark href="a?b&amp;c"><title>É &lt;</title></bookmark>
			</folder>
		</folder>
»	</folder >
</xbel>`},
		{name: "one line", text: `<xbel><folder><title>F</title>«<bookmark href="a?b&amp;c"><title>É &lt;</title></bookmark>»</folder></xbel>`},
	} {
		before, rest, _ := strings.Cut(c.text, "«")
		added, after, _ := strings.Cut(rest, "»")
		encode := func(text string) string {
			if c.charset == nil {
				return text
			}
			encoded, err := c.charset.NewEncoder().String(text)
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
		got, err := insert([]byte(encode(before+after)), Addition{Folders: c.folders, Href: "a?b&c", Title: "É <"})
		if want := encode(before + added + after); err != nil || string(got) != want {
			t.Errorf("%s: %v\ngot  %q\nwant %q", c.name, err, got, want)
		}
	}
}

func TestInsertOpensAnEmptyTag(t *testing.T) {
	got, err := insert([]byte(`<xbel version="1.0"/>`+"\n"), Addition{Href: "a"})
	if want := "<xbel version=\"1.0\">\n  <bookmark href=\"a\"/>\n</xbel>\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestEditsKeepModeAndLinkAndLoseNothing(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "real.xbel"), filepath.Join(dir, "feeds.xbel")
	if err := os.WriteFile(file, []byte("<xbel>\n</xbel>"), 0o640); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("real.xbel", link); err != nil {
		t.Fatal(err)
	}
	before, err := os.Stat(file)
	if err != nil {
		t.Fatal(err)
	}
	const editors = 8
	var group sync.WaitGroup
	for i := range editors {
		group.Go(func() {
			if err := Edit(link, func(data []byte) ([]byte, error) { return insert(data, Addition{Href: fmt.Sprint(i)}) }); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()

	if data, err := os.ReadFile(file); err != nil || strings.Count(string(data), "<bookmark") != editors {
		t.Errorf("got %s, %v", data, err)
	}
	if after, err := os.Stat(file); err != nil || after.Mode() != before.Mode() {
		t.Errorf("the mode changed: %v, %v", after, err)
	}
	if target, err := os.Readlink(link); target != "real.xbel" {
		t.Errorf("the link was replaced: %v", err)
	}
	if names, err := os.ReadDir(dir); len(names) != 2 {
		t.Errorf("left behind: %v, %v", names, err)
	}
}
