package listfile

import (
	"strings"

	"schwag/internal/xmltree"
)

// style is how a file is laid out.
type style struct {
	lineEnd, step string
	compact       bool // most bookmarks take one line
}

func styleOf(text string, root *xmltree.Node) style {
	s := style{lineEnd: "\n", step: "  "}
	if at := strings.LastIndexAny(text[:root.End], "\r\n"); at >= 0 {
		s.lineEnd = text[at : at+1]
		if strings.HasSuffix(text[:at+1], "\r\n") {
			s.lineEnd = "\r\n"
		}
	}
	steps, commonest, compact := map[string]int{}, 0, 0
	var visit func(element *xmltree.Node)
	visit = func(element *xmltree.Node) {
		outer, _ := indentAt(text, element.Start)
		for _, child := range element.Children {
			if child.Local == "" {
				continue
			}
			if inner, startsLine := indentAt(text, child.Start); startsLine && strings.HasPrefix(inner, outer) {
				step := inner[len(outer):]
				if steps[step]++; steps[step] > commonest {
					s.step, commonest = step, steps[step]
				}
			}
			if title := child.Child("title"); child.Local == "bookmark" && title != nil {
				if _, startsLine := indentAt(text, title.Start); startsLine {
					compact--
				} else {
					compact++
				}
			}
			visit(child)
		}
	}
	visit(root)
	s.compact = compact > 0
	return s
}

// indentAt returns the white space before an offset, if nothing else is before it on its line.
func indentAt(text string, offset int) (indent string, startsLine bool) {
	start := len(strings.TrimRight(text[:offset], " \t"))
	if start > 0 && text[start-1] != '\n' && text[start-1] != '\r' {
		return "", false
	}
	return text[start:offset], true
}

func (s style) appendTo(text string, parent *xmltree.Node, lines []line) edit {
	endTag := strings.LastIndexByte(text[:parent.End], '<')
	outer, endsLine := indentAt(text, endTag)
	isEmptyTag := endTag == parent.Start
	var added strings.Builder
	if !endsLine && !isEmptyTag {
		for _, l := range lines {
			added.WriteString(l.text)
		}
		return edit{from: endTag, to: endTag, text: added.String()}
	}
	inner := outer + s.step
	for _, child := range parent.Children {
		if indent, startsLine := indentAt(text, child.Start); child.Local != "" && startsLine {
			inner = indent
		}
	}
	for _, l := range lines {
		added.WriteString(inner + strings.Repeat(s.step, l.depth) + l.text + s.lineEnd)
	}
	if isEmptyTag {
		// <xbel/> has to be opened up; its last ">" comes to close the end tag.
		slash := parent.End - len("/>")
		return edit{from: slash, to: slash + 1, text: ">" + s.lineEnd + added.String() + outer + "</" + parent.Name()}
	}
	return edit{from: endTag - len(outer), to: endTag - len(outer), text: added.String()}
}
