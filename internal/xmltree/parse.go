package xmltree

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// maxRepairs bounds the repairs kept of each sort, structural or not.
const maxRepairs = 100

// parser finds the markup in a document. It steps over text, CDATA sections and
// comments itself, and gives each start tag to the lexer.
type parser struct {
	text string
	pos  int
	err  error

	builder
	entities
	tag *tagLexer

	hasForbidden, hasCR bool
	// reread counts the bytes that were read again after a wrong guess.
	reread int

	cdataEnd, cdataStart, commentEnd, commentStart, instructionEnd finder

	repairs    []Repair
	structural int
	cut        bool
}

// Parse heals text into a tree. It fails only with ErrNoElement or ErrLimit.
func Parse(text string) (*Document, error) {
	work := workspaces.Get().(*workspace)
	defer work.release()
	p := parser{
		text: text, tag: &work.tag, builder: newBuilder(work, text),
		hasCR:    strings.IndexByte(text, '\r') >= 0,
		cdataEnd: finder{what: "]]>"}, cdataStart: finder{what: "![CDATA["},
		commentEnd: finder{what: "-->"}, commentStart: finder{what: "<!--"},
		instructionEnd: finder{what: "?>"},
	}
	if at := firstForbidden(text); at >= 0 {
		p.hasForbidden = true
		p.repair(at, "removed characters that XML forbids")
	}
	p.read()
	top := p.finish()
	if p.err != nil {
		return nil, p.err
	}
	if len(top) == 0 {
		return nil, ErrNoElement
	}
	root := slices.MaxFunc(top, func(a, b *Node) int { return cmp.Compare(a.End-a.Start, b.End-b.Start) })
	for _, n := range top {
		if n != root {
			p.repairStructure(n.Start, "<%s> is outside the root element", n.Name())
		}
	}
	slices.SortStableFunc(p.repairs, func(a, b Repair) int { return cmp.Compare(a.Offset, b.Offset) })
	return &Document{Root: root, Top: top, Repairs: p.repairs, text: text}, nil
}

func (p *parser) read() {
	textStart := 0
	for p.err == nil {
		next := strings.IndexByte(p.text[p.pos:], '<')
		if next < 0 {
			p.addText(textStart, len(p.text))
			return
		}
		p.pos += next
		if p.markup(textStart) {
			textStart = p.pos
		} else {
			p.repair(p.pos, `read a bare "<" as text`)
			p.pos++
		}
	}
}

// markup reads what starts with the "<" at pos, after adding the text before it.
// If that is no markup, it reports false and changes nothing.
func (p *parser) markup(textStart int) bool {
	start, rest := p.pos, p.text[p.pos+1:]
	end := -1
	switch {
	case rest == "":
		end = len(p.text)
	case rest[0] == '/':
		return p.endTag(textStart)
	case rest[0] == '?':
		end = p.skipInstruction()
	case rest[0] != '!':
		return p.startTag(textStart)
	case hasPrefixFold(rest, "![CDATA["):
		p.addText(textStart, start)
		p.cdata()
		return true
	case strings.HasPrefix(rest, "!--"):
		end = p.skipComment()
	case hasPrefixFold(rest, "!DOCTYPE"):
		end = p.doctype()
	}
	if end < 0 {
		return false
	}
	p.addText(textStart, start)
	p.pos = end
	return true
}

func (p *parser) endTag(textStart int) bool {
	nameEnd := skipName(p.text, p.pos+2)
	name, end := p.text[p.pos+2:nameEnd], skipSpace(p.text, nameEnd)
	switch {
	case end == len(p.text):
		p.addText(textStart, p.pos)
		p.pos = end
		return true
	case name == "":
		return false
	case p.text[end] == '>':
		end++
	case p.text[end] == '<' && p.isOpen(name):
		p.repairStructure(p.pos, `</%s lacks its ">"`, name)
	default:
		return false
	}
	p.addText(textStart, p.pos)
	p.closeElement(name, p.pos, end)
	p.pos = end
	return true
}

// repair records the first repair with this message.
func (p *parser) repair(offset int, message string) {
	for i := range p.repairs {
		if p.repairs[i].Message == message {
			return
		}
	}
	if len(p.repairs)-p.structural < maxRepairs {
		p.repairs = append(p.repairs, Repair{Offset: offset, Message: message})
	}
}

func (p *parser) repairStructure(offset int, format, name string) {
	if p.structural < maxRepairs {
		p.structural++
		p.repairs = append(p.repairs, Repair{offset, true, fmt.Sprintf(format, name[:min(len(name), 100)])})
	}
}

func (p *parser) refuse(format string, limit int) {
	if p.err == nil {
		p.err = fmt.Errorf("%w: "+format, ErrLimit, limit)
	}
}

// chargeReread keeps time linear on input that makes guess after guess fail.
func (p *parser) chargeReread(bytes int) {
	const passes = 32
	if p.reread += bytes; p.reread > passes*len(p.text)+1<<20 {
		p.refuse("the tags are too damaged to read in %d passes", passes)
	}
}
