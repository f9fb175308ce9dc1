package history

import (
	"time"

	"schwag/normalize"
)

// New stands for "no stored entry" in the result of Match.
const New = -1

func itemDate(item *normalize.Item) time.Time {
	if item.Published.IsZero() {
		return item.Updated
	}
	return item.Published
}

// Match returns for each item the index of the record that it is, or New.
//
// It tries the strongest evidence first, for all items, so that the order of the
// items does not matter and no record is matched twice.
func Match(items []normalize.Item, records []Record) []int {
	m := matcher{items: items, records: records, matches: make([]int, len(items)), taken: make([]bool, len(records))}
	for i := range m.matches {
		m.matches[i] = New
	}
	if len(records) == 0 {
		return m.matches
	}
	m.byFingerprint()

	m.identities = make([]Identity, len(items))
	for i := range items {
		if item := &items[i]; item.Known && m.matches[i] != New {
			m.identities[i] = records[m.matches[i]].Identity
		} else {
			m.identities[i] = identify(&item.Entry, item.Key, itemDate(item))
		}
	}
	for _, rule := range rules {
		m.by(rule)
	}
	return m.matches
}

// A rule pairs an item with a record if both give the same evidence.
type rule struct {
	evidence func(Identity) Identity
	// applies, if set, must hold too.
	applies func(*normalize.Item, *Record) bool
	// unique, if set, is what no other item may share with this one. Some feeds
	// have one guid, link or title for everything, which then proves nothing.
	unique func(Identity) Identity
}

func whole(id Identity) Identity       { return id }
func key(id Identity) Identity         { return Identity{Key: id.Key} }
func link(id Identity) Identity        { return Identity{Link: id.Link} }
func title(id Identity) Identity       { return Identity{Title: id.Title} }
func keyLink(id Identity) Identity     { return Identity{Key: id.Key, Link: id.Link} }
func keyTitle(id Identity) Identity    { return Identity{Key: id.Key, Title: id.Title} }
func keyDate(id Identity) Identity     { return Identity{Key: id.Key, Dated: id.Dated} }
func allButKey(id Identity) Identity   { id.Key = 0; return id }
func allButLink(id Identity) Identity  { id.Link = 0; return id }
func allButTitle(id Identity) Identity { id.Title = 0; return id }
func allButDate(id Identity) Identity  { id.Dated = 0; return id }

// rules are in order of strength.
var rules = []rule{
	{evidence: whole},
	{evidence: allButDate, unique: allButDate},
	{evidence: allButKey, unique: allButKey, applies: linked},
	{evidence: allButTitle, unique: allButTitle},
	{evidence: allButLink, unique: allButLink},
	{evidence: keyLink, unique: keyLink, applies: notKeyedByLink},
	{evidence: keyTitle, unique: key},
	{evidence: keyDate, unique: key},
	// What was cut may lack its id, its link or its date.
	{evidence: key, unique: key, applies: eitherCut},
	{evidence: link, unique: link, applies: linkedAndCut},
	{evidence: title, applies: func(_ *normalize.Item, r *Record) bool { return r.Cut && r.Link == 0 }},
}

func linked(_ *normalize.Item, r *Record) bool            { return r.Link != 0 }
func notKeyedByLink(item *normalize.Item, _ *Record) bool { return item.KeyedBy != normalize.ByLink }
func eitherCut(item *normalize.Item, r *Record) bool      { return item.Cut || r.Cut }
func linkedAndCut(item *normalize.Item, r *Record) bool   { return linked(item, r) && eitherCut(item, r) }

type matcher struct {
	items      []normalize.Item
	identities []Identity
	records    []Record
	matches    []int
	taken      []bool
}

func (m *matcher) byFingerprint() {
	waiting := make(map[uint64]int, len(m.items))
	for i := range m.items {
		if m.items[i].Known {
			waiting[m.items[i].Fingerprint] = i
		}
	}
	for r := range m.records {
		if i, found := waiting[m.records[r].Fingerprint]; found && m.matches[i] == New {
			m.matches[i], m.taken[r] = r, true
		}
	}
}

// by applies a rule to what is still unmatched, preferring the latest record.
func (m *matcher) by(rule rule) {
	var shared map[Identity]int
	waiting := map[Identity][]int{}
	for i, identity := range m.identities {
		if m.matches[i] != New || m.items[i].Known {
			continue
		}
		if rule.unique != nil && shared == nil {
			shared = make(map[Identity]int, len(m.identities))
			for _, other := range m.identities {
				shared[rule.unique(other)]++
			}
		}
		if rule.unique == nil || shared[rule.unique(identity)] == 1 {
			waiting[rule.evidence(identity)] = append(waiting[rule.evidence(identity)], i)
		}
	}
	for r := len(m.records) - 1; r >= 0 && len(waiting) > 0; r-- {
		evidence := rule.evidence(m.records[r].Identity)
		queue := waiting[evidence]
		if len(queue) == 0 || m.taken[r] || rule.applies != nil && !rule.applies(&m.items[queue[0]], &m.records[r]) {
			continue
		}
		m.matches[queue[0]], m.taken[r] = r, true
		if waiting[evidence] = queue[1:]; len(queue) == 1 {
			delete(waiting, evidence)
		}
	}
}
