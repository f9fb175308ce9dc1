package listfile

import (
	"errors"
	"slices"

	"schwag/internal/fault"
	"schwag/internal/xmlout"
	"schwag/internal/xmltree"
	"schwag/xbel"
)

// Addition is a bookmark or, if Ref is set, an alias.
type Addition struct {
	// Parent is a folder of the tree that xbel.Parse makes of the same bytes.
	Parent *xbel.Node
	// Folders are the titles of new folders to nest the addition in, outermost first.
	Folders          []string
	Href, Title, Ref string
}

// Insert returns data with the addition at the end of its parent, in the file's
// own indentation, line ends and encoding.
func Insert(file string, data []byte, add Addition) ([]byte, error) {
	text, _, err := xmltree.Decode(data, "", "")
	if err != nil {
		return nil, err
	}
	doc, err := xmltree.Parse(text)
	if err != nil {
		return nil, err
	}
	parent := elementAt(doc.Root, add.Parent.Offset)
	style := styleOf(text, doc.Root)
	edit := style.appendTo(text, parent, add.lines(style))
	edited, ok := edit.apply(data, text)
	if !ok {
		return nil, &fault.Fault{File: file, Message: "its encoding cannot be edited in place", Hint: "save the file as UTF-8"}
	}
	if _, err := xbel.Parse(file, edited); err != nil {
		return nil, errors.New("the addition would break the list: " + fault.List(err)[0].Message)
	}
	return edited, nil
}

func elementAt(element *xmltree.Node, offset int) *xmltree.Node {
	for _, child := range element.Children {
		if child.Start <= offset && offset < child.End {
			return elementAt(child, offset)
		}
	}
	return element
}

// line is a line of the addition, and how many steps it is indented.
type line struct {
	depth int
	text  string
}

func (add Addition) lines(style style) []line {
	title := func(text string) string { return string(xmlout.Element(nil, "title", text)) }
	var lines []line
	for depth, folder := range add.Folders {
		lines = append(lines, line{depth, "<folder>"}, line{depth + 1, title(folder)})
	}
	switch depth, start := len(add.Folders), string(xmlout.Start(nil, "bookmark", "href", add.Href)); {
	case add.Ref != "":
		lines = append(lines, line{depth, string(xmlout.Empty(nil, "alias", "ref", add.Ref))})
	case add.Title == "":
		lines = append(lines, line{depth, string(xmlout.Empty(nil, "bookmark", "href", add.Href))})
	case style.compact:
		lines = append(lines, line{depth, start + title(add.Title) + "</bookmark>"})
	default:
		lines = append(lines, line{depth, start}, line{depth + 1, title(add.Title)}, line{depth, "</bookmark>"})
	}
	for depth := range slices.Backward(add.Folders) {
		lines = append(lines, line{depth, "</folder>"})
	}
	return lines
}
