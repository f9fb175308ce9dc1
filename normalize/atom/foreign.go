package atom

import "strings"

// Foreign holds the extensions of a link, a category or a person, such as
// thr:count. It is empty, or a well-formed "x" element with those attributes
// and children.
type Foreign string

const foreignStart, foreignEnd = "<x", "</x>"

// NewForeign takes attributes as they stand in a tag, each after a space and with
// its namespace declared, and children that are each an Extension.
func NewForeign(attributes, children []byte) Foreign {
	if len(attributes)+len(children) == 0 {
		return ""
	}
	return Foreign(foreignStart + string(attributes) + ">" + string(children) + foreignEnd)
}

func (f Foreign) split() (attributes, children string) {
	rest, found := strings.CutPrefix(string(f), foreignStart)
	if !found {
		return "", ""
	}
	attributes, children, _ = strings.Cut(rest, ">")
	return attributes, strings.TrimSuffix(children, foreignEnd)
}
