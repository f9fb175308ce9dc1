package search

import (
	"encoding/json"

	"schwag/internal/digest"
)

// formatVersion is checked by search-index.js, which a cache may have kept too long.
const formatVersion = 1

// manifest is index.json, the one file whose name does not change with its content.
type manifest struct {
	Version    int           `json:"version"`
	Titles     string        `json:"titles"`
	TitleFiles int           `json:"titleFiles"`
	Segments   []segmentInfo `json:"segments"` // oldest first
}

type segmentInfo struct {
	Dir        string `json:"dir"`
	Docs       int    `json:"docs"`
	Table      string `json:"table"`
	Pages      string `json:"pages"`
	Scopes     string `json:"scopes"`
	ScopeFiles int    `json:"scopeFiles"`
	AllInRoot  bool   `json:"allInRoot"`
}

// segment is a run of docs in order of arrival, indexed together. Within its
// files, a doc is known by its position.
type segment struct {
	site   *Site
	docs   []arrival
	newest bool
	dir    string     // named after its oldest doc
	order  digest.Sum // of the docs in their positions
}

// Plan returns the units of the site's index. It loads no text.
//
// A segment has three: its text, which is costly, and its pages and scopes,
// which change more often and are cheap.
func Plan(site *Site) []Unit {
	runs := cutSegments(arrivals(site.Docs))
	segments := make([]*segment, len(runs))
	for i, docs := range runs {
		s := &segment{site: site, docs: docs, newest: i == len(runs)-1, order: formatVersion}
		for _, doc := range docs {
			s.order = s.order.Sum(digest.Sum(doc.anchor))
		}
		s.dir = tagOf(digest.Sum(docs[0].anchor).Int(docs[0].seen)).String() + "/"
		segments[i] = s
	}
	scopes := surveyScopes(site, segments)
	dirs := make([]digest.Sum, len(site.Feeds))
	for i, feed := range site.Feeds {
		dirs[i] = digest.Of(feed.Dir)
	}

	var units []Unit
	index := manifest{Version: formatVersion, Segments: make([]segmentInfo, len(segments))}
	for i, s := range segments {
		text, pages := s.order.Bool(s.newest), s.order
		for _, a := range s.docs {
			doc := &site.Docs[a.doc]
			text = text.Sum(digest.Sum(doc.Version)).Sum(dirs[doc.Feed] + digest.Sum(doc.Published))
			pages = pages.Int(int64(doc.Page))
		}
		members := scopes.in[i]
		info := segmentInfo{
			Dir: s.dir, Docs: len(s.docs),
			Table: "table-" + tagOf(text).String(), Pages: "pages-" + tagOf(pages).String(),
			Scopes: "scopes-" + tagOf(members.sum).String(), ScopeFiles: members.files(), AllInRoot: members.inRoot == len(s.docs),
		}
		index.Segments[i] = info
		units = append(units,
			Unit{s.dir + "text", uint64(text), func(emit emitter) error { return s.renderText(info.Table, emit) }},
			Unit{s.dir + "pages", uint64(pages), func(emit emitter) error { return emit(s.dir+info.Pages+suffix, s.pageLists()) }},
			Unit{s.dir + "scopes", uint64(members.sum), func(emit emitter) error { return scopes.render(i, info, emit) }},
		)
	}
	titles := newTitles(site)
	index.Titles, index.TitleFiles = titles.name(), titles.files
	return append(units, Unit{"titles", uint64(titles.sum), titles.render}, index.unit())
}

func (m manifest) unit() Unit {
	data, err := json.Marshal(m)
	return Unit{"manifest", uint64(digest.Sum(0).Bytes(data)), func(emit emitter) error {
		if err != nil {
			return err
		}
		return emit("index.json", data)
	}}
}
