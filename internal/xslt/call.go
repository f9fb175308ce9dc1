package xslt

// #include "binding.h"
import "C"

import (
	"runtime/cgo"
	"sync"
)

var setUp = sync.OnceFunc(func() { C.schwag_init() })

// call is the Go side of one step in C: it serves files and hears reports.
type call struct {
	handle cgo.Handle
	load   Loader
	transcript
}

func begin(load Loader) *call {
	setUp()
	c := &call{load: load}
	c.handle = cgo.NewHandle(c)
	return c
}

func (c *call) id() C.uintptr_t { return C.uintptr_t(c.handle) }

func (c *call) end() { c.handle.Delete() }

//export schwagReport
func schwagReport(id C.uintptr_t, kind C.int, url *C.char, line C.long, text *C.char) {
	c := cgo.Handle(id).Value().(*call)
	if kind == C.REPORT_MESSAGE {
		c.hearMessage(C.GoString(url), int(line), C.GoString(text))
	} else {
		c.hearError(C.GoString(url), int(line), C.GoString(text))
	}
}

// schwagLoad returns a file's URL and data, for C to free, or else why not.
//
//export schwagLoad
func schwagLoad(id C.uintptr_t, url *C.char) (found, data *C.char, length C.int, refusal *C.char) {
	c := cgo.Handle(id).Value().(*call)
	if c.load == nil {
		return nil, nil, 0, C.CString("cannot read " + C.GoString(url) + "\n")
	}
	source, err := c.load(C.GoString(url))
	if err != nil {
		return nil, nil, 0, C.CString(err.Error() + "\n")
	}
	return C.CString(source.URL), (*C.char)(C.CBytes(source.Data)), C.int(len(source.Data)), nil
}
