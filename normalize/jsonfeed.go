package normalize

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	jsonfeed "github.com/mmcdole/gofeed/json"

	"schwag/internal/digest"
	"schwag/internal/markup"
	"schwag/internal/xmlout"
	"schwag/internal/xmltree"
	"schwag/normalize/atom"
)

// jsonNamespace is that of the element which carries a JSON Feed extension.
const jsonNamespace = "urn:schwag:json-feed"

// jsonStart returns where a JSON document starts in text, or -1 if it is none.
// A JSON Feed may follow a few lines of something else, such as a server's warning.
func jsonStart(text string) int {
	if rest := strings.TrimLeft(text, " \t\r\n"); strings.HasPrefix(rest, "{") {
		return len(text) - len(rest)
	}
	head := text[:min(len(text), 2048)]
	before, after, _ := strings.Cut(head, "{")
	if !strings.Contains(after, "jsonfeed.org") || slices.ContainsFunc([]string{"<html", "<!doctype", "<?xml", "<rss", "<rdf", "<feed"},
		func(tag string) bool { return strings.Contains(strings.ToLower(before), tag) }) {
		return -1
	}
	return len(before)
}

func (r *reader) readJSON(before, source string) error {
	if strings.TrimSpace(before) != "" {
		r.warn("ignored text before the JSON", "")
	}
	members, items, err := r.splitJSON(source)
	if err != nil {
		return err
	}
	var feed jsonfeed.Feed
	header, err := json.Marshal(members)
	if err == nil {
		err = r.decodeJSON(header, &feed)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotFeed, err)
	}
	if !strings.Contains(feed.Version, "jsonfeed.org") && (items == nil || feed.Title == "") {
		return fmt.Errorf("%w: the document is JSON, but not JSON Feed", ErrNotFeed)
	}
	r.result.Format = "JSON Feed 1.0"
	if strings.HasSuffix(feed.Version, "1.1") {
		r.result.Format = "JSON Feed 1.1"
	}

	var none *markup.Base
	base := cmp.Or(none.Within(r.Base), none.Within(feed.FeedURL), none.Within(feed.HomePageURL))
	r.result.Self = base.Link(feed.FeedURL)
	r.result.Head = atom.Head{
		Title: jsonTitle(feed.Title), Subtitle: line(feed.Description), Lang: markup.Language(feed.Language),
		Icon: base.Resource(feed.Favicon), Logo: base.Resource(feed.Icon),
		Authors:    jsonAuthors(feed.Authors, feed.Author, base),
		Links:      appendLink(nil, atom.Link{Href: base.Link(feed.HomePageURL)}),
		Extensions: jsonExtensions(members),
	}
	r.authors = r.result.Head.Authors
	r.settleHead()

	for _, raw := range items {
		d := r.newDraft(digest.Of(base.String()).Bytes(raw))
		var item jsonfeed.Item
		if err := r.decodeJSON(raw, &item); err != nil {
			r.warn("left out an item that is not a JSON object", "")
			d.dropped = true
			continue
		}
		r.liftJSON(&item, d, base)
		var members map[string]json.RawMessage
		if !d.Known && strings.Contains(string(raw), `"_`) && json.Unmarshal(raw, &members) == nil {
			d.Extensions = append(d.Extensions, jsonExtensions(members)...)
		}
	}
	return nil
}

func (r *reader) liftJSON(item *jsonfeed.Item, d *draft, base *markup.Base) {
	d.id, d.Title, d.Lang = line(item.ID), jsonTitle(item.Title), markup.Language(item.Language)
	d.summary = text{value: strings.TrimSpace(item.Summary)}
	d.content = text{value: strings.TrimSpace(item.ContentHTML), kind: htmlText, base: base}
	if d.content.isEmpty() {
		d.content = text{value: strings.TrimSpace(item.ContentText)}
	}
	published, modified := line(item.DatePublished), line(item.DateModified)
	d.Published, d.Updated = r.date("date_published", published), r.date("date_modified", modified)
	if modified != "" && d.Published.IsZero() {
		d.DateFrom = quote("date_modified", modified)
	} else if published != "" {
		d.DateFrom = quote("date_published", published)
	}
	d.Authors = jsonAuthors(item.Authors, item.Author, base)
	for _, tag := range item.Tags {
		d.Categories = appendCategory(d.Categories, atom.Category{Term: line(tag)})
	}
	d.Categories = uniqueCategories(d.Categories)

	page, elsewhere := base.Link(item.URL), base.Link(item.ExternalURL)
	if page == "" {
		page, elsewhere = elsewhere, ""
	}
	d.Links = appendLink(appendLink(nil, atom.Link{Href: page}), atom.Link{Rel: "related", Href: elsewhere})
	if item.Attachments != nil {
		for i, file := range *item.Attachments {
			d.Links = appendLink(d.Links, atom.Link{Rel: "enclosure", Href: base.Link(file.URL), Type: file.MimeType, Title: line(file.Title), Length: file.SizeInBytes})
			if i == 0 && file.DurationInSeconds > 0 {
				duration := xmlout.Element(nil, "itunes:duration", strconv.FormatInt(file.DurationInSeconds, 10), "xmlns:itunes", itunesNamespace)
				d.Extensions = append(d.Extensions, atom.Extension(duration))
			}
		}
	}
	d.Links = tidyLinks(d.Links)
	image := cmp.Or(base.Resource(item.Image), base.Resource(item.BannerImage))
	if image != "" {
		d.Extensions = append(d.Extensions, thumbnail(image))
	}
	d.Notes.Add(atom.ImageNote, cmp.Or(image, enclosedImage(d.Links)))
	d.dropped = d.id == "" && d.Title == "" && len(d.Links) == 0 && d.content.isEmpty() && d.summary.isEmpty()
}

// line makes one line of a JSON string, which may hold characters that XML forbids.
func line(s string) string { return collapse(xmltree.Clean(s)) }

// jsonTitle reads a title, which is plain text. Numeric references in one betray
// a tool that wrote HTML instead, as WordPress does.
func jsonTitle(s string) string {
	if strings.Contains(s, "&#") {
		s = xmltree.DecodeReferences(s)
	}
	return line(s)
}

func jsonAuthors(authors []*jsonfeed.Author, deprecated *jsonfeed.Author, base *markup.Base) (people []atom.Person) {
	if len(authors) == 0 {
		authors = append(authors, deprecated)
	}
	for _, author := range authors {
		if author != nil {
			people = appendPerson(people, atom.Person{Name: line(author.Name), URI: base.Link(author.URL)})
		}
	}
	return uniquePeople(people)
}

// jsonExtensions wraps the members whose names start with "_", as JSON.
func jsonExtensions(members map[string]json.RawMessage) (extensions []atom.Extension) {
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if compact, err := json.Marshal(members[name]); err == nil && strings.HasPrefix(name, "_") {
			element := xmlout.Element(nil, "json:extension", string(compact), "xmlns:json", jsonNamespace, "name", name)
			extensions = append(extensions, atom.Extension(element))
		}
	}
	return extensions
}
