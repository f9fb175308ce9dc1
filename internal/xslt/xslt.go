// Package xslt runs XSLT 1.0 and EXSLT through libxslt. It is schwag's only cgo.
//
// A stylesheet reads only what its Loader gives it, writes no file, and is
// stopped if it runs away. Any error that the libraries report is a failure,
// returned as a *fault.Fault whose File is the URL of the source at fault.
//
// A Stylesheet or Document may pass between goroutines, but only one may use it
// at a time. Both hold C memory until they are closed.
package xslt

// #cgo pkg-config: libexslt libxslt libxml-2.0
// #cgo CFLAGS: -Wno-deprecated-declarations
// #include "binding.h"
import "C"

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unsafe"

	"schwag/internal/fault"
)

// A run's limits grow with its input, and are many times what the built-in views
// need. Steps are instructions, or XPath operations: a second's worth at first.
const (
	baseSteps     = 20_000_000
	stepsPerByte  = 50
	baseMemory    = 256 << 20
	memoryPerByte = 50
)

// maxImports ends the cycles that libxslt misses, those of both import and include.
const maxImports = 50

// keptOutput is the largest output buffer that a stylesheet holds between runs.
const keptOutput = 1 << 20

// Source is a file. Relative references in it resolve against URL.
type Source struct {
	URL  string
	Data []byte
}

// Loader answers xsl:import, xsl:include and document().
type Loader func(url string) (Source, error)

// Stylesheet is a compiled stylesheet with all that it imports.
type Stylesheet struct {
	url      string
	compiled C.xsltStylesheetPtr
	output   C.buffer
}

// Compile compiles the stylesheet at url, and returns all its faults, joined.
func Compile(url string, load Loader) (*Stylesheet, error) {
	imports := map[string]int{}
	c := begin(func(url string) (Source, error) {
		if imports[url]++; imports[url] > maxImports {
			return Source{}, fmt.Errorf("%s imports or includes itself", url)
		}
		return load(url)
	})
	defer c.end()
	cURL := C.CString(url)
	defer C.free(unsafe.Pointer(cURL))
	s := &Stylesheet{url: url, compiled: C.schwag_compile(c.id(), cURL)}
	if s.compiled == nil || s.compiled.errors > 0 || c.failed() {
		s.Close()
		return nil, c.allFaults(url)
	}
	return s, nil
}

// Close frees the stylesheet.
func (s *Stylesheet) Close() {
	if s.compiled != nil {
		C.xsltFreeStylesheet(s.compiled)
		s.compiled = nil
	}
	s.dropOutput()
}

func (s *Stylesheet) dropOutput() {
	C.free(unsafe.Pointer(s.output.data))
	s.output = C.buffer{}
}

// Run is what a transformation gets besides its input. All of it is optional.
type Run struct {
	Params    map[string]string  // strings, never evaluated
	Load      Loader             // for document()
	OnMessage func(*fault.Fault) // for each xsl:message of a run that succeeds
}

// Apply appends the transformed document to dst, which an error leaves as it was.
func (s *Stylesheet) Apply(dst []byte, doc *Document, run Run) ([]byte, error) {
	var params []byte
	for _, name := range slices.Sorted(maps.Keys(run.Params)) {
		value := run.Params[name]
		if strings.Contains(name+value, "\x00") {
			return dst, fmt.Errorf("parameter %q holds a zero byte", name)
		}
		params = append(params, name+"\x00"+value+"\x00"...)
	}
	c := begin(run.Load)
	defer c.end()
	most := C.limits{steps: baseSteps + stepsPerByte*C.ulong(doc.size), bytes: baseMemory + memoryPerByte*C.int64_t(doc.size)}
	ok := C.schwag_apply(c.id(), doc.arena, s.compiled, doc.tree, chars(params), C.int(len(run.Params)), most, &s.output) != 0
	if s.output.capacity > keptOutput {
		defer s.dropOutput()
	}
	if !ok || c.failed() {
		return dst, c.firstFault(s.url)
	}
	if run.OnMessage != nil {
		for _, message := range c.messages {
			run.OnMessage(message)
		}
	}
	return append(dst, unsafe.Slice((*byte)(unsafe.Pointer(s.output.data)), s.output.length)...), nil
}

func chars(data []byte) *C.char { return (*C.char)(unsafe.Pointer(unsafe.SliceData(data))) }
