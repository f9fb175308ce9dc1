package xslt

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"testing"
)

func residentBytes(t *testing.T) int {
	t.Helper()
	debug.FreeOSMemory()
	var size, resident int
	data, err := os.ReadFile("/proc/self/statm")
	if err == nil {
		_, err = fmt.Sscan(string(data), &size, &resident)
	}
	if err != nil {
		t.Fatal(err)
	}
	return resident * os.Getpagesize()
}

// A round leaks more than 2 kB if it loses a document, a result or a stylesheet.
func TestTenThousandDocumentsLeakNothing(t *testing.T) {
	filler := strings.Repeat("x", 3000)
	input := "<a><![CDATA[" + filler + "]]><b/></a>"
	sets := []files{
		{"main.xsl": sheet(`<xsl:strip-space elements="*"/><xsl:template match="/"><r>` + filler + `<xsl:copy-of select=". | document('d.xml')"/></r></xsl:template>`), "d.xml": input},
		{"main.xsl": text(filler + `<xsl:value-of select="$missing"/>`)},
		{"main.xsl": text(filler + `<xsl:value-of select="("/>`)},
	}
	var before int
	for round := range 11_000 {
		if round == 1000 {
			before = residentBytes(t)
		}
		which := max(0, round%6-3)
		if _, err := sets[which].apply(input, Run{Params: map[string]string{"p": filler}}); (err != nil) != (which > 0) {
			t.Fatalf("stylesheet %d: %v", which, err)
		}
	}
	if grown := residentBytes(t) - before; grown > 4<<20 {
		t.Errorf("the process grew by %d kB", grown>>10)
	}
}
