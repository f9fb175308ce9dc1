package xslt

// #include "binding.h"
import "C"

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"sync"
	"unsafe"
)

// Document is a parsed input, to which any number of stylesheets can be applied.
type Document struct {
	tree  C.xmlDocPtr
	size  int
	arena C.int
}

// Parse parses XML that schwag wrote: UTF-8, with no comments. The characters
// inside CDATA sections are taken on trust. It keeps no reference to data.
func Parse(data []byte) (*Document, error) {
	if len(data) == 0 || len(data) > math.MaxInt32 {
		return nil, errors.New("a template's input must be between one byte and 2 GB")
	}
	s := skeletons.Get().(*skeleton)
	defer skeletons.Put(s)
	s.lift(data)
	c := begin(nil)
	defer c.end()
	doc := &Document{size: len(data), arena: borrowArena()}
	doc.tree = C.schwag_parse(c.id(), doc.arena, chars(s.markup), C.int(len(s.markup)),
		chars(data), unsafe.SliceData(s.sections), C.size_t(len(s.sections)))
	if doc.tree == nil || c.failed() {
		doc.Close()
		return nil, c.firstFault("schwag:input")
	}
	return doc, nil
}

// Close frees the document.
func (d *Document) Close() {
	C.schwag_free_document(d.arena, d.tree)
	if d.size > keptOutput {
		C.schwag_release_memory()
	}
	if d.arena != C.NO_ARENA {
		arenas.Lock()
		defer arenas.Unlock()
		arenas.lent[d.arena] = false
	}
	*d = Document{arena: C.NO_ARENA}
}

var arenas struct {
	sync.Mutex
	lent [C.ARENAS]bool
}

// borrowArena takes the first that is free, so that few are ever touched.
func borrowArena() C.int {
	arenas.Lock()
	defer arenas.Unlock()
	free := slices.Index(arenas.lent[:], false)
	if free < 0 {
		return C.NO_ARENA
	}
	arenas.lent[free] = true
	return C.int(free)
}

// skeleton is a document whose CDATA sections have been emptied. They are most
// of a feed, and libxml2 would decode and check them character by character.
type skeleton struct {
	markup   []byte
	sections []C.section
}

var skeletons = sync.Pool{New: func() any { return new(skeleton) }}

func (s *skeleton) lift(data []byte) {
	const opening, closing = "<![CDATA[", "]]>"
	s.markup, s.sections = s.markup[:0], s.sections[:0]
	copied := 0
	for {
		before := bytes.Index(data[copied:], []byte(opening))
		if before < 0 {
			break
		}
		start := copied + before + len(opening)
		length := bytes.Index(data[start:], []byte(closing))
		if length < 0 {
			break
		}
		s.markup = append(s.markup, data[copied:start]...)
		copied = start + length
		s.sections = append(s.sections, C.section{start: C.size_t(start), end: C.size_t(copied)})
	}
	s.markup = append(s.markup, data[copied:]...)
}
