package xmltree

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) *Document {
	t.Helper()
	doc, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestWellFormedNeedsNoRepair(t *testing.T) {
	for text, want := range map[string]string{
		`<?xml version="1.0"?> <!-- <x> --> <a b = '1"' c="2>3"/> `:                `a[b=1"][c=2>3]`,
		"<a b='x\r\n\ty&#10;'>1\r\n2\r3&#13;</a >":                                 "a[b=x  y\n](\"1\\n2\\n3\\r\")",
		`<a>&lt;&amp;amp;&#233;&#xE9;<![CDATA[&lt;<b>]]></a>`:                      `a("<&amp;éé" "&lt;<b>")`,
		`<a><img>x</img><br></br><é/></a>`:                                         `a(img("x") br é)`,
		`<!DOCTYPE a [<!-- it's --><!ENTITY e "x>&f;"><!ENTITY f 'y'>]><a>&e;</a>`: `a("x>y")`,
		`<a><![CDATA[</a><![CDATA[x]]]]><![CDATA[>]]></a>`:                         `a("</a><![CDATA[x]]" ">")`,
	} {
		if doc := mustParse(t, text); sketch(doc.Root) != want || len(doc.Repairs) > 0 {
			t.Errorf("%s\n got %s %v\nwant %s", text, sketch(doc.Root), doc.Repairs, want)
		}
	}
}

func TestHealing(t *testing.T) {
	for _, c := range []struct {
		name, text, want string
		structural       bool
	}{
		{"bare ampersand", `<a b="?x=1&copy=2">R&D &copyright; &</a>`, `a[b=?x=1&copy=2]("R&D &copyright; &")`, false},
		{"HTML entities", `<a>&eacute;&hellip;</a>`, `a("é…")`, false},
		{"bare less-than", `<a>1 < 2 <3 <desk@x.example> x<y and z</a>`, `a("1 < 2 <3 <desk@x.example> x<y and z")`, false},
		{"controls", "<a\x00b='\x01c'>x\x0by&#0;&#146;&#55357;&#56832;\uFFFF</a>", `a[b=c]("x y’😀")`, false},
		{"text before", `Notice: stale <?xml version="1.0"?><a/>`, `a`, false},
		{"external entity", `<!DOCTYPE a [<!ENTITY e SYSTEM "notes.txt">]><a>x&e;</a>`, `a("x")`, false},
		{"HTML attributes", `<a b=1 c="2" d e="3"f="4" b="5"/>`, `a[b=1][c=2][d=][e=3][f=4]`, false},
		{"quotes in a value", `<o t="The "Big" Wave" u="x"/>`, `o[t=The "Big" Wave][u=x]`, false},
		{"tags in a value", `<b><o t="see <a href="x">it</a> <br/>" u="x"/><o/></b>`, `b(o[t=see <a href="x">it</a> <br/>][u=x] o)`, false},
		{"missing quote", `<b><o t="x/><o t="y"/></b>`, `b(o[t=x] o[t=y])`, true},
		{"markup before", `<br><b>Warning</b><feed>some text</feed>`, `feed("some text")`, true},
		{"stray end tag", `<a>x</p>y</a>`, `a("x" "y")`, true},
		{"case of end tag", `<a><B>x</b></a>`, `a(B("x"))`, true},
		{"void tags", `<d>a<br>b<br>c</d>`, `d("a" br "b" br "c")`, true},
		{"unclosed field", `<item><title>x <b>y</b><link>z</link></item>`, `item(title("x " b("y")) link("z"))`, true},
		{"unclosed items", `<c><item><t/><item><u/><item><v/></item></c>`, `c(item(t) item(u) item(v))`, true},
		{"unclosed CDATA", `<c><d><![CDATA[x]]</d><d><![CDATA[y]]></d></c>`, `c(d("x") d("y"))`, true},
		{"unclosed comment", `<c><d><!--x</d><d><!-- y --></d></c>`, `c(d("x") d)`, true},
		{"end tag without bracket", `<c><d>x</d <e/></c>`, `c(d("x") e)`, true},
	} {
		doc := mustParse(t, c.text)
		if got := sketch(doc.Root); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
		structural := slices.ContainsFunc(doc.Repairs, func(r Repair) bool { return r.Structural })
		if len(doc.Repairs) == 0 || structural != c.structural {
			t.Errorf("%s: repairs %v", c.name, doc.Repairs)
		}
	}
}

func TestCutAnywhereMarksOnlyTheLastItem(t *testing.T) {
	const first, second = `<c><item><t>one</t></item>`, `<item><t a="b">two &amp; <![CDATA[x]]></t><e url="u"/></item>`
	for size := len("<item>"); size < len(second); size++ {
		items := mustParse(t, first+second[:size]).Root.Children
		if len(items) != 2 || items[0].Cut || !items[1].Cut {
			t.Errorf("cut after %q: %d items, or the wrong one is marked", second[:size], len(items))
		}
	}
}

func TestNamespacesAreScoped(t *testing.T) {
	root := mustParse(t, `<a xmlns="1" xmlns:p="2"><p:b xmlns:p="3" p:c="" d="" xml:lang=""/><p:b/><q:b/><b xmlns=""/><b/></a>`).Root
	var got []string
	for _, a := range root.Children[0].Attrs {
		got = append(got, a.Space)
	}
	for _, n := range root.Children {
		got = append(got, n.Space)
	}
	if want := []string{"3", "", XMLNamespace, "3", "2", "", "", "1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRepairsHaveLines(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		doc := mustParse(t, "<a>"+end+end+"</b></a>")
		if line := doc.Line(doc.Repairs[0].Offset); line != 3 {
			t.Errorf("line end %q: line %d, want 3", end, line)
		}
	}
}

func TestLimits(t *testing.T) {
	nest := func(depth int) string { return strings.Repeat("<a>", depth) + strings.Repeat("</a>", depth) }
	mustParse(t, nest(MaxDepth))
	mustParse(t, "<a>"+strings.Repeat("x<br><p>", 5*MaxDepth)+"</a>")
	for name, text := range map[string]string{
		"depth":       nest(MaxDepth + 1),
		"great depth": strings.Repeat("<a>", 1_000_000),
		"entity loop": `<!DOCTYPE a [<!ENTITY e "&e;">]><a>&e;</a>`,
		"expansion":   `<!DOCTYPE a [<!ENTITY e "` + strings.Repeat("x", 5000) + `">]><a>` + strings.Repeat("&e;", 5000) + `</a>`,
	} {
		if _, err := Parse(text); !errors.Is(err, ErrLimit) {
			t.Errorf("%s: got %v, want ErrLimit", name, err)
		}
	}
	if _, err := Parse("no tags here"); !errors.Is(err, ErrNoElement) {
		t.Errorf("got %v, want ErrNoElement", err)
	}
}

func TestDecode(t *testing.T) {
	const latin = `<?xml version="1.0" encoding="ISO-8859-1"?>`
	for _, c := range []struct {
		name, data, header, override, want string
		lossy                              bool
	}{
		{"mark beats labels", "\xFF\xFE<\x00\xE9\x00", "koi8-r", "", "<é", false},
		{"UTF-8 mark", "\xEF\xBB\xBFé", "", "", "é", false},
		{"UTF-16 declaration", "\x00<\x00?", "", "", "<?", false},
		{"valid UTF-8 beats labels", latin + "é", "koi8-r", "", latin + "é", false},
		{"declaration beats header", latin + "\xE9\x92", "koi8-r", "", latin + "é’", false},
		{"header", "\xCF", "windows-1251", "", "П", false},
		{"false UTF-16 label", "<a/>", "utf-16", "", "<a/>", false},
		{"no guessing", "\xE9", "", "", "\uFFFD", true},
		{"override", latin + "\xCF", "", "windows-1251", latin + "П", false},
	} {
		got, lossy, err := Decode([]byte(c.data), c.header, c.override)
		if got != c.want || lossy != c.lossy || err != nil {
			t.Errorf("%s: got %q, %v, %v", c.name, got, lossy, err)
		}
	}
	if _, _, err := Decode(nil, "", "klingon"); err == nil {
		t.Error("an unknown override was accepted")
	}
}

// BenchmarkSmallDocument is the store's case: many documents of one entry each.
func BenchmarkSmallDocument(b *testing.B) {
	entry := `<entry xml:lang="en" sw:seen="2029-12-01T09:00:00Z"><id>urn:example:1</id><title>Sun &amp; moon</title>` +
		`<updated>2029-12-01T09:00:00Z</updated><link rel="alternate" href="https://tides.example/1"/><author><name>Tide Desk</name></author>` +
		`<content type="html"><![CDATA[` + strings.Repeat("<p>The tide came in, and then it went <em>quietly</em> out again.</p>\n", 40) + `]]></content></entry>`
	b.SetBytes(int64(len(entry)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Parse(entry); err != nil {
			b.Fatal(err)
		}
	}
}
