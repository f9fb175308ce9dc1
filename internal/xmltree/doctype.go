package xmltree

import "strings"

// maxEntityDepth bounds how deep entities may refer to others, and so ends a loop.
const maxEntityDepth = 16

// entities holds what the document's internal subset declares.
type entities struct {
	declared map[string]entity
	expanded int
}

type entity struct {
	value    string
	external bool
}

// doctype reads the declaration at pos and returns its end.
func (p *parser) doctype() int {
	text, inSubset := p.text, false
	for i := p.pos + len("<!DOCTYPE"); i < len(text); i++ {
		switch c := text[i]; {
		case c == '"' || c == '\'':
			if n := strings.IndexByte(text[i+1:], c); n >= 0 && (inSubset || !strings.Contains(text[i:i+n], ">")) {
				i += n + 1
			} else {
				p.chargeReread(max(n, 0))
			}
		case c == '[' || c == ']':
			inSubset = c == '['
		case c == '>' && !inSubset:
			return i + 1
		case strings.HasPrefix(text[i:], "<!--"):
			i = p.commentEnd.next(text, i) + len("--")
		case strings.HasPrefix(text[i:], "<!ENTITY"):
			p.declare(i + len("<!ENTITY"))
		case c == '<' && skipName(text, i+1) > i+1:
			p.repair(p.pos, "the document type declaration is never closed")
			return i
		}
	}
	return len(text)
}

// declare reads a general entity's name and value. Parameter entities, whose
// names follow a "%", are passed over.
func (p *parser) declare(from int) {
	start := skipSpace(p.text, from)
	end := skipName(p.text, start)
	name, rest := p.text[start:end], p.text[skipSpace(p.text, end):]
	if _, repeated := p.declared[name]; repeated || name == "" || rest == "" {
		return
	}
	if p.declared == nil {
		p.declared = map[string]entity{}
	}
	if rest[0] != '"' && rest[0] != '\'' {
		p.declared[name] = entity{external: true}
	} else if value, _, closed := strings.Cut(rest[1:], rest[:1]); closed {
		p.declared[name] = entity{value: p.literal(value)}
	}
}

// appendEntity appends an entity's value as text, even if it holds tags.
func (p *parser) appendEntity(dst []byte, e entity, offset, depth int) []byte {
	p.expanded += len(e.value) + 1
	switch {
	case e.external:
		p.repair(offset, "left out an external entity")
		return dst
	case p.expanded > MaxExpansion:
		p.refuse("entities expand to more than %d MB", MaxExpansion>>20)
		return dst
	case depth >= maxEntityDepth:
		p.refuse("entities are nested more than %d deep", maxEntityDepth)
		return dst
	}
	return p.appendUnescaped(dst, e.value, offset, depth+1)
}
