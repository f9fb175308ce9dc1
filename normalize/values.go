package normalize

import (
	"cmp"
	"mime"
	"net/mail"
	"slices"
	"strconv"
	"strings"

	"schwag/internal/markup"
	"schwag/normalize/atom"
)

// appendLink adds a link that has an address, without the parts that Atom would reject.
func appendLink(links atom.Links, link atom.Link) atom.Links {
	if link.Href == "" {
		return links
	}
	link.Rel, link.Type = relation(link.Rel), mediaType(link.Type)
	link.Title, link.Hreflang = collapse(link.Title), markup.Language(link.Hreflang)
	if link.Type == "" && link.Rel == "enclosure" {
		link.Type = typeByName(link.Href)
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

func appendCategory(categories []atom.Category, c atom.Category) []atom.Category {
	c.Label = collapse(c.Label)
	if c.Term = cmp.Or(collapse(c.Term), c.Label); c.Term == "" {
		return categories
	}
	if !markup.IsIRI(c.Scheme) {
		c.Scheme = ""
	}
	return append(categories, c)
}

func appendPerson(people []atom.Person, p atom.Person) []atom.Person {
	p.Email = emailAddress(p.Email)
	if p.Name = cmp.Or(collapse(p.Name), p.Email, hostOf(p.URI)); p.Name == "" {
		return people
	}
	return append(people, p)
}

// parsePerson reads "desk@x.example (News Desk)", "News Desk <desk@x.example>"
// and their like.
func parsePerson(value string) atom.Person {
	value = looseText(value)
	at := strings.IndexByte(value, '@')
	if at < 0 {
		return atom.Person{Name: value}
	}
	const delimiters = ` ()<>[],;"`
	start, end := strings.LastIndexAny(value[:at], delimiters)+1, len(value)
	if i := strings.IndexAny(value[at:], delimiters); i >= 0 {
		end = at + i
	}
	email := emailAddress(value[start:end])
	if email == "" {
		return atom.Person{Name: value}
	}
	name := strings.Trim(strings.TrimRight(value[:start], "(<[")+strings.TrimLeft(value[end:], ")>]"), ` ,;-"`)
	if strings.HasPrefix(name, "(") && strings.HasSuffix(name, ")") {
		name = name[1 : len(name)-1]
	}
	return atom.Person{Name: name, Email: email}
}

// emailAddress returns a bare addr-spec, or "".
func emailAddress(value string) string {
	if value = strings.TrimPrefix(strings.TrimSpace(value), "mailto:"); value == "" {
		return ""
	}
	address, err := mail.ParseAddress(value)
	if err != nil || address.Address != value {
		return ""
	}
	return value
}

// uniquePeople merges the mentions of one name, as in both author and dc:creator.
func uniquePeople(people []atom.Person) []atom.Person {
	if len(people) < 2 {
		return people
	}
	index := map[string]int{}
	kept := people[:0]
	for _, p := range people {
		if i, seen := index[p.Name]; seen {
			kept[i].Email, kept[i].URI = cmp.Or(kept[i].Email, p.Email), cmp.Or(kept[i].URI, p.URI)
			continue
		}
		index[p.Name] = len(kept)
		kept = append(kept, p)
	}
	return kept
}

func unique[T comparable](values []T) []T {
	if len(values) < 2 {
		return values
	}
	seen := map[T]bool{}
	return slices.DeleteFunc(values, func(value T) bool {
		was := seen[value]
		seen[value] = true
		return was
	})
}
