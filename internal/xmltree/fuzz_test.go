package xmltree

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
)

// sketch writes a tree compactly: name[attr=value](children), with text quoted.
func sketch(n *Node) string {
	if n.Local == "" {
		return fmt.Sprintf("%q", n.Text)
	}
	s := n.Name()
	for _, a := range n.Attrs {
		s += fmt.Sprintf("[%s=%s]", a.Local, a.Value)
	}
	if len(n.Children) == 0 {
		return s
	}
	var parts []string
	for _, child := range n.Children {
		parts = append(parts, sketch(child))
	}
	return s + "(" + strings.Join(parts, " ") + ")"
}

func checkNode(t *testing.T, n *Node, start, end int) {
	if n.Start < start || n.End < n.Start || n.End > end {
		t.Fatalf("%s spans %d..%d, outside %d..%d", sketch(n), n.Start, n.End, start, end)
	}
	texts := []string{n.Text, n.Space, n.Name()}
	for _, a := range n.Attrs {
		texts = append(texts, a.Local, a.Value)
	}
	for _, text := range texts {
		if Clean(text) != text {
			t.Fatalf("forbidden character in %q", text)
		}
	}
	for _, child := range n.Children {
		checkNode(t, child, n.Start, n.End)
	}
}

// strictElements lists the elements of a document that encoding/xml accepts.
func strictElements(text string) (names []string, ok bool) {
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := decoder.Token()
		if err != nil {
			return names, errors.Is(err, io.EOF)
		}
		if start, isStart := token.(xml.StartElement); isStart {
			names = append(names, start.Name.Local)
		}
	}
}

func elements(names []string, nodes []*Node) []string {
	for _, n := range nodes {
		if n.Local != "" {
			names = elements(append(names, n.Local), n.Children)
		}
	}
	return names
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e "x&#65;">]><a xmlns:p="u" p:b='&e;'>t<![CDATA[<]]><!-- c --><p:c/></a>`,
		`<a><b>one</p> two<br> 1 < 2 &nbsp;&#xD83D;&#xDE00; & </b><c d="x "y" <i z="1">" e=f g></a>`,
		"<a><i><t>x<l>y</l><i><d><![CDATA[z</d></i><i><d><![CDATA[\x0b\r\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := Parse(text)
		if err != nil {
			if !errors.Is(err, ErrNoElement) && !errors.Is(err, ErrLimit) {
				t.Fatal(err)
			}
			return
		}
		for _, n := range doc.Top {
			checkNode(t, n, 0, len(text))
		}
		// encoding/xml lets malformed declarations through, so it is no judge of those.
		want, strict := strictElements(text)
		if strict && len(doc.Repairs) == 0 && !strings.Contains(text, "<!") && !strings.Contains(text, "<?") {
			if got := elements(nil, doc.Top); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("elements %q, but encoding/xml finds %q", got, want)
			}
		}
	})
}
