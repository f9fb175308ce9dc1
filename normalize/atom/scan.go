package atom

import (
	"errors"
	"html"
	"strings"
)

var errMalformed = errors.New("not XML as schwag writes it")

// scanner steps through XML that is known to be well-formed and was written by
// this package. A build reads each stored entry several times, and building a
// tree for that would take three times as long.
type scanner struct {
	rest string
	err  error
}

// tag is a start tag that has just been read.
type tag struct {
	name, attributes string
	empty            bool
	// from is the input from its "<" on.
	from string
}

func (s *scanner) fail() { s.rest, s.err = "", errMalformed }

// skipPast consumes all up to and including mark, and returns what came before it.
func (s *scanner) skipPast(mark string) string {
	before, after, found := strings.Cut(s.rest, mark)
	if s.rest = after; !found {
		s.fail()
	}
	return before
}

// child reads the next start tag, or else the end tag of the current element.
func (s *scanner) child() (t tag, found bool) {
	for {
		start := strings.IndexByte(s.rest, '<')
		if start < 0 {
			s.fail()
			return t, false
		}
		t.from, s.rest = s.rest[start:], s.rest[start+1:]
		switch {
		case strings.HasPrefix(s.rest, "!--"):
			s.skipPast("-->")
			continue
		case strings.HasPrefix(s.rest, "?"):
			s.skipPast("?>")
			continue
		}
		inside := s.skipPast(">")
		if inside == "" || inside[0] == '/' || s.err != nil {
			return t, false
		}
		t.name, t.empty = strings.CutSuffix(inside, "/")
		for i := range len(t.name) {
			if t.name[i] <= ' ' {
				t.name, t.attributes = t.name[:i], t.name[i:]
				break
			}
		}
		return t, true
	}
}

// children yields the child elements of t, each of which must be read to its end.
func (s *scanner) children(t tag) func(yield func(tag) bool) {
	return func(yield func(tag) bool) {
		for !t.empty {
			if child, found := s.child(); !found || !yield(child) {
				return
			}
		}
	}
}

// text reads to the end of an element that holds only text.
func (s *scanner) text(t tag) (text string) {
	for !t.empty && s.err == nil {
		text += html.UnescapeString(s.skipPast("<"))
		if section, isSection := strings.CutPrefix(s.rest, "![CDATA["); isSection {
			s.rest = section
			text += s.skipPast("]]>")
		} else if end := s.skipPast(">"); !strings.HasPrefix(end, "/") {
			s.fail()
		} else {
			break
		}
	}
	return text
}

// whole reads to the end of an element that holds no CDATA, and returns all of it.
func (s *scanner) whole(t tag) string {
	for child := range s.children(t) {
		s.whole(child)
	}
	return t.from[:len(t.from)-len(s.rest)]
}

// attrs yields the names and values of a tag's attributes.
func (t tag) attrs(yield func(name, value string) bool) {
	for rest := t.attributes; ; {
		name, quoted, _ := strings.Cut(rest, "=")
		if quoted = strings.TrimSpace(quoted); quoted == "" {
			return
		}
		var value string
		if value, rest, _ = strings.Cut(quoted[1:], quoted[:1]); !yield(strings.TrimSpace(name), html.UnescapeString(value)) {
			return
		}
	}
}
