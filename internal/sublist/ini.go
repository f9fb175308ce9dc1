package sublist

import (
	"errors"
	"strings"

	"gopkg.in/ini.v1"

	"schwag/internal/fault"
)

// section is one [section] of a Python ConfigParser file. Those of one name are merged.
type section struct {
	name    string
	line    int
	options map[string]string
}

func (l *list) readSections() ([]section, error) {
	text, lineOf := l.outdented()
	file, err := ini.LoadSources(ini.LoadOptions{
		InsensitiveKeys: true, AllowPythonMultilineValues: true,
		IgnoreContinuation: true, IgnoreInlineComment: true, ReaderBufferSize: 16 << 10,
	}, []byte(text))
	if err != nil {
		// The library's message quotes the line, which may hold a password.
		_, line, _ := strings.Cut(err.Error(), ": ")
		if bad, ok := errors.AsType[ini.ErrDelimiterNotFound](err); ok {
			line = bad.Line
		}
		return nil, &fault.Fault{File: l.file, Line: lineOf[strings.TrimSpace(line)],
			Message: "a line is neither a [section] nor an option", Hint: "write a feed as [https://example.com/feed], and an option as name = value"}
	}
	var sections []section
	for _, s := range file.Sections() {
		options := s.KeysHash()
		for name, value := range options {
			options[name] = strings.TrimSpace(strings.ReplaceAll(value, "%%", "%"))
		}
		sections = append(sections, section{strings.TrimSpace(s.Name()), lineOf["["+s.Name()+"]"], options})
	}
	return sections, nil
}

// outdented drops comments and leaves only continuation lines indented: the ini
// package takes any indented line for one, but to ConfigParser it must be deeper
// than its option. It also returns where each line first stands.
func (l *list) outdented() (text string, lineOf map[string]int) {
	var out strings.Builder
	lineOf = map[string]int{}
	optionIndent := -1
	for i, start := range l.lines {
		line := l.text[start:]
		if i+1 < len(l.lines) {
			line = l.text[start:l.lines[i+1]]
		}
		// The ini package would also cut "Planet #1" short.
		content, _, _ := strings.Cut(line, " # ")
		content, _, _ = strings.Cut(content, " ;")
		content = strings.TrimSpace(content)
		if content == "" || content[0] == '#' || content[0] == ';' {
			continue
		}
		switch indent := len(line) - len(strings.TrimLeft(line, " \t")); {
		case content[0] == '[' && (indent <= optionIndent || optionIndent < 0 || strings.Contains(content, "://")):
			optionIndent = -1
		case optionIndent >= 0 && indent > optionIndent:
			out.WriteByte(' ')
		default:
			optionIndent = indent
		}
		if lineOf[content] == 0 {
			lineOf[content] = i + 1
		}
		out.WriteString(content + "\n")
	}
	return out.String(), lineOf
}
