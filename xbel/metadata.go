package xbel

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"schwag/internal/fault"
	"schwag/internal/suggest"
	"schwag/internal/xmltree"
)

// Owner is the owner of the metadata element whose attributes are settings.
const Owner = "schwag"

const (
	paramPrefix     = "param-"
	metadataExample = `settings are attributes, as in <info><metadata owner="schwag" limit="20"/></info>`
)

// place is where a setting may stand.
type place int

const (
	anywhere place = iota
	onRoot
	belowRoot
	onBookmark
)

type setting struct {
	name  string
	place place
	set   func(r *reader, s *Settings, value string) error
}

// field makes the setter that parses a value into one field of Settings.
func field[T any](parse func(string) (T, error), of func(*Settings) *T) func(*reader, *Settings, string) error {
	return func(_ *reader, s *Settings, value string) error {
		parsed, err := parse(strings.TrimSpace(value))
		if err == nil {
			*of(s) = parsed
		}
		return err
	}
}

var settingTable = []setting{
	{"base-url", onRoot, field(ParseBaseURL, func(s *Settings) *string { return &s.BaseURL })},
	{"language", onRoot, field(parseLanguage, func(s *Settings) *string { return &s.Language })},
	{"timezone", onRoot, field(ParseZone, func(s *Settings) **time.Location { return &s.Timezone })},
	{"limit", anywhere, field(parseCount, func(s *Settings) *int { return &s.Limit })},
	{"per-source", anywhere, field(parseCap, func(s *Settings) *int { return &s.PerSource })},
	{"views", anywhere, field(parseViews, func(s *Settings) *[]string { return &s.Views })},
	{"content", anywhere, field(parseContent, func(s *Settings) *Content { return &s.Content })},
	{"interval", anywhere, field(parseInterval, func(s *Settings) *time.Duration { return &s.Interval })},
	{"keep", anywhere, field(parseKeep, func(s *Settings) *Keep { return &s.Keep })},
	{"paused", anywhere, field(parseBool, func(s *Settings) *bool { return &s.Paused })},
	{"include", anywhere, func(r *reader, s *Settings, value string) error { return r.setFilter(&s.Include, value) }},
	{"exclude", anywhere, func(r *reader, s *Settings, value string) error { return r.setFilter(&s.Exclude, value) }},
	{"rollup", belowRoot, field(parseBool, func(s *Settings) *bool { return &s.Rollup })},
	{"slug", belowRoot, field(parseSlug, func(s *Settings) *string { return &s.Slug })},
	{"encoding", onBookmark, field(parseEncoding, func(s *Settings) *string { return &s.Encoding })},
	{"assume-timezone", onBookmark, field(ParseZone, func(s *Settings) **time.Location { return &s.AssumeTimezone })},
	{"identity", onBookmark, field(parseIdentity, func(s *Settings) *string { return &s.Identity })},
	{"was", onBookmark, field(parseWas, func(s *Settings) *[]string { return &s.Was })},
	{"private", onBookmark, field(parseBool, func(s *Settings) *bool { return &s.Private })},
}

func settingNamed(name string) (setting, bool) {
	i := slices.IndexFunc(settingTable, func(s setting) bool { return strings.EqualFold(s.name, name) })
	if i < 0 {
		return setting{}, false
	}
	return settingTable[i], true
}

// setFilter compiles each expression once: a planet repeats one on hundreds of bookmarks.
func (r *reader) setFilter(filter **regexp.Regexp, value string) (err error) {
	if *filter = r.filters[value]; *filter == nil {
		*filter, err = ParseFilter(value)
		r.filters[value] = *filter
	}
	return err
}

// readMetadata applies a metadata element to n, if it is ours. seen holds the settings that n already has.
func (r *reader) readMetadata(n *Node, element *xmltree.Node, seen map[string]bool) {
	owner := attr(element, "owner")
	if !strings.EqualFold(owner, Owner) {
		if _, likely := suggest.Nearest(owner, []string{Owner}); (likely || owner == "") && strayedSetting(element) != "" {
			r.fail(r.line(element), fmt.Sprintf("these settings have the owner %s", Quote(owner)), `write owner="schwag"`)
		}
		return
	}
	if len(elements(element)) > 0 || strings.TrimSpace(element.InnerText()) != "" {
		r.fail(r.line(element), "schwag's <metadata> has content", metadataExample)
	}
	for _, a := range element.Attrs {
		name := strings.ToLower(a.Local)
		if name == "owner" || name == "xmlns" || a.Prefix != "" {
			continue
		}
		line := r.attrLine(element, a.Local)
		if seen[name] {
			r.fail(line, fmt.Sprintf("%s is set twice on %s", name, n.Label()), `keep one; a filter takes several words as "one|other"`)
		} else if problem := r.set(n, a.Local, a.Value); problem != nil {
			r.fail(line, problem.Message, problem.Hint)
		} else if name == "views" {
			n.Settings.ViewsLine = line
		}
		seen[name] = true
	}
}

func (r *reader) set(n *Node, name, value string) *fault.Fault {
	if strings.HasPrefix(strings.ToLower(name), paramPrefix) {
		return n.Settings.setParam(name[len(paramPrefix):], value)
	}
	setting, known := settingNamed(name)
	switch {
	case !known:
		return unknownSetting(name)
	case setting.place == onRoot && n.Parent != nil:
		return &fault.Fault{Message: setting.name + " is a setting of the whole site", Hint: "move it to the <info> directly inside <xbel>"}
	case setting.place == belowRoot && n.Parent == nil:
		return &fault.Fault{Message: setting.name + " does not apply to the root", Hint: "move it to a folder or a bookmark"}
	case setting.place == onBookmark && n.Kind != Bookmark:
		return &fault.Fault{Message: setting.name + " is a setting of one bookmark", Hint: "move it to each bookmark that needs it"}
	case strings.TrimSpace(value) == "":
		return &fault.Fault{Message: setting.name + " is empty", Hint: "give it a value or remove it"}
	}
	if err := setting.set(r, &n.Settings, value); err != nil {
		problem := fault.List(err)[0]
		subject := setting.name + "=" + Quote(value)
		if setting.name == "was" {
			subject = "was" // it may hold a password in a form that cannot be recognized
		}
		return &fault.Fault{Message: subject + " " + problem.Message, Hint: problem.Hint}
	}
	return nil
}

func unknownSetting(name string) *fault.Fault {
	names := make([]string, len(settingTable))
	for i, s := range settingTable {
		names[i] = s.name
	}
	nearest, likely := suggest.Nearest(name, names)
	hint := fmt.Sprintf("did you mean %q?", nearest)
	if !likely {
		hint = fmt.Sprintf("the nearest is %q; the settings are %s and param-NAME", nearest, strings.Join(names, ", "))
	}
	return &fault.Fault{Message: "unknown setting " + Quote(name), Hint: hint}
}

func (s *Settings) setParam(name, value string) *fault.Fault {
	startsWell := strings.IndexFunc(name, func(r rune) bool { return unicode.IsLetter(r) || r == '_' }) == 0
	if !startsWell || strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	}) {
		return &fault.Fault{Message: Quote(paramPrefix+name) + " does not name a template parameter", Hint: "start the name with a letter, as in param-footer"}
	}
	params := map[string]string{}
	maps.Copy(params, s.Params)
	params[name] = value
	s.Params = params
	return nil
}

// strayedSetting returns an attribute of the element that is named like a setting, if any.
func strayedSetting(element *xmltree.Node) string {
	for _, a := range element.Attrs {
		if _, known := settingNamed(a.Local); a.Prefix == "" && (known || strings.HasPrefix(a.Local, paramPrefix)) {
			return a.Local
		}
	}
	return ""
}
