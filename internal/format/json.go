package format

import (
	"bytes"
	"cmp"
	"encoding/json"
	"time"

	"github.com/gorilla/feeds"

	"schwag/internal/markup"
	"schwag/normalize/atom"
)

// These wrap gorilla/feeds' structs to mend them. An outer field hides the
// inner one of the same JSON name.
type (
	jsonFeed struct {
		feeds.JSONFeed
		Items []jsonItem `json:"items"` // required even when empty
	}
	jsonItem struct {
		feeds.JSONItem
		ContentText *string          `json:"content_text,omitempty"` // an item needs content, even if empty
		Language    string           `json:"language,omitempty"`
		Attachments []jsonAttachment `json:"attachments,omitempty"`
	}
	// attachment sheds the MarshalJSON method, which would ignore Size below.
	attachment     feeds.JSONAttachment
	jsonAttachment struct {
		attachment
		Size     int64 `json:"size_in_bytes,omitempty"` // gorilla's is "size", of 32 bits
		Duration int64 `json:"duration_in_seconds,omitempty"`
	}
)

// AppendJSON appends f as JSON Feed 1.1. feedURL is its own address, if known.
func AppendJSON(dst []byte, f *atom.Feed, feedURL string) ([]byte, error) {
	out := jsonFeed{
		JSONFeed: feeds.JSONFeed{
			Version:     "https://jsonfeed.org/version/1.1",
			Title:       f.Title,
			Language:    f.Lang,
			HomePageUrl: f.Links.Href("alternate"),
			FeedUrl:     feedURL,
			Description: f.Subtitle,
			Icon:        f.Logo,
			Favicon:     f.Icon,
			Authors:     jsonAuthors(f.Authors),
		},
		Items: make([]jsonItem, len(f.Entries)),
	}
	for i, e := range f.Entries {
		out.Items[i] = newJSONItem(e, f.Lang)
	}
	buffer := bytes.NewBuffer(dst)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(&out); err != nil {
		return dst, err
	}
	return buffer.Bytes(), nil
}

func newJSONItem(e *atom.Entry, feedLang string) jsonItem {
	item := jsonItem{JSONItem: feeds.JSONItem{
		Id:            e.ID,
		Url:           e.Links.Href("alternate"),
		ExternalUrl:   e.Links.Href("related"),
		Title:         e.Title,
		ContentHTML:   e.Body(),
		Image:         e.Notes.Get(atom.ImageNote),
		PublishedDate: jsonDate(&e.Published),
		ModifiedDate:  jsonDate(&e.Updated),
		Authors:       jsonAuthors(e.Authors),
	}}
	if item.ContentHTML == "" {
		item.ContentText = new("")
	}
	if e.Content != "" && e.Summary != "" {
		item.Summary = string(markup.AppendText(nil, e.Summary))
	}
	if item.Authors == nil && e.Source != nil {
		item.Authors = jsonAuthors(e.Source.Authors)
	}
	if e.Lang != feedLang {
		item.Language = e.Lang
	}
	for _, category := range e.Categories {
		item.Tags = append(item.Tags, category.Term)
	}
	for _, link := range e.Links {
		if link.Rel == "enclosure" {
			mimeType := cmp.Or(link.Type, "application/octet-stream")
			item.Attachments = append(item.Attachments, jsonAttachment{
				attachment: attachment{Url: link.Href, MIMEType: mimeType, Title: link.Title},
				Size:       link.Length,
			})
		}
	}
	if len(item.Attachments) == 1 {
		item.Attachments[0].Duration = playingTime(e.Extensions)
	}
	return item
}

func jsonDate(t *time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return t
}

func jsonAuthors(people []atom.Person) []*feeds.JSONAuthor {
	var authors []*feeds.JSONAuthor
	for _, person := range people {
		author := &feeds.JSONAuthor{Name: person.Name, Url: person.URI}
		if author.Url == "" && person.Email != "" {
			author.Url = "mailto:" + person.Email
		}
		authors = append(authors, author)
	}
	return authors
}
