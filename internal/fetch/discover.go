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

// feedLinks returns the feeds that a page names, in its order but with feeds
// of comments last.
func feedLinks(markup []byte, address *url.URL) []string {
	var posts, comments []string
	base := address
	tokens := html.NewTokenizer(bytes.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken && len(posts)+len(comments) < 100; kind = tokens.Next() {
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken {
			continue
		}
		name, more := tokens.TagName()
		isBase := string(name) == "base"
		if !isBase && string(name) != "link" {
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
		switch {
		case isBase && base == address:
			base = target
		case !namesFeed(attributes["rel"], attributes["type"]):
		case strings.Contains(strings.ToLower(attributes["title"]), "comments feed"), strings.Contains(target.Path, "/comments/"):
			comments = append(comments, target.String())
		default:
			posts = append(posts, target.String())
		}
	}
	return slices.Compact(append(posts, comments...))
}

// namesFeed leaves out application/json, which WordPress uses for its API.
func namesFeed(rel, mediaType string) bool {
	relations := strings.Fields(strings.ToLower(rel))
	mediaType, _, _ = strings.Cut(strings.ToLower(mediaType), ";")
	switch strings.TrimSpace(mediaType) {
	case "application/atom+xml", "application/rss+xml", "application/rdf+xml", "application/feed+json":
		return slices.Contains(relations, "alternate") || slices.Contains(relations, "feed")
	case "":
		return slices.Contains(relations, "feed")
	}
	return false
}
