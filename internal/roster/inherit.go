package roster

import (
	"slices"

	"schwag/internal/store"
	"schwag/xbel"
)

// inherit gives subscriptions the history of the sources that they succeed, which
// no bookmark lists any more: one named in was, one that redirected to the new
// href or had it before, or one whose href differed only in its credentials.
func (r *Roster) inherit(subscriptions []*Subscription) {
	orphans := slices.DeleteFunc(slices.Clone(r.store.Sources), func(source *store.Source) bool { return r.claimed[source] })
	if len(orphans) == 0 {
		return
	}
	byKey, byAddress := map[string]*store.Source{}, map[string]*store.Source{}
	for _, orphan := range orphans {
		for _, key := range orphan.FormerKeys {
			byKey[key] = orphan
		}
		byAddress[orphan.Fetch.NewAddress] = orphan
	}
	for _, orphan := range orphans {
		byKey[orphan.Key], byAddress[orphan.Address] = orphan, orphan
	}
	shared := r.listedElsewhere()
	for _, s := range subscriptions {
		for _, node := range s.Nodes {
			for _, href := range node.Settings.Was {
				key, address := r.locate(href, (&xbel.Node{Href: href}).IsLocal())
				r.succeed(s, byKey[key], shared)
				r.succeed(s, byAddress[address], shared)
			}
		}
	}
	for _, s := range subscriptions {
		for _, former := range []*store.Source{byKey[s.key], byAddress[s.address]} {
			// Two lists may have different files, or accounts, under one address.
			if s.Source == nil && former != nil && (!shared[former.ID] || former.Address != s.address) {
				r.succeed(s, former, shared)
			}
		}
	}
}

func (r *Roster) succeed(s *Subscription, former *store.Source, shared map[string]bool) {
	switch {
	case former == nil || r.claimed[former]:
		return
	case s.Source == nil && !shared[former.ID]:
		keys := slices.DeleteFunc(former.FormerKeys, func(key string) bool { return key == s.key })
		former.FormerKeys, former.Key, former.Address = append(keys, former.Key), s.key, s.address
		s.Source = former
	case s.Source == nil || !slices.Contains(s.Source.FormerKeys, former.Key):
		s.Predecessors = append(s.Predecessors, former)
	}
	r.claimed[former] = true
}

// listedElsewhere returns the ids of the sources that the store's other lists had
// when they were last built.
func (r *Roster) listedElsewhere() map[string]bool {
	ids := map[string]bool{}
	for name, list := range r.store.Lists {
		if name == r.listName {
			continue
		}
		for _, signs := range list.Names {
			for _, sign := range signs {
				ids[sign] = true
			}
		}
	}
	return ids
}
