package normalize

import (
	"cmp"
	"mime"
	"slices"
	"strconv"
	"strings"

	"schwag/internal/markup"
	"schwag/normalize/atom"
)

// liftLinks adds the links that gofeed does not see as links.
func (rec *record) liftLinks() {
	if f := rec.find(name{"feedburner", "origlink"}); rec.resource(f) != "" {
		f.mapped = true
		rec.links = slices.DeleteFunc(rec.links, func(link atom.Link) bool { return link.Rel == "alternate" })
		rec.links = slices.Insert(rec.links, 0, atom.Link{Rel: "alternate", Href: rec.resource(f)})
	}
	if rec.links.Href("alternate") == "" {
		rec.links = appendLink(rec.links, atom.Link{Href: rec.permalink()})
	}
	for i := range rec.fields {
		f := &rec.fields[i]
		link := atom.Link{Rel: "enclosure"}
		switch f.name {
		case name{"enc", "enclosure"}:
			file := cmp.Or(firstElement(f.Node), f.Node)
			link.Href, link.Length = cmp.Or(attr(file, "resource"), attr(file, "url"), attr(file, "about")), byteCount(attr(file, "length"))
			link.Type, f.mapped = attr(file, "type"), link.Href != ""
		case name{atomXML, "content"}:
			link.Href, link.Type = attr(f.Node, "src"), attr(f.Node, "type")
			if strings.Contains(link.Type, "html") {
				link.Rel = "alternate"
			}
		default:
			continue
		}
		link.Href = rec.within(f.Node).base.Link(link.Href)
		rec.links = appendLink(rec.links, link)
	}
	if rec.links.Href("enclosure") == "" {
		rec.links = append(rec.links, rec.attachments()...)
	}
}

// permalink returns the address that an RSS item's guid or rdf:about gives, or "".
func (rec *record) permalink() string {
	address := attr(rec.node, "about")
	if f := rec.find(name{rss, "guid"}); f != nil && !strings.EqualFold(attr(f.Node, "isPermaLink"), "false") {
		address = f.value()
	}
	// Many guids such as "42" leave out isPermaLink="false".
	if markup.Scheme(address) == "" && !strings.HasPrefix(address, "/") {
		return ""
	}
	return rec.base.Resource(address)
}

// appendLink adds a link that has an address, without the parts that Atom would reject.
func appendLink(links atom.Links, link atom.Link) atom.Links {
	if link.Href == "" {
		return links
	}
	link.Rel, link.Type = relation(link.Rel), mediaType(link.Type)
	link.Title, link.Hreflang = collapse(link.Title), markup.Language(link.Hreflang)
	switch {
	case link.Rel != "enclosure":
	case link.Type == "":
		link.Type = typeByName(link.Href)
	case strings.HasSuffix(link.Type, "/octet-stream") && isPlayable(medium("", link.Href)):
		link.Type = typeByName(link.Href) // a file host's default, which would get no player
	}
	link.Length = max(link.Length, 0)
	return append(links, link)
}

// relation returns a name or an IRI, as RFC 4287, 4.2.7.2 requires.
func relation(rel string) string {
	rel = strings.TrimPrefix(rel, "http://www.iana.org/assignments/relation/")
	if markup.IsIRI(rel) {
		return rel
	}
	rel, _, _ = strings.Cut(strings.ToLower(rel), " ")
	if strings.Trim(rel, "abcdefghijklmnopqrstuvwxyz0123456789.-_") != "" {
		return "related"
	}
	return cmp.Or(rel, "alternate")
}

func mediaType(value string) string {
	if value == "" || value == "text/html" {
		return value
	}
	kind, parameters, err := mime.ParseMediaType(value)
	if !strings.Contains(kind, "/") {
		return ""
	}
	if err != nil {
		return kind
	}
	return mime.FormatMediaType(kind, parameters)
}

func byteCount(value string) int64 {
	if value == "" {
		return 0
	}
	n, err := strconv.ParseUint(strings.ReplaceAll(value, ",", ""), 10, 63)
	if err != nil {
		return 0
	}
	return int64(n)
}

// escapedOnce mends an address that was escaped twice: no query has a parameter named "amp;b".
func escapedOnce(address string) string {
	return strings.ReplaceAll(strings.ReplaceAll(address, "&amp;", "&"), "&#038;", "&")
}

// withScheme completes an address that was typed as into a browser.
func withScheme(address string) string {
	if strings.HasPrefix(address, "www.") {
		return "http://" + address
	}
	return address
}

// tidyLinks drops repeats and puts the page that a reader wants first. RFC 4287
// allows one alternate for each type and language, so others become "related".
func tidyLinks(links atom.Links) atom.Links {
	if len(links) < 2 {
		return links
	}
	page := slices.IndexFunc(links, func(link atom.Link) bool {
		return link.Rel == "alternate" && (link.Type == "" || strings.Contains(link.Type, "html"))
	})
	if page > 0 {
		first := links[page]
		links = slices.Insert(slices.Delete(links, page, page+1), 0, first)
	}
	seen := map[[3]string]bool{}
	isRepeat := func(key [3]string) bool {
		was := seen[key]
		seen[key] = true
		return was
	}
	kept := links[:0]
	for _, link := range links {
		if isRepeat([3]string{link.Rel, link.Href}) {
			continue
		}
		if link.Rel == "alternate" && isRepeat([3]string{"", link.Type, link.Hreflang}) {
			if link.Rel = "related"; isRepeat([3]string{link.Rel, link.Href}) {
				continue
			}
		}
		kept = append(kept, link)
	}
	return kept
}
