// Package search lays out a site's full-text index as static files, which
// assets/search-index.js reads a few at a time. docs/search.md gives the format.
//
// The files are a pure function of the Site. They come in units, each with a
// hash of all that it depends on, so that a build renders only what changed.
package search

import "schwag/normalize/atom"

// Doc is an entry, indexed once however many nodes show it.
type Doc struct {
	Seen, Published int64  // Unix seconds
	Anchor          uint64 // its fragment id is "e%016x"
	Version         uint64 // changes with the indexed text
	Feed            int32  // index into Site.Feeds
	Page            int32  // 0: DIR/index.html; n: DIR/archive/n.html
}

// Feed is the bookmark whose pages hold an entry's full text.
type Feed struct{ Dir, Title string }

// Scope is what one node shows. The root, whose Dir is "", is what a search of
// the whole site covers.
type Scope struct {
	Dir   string
	Title string  // names it on the search page
	Docs  []int32 // indexes into Site.Docs, in any order
}

// Site is everything that can be found.
type Site struct {
	Docs   []Doc
	Feeds  []Feed
	Scopes []Scope
	// Load calls each for the given docs, one at a time and in any order. It is
	// safe for concurrent use, and e is valid only during the call.
	Load func(docs []int32, each func(doc int32, e *atom.Entry)) error
}

// Unit is a group of files that are rendered together. No two units emit the
// same path, and units can be rendered concurrently.
type Unit struct {
	Name  string
	Input uint64 // equal inputs give equal files
	// Render emits paths below search/. data is valid only during the call.
	Render func(emit func(path string, data []byte) error) error
}
