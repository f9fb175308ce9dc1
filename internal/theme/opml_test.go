package theme

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"
)

type outline struct {
	Text     string    `xml:"text,attr"`
	Feed     string    `xml:"xmlUrl,attr"`
	Site     string    `xml:"htmlUrl,attr"`
	URL      string    `xml:"url,attr"`
	Outlines []outline `xml:"outline"`
}

func (o outline) String() string {
	text := strings.Join(strings.Fields(o.Text+" "+o.Feed+" "+o.Site+" "+o.URL), ",")
	if len(o.Outlines) > 0 {
		text += fmt.Sprint(o.Outlines)
	}
	return text
}

func opmlOf(t *testing.T, nodes string) string {
	t.Helper()
	out, err := render(load(t, nil), "tree/index.opml.xsl", []byte(`<xbel id="root"><title>Root</title>`+nodes+`</xbel>`),
		`<context xmlns="urn:schwag:v1"><listed><node id="a" site="site"/><node id="sea" href="sea/index.html"/></listed></context>`)
	var opml struct {
		Body outline `xml:"body"`
	}
	if err == nil {
		err = xml.Unmarshal([]byte(out), &opml)
	}
	if err != nil {
		t.Fatal(err)
	}
	return opml.Body.String()
}

func TestOPML(t *testing.T) {
	const sea = `<folder id="sea"><title>Sea</title><bookmark id="a" href="feed"><title>A&amp;"</title></bookmark>`
	for nodes, want := range map[string]string{
		``:                                   `[Root]`,
		`<separator/><alias ref="root"/>`:    `[Root]`,
		`<bookmark id="b" href="untitled"/>`: `[untitled,untitled]`,
		sea + `</folder><alias ref="a"/>`:    `[Sea[A&",feed,site] A&",feed,site]`,
		sea + `<folder><title>Up</title><alias ref="sea"/></folder></folder>`:                             `[Sea[A&",feed,site Up]]`,
		sea + `<alias ref="sky"/></folder><folder id="sky"><title>Sky</title><alias ref="sea"/></folder>`: `[Sea[A&",feed,site Sky[Sea,sea/index.html]] Sky[Sea[A&",feed,site Sky]]]`,
	} {
		if got := opmlOf(t, nodes); got != want {
			t.Errorf("%s\n got %s\nwant %s", nodes, got, want)
		}
	}
}

func TestOPMLOfManyAliasesStaysSmall(t *testing.T) {
	for _, folders := range []int{40, 1000} {
		var nodes strings.Builder
		for i := range folders {
			fmt.Fprintf(&nodes, `<folder id="f%d"><title>F</title><bookmark href="feed"/><alias ref="f%d"/><alias ref="f%[2]d"/></folder>`, i, (i+1)%folders)
		}
		if feeds := strings.Count(opmlOf(t, nodes.String()), ",feed"); feeds < folders || feeds > 3*folders {
			t.Errorf("%d folders list %d feeds", folders, feeds)
		}
	}
}
