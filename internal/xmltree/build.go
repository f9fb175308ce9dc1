package xmltree

import (
	"strings"
	"sync"
)

// maxOpen bounds the start tags that await their end. It is far above MaxDepth,
// since tags that turn out to be unclosed, such as <br>, do not nest.
const maxOpen = 100 * MaxDepth

const tooDeep = "elements are nested more than %d deep"

// workspace is the memory that one parse leaves to the next.
type workspace struct {
	tag     tagLexer
	open    []openElement
	pending []placed
	scratch []byte
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (w *workspace) release() {
	const worthKeeping = 1 << 10
	if cap(w.open) > worthKeeping || cap(w.pending) > worthKeeping {
		return
	}
	clear(w.open[:cap(w.open)])
	clear(w.pending[:cap(w.pending)])
	clear(w.tag.attrs[:cap(w.tag.attrs)])
	workspaces.Put(w)
}

type openElement struct {
	node     *Node
	name     string
	content  int // where its children start in pending
	bindings int // how many namespace bindings were in force outside it
}

// placed is a node that awaits the end of its parent.
type placed struct {
	node   *Node
	height int
}

// builder turns tags and text into nodes.
type builder struct {
	*workspace
	namespaces
	// openNames counts the open elements by name, from the first mismatch on.
	openNames map[string]int
	elements  int

	nodes    slab[Node]
	children slab[*Node]
	attrs    slab[Attr]
}

func newBuilder(w *workspace, text string) builder {
	w.open, w.pending = w.open[:0], w.pending[:0]
	const typicalEntry = 22 // nodes
	size := min(len(text)/32+8, typicalEntry)
	return builder{workspace: w, nodes: slab[Node]{size: size}, children: slab[*Node]{size: size}, attrs: slab[Attr]{size: size / 2}}
}

// slab hands out parts of larger allocations.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) take(n int) []T {
	if n > len(s.free) {
		s.free = make([]T, max(n, s.size))
		s.size = min(s.size+s.size/4, 224)
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

// appendText adds text that needs no more unescaping.
func (p *parser) appendText(text string, start, end int) {
	switch {
	case text == "":
	case len(p.open) > 0:
		n := &p.nodes.take(1)[0]
		n.Text, n.Start, n.End = text, start, end
		p.pending = append(p.pending, placed{node: n})
	case skipSpace(text, 0) < len(text):
		p.repair(start, "ignored text outside the root element")
	}
}

func (p *parser) openElement(name, prefix, local string, start, end int) {
	if p.elements++; p.elements > MaxElements {
		p.refuse("more than %d elements", MaxElements)
	}
	if len(p.open) >= maxOpen {
		p.refuse(tooDeep, MaxDepth)
	}
	n := &p.nodes.take(1)[0]
	p.pending = append(p.pending, placed{node: n})
	p.open = append(p.open, openElement{n, name, len(p.pending), len(p.shadowed)})
	if p.openNames != nil {
		p.openNames[name]++
	}
	n.Attrs = p.bindAttrs(p.tag.attrs, start)
	n.Space, n.Prefix, n.Local, n.Start, n.End = p.lookup(prefix), prefix, local, start, end
}

func (p *parser) isOpen(name string) bool {
	if p.openNames == nil {
		p.openNames = map[string]int{}
		for _, e := range p.open {
			p.openNames[e.name]++
		}
	}
	return p.openNames[name] > 0
}

// closeElement acts on the end tag that lies between two offsets.
func (p *parser) closeElement(name string, start, end int) {
	depth := len(p.open) - 1
	switch {
	case depth >= 0 && p.open[depth].name == name:
	case depth >= 0 && strings.EqualFold(p.open[depth].name, name):
		p.repairStructure(start, "</%s> differs in case from its start tag", name)
	case p.isOpen(name):
		for p.open[depth].name != name {
			depth--
		}
		p.closeUnclosed(depth+1, false)
	default:
		p.repairStructure(start, "</%s> closes nothing", name)
		return
	}
	e := p.pop()
	e.node.End = end
	p.pending[e.content-1].height = p.adopt(e.node, p.pending[e.content:])
	p.pending = p.pending[:e.content]
}

func (p *parser) pop() openElement {
	e := p.open[len(p.open)-1]
	p.open = p.open[:len(p.open)-1]
	p.unbind(e.bindings)
	if p.openNames != nil {
		p.openNames[e.name]--
	}
	return e
}

// adopt gives n its children and returns its height.
func (p *parser) adopt(n *Node, children []placed) int {
	height := 0
	if len(children) > 0 {
		n.Children = p.children.take(len(children))
	}
	for i, child := range children {
		n.Children[i], height = child.node, max(height, child.height)
	}
	if height >= MaxDepth {
		p.refuse(tooDeep, MaxDepth)
	}
	return height + 1
}

// finish closes what is still open and returns the elements at the top level.
func (p *parser) finish() []*Node {
	if p.err != nil {
		return nil
	}
	if len(p.open) > 0 {
		// This repair is never one too many: callers must learn of a cut.
		p.structural = min(p.structural, maxRepairs-1)
		p.repairStructure(len(p.text), "the document ends inside <%s>", p.open[len(p.open)-1].name)
		p.closeUnclosed(0, true)
	} else if p.cut {
		p.repairStructure(len(p.text), "the document ends inside a %s", "tag")
	}
	top := p.children.take(len(p.pending))[:0]
	for _, each := range p.pending {
		if each.node.Local != "" {
			top = append(top, each.node)
		}
	}
	return top
}
