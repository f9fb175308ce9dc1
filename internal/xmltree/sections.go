package xmltree

import (
	"slices"
	"strings"
)

// cdata reads a CDATA section. One whose end is missing would run on into the
// next item, so it stops at the end tag of the element that holds it.
func (p *parser) cdata() {
	start := p.pos + len("<![CDATA[")
	end := p.cdataEnd.next(p.text, start)
	after := min(end+len("]]>"), len(p.text))
	// "]]]]><![CDATA[>" is how a section quotes the end of another.
	continued := strings.HasPrefix(p.text[after:], "<![CDATA[")
	if isEndless := end == len(p.text); isEndless || !continued && p.cdataStart.next(p.text, start) < end {
		// Unless another section starts after that tag, the end is this section's own.
		if tag := p.findEnclosingEnd(start, end); tag >= 0 && (isEndless || p.cdataStart.next(p.text, tag) < end) {
			p.repairStructure(p.pos, "a %s is never closed", "CDATA section")
			end, after = start+len(strings.TrimRight(p.text[start:tag], "]")), tag
		}
	}
	p.appendText(p.literal(p.text[start:end]), p.pos, after)
	p.pos = after
}

// findEnclosingEnd returns the offset of the first end tag, between two offsets,
// of the innermost open element or of its parent, or -1.
func (p *parser) findEnclosingEnd(from, to int) int {
	for {
		i := strings.Index(p.text[from:to], "</")
		if i < 0 {
			return -1
		}
		from += i + len("</")
		name := p.text[from:skipName(p.text, from)]
		if slices.ContainsFunc(p.open[max(0, len(p.open)-2):], func(e openElement) bool { return e.name == name }) {
			return from - len("</")
		}
	}
}

func (p *parser) skipComment() int {
	start := p.pos + len("<!--")
	end := p.commentEnd.next(p.text, start)
	if end == len(p.text) || len(p.open) > 0 && p.commentStart.next(p.text, start) < end-len("<!") {
		p.repairStructure(p.pos, "a %s is never closed", "comment")
		return start
	}
	return end + len("-->")
}

func (p *parser) skipInstruction() int {
	start := p.pos + len("<?")
	if skipName(p.text, start) == start {
		return -1
	}
	end := p.instructionEnd.next(p.text, start)
	bracket := strings.IndexAny(p.text[start:end], "<>")
	switch {
	case end < len(p.text) && (bracket < 0 || end-start < 1024 && !strings.Contains(p.text[start:end], "</")):
		return end + len("?>")
	case bracket < 0:
		return end
	case p.text[start+bracket] == '>':
		p.repair(p.pos, `a processing instruction lacks its "?>"`)
		return start + bracket + 1
	}
	return -1
}
