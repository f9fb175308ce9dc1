package normalize

import (
	"cmp"
	"slices"
	"strings"

	"schwag/internal/digest"
	"schwag/internal/markup"
	"schwag/internal/xmltree"
	"schwag/normalize/atom"
)

// batchSize is how many items gofeed gets at once, which bounds its memory.
const batchSize = 200

func (x *xmlReader) readItems() error {
	records := make([]*record, len(x.items))
	uses := make(map[string]int, len(x.items))
	for i, item := range x.items {
		rec := x.newRecord(item.Node, item.outer)
		if item.outer.lang == x.head.lang && item.PrefixedAttr("xml", "lang") == "" {
			rec.lang = "" // the feed's language, which <language> may state better
		}
		d := x.newDraft(digestOf(digest.Of(x.dialect, x.space, item.outer.base.String(), rec.lang), item.Node))
		d.id, d.Cut = cmp.Or(rec.take(idFields...).value(), attr(item.Node, "about")), item.Cut
		d.dropped = d.id == "" && !slices.ContainsFunc(rec.fields, func(f field) bool { return len(f.Attrs) > 0 || !isBlank(f.Node) })
		// Even a known item's dates are read, so that the warnings do not vary.
		x.liftDates(rec, d)
		records[i] = rec
		uses[d.id]++
	}
	x.items = nil

	for start := 0; start < len(records); start += batchSize {
		var batch []*record
		var drafts []*draft
		for i := start; i < min(start+batchSize, len(records)); i++ {
			if d := x.drafts[i]; !d.Known || d.id == "" || uses[d.id] > 1 || !x.usesID() {
				batch, drafts = append(batch, records[i]), append(drafts, d)
			}
			records[i] = nil
		}
		if err := mapWithGofeed(batch); err != nil {
			return err
		}
		for i, rec := range batch {
			if err := x.lift(rec, drafts[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// digestOf hashes an element as parsed, so that the namespaces and entities that
// are declared outside it count too.
func digestOf(sum digest.Sum, n *xmltree.Node) digest.Sum {
	if n.Local == "" {
		return sum.Text(n.Text)
	}
	sum = sum.Text(n.Space[:min(len(n.Space), maxNameSize)], n.Prefix, n.Local).Bool(n.Cut).Bool(n.Unclosed)
	for _, a := range n.Attrs {
		sum = sum.Text(a.Space[:min(len(a.Space), maxNameSize)], a.Prefix, a.Local, a.Value)
	}
	for _, child := range n.Children {
		sum = digestOf(sum, child)
	}
	return sum.Int(int64(len(n.Children)))
}

func (x *xmlReader) liftDates(rec *record, d *draft) {
	var updatedFrom string
	d.Published, d.DateFrom = x.dateOf(rec, publishedFields)
	d.Updated, updatedFrom = x.dateOf(rec, updatedFields)
	if d.DateFrom == "" || d.Published.IsZero() && !d.Updated.IsZero() {
		d.DateFrom = updatedFrom
	}
}

// lift fills in a draft from the fields that gofeed did not get, and from what
// it made of the others.
func (x *xmlReader) lift(rec *record, d *draft) (err error) {
	rec.liftDublinCore()
	rec.creditSpare()
	rec.liftLinks()
	d.Authors, d.Contributors = uniquePeople(rec.authors), uniquePeople(rec.contributors)
	d.Categories, d.Links = uniqueCategories(rec.categories), tidyLinks(rec.links)

	title := cmp.Or(rec.take(titleFields...), rec.mediaField("title"))
	body, summary := rec.takeTexts()
	d.Title, d.Rights = x.textOf(rec, title).plain(), x.textOf(rec, rec.take(rightsFields...)).plain()
	d.content, d.summary = x.textOf(rec, body), x.textOf(rec, summary)
	x.rebaseTexts(d)
	d.Lang = rec.language()
	if f := cmp.Or(body, summary, title); f != nil {
		d.Lang = cmp.Or(markup.Language(f.PrefixedAttr("xml", "lang")), d.Lang)
	}

	d.Source = rec.origin
	if f := rec.take(name{atomXML, "source"}); f != nil && !d.Known {
		if d.Source, err = x.sourceOf(f.Node, rec.scope); err != nil {
			return err
		}
	}
	d.Extensions = x.extensions(rec)
	image := rec.moduleImage()
	if own := rec.ownImage(); image == "" && own != "" {
		image, d.Extensions = own, append(d.Extensions, thumbnail(own))
	}
	d.Notes.Add(atom.ImageNote, cmp.Or(image, enclosedImage(d.Links)))
	return nil
}

// rebaseTexts resolves an RSS item's markup against the post's own directory. RSS
// defines no base, and site generators copy a post as it is, with its pictures beside it.
func (x *xmlReader) rebaseTexts(d *draft) {
	page := d.Links.Href("alternate")
	isDirectory := strings.HasSuffix(page, "/") || strings.HasSuffix(page, "/index.html")
	if x.dialect != rss || x.fetched == nil || !isDirectory {
		return
	}
	own := x.fetched.Within(page)
	for _, t := range [...]*text{&d.content, &d.summary} {
		if t.base == x.fetched && own.Origin() == x.fetched.Origin() {
			t.base = own
		}
	}
}

// takeTexts returns the fields that give the content and the summary. Either may be nil.
func (rec *record) takeTexts() (body, summary *field) {
	body, summary = rec.takeContent(), rec.take(summaryFields...)
	switch second := rec.find(name{atomXML, "summary"}); {
	case body != nil:
	case summary == nil:
		summary = cmp.Or(rec.take(spareTextFields...), rec.mediaField("description"))
	case second != nil && second != summary:
		body, summary = summary, second // beside a summary, the description is the text
	case summary.prefix == rss:
		// Some podcast hosts put a teaser in the description, and the show notes here.
		if notes := rec.find(name{itunes, "summary"}); notes != nil && len(notes.value()) > 2*len(summary.value()) {
			body = notes
		}
	}
	return body, summary
}

// takeContent returns the fullest text. Of Atom 0.3's alternatives it prefers markup.
func (rec *record) takeContent() *field {
	f := rec.take(contentFields...)
	if f == nil || f.prefix != atomXML {
		return f
	}
	if strings.EqualFold(attr(f.Node, "type"), "multipart/alternative") {
		for _, part := range slices.Backward(f.Children) {
			if isNamed(part, "content") {
				return &field{Node: part, name: f.name}
			}
		}
	}
	for i, other := range rec.fields {
		if other.name == f.name && strings.Contains(attr(other.Node, "type"), "html") && !isBlank(other.Node) {
			return &rec.fields[i]
		}
	}
	return f
}
