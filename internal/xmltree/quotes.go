package xmltree

import "strings"

// valueEnd finds where the value that opens with the quote at start ends, and
// where its tag goes on. Exporters leave quotes and whole tags unescaped inside
// values, so the closing quote is the first that the rest of a tag follows.
func (p *parser) valueEnd(element string, start int) (end, next int) {
	text, quote := p.text, p.text[start]
	firstQuote, firstClose, i := -1, -1, start+1
scan:
	for ; i < len(text); i++ {
		switch text[i] {
		case quote:
			if continuesTag(text[i+1 : min(len(text), i+256)]) {
				if firstQuote >= 0 {
					p.repair(start, "read an unescaped quote as part of an attribute's value")
				}
				return i, i + 1
			}
			if firstQuote < 0 {
				firstQuote = i
			}
		case '>':
			if firstClose < 0 {
				firstClose = i
			}
		case '<':
			inner := text[i+1:]
			if name, isEnd := strings.CutPrefix(inner, "/"); name[:skipName(name, 0)] == element || isEnd && p.isOpen(name[:skipName(name, 0)]) {
				break scan
			}
			p.repair(i, `read a bare "<" as text`)
			if n := strings.IndexAny(inner, "<>"); n > 0 && inner[n] == '>' && skipName(inner, 0) > 0 && strings.Count(inner[:n], string(quote))%2 == 0 {
				i += n + 1
			}
		}
	}
	p.chargeReread(i - start)
	switch {
	case firstQuote >= 0 && (firstClose < 0 || firstQuote < firstClose):
		return firstQuote, firstQuote + 1
	case firstClose < 0:
		return i, i
	}
	p.repairStructure(start, "an attribute of <%s> lacks its closing quote", element)
	if text[firstClose-1] == '/' {
		firstClose--
	}
	return firstClose, firstClose
}

// continuesTag reports whether s can follow an attribute: it is the end of the
// tag, another attribute, or HTML's attributes without values and then either.
func continuesTag(s string) bool {
	for i := 0; ; {
		start := skipSpace(s, i)
		switch rest := s[start:]; {
		case rest == "" || rest[0] == '>' || strings.HasPrefix(rest, "/>"):
			return true
		case rest[0] == '=' && i > 0:
			value := s[skipSpace(s, start+1):]
			return isSpace(s[0]) || value != "" && (value[0] == '"' || value[0] == '\'')
		}
		if i > 0 && !isSpace(s[0]) {
			return false
		}
		if i = skipName(s, start); i == start {
			return false
		}
	}
}
