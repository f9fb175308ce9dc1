package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// maxCandidates bounds the requests that one page can cause.
const maxCandidates = 3

// A page is an HTML answer, reduced to the feeds that it names.
type page struct {
	route
	feeds []string
}

// discover adopts the first of a page's feeds that can be read.
func (v *visit) discover(ctx context.Context, p *page, notFeed error) (Outcome, error) {
	var first error
	for _, link := range p.feeds[:min(len(p.feeds), maxCandidates)] {
		next, err := v.step(p.route, link)
		if err == nil {
			next.permanent, next.moved, next.discovered, next.named = true, true, true, next.url
			var outcome Outcome
			if outcome, _, err = v.try(ctx, next); err == nil {
				return outcome, nil
			}
			if refusal, ok := errors.AsType[*statusError](err); ok {
				refusal.gone = false // the page itself is still there
			}
			err = fmt.Errorf("%s: %w", v.brief(next.url), err)
		}
		first = cmp.Or(first, err)
	}
	if first == nil {
		return Failed, fmt.Errorf("%w; it names no feed", notFeed)
	}
	return Failed, fmt.Errorf("not a feed but a page, and the feed that it names fails: %w", first)
}

// How likely a link is to lead to the site's main feed, from the most.
const (
	declaredFeed = iota
	probableFeed
	commentsFeed
	noFeed
)

// feedLinks returns the feeds that a page names, the likeliest first.
func feedLinks(markup []byte, address *url.URL) []string {
	var ranked [noFeed][]string
	base := address
	tokens := html.NewTokenizer(bytes.NewReader(markup))
	for count := 0; count < 100; {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			break
		}
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken {
			continue
		}
		name, more := tokens.TagName()
		element := string(name)
		if element != "base" && element != "link" && element != "a" {
			continue
		}
		attributes := map[string]string{}
		for more {
			var key, value []byte
			key, value, more = tokens.TagAttr()
			attributes[string(key)] = strings.TrimSpace(string(value))
		}
		target, err := base.Parse(attributes["href"])
		if err != nil || attributes["href"] == "" {
			continue
		}
		target.User = nil
		if element == "base" && base == address {
			base = target
		} else if rank := rankLink(element, attributes, target); rank != noFeed {
			ranked[rank] = append(ranked[rank], target.String())
			count++
		}
	}
	return slices.Compact(slices.Concat(ranked[:]...))
}

func rankLink(element string, attributes map[string]string, target *url.URL) int {
	relations := strings.Fields(strings.ToLower(attributes["rel"]))
	mediaType, _, _ := strings.Cut(strings.ToLower(attributes["type"]), ";")
	title := strings.ToLower(attributes["title"])
	isFeed := slices.Contains(relations, "feed")
	if !isFeed && !slices.Contains(relations, "alternate") {
		return noFeed
	}
	rank := declaredFeed
	switch strings.TrimSpace(mediaType) {
	case "application/atom+xml", "application/rss+xml", "application/rdf+xml", "application/feed+json":
	case "application/json", "application/xml", "text/xml":
		// JSON Feed 1.0 and old blogs use these, but so does WordPress for its API.
		words := title + " " + strings.ToLower(target.Path)
		if !slices.ContainsFunc([]string{"feed", "rss", "atom"}, func(word string) bool { return strings.Contains(words, word) }) {
			return noFeed
		}
		rank = probableFeed
	case "":
		if !isFeed {
			return noFeed
		}
	default:
		return noFeed
	}
	switch {
	case strings.Contains(title, "comments feed"), strings.Contains(target.Path, "/comments/"):
		return commentsFeed
	case element == "a":
		return probableFeed
	}
	return rank
}
