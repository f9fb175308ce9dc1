package roster

import (
	"slices"

	"schwag/internal/store"
	"schwag/xbel"
)

// Settle gives a source to each subscription that has none yet. Where it succeeds
// a source that nothing lists any more, it gets that one's history. So it comes
// after the known lists are mounted, when it is clear what is listed.
func (r *Roster) Settle() {
	unsettled := r.Subscriptions[r.settled:]
	r.settled = len(r.Subscriptions)
	r.inherit(unsettled)
	for _, s := range unsettled {
		if s.Source == nil {
			s.Source = r.newSource(s.key, s.address)
		}
		s.Source.Title, s.Source.Mounted, s.Source.Recovered = s.Nodes[0].Title, s.Mount != nil, false
	}
}

// estate holds the sources that nothing lists, by what may lead to them.
type estate struct {
	byKey, byNewAddress map[string]*store.Source
	byAddress           map[string][]*store.Source
	// ours and theirs have the ids of what this list, and the store's other
	// lists, had when they were last built.
	ours, theirs map[string]bool
}

func (r *Roster) estate() *estate {
	orphans := slices.DeleteFunc(slices.Clone(r.store.Sources), func(source *store.Source) bool { return r.claimed[source] })
	if len(orphans) == 0 {
		return nil
	}
	e := &estate{
		byKey: map[string]*store.Source{}, byNewAddress: map[string]*store.Source{}, byAddress: map[string][]*store.Source{},
		ours: map[string]bool{}, theirs: map[string]bool{},
	}
	for _, orphan := range orphans {
		for _, former := range orphan.Former {
			e.byKey[former.Key] = orphan
		}
		e.byNewAddress[orphan.Fetch.NewAddress] = orphan
		e.byAddress[orphan.Address] = append(e.byAddress[orphan.Address], orphan)
	}
	for _, orphan := range orphans {
		e.byKey[orphan.Key] = orphan
	}
	for name, list := range r.store.Lists {
		ids := map[bool]map[string]bool{true: e.ours, false: e.theirs}[name == r.listName]
		for _, signs := range list.Names {
			for _, sign := range signs {
				ids[sign] = true
			}
		}
	}
	return e
}

// only returns the one source at an address that fits, or nil. An address has no
// credentials, so it may stand for several accounts.
func (e *estate) only(address string, fits func(*store.Source) bool) *store.Source {
	fitting := slices.DeleteFunc(slices.Clone(e.byAddress[address]), func(source *store.Source) bool {
		return !fits(source) || e.theirs[source.ID] && !e.ours[source.ID]
	})
	if len(fitting) != 1 {
		return nil
	}
	return fitting[0]
}

// inherit finds the sources that subscriptions succeed: one named in was, one that
// had the href before or redirected to it, or one whose bookmark differed only in
// its credentials.
func (r *Roster) inherit(subscriptions []*Subscription) {
	e := r.estate()
	if e == nil {
		return
	}
	for _, s := range subscriptions {
		for _, node := range s.Nodes {
			for _, href := range node.Settings.Was {
				key, address := r.locate(href, (&xbel.Node{Href: href}).IsLocal())
				if former := e.byKey[key]; former != nil {
					r.succeed(s, former, e)
				} else {
					r.succeed(s, e.only(address, func(*store.Source) bool { return true }), e)
				}
			}
		}
	}
	for _, s := range subscriptions {
		renewed := e.only(s.address, func(source *store.Source) bool { return s.Source == nil && source.Title == s.Nodes[0].Title })
		for _, former := range []*store.Source{e.byKey[s.key], e.byNewAddress[s.address], renewed} {
			switch {
			case former == nil, s.Source != nil && !e.ours[former.ID]:
			case s.Mount != nil && (!former.Mounted || former.Fetch.Credentials != 0):
				// A stranger's list must not bring the user's own history to light.
			default:
				r.succeed(s, former, e)
			}
		}
	}
}

// succeed hands a source over to s or, if either is in other use, has it copied.
func (r *Roster) succeed(s *Subscription, former *store.Source, e *estate) {
	if former == nil || r.claimed[former] {
		return
	}
	r.claimed[former] = true
	switch {
	case s.Source == nil && !e.theirs[former.ID]:
		delete(r.stored, former.Key)
		former.Former = append(slices.DeleteFunc(former.Former, func(l store.Location) bool { return l.Key == s.key }), former.Location)
		former.Location, s.Source = store.Location{Key: s.key, Address: s.address}, former
	case s.Source == nil || !s.Source.IsList && !slices.Contains(s.Source.Former, former.Location):
		s.Predecessors = append(s.Predecessors, former)
	}
}
