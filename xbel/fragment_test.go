package xbel

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
)

// listAll publishes every node but those titled "hidden".
func listAll(n *Node) (Listing, bool) {
	return Listing{ID: fmt.Sprintf("n%d", n.Offset), Title: n.Title, Href: "https://site.example/" + n.Slug()}, n.Title != "hidden"
}

// reread checks that a fragment is well-formed, with unique ids, and is a list by itself.
func reread(t testing.TB, folder *Node) *Node {
	t.Helper()
	fragment := folder.Fragment(listAll)
	if err := xml.NewDecoder(bytes.NewReader(fragment)).Decode(new(struct{})); err != nil {
		t.Fatalf("%v in\n%s", err, fragment)
	}
	tree, err := Parse("index.xbel", fragment)
	if err != nil {
		t.Fatalf("%v in\n%s", err, fragment)
	}
	ids := map[string]bool{}
	for n := range tree.Root.All() {
		if n.ID != "" && ids[n.ID] || n.Target == tree.Root {
			t.Fatalf("line %d repeats an id or refers to the root:\n%s", n.Line, fragment)
		}
		ids[n.ID] = true
	}
	return tree.Root
}

func TestFragmentShowsOnlyListings(t *testing.T) {
	root := mustParse(t, `<desc>A &lt; B</desc><title>T</title>`+info(`limit="5"`)+
		`<bookmark id="7" href="https://ann:pw@a.example/" visited="2026-01-01"><title>A</title></bookmark><separator/><alias ref="7"/>`).Root
	want := `<?xml version="1.0" encoding="UTF-8"?>
<xbel version="1.0" id="n0">
  <title>T</title>
  <desc>A &lt; B</desc>
  <bookmark id="n92" href="https://site.example/a">
    <title>A</title>
  </bookmark>
  <separator/>
  <alias ref="n92"/>
</xbel>
`
	if got := string(root.Fragment(listAll)); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestFragmentAliases(t *testing.T) {
	const outside = `<folder id="o"><title>O</title><bookmark id="a" href="a"><title>A</title></bookmark><alias ref="f"/></folder>
		<bookmark id="h" href="h"><title>hidden</title></bookmark>`
	for inside, want := range map[string]string{
		`<alias ref="a"/><alias ref="a"/>`:                                      "F(A=a @A)",
		`<alias ref="a"/><alias ref="o"/>`:                                      "F(A=a O(@A))",
		`<alias ref="o"/><alias ref="a"/>`:                                      "F(O(A=a) @A)",
		`<alias ref="h"/><alias ref="f"/><alias ref="parent"/>`:                 "F()",
		`<alias ref="b"/><bookmark id="b" href="b"><title>B</title></bookmark>`: "F(@B B=b)",
		`<folder><title>hidden</title><bookmark href="b"/></folder>`:            "F()",
	} {
		root := mustParse(t, `<folder id="parent"><folder id="f"><title>F</title>`+inside+`</folder>`+outside+`</folder>`).Root
		if got := strings.ReplaceAll(outline(reread(t, root.Children[0].Children[0])), "https://site.example/", ""); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", inside, got, want)
		}
	}
}

func TestFragmentOfAliasChainIsLinear(t *testing.T) {
	const length = 3 * MaxDepth
	var body strings.Builder
	for i := range length {
		fmt.Fprintf(&body, `<folder id="f%d"><bookmark href="%[1]d"/><alias ref="f%d"/><alias ref="f%[2]d"/></folder>`, i, (i+1)%length)
	}
	count := 0
	for n := range reread(t, mustParse(t, body.String()).Root.Children[0]).All() {
		if n.Kind == Bookmark {
			count++
		}
	}
	if count != length {
		t.Errorf("the fragment has %d bookmarks, want %d", count, length)
	}
}

func TestFragmentHoldsTheFeedsThatItsFolderReaches(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var body strings.Builder
		const ids = 12
		depth := 0
		for id := 0; id < ids; {
			switch random.IntN(4) {
			case 0:
				fmt.Fprintf(&body, `<folder id="n%d">`, id)
				id, depth = id+1, depth+1
			case 1:
				fmt.Fprintf(&body, `<bookmark id="n%d" href="a"><title>%[1]d</title></bookmark>`, id)
				id++
			case 2:
				fmt.Fprintf(&body, `<alias ref="n%d"/>`, random.IntN(ids))
			default:
				if depth > 0 {
					body.WriteString("</folder>")
					depth--
				}
			}
		}
		body.WriteString(strings.Repeat("</folder>", depth))
		for folder := range mustParse(t, body.String()).Root.All() {
			if folder.Kind != Folder {
				continue
			}
			if got, want := reached(reread(t, folder)), reached(folder); !maps.Equal(got, want) {
				t.Fatalf("folder %s of %s\nreaches %v, its fragment %v", folder.ID, body.String(), want, got)
			}
		}
	}
}

// reached returns the titles of the bookmarks whose entries a folder shows.
func reached(folder *Node) map[string]bool {
	titles, seen := map[string]bool{}, map[*Node]bool{}
	var visit func(n *Node)
	visit = func(n *Node) {
		if seen[n] {
			return
		}
		seen[n] = true
		if n.Kind == Bookmark {
			titles[n.Title] = true
		}
		if n.Kind == Alias && !n.Target.Encloses(n) {
			visit(n.Target)
		}
		for _, child := range n.Children {
			visit(child)
		}
	}
	visit(folder)
	return titles
}
