package normalize

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"schwag/internal/markup"
	"schwag/internal/xmltree"
	"schwag/normalize/atom"
)

func (x *xmlReader) readHead() error {
	rec, head := &x.head, &x.result.Head
	head.Lang = rec.language() // dates are read in this language
	if err := x.describe(rec, head); err != nil {
		return err
	}
	x.authors = head.Authors
	// An editor answers for the feed, but did not write its posts.
	if len(head.Authors) == 0 {
		head.Authors = appendPerson(nil, parsePerson(rec.find(name{rss, "managingeditor"}).value()))
	}
	x.result.Self = head.Links.Href("self")
	head.Links = slices.DeleteFunc(head.Links, func(link atom.Link) bool { return speaksForDocument(link.Rel) })
	x.result.UpdateEvery = updatePeriod(rec)
	x.settleHead()
	return nil
}

// describe fills in a head from a channel, a feed or an atom:source.
func (x *xmlReader) describe(rec *record, head *atom.Head) error {
	if err := mapWithGofeed([]*record{rec}); err != nil {
		return err
	}
	rec.liftDublinCore()
	rec.creditSpare()
	head.ID = rec.take(name{atomXML, "id"}).value()
	head.Title = x.textOf(rec, rec.take(titleFields...)).plain()
	head.Subtitle = x.textOf(rec, rec.take(subtitleFields...)).plain()
	head.Rights = x.textOf(rec, rec.take(rightsFields...)).plain()
	head.Lang = rec.language()
	if head.Updated, _ = x.dateOf(rec, updatedFields); head.Updated.IsZero() {
		head.Updated, _ = x.dateOf(rec, publishedFields)
	}
	head.Icon = rec.resource(rec.take(name{atomXML, "icon"}))
	head.Logo = cmp.Or(rec.resource(rec.take(name{atomXML, "logo"})), rec.ownImage(), rec.moduleImage())
	head.Authors, head.Contributors = uniquePeople(rec.authors), uniquePeople(rec.contributors)
	head.Categories, head.Links = uniqueCategories(rec.categories), tidyLinks(rec.links)
	head.Extensions = x.extensions(rec)
	return nil
}

// sourceOf reads the atom:source of an item.
func (x *xmlReader) sourceOf(n *xmltree.Node, outer scope) (*atom.Head, error) {
	head := new(atom.Head)
	if err := x.describe(x.newRecord(n, scope{base: outer.base}), head); err != nil {
		return nil, err
	}
	if head.ID != "" && !markup.IsIRI(head.ID) {
		head.ID = MintID(head.ID)
	}
	return head, nil
}

// speaksForDocument names the relations that would be false of a copy of the feed.
func speaksForDocument(rel string) bool {
	switch rel {
	case "self", "hub", "first", "last", "next", "prev", "previous", "current", "next-archive", "prev-archive":
		return true
	}
	return false
}

// updatePeriod returns the longer of the periods that ttl and the syndication module give.
func updatePeriod(rec *record) time.Duration {
	const day = 24 * time.Hour
	count := func(f *field) int64 {
		n, err := strconv.ParseUint(f.value(), 10, 20)
		if err != nil {
			return 0
		}
		return int64(n)
	}
	var period time.Duration
	switch strings.ToLower(rec.find(name{"sy", "updateperiod"}).value()) {
	case "hourly":
		period = time.Hour
	case "daily":
		period = day
	case "weekly":
		period = 7 * day
	case "monthly":
		period = 30 * day
	case "yearly":
		period = 365 * day
	}
	period /= time.Duration(max(1, count(rec.find(name{"sy", "updatefrequency"}))))
	return max(period, time.Duration(count(rec.find(name{rss, "ttl"})))*time.Minute)
}
