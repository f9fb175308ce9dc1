package sublist

import (
	"strings"

	"golang.org/x/net/html"

	"schwag/internal/xmltree"
)

// format names a kind of list, as a message would.
type format string

const (
	unknownFormat  format = ""
	xbelFormat     format = "an XBEL list"
	opmlFormat     format = "an OPML list"
	netscapeFormat format = "a browser's bookmark file"
	planetFormat   format = "a Planet configuration"
)

// source is the text of a list.
type source struct {
	file   string
	text   string
	lossy  bool
	format format
}

// decode tells the format by content, since exports carry any name. What cannot
// be decoded has no known format, and is left to the XBEL reader to explain.
func decode(file string, data []byte, charset string) source {
	text, lossy, err := xmltree.Decode(data, charset, "")
	if err != nil {
		return source{file: file}
	}
	return source{file: file, text: text, lossy: lossy, format: formatOf(text)}
}

func formatOf(text string) format {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' || line[0] == ';' {
			continue
		}
		if strings.Contains(line, "<") && line[0] != '[' {
			break
		}
		if line[0] == '[' && strings.Contains(line, "]") && !strings.ContainsAny(line, `{"`) {
			return planetFormat
		}
	}
	return markupFormatOf(text)
}

func markupFormatOf(text string) format {
	tokens := html.NewTokenizer(strings.NewReader(text))
	previous := ""
	for {
		switch tokens.Next() {
		case html.ErrorToken:
			return unknownFormat
		case html.DoctypeToken:
			if strings.Contains(strings.ToLower(string(tokens.Text())), "netscape-bookmark-file") {
				return netscapeFormat
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			tag, _ := tokens.TagName()
			name := string(tag)
			switch name = name[strings.IndexByte(name, ':')+1:]; {
			case name == "xbel":
				return xbelFormat
			case name == "opml":
				return opmlFormat
			case name == "rss" || name == "feed" || name == "rdf":
				return unknownFormat
			case previous == "dt" && (name == "a" || name == "h3"):
				return netscapeFormat
			}
			previous = name
		}
	}
}
