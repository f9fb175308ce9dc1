package xmltree

import (
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"
)

// maxAttrs bounds the attributes kept for one element.
const maxAttrs = 256

// tagLexer runs the lexer on one start tag at a time. The lexer writes to its
// input, so it gets a window onto the text and not a copy of the whole.
type tagLexer struct {
	lexer      xml.Lexer
	input      *parse.Input
	window     []byte
	start, end int // of the window, in the text
	attrs      []Attr
}

// load fills the window from start through the first angle bracket at or after
// from. It reports false if the text ends first.
func (t *tagLexer) load(text string, start, from int) bool {
	end := from
	for end < len(text) && text[end] != '>' && text[end] != '<' {
		end++
	}
	if end == len(text) {
		return false
	}
	t.start, t.end = start, end+1
	size := t.end - start
	if size >= len(t.window) {
		t.input = parse.NewInputBytes(make([]byte, 2*size+256))
		t.window = t.input.Bytes()
	}
	copy(t.window, text[start:end])
	t.window[size-1], t.window[size] = '>', 0
	t.input.Reset()
	return true
}

// blankControls keeps the lexer from taking a zero byte for the end of input.
func (t *tagLexer) blankControls() {
	for i, c := range t.window[:t.end-t.start] {
		t.window[i] = max(c, ' ')
	}
}

func (t *tagLexer) offset() int { return t.start + t.input.Offset() }

// seek makes the lexer go on from an offset in the text.
func (p *parser) seek(offset int) bool {
	t := p.tag
	if offset < t.end {
		t.input.Move(offset - t.offset())
		t.input.Skip()
		return true
	}
	return p.loadWindow(offset, offset)
}

func (p *parser) loadWindow(start, from int) bool {
	ok := p.tag.load(p.text, start, from)
	if ok && p.hasForbidden {
		p.tag.blankControls()
	}
	return ok
}

// startTag reads the start tag at pos, after adding the text before it. It
// reports false if the "<" starts no tag.
func (p *parser) startTag(textStart int) bool {
	t, start := p.tag, p.pos
	nameEnd := skipName(p.text, start+1)
	name := p.text[start+1 : nameEnd]
	prefix, local, ok := splitName(name)
	if !ok {
		return false
	}
	t.attrs = t.attrs[:0]
	token, end := xml.StartTagCloseToken, nameEnd+1
	if nameEnd == len(p.text) || p.text[nameEnd] != '>' {
		token, end = p.lexTag(name)
	}
	switch token {
	case xml.TextToken:
		p.chargeReread(end - start)
		return false
	case xml.ErrorToken:
		p.addText(textStart, start)
		p.pos, p.cut = len(p.text), true
		return true
	}
	p.addText(textStart, start)
	p.openElement(name, prefix, local, start, end)
	if token != xml.StartTagCloseToken {
		p.closeElement(name, end, end)
	}
	p.pos = end
	return true
}

// lexTag collects the attributes of the tag at pos, and returns the token that
// closed it and its end. That is ErrorToken if the input ended, and TextToken
// if it is no tag after all.
func (p *parser) lexTag(name string) (xml.TokenType, int) {
	t := p.tag
	if !p.loadWindow(p.pos, p.pos+1) {
		return xml.ErrorToken, 0
	}
	t.lexer = *xml.NewLexer(t.input)
	if t.lexer.Next(); len(t.lexer.Text()) != len(name) {
		return xml.TextToken, t.end
	}
	for {
		before := t.offset()
		token, _ := t.lexer.Next()
		if token != xml.AttributeToken {
			if end := t.offset(); p.text[end-1] == '>' {
				return token, end
			}
			return xml.TextToken, t.end
		}
		if !p.attribute(name, before) {
			return xml.ErrorToken, 0
		}
	}
}

// attribute takes the attribute that the lexer has just read from an offset on.
// It reports false if the input ends inside the tag.
func (p *parser) attribute(element string, from int) bool {
	t := p.tag
	for from < t.end && p.text[from] <= ' ' {
		from++
	}
	name := p.text[from : from+len(t.lexer.Text())]
	end := t.offset()
	start := end - len(t.lexer.AttrVal())
	if start < end && (p.text[start] == '"' || p.text[start] == '\'') {
		var next int
		if end, next = p.valueEnd(element, start); !p.seek(next) {
			return false
		}
		start++
	} else {
		p.repair(from, "an attribute has no quoted value")
	}
	if prefix, local, ok := splitName(name); ok && len(t.attrs) < maxAttrs {
		t.attrs = append(t.attrs, Attr{Prefix: prefix, Local: local, Value: p.attrValue(start, end)})
	} else {
		p.repair(from, "dropped an attribute that has no valid name or is one too many")
	}
	return true
}
