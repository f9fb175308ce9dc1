package xbel

import (
	"fmt"
	"slices"
	"strings"

	"schwag/internal/fault"
	"schwag/internal/suggest"
	"schwag/internal/xmltree"
)

// readNode reads a folder or a bookmark, with all that it holds.
func (r *reader) readNode(kind Kind, element *xmltree.Node, parent *Node, depth int) *Node {
	n := &Node{Kind: kind, ID: attr(element, "id"), Line: r.line(element), Offset: element.Start, Parent: parent, Mounted: r.untrusted}
	if parent == nil {
		n.Settings = Defaults()
	} else {
		n.Settings = parent.Settings.inherited()
	}
	if n.ID != "" {
		r.ids[n.ID] = append(r.ids[n.ID], n)
	}
	// Settings come first, wherever they stand, because the children inherit them.
	r.readHeading(n, element)
	if kind == Bookmark {
		r.readHref(n, element)
	}
	if depth > MaxDepth && kind == Folder {
		r.fail(n.Line, fmt.Sprintf("folders are nested more than %d deep", MaxDepth), "move this folder up")
		return n
	}
	for _, child := range element.Children {
		r.readChild(n, element, child, depth)
	}
	return n
}

func (r *reader) readHeading(n *Node, element *xmltree.Node) {
	var metadata []*xmltree.Node
	for _, child := range element.Children {
		switch nameIn(element, child) {
		case "title":
			if n.Title != "" && !r.untrusted {
				r.fail(r.line(child), n.Label()+" has a second <title>", "remove it, or give it a <folder> or <bookmark> of its own")
			}
			n.Title = CleanText(child.InnerText())
		case "desc":
			n.Desc = CleanText(n.Desc + " " + child.InnerText())
		case "info":
			metadata = append(metadata, child)
			metadata = append(metadata, elements(child)...)
		case "metadata":
			metadata = append(metadata, child)
		}
	}
	if n.Title == "" {
		n.Title = CleanText(attr(element, "title"))
	}
	if r.untrusted {
		return
	}
	seen := map[string]bool{}
	for _, each := range append(metadata, element) {
		if nameIn(element, each) == "metadata" {
			r.readMetadata(n, each, seen)
		} else if name := strayedSetting(each); name != "" {
			r.fail(r.attrLine(each, name), fmt.Sprintf("%s has no effect on <%s>", name, each.Local),
				fmt.Sprintf(`write it as <info><metadata owner="schwag" %s="..."/></info>`, name))
		}
	}
}

func (r *reader) readHref(n *Node, element *xmltree.Node) {
	typed := attr(element, "href")
	var err error
	switch {
	case r.untrusted:
		n.Href, err = LiteralURL(typed, r.base)
	case typed == "":
		r.fail(n.Line, n.Label()+" has no href", "set href to the address of its feed")
	default:
		n.Href, err = CleanHref(typed)
	}
	if err != nil {
		problem := fault.List(err)[0]
		r.note(n.Line, n.Label()+" is skipped: "+problem.Message, problem.Hint)
		r.skipped[n] = true
	}
}

func (r *reader) readChild(n *Node, element, child *xmltree.Node, depth int) {
	name := nameIn(element, child)
	if slices.Contains(nodeNames, name) && n.Kind == Bookmark {
		r.fail(r.line(child), fmt.Sprintf("<%s> is inside %s", child.Local, n.Label()), "only a folder can hold others; end the bookmark before it")
		return
	}
	switch name {
	case "folder":
		n.Children = append(n.Children, r.readNode(Folder, child, n, depth+1))
	case "bookmark":
		if bookmark := r.readNode(Bookmark, child, n, depth+1); !r.skipped[bookmark] {
			n.Children = append(n.Children, bookmark)
		}
	case "alias":
		r.aliases = append(r.aliases, reference{r.readLeaf(Alias, child, n), attr(child, "ref")})
	case "separator":
		r.readLeaf(Separator, child, n)
	default:
		r.checkOther(n, child, name)
	}
}

// readLeaf adds an alias or a separator to parent.
func (r *reader) readLeaf(kind Kind, element *xmltree.Node, parent *Node) *Node {
	n := &Node{Kind: kind, Line: r.line(element), Mounted: r.untrusted}
	parent.Append(n)
	r.checkHoldsNoNode(element)
	isOurs := func(e *xmltree.Node) bool { return strings.EqualFold(attr(e, "owner"), Owner) }
	if !r.untrusted && (strayedSetting(element) != "" || find(element, isOurs) != nil) {
		r.fail(n.Line, fmt.Sprintf("<%s> takes no settings", element.Local), "put it in a folder of its own, and the settings on that")
	}
	return n
}

// checkOther makes sure that what is not a node hides nothing that was meant as one.
func (r *reader) checkOther(n *Node, child *xmltree.Node, name string) {
	switch name {
	case "":
		if text := strings.TrimLeftFunc(child.Text, isBlank); text != "" && !r.untrusted {
			at := child.Start + len(r.text[child.Start:child.End]) - len(strings.TrimLeftFunc(r.text[child.Start:child.End], isBlank))
			r.fail(r.lines.At(at), "text stands loose in "+n.Label(), "a title goes in <title>, an address in <bookmark href=\"...\"/>, and a remark in <!-- -->")
		}
	case "info", "metadata":
		// What another owner keeps in its metadata is its own business.
		for _, each := range elements(child) {
			if name == "info" && nameIn(child, each) != "metadata" {
				r.checkOther(n, each, each.Local)
			}
		}
	case "title", "desc":
		r.checkHoldsNoNode(child)
	default:
		if r.untrusted || child.Prefix != "" {
			return
		}
		nearest, likely := suggest.Nearest(name, append([]string{"title", "desc", "info", "metadata"}, nodeNames...))
		_, isSetting := settingNamed(name)
		switch message := fmt.Sprintf("<%s> does not belong here", child.Local); {
		case isSetting:
			r.fail(r.line(child), message, metadataExample)
		case nearest == name:
			r.fail(r.line(child), message, "end the <info> before it")
		case likely:
			r.fail(r.line(child), message, fmt.Sprintf("did you mean <%s>?", nearest))
		case len(child.Attrs) > 0 || len(elements(child)) > 0:
			r.fail(r.line(child), message, "a folder holds <folder>, <bookmark>, <alias> and <separator>")
		default:
			r.note(r.line(child), fmt.Sprintf("<%s> is not XBEL, and is ignored", child.Local), "")
		}
	}
}

func (r *reader) checkHoldsNoNode(element *xmltree.Node) {
	if inner := find(element, func(e *xmltree.Node) bool { return slices.Contains(nodeNames, nameIn(element, e)) }); inner != nil {
		r.fail(r.line(inner), fmt.Sprintf("<%s> is inside <%s>", inner.Local, element.Local), fmt.Sprintf("end the <%s> before it", element.Local))
	}
}
