// Package prune deletes history that is no longer wanted: that of sources which
// no list of the store has, and entries past keep that have left their feed.
// Nothing else in schwag deletes an entry.
package prune

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"schwag/internal/disk"
	"schwag/internal/fault"
	"schwag/internal/ingest"
	"schwag/internal/project"
	"schwag/internal/roster"
	"schwag/internal/selection"
	"schwag/internal/store"
	"schwag/internal/sublist"
	"schwag/xbel"
)

// Cut is what would go from one source.
type Cut struct {
	Address string
	Entries int
	// Whole means the source itself, which no list has any more.
	Whole bool

	source  *store.Source
	records map[int]bool
}

// Plan is what a prune would delete. It holds the store until it is closed.
type Plan struct {
	Cuts []Cut
	// MissingLists once used the store and no longer exist, so they keep nothing.
	MissingLists []string
	// Doubtful are the addresses of sources that stay, since a list that cannot be
	// read may still have them.
	Doubtful []string

	store *store.Store
}

// Prepare works out what can go, and deletes nothing.
func Prepare(paths project.Paths, now time.Time) (*Plan, error) {
	tree, err := sublist.Load(paths.List)
	if err != nil {
		return nil, err
	}
	dir := paths.Complete().Store
	if _, err := disk.Stat(dir); disk.Missing(err) {
		return nil, &fault.Fault{File: dir, Message: "there is no store here", Hint: "name it with --store"}
	}
	program, err := project.Program()
	if err != nil {
		return nil, err
	}
	plan := &Plan{}
	if plan.store, err = store.Open(dir, program); err != nil {
		return nil, err
	}
	if err := plan.fill(tree, now); err != nil {
		return nil, errors.Join(err, plan.Close())
	}
	return plan, nil
}

// Close releases the store.
func (p *Plan) Close() error { return p.store.Close() }

func (p *Plan) fill(tree *xbel.Tree, now time.Time) error {
	rosters, err := p.rosters(tree, now)
	if err != nil {
		return err
	}
	listed, inherited := map[*store.Source][]*roster.Subscription{}, map[*store.Source]bool{}
	incomplete := slices.ContainsFunc(rosters, (*roster.Roster).Incomplete)
	for _, r := range rosters {
		for _, s := range r.Subscriptions {
			listed[s.Source] = append(listed[s.Source], s)
			for _, predecessor := range s.Predecessors {
				inherited[predecessor] = true
			}
		}
	}
	if damage := p.store.Damage(); len(damage) > 0 {
		return &fault.Fault{File: damage[0].File, Message: "the store is damaged", Hint: "run schwag build first, which sets the damage aside"}
	}
	for _, source := range p.store.Sources {
		cut := Cut{Address: source.Address, source: source}
		if subscriptions := listed[source]; len(subscriptions) > 0 {
			if cut.records, err = expired(subscriptions, now); err != nil {
				return err
			}
			cut.Entries = len(cut.records)
		} else if source.Recovered || source.Mounted && incomplete {
			p.Doubtful = append(p.Doubtful, source.Address)
		} else if !inherited[source] {
			if _, err := source.Load(); err != nil {
				return err
			}
			cut.Whole, cut.Entries = true, len(source.Records())
		}
		if cut.Whole || cut.Entries > 0 {
			p.Cuts = append(p.Cuts, cut)
		}
	}
	slices.SortFunc(p.Cuts, func(a, b Cut) int { return cmp.Compare(a.Address, b.Address) })
	return nil
}

// rosters reads every list that has used the store, as it is now.
func (p *Plan) rosters(tree *xbel.Tree, now time.Time) ([]*roster.Roster, error) {
	first, own, err := project.Enroll(tree, p.store, now)
	if err != nil {
		return nil, err
	}
	rosters := []*roster.Roster{first}
	for _, name := range slices.Sorted(maps.Keys(p.store.Lists)) {
		if p.store.Lists[name] == own {
			continue
		}
		file, err := project.ListFile(p.store, name)
		if err != nil {
			return nil, err
		}
		if _, err := disk.Stat(file); disk.Missing(err) {
			p.MissingLists = append(p.MissingLists, file)
			delete(p.store.Lists, name)
			continue
		}
		other, err := sublist.Load(file)
		if err != nil {
			return nil, err
		}
		rosters = append(rosters, roster.New(other, p.store, name))
	}
	for _, r := range rosters {
		if err := r.LoadStored(); err != nil {
			return nil, err
		}
	}
	return rosters, nil
}

// expired returns the records of a source that are past the keep of all its
// bookmarks and not in its last response.
func expired(subscriptions []*roster.Subscription, now time.Time) (map[int]bool, error) {
	records := subscriptions[0].Source.Records()
	past := make(map[int]bool, len(records))
	asIfShown := slices.Clone(records) // being withdrawn is not being past keep
	for i := range records {
		past[i], asIfShown[i].Withdrawn = true, false
	}
	for _, s := range subscriptions {
		for _, node := range s.Nodes {
			if node.Settings.Keep == (xbel.Keep{}) {
				return nil, nil
			}
			for _, record := range slices.Concat(selection.Kept(records, node.Settings.Keep, now), selection.Kept(asIfShown, node.Settings.Keep, now)) {
				delete(past, record)
			}
		}
	}
	// A response that holds only what changed does not tell what has left.
	if len(past) == 0 || subscriptions[0].Source.Response.Delta {
		return nil, nil
	}
	current, err := ingest.LastItems(subscriptions[0])
	if current == nil {
		return nil, err // there is no telling what has left the feed
	}
	for _, record := range current {
		delete(past, record)
	}
	return past, nil
}

// Apply deletes what the plan lists.
func (p *Plan) Apply() error {
	for _, cut := range p.Cuts {
		var err error
		if cut.Whole {
			err = p.store.Delete(cut.source)
		} else {
			err = cut.source.Remove(cut.records)
		}
		if err != nil {
			return err
		}
	}
	return p.store.Commit()
}
