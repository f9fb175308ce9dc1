package normalize

import (
	"cmp"
	"net/mail"
	"strings"

	"schwag/normalize/atom"
)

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
			kept[i].Foreign = cmp.Or(kept[i].Foreign, p.Foreign)
			continue
		}
		index[p.Name] = len(kept)
		kept = append(kept, p)
	}
	return kept
}

// creditSpare takes the author from iTunes or Media RSS if there is no other. RSS's
// own author is an e-mail address, so one name from a module is that of its owner.
func (rec *record) creditSpare() {
	people := rec.authors
	lacksName := len(people) > 0 && people[0].Name == people[0].Email && rec.find(name{rss, "author"}) != nil
	if len(people) == 0 || lacksName && len(people) == 1 {
		people = appendPerson(people, parsePerson(rec.spareAuthor()))
	}
	if lacksName && len(people) == 2 && people[1].Email == "" {
		people[0].Name, people = people[1].Name, people[:1]
	}
	rec.authors = people
}

func (rec *record) spareAuthor() string {
	if f := rec.find(name{itunes, "author"}, name{"googleplay", "author"}); f != nil {
		return f.value()
	}
	for n := range rec.mediaElements("credit") {
		if attr(n, "role") == "author" {
			return n.InnerText()
		}
	}
	return ""
}
