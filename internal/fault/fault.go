// Package fault describes a problem that the user can fix: where it is, what
// it is, and what to do. Several are reported together with errors.Join.
package fault

import (
	"errors"
	"fmt"
)

// Fault is an error with a place and a hint. Every field but Message is optional.
type Fault struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
}

func (f *Fault) Error() string {
	switch {
	case f.File == "":
		return f.Message
	case f.Line == 0:
		return f.File + ": " + f.Message
	}
	return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message)
}

// List flattens an error, joined or not, into faults.
func List(err error) []*Fault {
	if err == nil {
		return nil
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var all []*Fault
		for _, each := range joined.Unwrap() {
			all = append(all, List(each)...)
		}
		return all
	}
	found, ok := errors.AsType[*Fault](err)
	switch {
	case !ok:
		return []*Fault{{Message: err.Error()}}
	case found.Error() != err.Error():
		return []*Fault{{Message: err.Error(), Hint: found.Hint}}
	}
	return []*Fault{found}
}
