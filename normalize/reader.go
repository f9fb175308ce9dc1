package normalize

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"schwag/internal/digest"
	"schwag/internal/markup"
	"schwag/normalize/atom"
)

const (
	maxDerivedTitleRunes = 80
	maxNameRunes         = 500
	// maxInheritedBytes bounds the feed's authors that are copied into each entry.
	maxInheritedBytes = 2048
	untitled          = "Untitled"
)

// reader holds what all dialects share while one feed is read. A dialect fills
// in the head and makes a draft of each item, and finish does the rest.
type reader struct {
	Options
	warnings
	result *Result
	drafts []*draft

	// authors are those of entries that name none.
	authors []atom.Person
	// context is the part of each fingerprint that lies outside the item.
	context digest.Sum
}

// draft is an item before it has its identity and its sanitized text.
type draft struct {
	Item
	id               string // as the publisher wrote it
	summary, content text
	dropped          bool
}

// settleHead completes the head, once a dialect has read it and before any item.
func (r *reader) settleHead() {
	head := &r.result.Head
	site := head.Links.Href("alternate")
	r.Scope = cmp.Or(r.Scope, r.result.Self, head.ID, site, r.Base, head.Title)
	if !markup.IsIRI(head.ID) {
		head.ID = MintID(r.Scope)
	}
	head.Title = cmp.Or(head.Title, hostOf(site), hostOf(r.result.Self), hostOf(r.Base), untitled)
	detach(head)
	r.result.Self = strings.Clone(r.result.Self)

	size := 0
	r.context = digest.Of(r.Scope, r.Identity, r.Zone.String(), head.Lang)
	r.authors = slices.Clone(r.authors)
	for i, author := range r.authors {
		r.authors[i].Foreign = "" // the head has it, and it may be of any size
		r.context = r.context.Text(author.Name, author.Email, author.URI)
		size += len(author.Name) + len(author.Email) + len(author.URI) + len("<author><name></name></author>")
	}
	if size > maxInheritedBytes {
		r.authors = nil
	}
}

// newDraft starts the next item, whose own content has the given digest.
func (r *reader) newDraft(content digest.Sum) *draft {
	d := &draft{Item: Item{Position: len(r.drafts), Fingerprint: uint64(r.context.Sum(content))}}
	d.Known = r.Known != nil && r.Known(d.Fingerprint)
	r.drafts = append(r.drafts, d)
	return d
}

func (r *reader) finish() {
	r.identify()
	r.result.Items = make([]Item, 0, len(r.drafts))
	for _, d := range r.drafts {
		if d.dropped {
			continue
		}
		if !d.Known {
			r.complete(d)
		}
		r.result.Items = append(r.result.Items, d.Item)
		*d = draft{} // lets go of the unsanitized text
	}
	r.result.Warnings = r.warningLines()
}

// complete sanitizes an item's text and supplies what Atom requires.
func (r *reader) complete(d *draft) {
	page, owner := d.Links.Href("alternate"), uint64(digest.Of(r.Scope, d.ID))
	d.Content = d.content.sanitized(page, owner)
	if d.summary != d.content {
		d.Summary = d.summary.sanitized(page, owner)
	}
	switch {
	case d.Summary == d.Content:
		d.Summary = ""
	case d.Content == "" && page == "":
		d.Summary, d.Content = "", d.Summary // RFC 4287, 4.1.2
	}
	if d.Title == "" {
		d.Title = derivedTitle(&d.Entry)
	}
	if len(d.Authors) == 0 && d.Source != nil {
		d.Authors = d.Source.Authors
	}
	if len(d.Authors) == 0 {
		d.Authors = r.authors[:len(r.authors):len(r.authors)]
	}
	d.Lang = cmp.Or(d.Lang, r.result.Head.Lang)
}

// derivedTitle names a post that has no title, as on a microblog.
func derivedTitle(e *atom.Entry) string {
	for _, body := range []string{e.Content, e.Summary} {
		if words, _ := markup.Excerpt(body, maxDerivedTitleRunes); collapse(words) != "" {
			return collapse(words)
		}
	}
	if address := cmp.Or(e.Links.Href("alternate"), e.Links.Href("enclosure")); address != "" {
		return shorten(strings.TrimSuffix(LinkKey(address), "/"), maxDerivedTitleRunes)
	}
	return untitled
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

// detach copies the strings of a head that may be parts of the document, since
// callers keep heads long after they are done with the items.
func detach(h *atom.Head) {
	fields := []*string{&h.ID, &h.Title, &h.Subtitle, &h.Rights, &h.Lang, &h.Icon, &h.Logo}
	for _, people := range [][]atom.Person{h.Authors, h.Contributors} {
		for i := range people {
			fields = append(fields, &people[i].Name, &people[i].Email, &people[i].URI)
		}
	}
	for i := range h.Categories {
		fields = append(fields, &h.Categories[i].Term)
	}
	for i := range h.Links {
		fields = append(fields, &h.Links[i].Href, &h.Links[i].Type)
	}
	for _, field := range fields {
		*field = strings.Clone(*field)
	}
}
