package xslt

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"schwag/internal/fault"
)

// sheet puts body on the second line of a stylesheet.
func sheet(body string) string {
	return `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:exsl="http://exslt.org/common" extension-element-prefixes="exsl">` +
		"\n" + body + "\n</xsl:stylesheet>"
}

func text(body string) string {
	return sheet(`<xsl:output method="text"/><xsl:template match="/">` + body + `</xsl:template>`)
}

type files map[string]string

func (f files) load(url string) (Source, error) {
	data, found := f[strings.TrimPrefix(url, "set:/")]
	if !found {
		return Source{}, fmt.Errorf("no file %s", url)
	}
	return Source{URL: url, Data: []byte(data)}, nil
}

func (f files) apply(input string, run Run) (string, error) {
	s, err := Compile("set:/main.xsl", f.load)
	if err != nil {
		return "", err
	}
	defer s.Close()
	doc, err := Parse([]byte(input))
	if err != nil {
		return "", err
	}
	defer doc.Close()
	run.Load = f.load
	out, err := s.Apply(nil, doc, run)
	return string(out), err
}

func mustApply(t *testing.T, source, input string, run Run) string {
	t.Helper()
	out, err := files{"main.xsl": source}.apply(input, run)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestFaultsGiveFileLineAndCause(t *testing.T) {
	imports := sheet(`<xsl:import href="lib/part.xsl"/>`)
	for name, c := range map[string]struct {
		files
		place, cause string
	}{
		"ill-formed":            {files{"main.xsl": sheet("<xsl:template match='/'><p></xsl:template>")}, "main.xsl:2", "tag mismatch"},
		"ill-formed import":     {files{"main.xsl": imports, "lib/part.xsl": sheet("\n\n<a b=c/>")}, "lib/part.xsl:4", "AttValue"},
		"HTML entity":           {files{"main.xsl": text("&nbsp;")}, "main.xsl:2", "nbsp"},
		"undeclared prefix":     {files{"main.xsl": text("<p:a/>")}, "main.xsl:2", "prefix p"},
		"missing import":        {files{"main.xsl": imports}, "main.xsl:2", "no file set:/lib/part.xsl"},
		"import of itself":      {files{"main.xsl": sheet(`<xsl:import href="main.xsl"/>`)}, "main.xsl:2", "recursion"},
		"bad expression":        {files{"main.xsl": imports, "lib/part.xsl": text("\n<xsl:value-of select='a['/>")}, "lib/part.xsl:3", "a["},
		"bad pattern":           {files{"main.xsl": sheet("\n<xsl:template match='a b'/>")}, "main.xsl:3", "a b"},
		"unknown instruction":   {files{"main.xsl": text("<xsl:valueof select='.'/>")}, "main.xsl:2", "valueof"},
		"not a stylesheet":      {files{"main.xsl": "<html/>"}, "main.xsl", "not a stylesheet"},
		"XSLT 2":                {files{"main.xsl": strings.Replace(text("x"), "1.0", "2.0", 1)}, "main.xsl:1", "only XSLT 1.0"},
		"unknown variable":      {files{"main.xsl": imports, "lib/part.xsl": text("\n<xsl:value-of select='$tide'/>")}, "lib/part.xsl:3", "tide"},
		"unknown function":      {files{"main.xsl": text("\n<xsl:if test='ebb()'/>")}, "main.xsl:3", "function"},
		"unknown template":      {files{"main.xsl": text("\n<xsl:call-template name='ebb'/>")}, "main.xsl:3", "ebb"},
		"unknown XPath prefix":  {files{"main.xsl": text("\n<xsl:value-of select='q:a'/>")}, "main.xsl:3", "prefix"},
		"wrong type":            {files{"main.xsl": text("\n<xsl:for-each select='1'/>")}, "main.xsl:3", "node"},
		"missing document":      {files{"main.xsl": text("\n<xsl:value-of select=\"document('gone.xml')\"/>")}, "main.xsl:3", "no file set:/gone.xml"},
		"ill-formed document":   {files{"main.xsl": text("<xsl:value-of select=\"document('d.xml')\"/>"), "d.xml": "<a>\n</b>"}, "d.xml:2", "mismatch"},
		"terminating message":   {files{"main.xsl": text("<xsl:message>early</xsl:message>\n<xsl:message terminate='yes'>no <xsl:value-of select='name(*)'/></xsl:message>")}, "main.xsl:3", "no a"},
		"unknown encoding":      {files{"main.xsl": sheet("<xsl:output encoding='runes'/>")}, "main.xsl", "runes"},
		"endless recursion":     {files{"main.xsl": text("\n<xsl:apply-templates select='.'/>")}, "main.xsl:", "nested too deeply"},
		"endless nested loops":  {files{"main.xsl": text(strings.Repeat("<xsl:for-each select='//b'>", 12) + "<xsl:if test='0'/>" + strings.Repeat("</xsl:for-each>", 12))}, "main.xsl:2", "too many steps"},
		"endlessly longer text": {files{"main.xsl": sheet(`<xsl:template match="/" name="t"><xsl:param name="s" select="'ab'"/><xsl:call-template name="t"><xsl:with-param name="s" select="concat($s, $s)"/></xsl:call-template></xsl:template>`)}, "main.xsl:2", "too much memory"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := c.apply("<a>"+strings.Repeat("<b/>", 50)+"</a>", Run{})
			if faults := fault.List(err); len(faults) != 1 || !strings.HasPrefix(err.Error(), "set:/"+c.place) || !strings.Contains(faults[0].Message, c.cause) {
				t.Errorf("got %v, want one fault at %s about %s", err, c.place, c.cause)
			} else {
				t.Log(err)
			}
		})
	}
}

func TestCompileReportsEveryFault(t *testing.T) {
	_, err := files{"main.xsl": text("<xsl:value-of select='('/>\n<xsl:if/>")}.apply("<a/>", Run{})
	if faults := fault.List(err); len(faults) != 2 || faults[0].Line != 2 || faults[1].Line != 3 {
		t.Errorf("got %v", err)
	}
}

func TestMessageIsNoFailure(t *testing.T) {
	var heard []string
	out := mustApply(t, text("<xsl:message>runtime error: 100%s</xsl:message>done"), "<a/>", Run{OnMessage: func(f *fault.Fault) { heard = append(heard, f.Error()) }})
	if out != "done" || len(heard) != 1 || heard[0] != "set:/main.xsl:2: runtime error: 100%s" {
		t.Errorf("wrote %q and said %q", out, heard)
	}
}

func TestParametersAreData(t *testing.T) {
	value := `'"; concat(1, 2) <b> & é`
	source := sheet(`<xsl:output method="text"/><xsl:param name="p"/><xsl:variable name="v" select="'!'"/><xsl:template match="/"><xsl:value-of select="concat($p, $v)"/></xsl:template>`)
	if out := mustApply(t, source, "<a/>", Run{Params: map[string]string{"p": value, "v": "?", "unused": ""}}); out != value+"!" {
		t.Errorf("got %q", out)
	}
}

func TestStylesheetsStayInsideTheirFiles(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request was made") }))
	defer server.Close()
	dir := t.TempDir()
	outside := filepath.Join(dir, "outside.xml")
	if err := os.WriteFile(outside, []byte("<outside>text</outside>"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, source := range []string{
		text(`<xsl:copy-of select="document('file://` + outside + `')"/>`),
		text(`<xsl:copy-of select="document('` + server.URL + `')"/>`),
		sheet(`<xsl:include href="` + server.URL + `"/>`),
		`<!DOCTYPE x [<!ENTITY e SYSTEM "file://` + outside + `">]>` + text("&e;"),
		text(`<exsl:document href="` + dir + `/new/written.txt">text</exsl:document>`),
	} {
		if out, err := (files{"main.xsl": source}).apply("<a/>", Run{}); err == nil {
			t.Errorf("%s\nwrote %q", source, out)
		}
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) != 1 {
		t.Errorf("the directory holds %v (%v)", left, err)
	}
}

func TestInternalEntitiesAndOtherEncodings(t *testing.T) {
	source := `<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE x [<!ENTITY nbsp "&#160;">]>` +
		sheet("<xsl:output encoding='ISO-8859-1' omit-xml-declaration='yes'/><xsl:template match='/'><p>\xe9&nbsp;<xsl:value-of select='.'/></p></xsl:template>")
	if out := mustApply(t, source, "<a>東</a>", Run{}); out != "<p>\xe9\xa0&#26481;</p>\n" {
		t.Errorf("got %q", out)
	}
}

func TestCDATAIsText(t *testing.T) {
	long := strings.Repeat("é<", 4<<20) // past libxml2's usual limit of 10 MB
	input := "<a><b>1<![CDATA[<2>]]>3<![CDATA[]]><![CDATA[<![CDATA[]]>&amp;5</b><c><![CDATA[]]></c><d><![CDATA[" + long + "]]></d></a>"
	out := mustApply(t, text(`<xsl:value-of select="concat(a/b, count(a/b/node()), count(a/c/node()), a/d)"/>`), input, Run{})
	if out != "1<2>3<![CDATA[&510"+long {
		t.Errorf("got %d bytes: %.40q", len(out), out)
	}
}

func TestIllFormedInputIsRefused(t *testing.T) {
	for _, input := range []string{"", "<a>", "<a><![CDATA[x</a>", "<p:a/>", "<a>\xff</a>", "<a><!-- <![CDATA[ ]]> --></a>"} {
		if doc, err := Parse([]byte(input)); err == nil {
			doc.Close()
			t.Errorf("%q was accepted", input)
		}
	}
}

func TestViewsOfOneDocumentAreIndependent(t *testing.T) {
	doc, err := Parse([]byte("<a> <b k='1'/> </a>"))
	if err != nil {
		t.Fatal(err)
	}
	defer doc.Close()
	count := `<xsl:output method="text"/><xsl:key name="k" match="b" use="@k"/><xsl:template match="key('k', '1')">b</xsl:template><xsl:template match="text()">_</xsl:template>`
	set := files{"plain": sheet(count), "strip": sheet(`<xsl:import href="part"/>` + count), "part": sheet(`<xsl:strip-space elements="*"/>`), "fail": text("<xsl:value-of select='$x'/>")}
	out := []byte{}
	for _, name := range []string{"plain", "strip", "fail", "plain"} {
		s, err := Compile("set:/"+name, set.load)
		if err != nil {
			t.Fatal(err)
		}
		if out, err = s.Apply(append(out, '|'), doc, Run{}); (err != nil) != (name == "fail") {
			t.Errorf("%s: %v", name, err)
		}
		s.Close()
	}
	if string(out) != "|_b_|b||_b_" {
		t.Errorf("got %q", out)
	}
}

func TestGoroutinesKeepTheirOwnFaults(t *testing.T) {
	var all sync.WaitGroup
	for worker := range 8 {
		all.Go(func() {
			set := files{"main.xsl": text(fmt.Sprintf(`<xsl:value-of select="document('d.xml')"/><xsl:if test="bad"><xsl:value-of select="$v%d"/></xsl:if>`, worker)), "d.xml": fmt.Sprintf("<d>%d</d>", worker)}
			for range 200 {
				if out, err := set.apply("<good/>", Run{}); err != nil || out != fmt.Sprint(worker) {
					t.Errorf("worker %d got %q, %v", worker, out, err)
				}
				if _, err := set.apply("<bad/>", Run{}); err == nil || !strings.Contains(err.Error(), fmt.Sprint("v", worker)) {
					t.Errorf("worker %d got %v", worker, err)
				}
			}
		})
	}
	all.Wait()
}

// More documents than there are arenas, the first too large for one.
func TestManyOpenDocumentsKeepTheirContent(t *testing.T) {
	s, err := Compile("set:/main.xsl", files{"main.xsl": sheet(`<xsl:output omit-xml-declaration="yes"/><xsl:template match="/"><xsl:copy-of select="."/></xsl:template>`)}.load)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	docs := map[string]*Document{}
	for i := range 50 {
		elements := 100
		if i == 0 {
			elements = 40_000
		}
		input := "<a>" + strings.Repeat(fmt.Sprintf(`<b n="%d">%s</b>`, i, strings.Repeat("x", 1+7*i)), elements) + "</a>\n"
		if docs[input], err = Parse([]byte(input)); err != nil {
			t.Fatal(err)
		}
		defer docs[input].Close()
	}
	for range 3 {
		for input, doc := range docs {
			if out, err := s.Apply(nil, doc, Run{}); err != nil || string(out) != input {
				t.Fatalf("got %.80q, %v", out, err)
			}
		}
	}
}
