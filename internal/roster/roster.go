// Package roster binds the bookmarks of a tree to the sources of a store: one
// source for each address, however often it is listed and whatever it was called
// before. It also turns the bookmarks of lists into folders.
package roster

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"schwag/internal/digest"
	"schwag/internal/fault"
	"schwag/internal/secret"
	"schwag/internal/store"
	"schwag/xbel"
)

// Roster is a tree and its subscriptions.
type Roster struct {
	Tree *xbel.Tree
	// Of has the subscription of every bookmark and mount.
	Of map[*xbel.Node]*Subscription
	// Subscriptions are in order of first mention, mounted ones last.
	Subscriptions []*Subscription
	// Notes say what was left out of mounted lists.
	Notes []*fault.Fault

	store     *store.Store
	listName  string
	byKey     map[string]*Subscription
	stored    map[string]*store.Source
	claimed   map[*store.Source]bool
	newSource func(key, address string) *store.Source
	mounted   int // nodes
	settled   int // subscriptions
}

// New subscribes to every bookmark of tree. Those that are new to the store have no
// source until Settle. listName is the store's name for the tree's file.
func New(tree *xbel.Tree, s *store.Store, listName string) *Roster {
	r := &Roster{
		Tree: tree, Of: map[*xbel.Node]*Subscription{}, store: s, listName: listName, byKey: map[string]*Subscription{},
		stored: make(map[string]*store.Source, len(s.Sources)), claimed: map[*store.Source]bool{}, newSource: s.NewSources(),
	}
	for _, source := range s.Sources {
		r.stored[source.Key] = source
	}
	r.subscribe(tree.Root, nil)
	return r
}

// locate returns the key of an href, which is a hash, and its public form.
func (r *Roster) locate(href string, local bool) (key, address string) {
	if !local {
		return digest.Of(href).String(), secret.Redact(href)
	}
	address = path.Clean(href)
	if path.IsAbs(address) {
		return digest.Of("file", address).String(), address
	}
	return digest.Of("file", path.Join(path.Dir(r.listName), address)).String(), address
}

// subscribe binds the bookmarks below folder, which came from the list mount.
func (r *Roster) subscribe(folder *xbel.Node, mount *Subscription) {
	for node := range folder.All() {
		if node.Kind != xbel.Bookmark {
			continue
		}
		key, address := r.locate(node.Href, node.IsLocal())
		subscription := r.byKey[key]
		if subscription == nil {
			subscription = &Subscription{key: key, address: address, Mount: mount, Source: r.stored[key]}
			subscription.Path, subscription.Address = Resolve(r.Tree, node)
			r.byKey[key], r.claimed[subscription.Source] = subscription, true
			r.Subscriptions = append(r.Subscriptions, subscription)
		}
		subscription.Nodes, r.Of[node] = append(subscription.Nodes, node), subscription
	}
}

// Resolve returns what a bookmark of tree is read from: a path or an address. The
// address keeps its error, which polling reports as the source's failure.
func Resolve(tree *xbel.Tree, node *xbel.Node) (path string, address secret.Address) {
	if node.IsLocal() {
		if path = filepath.FromSlash(node.Href); !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(tree.File), path)
		}
		return path, address
	}
	lookup := os.LookupEnv
	if node.Mounted {
		lookup = nil
	}
	address, _ = secret.Resolve(node.Href, lookup)
	return "", address
}

// SourceID returns the id of a node's source, or "" if it has none.
func (r *Roster) SourceID(node *xbel.Node) string {
	if subscription := r.Of[node]; subscription != nil {
		return subscription.Source.ID
	}
	return ""
}

// AnyServed reports whether any source has ever been read as a feed.
func (r *Roster) AnyServed() bool {
	return slices.ContainsFunc(r.Subscriptions, func(s *Subscription) bool { return s.Source.HasServed() })
}
