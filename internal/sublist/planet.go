package sublist

import (
	"slices"
	"strconv"
	"strings"

	"schwag/internal/xmltree"
	"schwag/xbel"
)

// planet is the config.ini of Planet Venus. Each section that is not [Planet],
// a template or a filter is a feed. An option that a section lacks comes from
// [DEFAULT], else from [Planet].
type planet struct {
	*list
	sections               []section
	site, defaults, sifter section
	checked                map[string]error // what is wrong with each expression, if anything
}

func readPlanet(source source) (*list, error) {
	p := planet{list: newList(source, ""), checked: map[string]error{}}
	var err error
	if p.sections, err = p.readSections(); err != nil {
		return nil, err
	}
	p.site, p.defaults, p.sifter = p.section("Planet"), p.section("DEFAULT"), p.section(sifter)
	p.readSite()
	for _, s := range p.sections {
		switch {
		case strings.EqualFold(s.name, "Planet") || strings.EqualFold(s.name, "DEFAULT"):
			p.drop(s, "name", "link", "items_per_page", "filter", "exclude", "filters", "ignore_in_feed", "new_feed_items")
		case s.name == sifter:
			p.drop(s, "require", "exclude")
		case isFrontPage(s.name):
			p.drop(s, "items_per_page")
		case isPlugin(s.name):
			p.dropped["["+s.name+"]"]++
		default:
			p.readFeed(s)
		}
	}
	return p.list, nil
}

func (p *planet) section(name string) section {
	if i := slices.IndexFunc(p.sections, func(s section) bool { return strings.EqualFold(s.name, name) }); i >= 0 {
		return p.sections[i]
	}
	return section{}
}

func (p *planet) option(s section, name string) string {
	for _, each := range []section{s, p.defaults, p.site} {
		if value, ok := each.options[name]; ok {
			return value
		}
	}
	return ""
}

func (p *planet) drop(s section, carried ...string) {
	for name := range s.options {
		if !slices.Contains(carried, name) {
			p.dropped[name]++
		}
	}
}

func isPlugin(name string) bool {
	suffixes := []string{".tmpl", ".xslt", ".dj", ".genshi", ".py", ".plugin", ".sed"}
	return !strings.Contains(name, "://") && slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

func isFrontPage(name string) bool { return isPlugin(name) && strings.Contains(name, "index.html") }

func (p *planet) readSite() {
	p.root.Title = xbel.CleanText(xmltree.DecodeReferences(p.site.options["name"]))
	if link := p.site.options["link"]; link != "" {
		if base, err := xbel.ParseBaseURL(link); err != nil {
			p.note(p.site.line, "link is not carried over: it "+err.Error(), "set base-url to where the site will be served")
		} else {
			p.set(p.root, "base-url", base)
		}
	}
	frontPage := p.site
	for _, s := range p.sections {
		if isFrontPage(s.name) && s.options["items_per_page"] != "" {
			frontPage = s
		}
	}
	if limit := p.option(frontPage, "items_per_page"); limit != "" {
		if count, err := strconv.ParseInt(limit, 10, 32); err != nil || count < 1 {
			p.note(frontPage.line, "items_per_page is not carried over: "+xbel.Quote(limit)+" is not a number of entries", "")
		} else {
			p.set(p.root, "limit", limit)
		}
	}
	if count, err := strconv.Atoi(p.option(p.site, "new_feed_items")); err == nil && count > 0 {
		p.note(p.site.line, "new_feed_items is not carried over: schwag takes every post of a new feed, and places it by its date",
			`to cap every feed's share of a page, set per-source="`+strconv.Itoa(count)+`"`)
	}
}

func (p *planet) readFeed(s section) {
	kind := s.options["content_type"]
	if slices.ContainsFunc([]string{"foaf", "csv", "config"}, func(other string) bool { return strings.Contains(kind, other) }) {
		p.note(s.line, "a reading list of type "+xbel.Quote(kind)+" is skipped", "only OPML and XBEL lists can be mounted")
		return
	}
	n := p.addBookmark(p.root, s.line, xmltree.DecodeReferences(s.options["name"]), s.name)
	if n == nil {
		return
	}
	p.drop(s, "name", "filter", "exclude", "filters", "ignore_in_feed", "content_type")
	p.readFilters(n, s)
	for ignored := range strings.FieldsSeq(p.option(s, "ignore_in_feed")) {
		if ignored == "id" {
			p.set(n, "identity", "link")
		} else {
			p.dropped["ignore_in_feed = "+ignored]++
		}
	}
}
