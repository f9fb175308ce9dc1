package xbel

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"schwag/internal/fault"
	"schwag/internal/suggest"
	"schwag/internal/xmltree"
)

// badValue says what is wrong with a value. The message continues a sentence
// whose subject is the value.
func badValue(message, hint string) error { return &fault.Fault{Message: message, Hint: hint} }

// ParseBaseURL checks the address of a site and makes it end in a slash. The
// error is a *fault.Fault whose message continues a sentence about the value,
// as in "is not an http(s) address".
func ParseBaseURL(value string) (string, error) {
	site, err := url.Parse(strings.TrimSpace(value))
	switch {
	case err != nil || site.Hostname() == "" || site.Scheme != "http" && site.Scheme != "https":
		return "", badValue("is not an http(s) address", "write it in full, as in https://example.com/planet/")
	case site.User != nil || site.RawQuery != "" || site.Fragment != "" || strings.Contains(value, "${"):
		return "", badValue("is more than a host and a path", "every feed publishes it: leave out any password, query, fragment or variable")
	}
	site.ForceQuery = false
	return strings.TrimSuffix(strings.TrimSuffix(site.String(), "/index.html"), "/") + "/", nil
}

func parseLanguage(value string) (string, error) {
	tag, err := language.Raw.Parse(value)
	if err != nil {
		return "", badValue("is not a language tag", `write a tag such as "en", "de" or "pt-BR"`)
	}
	return tag.String(), nil
}

func parseCount(value string) (int, error) {
	count, err := strconv.ParseInt(value, 10, 32)
	if err != nil || count < 1 {
		return 0, badValue("is not a number of entries", `write a whole number from 1 up, such as "20"`)
	}
	return int(count), nil
}

func parseCap(value string) (int, error) {
	if isAll(value) {
		return 0, nil
	}
	count, err := parseCount(value)
	if err != nil {
		return 0, badValue(err.Error(), `write a whole number from 1 up, or "all" for no cap`)
	}
	return count, nil
}

func isAll(value string) bool {
	return slices.Contains([]string{"all", "forever", "unlimited"}, strings.ToLower(value))
}

func parseBool(value string) (bool, error) {
	switch strings.ToLower(value) {
	case "yes", "y", "true", "on", "1":
		return true, nil
	case "no", "n", "false", "off", "0":
		return false, nil
	}
	return false, badValue("is neither yes nor no", `write "yes" or "no"`)
}

func parseChoice(value string, choices ...string) (string, error) {
	if choice := strings.ToLower(value); slices.Contains(choices, choice) {
		return choice, nil
	}
	nearest, _ := suggest.Nearest(value, choices)
	return "", badValue("is not one of "+strings.Join(choices, ", "), fmt.Sprintf("did you mean %q?", nearest))
}

func parseContent(value string) (Content, error) {
	choice, err := parseChoice(value, contentNames...)
	return Content(slices.Index(contentNames, choice)), err
}

func parseIdentity(value string) (string, error) {
	if strings.EqualFold(value, "guid") {
		return "id", nil
	}
	return parseChoice(value, "id", "link", "title", "text")
}

// parseViews checks only the shape of the names: which exist depends on the templates.
func parseViews(value string) ([]string, error) {
	switch strings.ToLower(value) {
	case "all":
		return nil, nil
	case "none":
		return []string{}, nil
	}
	views := strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
	if len(views) == 0 || strings.ContainsAny(value, `/\*`) {
		return nil, badValue("is not a list of file names", `write names such as "rss20.xml feed.json", or "all" or "none"`)
	}
	return views, nil
}

func parseSlug(value string) (string, error) {
	slug := norm.NFC.String(value)
	if hyphenated := strings.ReplaceAll(slug, "_", "-"); Slugify(hyphenated) == hyphenated {
		return slug, nil
	}
	hint := "use lower-case letters and digits, joined by hyphens"
	if better := Slugify(CleanText(value)); better != "" {
		hint += fmt.Sprintf(", as in %q", better)
	}
	return "", badValue("cannot name a directory", hint)
}

func parseEncoding(value string) (string, error) {
	if _, _, err := xmltree.Decode([]byte("<a/>"), "", value); err != nil {
		return "", badValue("is not a known encoding", `write a label such as "utf-8", "windows-1252" or "shift_jis"`)
	}
	return strings.ToLower(value), nil
}

// parseWas splits only addresses at spaces, since a path may hold one.
func parseWas(value string) ([]string, error) {
	hrefs := strings.Fields(value)
	if !strings.Contains(value, "://") && !strings.Contains(value, "${") {
		hrefs = []string{value}
	}
	for i, typed := range hrefs {
		href, err := CleanHref(typed)
		if err != nil {
			return nil, badValue("is not an address or a path", "write the bookmark's former href as it stood")
		}
		hrefs[i] = href
	}
	return hrefs, nil
}

// ParseFilter compiles the value of include or exclude. The error is as for ParseBaseURL.
func ParseFilter(value string) (*regexp.Regexp, error) {
	filter, err := regexp.Compile("(?i)" + norm.NFC.String(value))
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, badValue("is not a regular expression: "+bad.Code.String(), filterHint(value, bad))
	} else if err != nil {
		return nil, err
	}
	if (strings.HasPrefix(value, "|") || strings.HasSuffix(value, "|") || strings.Contains(value, "||")) && filter.MatchString("") {
		return nil, badValue("has an empty alternative, which matches every entry", `remove the stray "|"`)
	}
	return filter, nil
}

func filterHint(value string, bad *syntax.Error) string {
	switch {
	case bad.Code == syntax.ErrInvalidPerlOp, bad.Code == syntax.ErrInvalidNamedCapture:
		return "look-ahead and look-behind are not supported; use include and exclude together"
	case strings.HasPrefix(value, "*"):
		return `a word matches anywhere, so it needs no "*" around it`
	}
	return "to match this very text, write " + Quote(regexp.QuoteMeta(CleanText(value)))
}
