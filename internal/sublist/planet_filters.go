package sublist

import (
	"net/url"
	"slices"
	"strings"

	"schwag/xbel"
)

// sifter is the Venus filter behind the options filter and exclude. Each line
// of its require must match an entry, and no line of its exclude.
const sifter = "regexp_sifter.py"

func (p *planet) readFilters(n *xbel.Node, s section) {
	required, excluded := expressions(p.option(s, "filter")), expressions(p.option(s, "exclude"))
	own, hasOwn := s.options["filters"]
	if !hasOwn {
		own = p.defaults.options["filters"]
	}
	for filter := range strings.FieldsSeq(p.site.options["filters"] + " " + own) {
		name, query, _ := strings.Cut(filter, "?")
		arguments, err := url.ParseQuery(query)
		if name != sifter || err != nil {
			p.dropped["["+name+"]"] = 1
			continue
		}
		options := p.sifter.options
		for option, into := range map[string]*[]string{"require": &required, "exclude": &excluded} {
			if arguments.Has(option) {
				*into = append(*into, expressions(arguments.Get(option))...)
			} else {
				*into = append(*into, expressions(options[option])...)
			}
		}
	}
	if required = p.usable(n, required); len(required) > 0 {
		p.set(n, "include", required[0])
		for _, other := range required[1:] {
			p.note(n.Line, "the filter "+xbel.Quote(other)+" of "+n.Label()+" is not carried over: a bookmark has one include",
				"put the bookmark in a folder, and this filter on that")
		}
	}
	if excluded = p.usable(n, excluded); len(excluded) > 0 {
		p.set(n, "exclude", strings.Join(excluded, "|"))
	}
}

func expressions(option string) []string {
	var all []string
	for line := range strings.Lines(option) {
		if line = strings.TrimSpace(line); line != "" {
			all = append(all, line)
		}
	}
	return all
}

// usable drops, with a note, the expressions that only Python can read.
func (p *planet) usable(n *xbel.Node, expressions []string) []string {
	return slices.DeleteFunc(expressions, func(expression string) bool {
		err, checked := p.checked[expression]
		if !checked {
			_, err = xbel.ParseFilter(expression)
			p.checked[expression] = err
		}
		if err != nil {
			p.note(n.Line, "the filter "+xbel.Quote(expression)+" of "+n.Label()+" is not carried over: it "+err.Error(), "")
		}
		return err != nil
	})
}
