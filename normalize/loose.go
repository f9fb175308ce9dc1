package normalize

import (
	"iter"
	"strings"
	"unicode"

	"schwag/internal/xmltree"
)

// tag is something in a string that has the form of an HTML tag.
type tag struct {
	name       string
	start, end int
	isEnd      bool
	// isBare says that only the name is between the brackets.
	isBare bool
}

// htmlTags yields the tags of elements that HTML really has.
func htmlTags(s string) iter.Seq[tag] {
	return func(yield func(tag) bool) {
		for start := 0; ; {
			i := strings.IndexByte(s[start:], '<')
			if i < 0 {
				return
			}
			start += i + 1
			size := strings.IndexAny(s[start:], "<>")
			if size < 0 {
				return
			}
			inside, isEnd := strings.CutPrefix(s[start:start+size], "/")
			name, rest := inside, ""
			if i := strings.IndexAny(inside, " \t\n/"); i >= 0 {
				name, rest = inside[:i], inside[i:]
			}
			if s[start+size] == '>' && xmltree.IsHTMLElement(name) && areAttributes(rest) &&
				!yield(tag{strings.ToLower(name), start - 1, start + size + 1, isEnd, !strings.ContainsAny(rest, "=/")}) {
				return
			}
		}
	}
}

// areAttributes tells what follows a tag's name from the rest of an inequality,
// as in "1<p \le 2 and q>3": it is nothing, or has names up to an equals sign.
func areAttributes(s string) bool {
	names, _, hasValue := strings.Cut(s, "=")
	if names = strings.Trim(names, " \t\r\n/"); !hasValue {
		return names == ""
	}
	return names != "" && !strings.ContainsFunc(names, func(r rune) bool {
		return r > ' ' && r != '-' && r != ':' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// hasMarkup reports whether s has a tag of HTML's, a comment or any end tag.
// Prose about "the <div> element" has none.
func hasMarkup(s string) bool {
	for t := range htmlTags(s) {
		if t.start == 0 || !t.isBare || isLeftOpen(t.name) {
			return true
		}
	}
	return strings.Contains(s, "<!--") || strings.Contains(s, "</") && strings.Contains(s, ">")
}

// isLeftOpen names the elements that need no end tag, or lose it when a teaser is cut.
func isLeftOpen(name string) bool {
	switch name {
	case "b", "blockquote", "br", "center", "em", "hr", "i", "li", "p", "small", "strong", "u", "wbr":
		return true
	}
	return false
}

// looksLikeHTML is the stricter test for text that claims not to be markup: it
// starts and ends with tags, and has a paragraph, a division, an image or a link.
func looksLikeHTML(s string) bool {
	if !strings.HasPrefix(s, "<") || !strings.HasSuffix(s, ">") {
		return false
	}
	starts, isPost := false, false
	for t := range htmlTags(s) {
		starts = starts || t.start == 0
		isPost = isPost || t.name == "p" || t.name == "div" || !t.isBare && (t.name == "img" || t.name == "a")
		if t.end == len(s) {
			return starts && isPost && (t.isEnd || !t.isBare)
		}
	}
	return false
}

// startsLikeHTML recognizes a teaser: a picture or a whole paragraph, then words.
func startsLikeHTML(s string) bool {
	return strings.HasPrefix(s, "<p>") && strings.Contains(s, "</p>") || strings.HasPrefix(s, "<img ") && strings.Contains(s, `src="http`)
}

func hasLayout(s string) bool {
	for t := range htmlTags(s) {
		if !isPhrasing(t.name) {
			return true
		}
	}
	return false
}

func isPhrasing(name string) bool {
	switch name {
	case "a", "abbr", "b", "big", "cite", "code", "del", "em", "font", "i", "img", "ins", "kbd", "mark", "q", "s",
		"small", "span", "strike", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr":
		return true
	}
	return false
}

// looseText reads a line that may be text or HTML, such as an RSS title. It
// strips what is surely markup, so "The <div> element" and "Vec<T>" stay whole.
func looseText(s string) string {
	if strings.IndexByte(s, '<') >= 0 {
		s = stripTags(withoutCDATA(strings.TrimSpace(s)))
	}
	return collapse(xmltree.DecodeReferences(s))
}

func stripTags(s string) string {
	opened, closed := map[string]bool{}, map[string]bool{}
	for t := range htmlTags(s) {
		opened[t.name], closed[t.name] = opened[t.name] || !t.isEnd, closed[t.name] || t.isEnd
	}
	var out strings.Builder
	copied, hidden := 0, false
	for t := range htmlTags(s) {
		isPaired := opened[t.name] && closed[t.name]
		if t.isBare && !isPaired && t.name != "br" {
			continue
		}
		if !hidden {
			out.WriteString(s[copied:t.start])
		}
		if !isPhrasing(t.name) {
			out.WriteByte(' ')
		}
		if t.name == "script" || t.name == "style" {
			hidden = isPaired && !t.isEnd
		}
		copied = t.end
	}
	return out.String() + s[copied:]
}

// withoutCDATA removes the markers of a CDATA section that were themselves escaped.
func withoutCDATA(s string) string {
	if inner, ok := strings.CutPrefix(s, "<![CDATA["); ok {
		return strings.TrimSpace(strings.TrimSuffix(inner, "]]>"))
	}
	return s
}

// collapse trims s and makes each run of ASCII white space one space.
func collapse(s string) string {
	s = strings.TrimFunc(s, unicode.IsSpace)
	if !strings.ContainsAny(s, "\t\n\r") && !strings.Contains(s, "  ") {
		return s
	}
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r <= ' ' }), " ")
}

// shorten returns s on one line and within a number of characters.
func shorten(s string, maxRunes int) string {
	s = collapse(s)
	if len(s) <= maxRunes {
		return s
	}
	count, end := 0, 0
	for i := range s {
		if count++; count == maxRunes {
			end = i
		} else if count > maxRunes {
			return strings.TrimSpace(s[:end]) + "…"
		}
	}
	return s
}
