package roster

import (
	"cmp"
	"slices"
	"time"

	"schwag/internal/fetch"
	"schwag/internal/secret"
	"schwag/internal/store"
	"schwag/xbel"
)

// Subscription is one source and the bookmarks that list it.
type Subscription struct {
	Source *store.Source
	Nodes  []*xbel.Node
	// Address is set for a remote source, and Path for a local one.
	Address secret.Address
	Path    string
	// Mount is the list that named the source, if the user's own file does not.
	Mount *Subscription
	// Predecessors have histories that are yet to be copied into Source.
	Predecessors []*store.Source

	key, address string
	unmounted    map[*xbel.Node]bool
}

// IsList reports whether the source is known to be a list.
func (s *Subscription) IsList() bool { return s.Source != nil && s.Source.IsList }

// Interval is the shortest that any of its bookmarks that is not paused asks for.
func (s *Subscription) Interval() time.Duration {
	shortest := time.Duration(-1)
	for _, node := range s.Nodes {
		if settings := &node.Settings; !settings.Paused && (shortest < 0 || settings.Interval < shortest) {
			shortest = settings.Interval
		}
	}
	return max(shortest, 0)
}

// Paused reports whether all of its bookmarks are.
func (s *Subscription) Paused() bool {
	return !slices.ContainsFunc(s.Nodes, func(node *xbel.Node) bool { return !node.Settings.Paused })
}

// Target says what to poll.
func (s *Subscription) Target() fetch.Source {
	untrusted := s.Mount != nil && (!s.Mount.Source.Fetch.Internal || s.Mount.Target().Untrusted)
	return fetch.Source{Address: s.Address, Path: s.Path, Interval: s.Interval(), Untrusted: untrusted}
}

// Overrides returns the settings that change how its responses are read.
func (s *Subscription) Overrides() store.Overrides {
	settings := &s.Nodes[0].Settings
	overrides := store.Overrides{Encoding: settings.Encoding, Identity: settings.Identity}
	if settings.AssumeTimezone != nil {
		overrides.Timezone = settings.AssumeTimezone.String()
	}
	return overrides
}

// Title returns what one of its bookmarks is called: by the user, else by the
// feed, else after its host.
func (s *Subscription) Title(node *xbel.Node) string {
	if node.Title != "" {
		return node.Title
	}
	return cmp.Or(s.Hide(s.Source.About().Title), node.Slug())
}

// FolderTitle returns what a folder is called.
func FolderTitle(folder *xbel.Node) string {
	switch {
	case folder.Title != "":
		return folder.Title
	case folder.Parent == nil:
		return "Feeds"
	case folder.Href != "":
		return folder.Slug()
	}
	return "Untitled"
}
