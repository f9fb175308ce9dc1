package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"schwag/internal/xmlout"
	"schwag/internal/xmltree"
)

// attributes writes the attributes that an element may keep, always in the same
// order. It reports false if the element is useless without one that it lacks.
func (s *sanitizer) attributes(n *html.Node, tag atom.Atom) bool {
	switch tag {
	case atom.A:
		href := s.href(n)
		if href == "" {
			return false
		}
		s.write("href", href)
	case atom.Audio, atom.Video:
		if !s.mediaAttributes(n) {
			return false
		}
	case atom.Source:
		src, srcset := s.source(n), s.srcset(n)
		if src == "" && srcset == "" {
			return false
		}
		s.write("src", src)
		s.write("srcset", srcset)
		s.copy(n, "sizes", "media", "type")
	case atom.Track:
		if s.source(n) == "" {
			return false
		}
		s.write("src", s.source(n))
		s.copy(n, "kind", "srclang", "label")
	case atom.Blockquote, atom.Q, atom.Del, atom.Ins:
		s.write("cite", s.Base.Resource(attr(n, "cite")))
		s.copy(n, "datetime")
	case atom.Time:
		s.copy(n, "datetime")
	case atom.Code, atom.Pre:
		s.codeLanguage(n)
	case atom.Ol:
		s.copy(n, "start", "type")
		s.flag(n, "reversed")
	case atom.Li:
		s.copy(n, "value")
	case atom.Td, atom.Th:
		s.copy(n, "colspan", "rowspan", "scope", "align")
	case atom.Col, atom.Colgroup:
		s.copy(n, "span")
	case atom.Details:
		s.flag(n, "open")
	}
	s.commonAttributes(n)
	return true
}

func (s *sanitizer) commonAttributes(n *html.Node) {
	if len(n.Attr) == 0 {
		return
	}
	s.copy(n, "title")
	s.write("lang", Language(attr(n, "lang")))
	if dir := strings.ToLower(attr(n, "dir")); dir == "ltr" || dir == "rtl" || dir == "auto" {
		s.write("dir", dir)
	}
}

func (s *sanitizer) write(name, value string) {
	if value != "" {
		s.out = xmlout.Attr(s.out, name, xmltree.Clean(value))
	}
}

func (s *sanitizer) copy(n *html.Node, names ...string) {
	for _, name := range names {
		s.write(name, attr(n, name))
	}
}

func (s *sanitizer) flag(n *html.Node, name string) {
	if hasAttr(n, name) {
		s.write(name, name)
	}
}

// codeLanguage keeps the one class that highlighters agree on.
func (s *sanitizer) codeLanguage(n *html.Node) {
	for class := range strings.FieldsSeq(xmltree.Clean(attr(n, "class"))) {
		if strings.HasPrefix(class, "language-") {
			s.write("class", class)
			return
		}
	}
}

// Language returns a well-formed language tag, mending "en_us" to "en-US", or "".
func Language(tag string) string {
	if tag = strings.TrimSpace(tag); tag == "" || len(tag) > 64 {
		return ""
	}
	subtags := strings.Split(strings.ToLower(strings.ReplaceAll(tag, "_", "-")), "-")
	for i, subtag := range subtags {
		switch {
		case subtag == "" || len(subtag) > 8 || strings.Trim(subtag, letters+digits) != "":
			return ""
		case i == 0 && (len(subtag) > 3 || strings.Trim(subtag, letters) != ""):
			return ""
		case i > 0 && len(subtag) == 2:
			subtags[i] = strings.ToUpper(subtag)
		case i == 1 && len(subtag) == 4:
			subtags[i] = strings.ToUpper(subtag[:1]) + subtag[1:]
		}
	}
	return strings.Join(subtags, "-")
}

const (
	letters = "abcdefghijklmnopqrstuvwxyz"
	digits  = "0123456789"
)
