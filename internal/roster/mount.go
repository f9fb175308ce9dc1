package roster

import (
	"fmt"
	"slices"
	"strings"

	"schwag/internal/fault"
	"schwag/internal/fetch"
	"schwag/internal/sublist"
	"schwag/xbel"
)

// Bounds on all the mounts of a tree together; sublist bounds each list.
const (
	maxMountDepth   = 4
	maxMountedNodes = 20000
)

// ReadList returns the tree of a response that is a list.
func ReadList(response *fetch.Response) (root *xbel.Node, notes []string, err error) {
	body, err := response.Body()
	if err != nil {
		return nil, nil, err
	}
	return sublist.ReadMounted(body, response.ContentType, response.URL)
}

// Mount turns the bookmarks of those subscriptions that are lists into folders of
// their last good copy, and subscribes to what is in them. The subscriptions must
// be loaded. It reports whether the tree has changed.
func (r *Roster) Mount(subscriptions []*Subscription) (changed bool, err error) {
	// Mounting one list may add a bookmark of another, or of itself.
	for again := true; again && err == nil; changed = changed || again {
		again, err = r.mountEach(subscriptions)
	}
	return changed, err
}

func (r *Roster) mountEach(subscriptions []*Subscription) (changed bool, err error) {
	for _, subscription := range subscriptions {
		if !subscription.IsList() {
			continue
		}
		for _, node := range subscription.Nodes {
			if node.Kind != xbel.Bookmark || subscription.unmounted[node] {
				continue
			}
			refusal, err := r.mount(subscription, node)
			if err != nil {
				return changed, err
			}
			if refusal == "" {
				changed = true
				continue
			}
			if subscription.unmounted == nil {
				subscription.unmounted = map[*xbel.Node]bool{}
			}
			subscription.unmounted[node] = true
			r.note(node, "is not mounted: "+refusal)
		}
	}
	return changed, nil
}

func (r *Roster) mount(subscription *Subscription, node *xbel.Node) (refusal string, err error) {
	depth := 1
	for above := node.Parent; above != nil; above = above.Parent {
		if r.Of[above] == subscription {
			return "the list includes itself", nil
		} else if r.Of[above] != nil {
			depth++
		}
	}
	switch {
	case depth > maxMountDepth:
		return fmt.Sprintf("lists nest more than %d deep", maxMountDepth), nil
	case r.mounted > maxMountedNodes:
		return tooManyMounted, nil
	}
	response, err := subscription.Source.LastResponse()
	if response == nil {
		return "there is no copy of the list", err
	}
	list, notes, err := ReadList(response)
	if err != nil {
		return subscription.Scrub(err.Error()), nil
	}
	for below := range list.All() {
		below.Title, below.Desc = subscription.Scrub(below.Title), subscription.Scrub(below.Desc)
		// Many lists repeat a feed's address as its title.
		for _, text := range []*string{&below.Title, &below.Desc} {
			if subscription.keepsListedPrivate() && strings.Contains(*text, "://") {
				*text = ""
			}
		}
		r.mounted++
	}
	if r.mounted > maxMountedNodes {
		return tooManyMounted, nil
	}
	for _, note := range notes {
		r.note(node, "mounts a list: "+subscription.Scrub(note))
	}
	node.Mount(list)
	r.subscribe(node, subscription)
	return "", nil
}

var tooManyMounted = fmt.Sprintf("the mounted lists have more than %d items in all", maxMountedNodes)

func (r *Roster) note(node *xbel.Node, message string) {
	const maxNotes = 50
	if len(r.Notes) < maxNotes {
		r.Notes = append(r.Notes, &fault.Fault{File: r.Tree.File, Line: node.Line, Message: node.Label() + " " + message})
	}
}

// LoadStored loads every source and mounts the stored lists, with no polling.
func (r *Roster) LoadStored() error {
	for {
		lists := slices.DeleteFunc(slices.Clone(r.Subscriptions), func(s *Subscription) bool { return !s.IsList() })
		if err := load(lists); err != nil {
			return err
		}
		changed, err := r.Mount(lists)
		switch {
		case err != nil:
			return err
		case changed:
		case r.settled < len(r.Subscriptions):
			r.Settle()
		default:
			return load(r.Subscriptions)
		}
	}
}

func load(subscriptions []*Subscription) error {
	for _, s := range subscriptions {
		if _, err := s.Source.Load(); err != nil {
			return err
		}
	}
	return nil
}

// Incomplete reports whether a list that was once read could not be mounted, so
// that its feeds are missing.
func (r *Roster) Incomplete() bool {
	return slices.ContainsFunc(r.Subscriptions, func(s *Subscription) bool { return s.IsList() && s.Nodes[0].Kind == xbel.Bookmark })
}
