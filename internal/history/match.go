package history

import (
	"maps"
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
	// weak evidence counts only if no other item gives the same, as all do in a
	// feed that has one guid, link or date for everything.
	weak bool
}

// rules are in order of strength.
var rules = []rule{
	{evidence: func(id Identity) Identity { return id }},
	{evidence: func(id Identity) Identity { return Identity{Key: id.Key, Link: id.Link, Title: id.Title} }},
	// The publisher changed its guids and nothing else.
	{evidence: func(id Identity) Identity { return Identity{Link: id.Link, Title: id.Title, Dated: id.Dated} }, applies: linked},
	{evidence: func(id Identity) Identity { return Identity{Key: id.Key, Link: id.Link} }, applies: notKeyedByLink, weak: true},
	{evidence: func(id Identity) Identity { return Identity{Key: id.Key, Title: id.Title} }},
	{evidence: func(id Identity) Identity { return Identity{Key: id.Key, Dated: id.Dated} }, weak: true},
	// What was cut may lack its id, its link or its date.
	{evidence: func(id Identity) Identity { return Identity{Key: id.Key} }, applies: eitherCut},
	{evidence: func(id Identity) Identity { return Identity{Link: id.Link} }, applies: linkedAndCut},
	{evidence: func(id Identity) Identity { return Identity{Title: id.Title} }, applies: eitherCut},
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
	waiting := map[Identity][]int{}
	for i, identity := range m.identities {
		if m.matches[i] == New && !m.items[i].Known {
			waiting[rule.evidence(identity)] = append(waiting[rule.evidence(identity)], i)
		}
	}
	if rule.weak && len(waiting) > 0 {
		given := make(map[Identity]int, len(m.identities))
		for _, identity := range m.identities {
			given[rule.evidence(identity)]++
		}
		maps.DeleteFunc(waiting, func(evidence Identity, _ []int) bool { return given[evidence] > 1 })
	}
	for r := len(m.records) - 1; r >= 0 && len(waiting) > 0; r-- {
		key := rule.evidence(m.records[r].Identity)
		queue := waiting[key]
		if len(queue) == 0 || m.taken[r] || rule.applies != nil && !rule.applies(&m.items[queue[0]], &m.records[r]) {
			continue
		}
		m.matches[queue[0]], m.taken[r] = r, true
		if waiting[key] = queue[1:]; len(queue) == 1 {
			delete(waiting, key)
		}
	}
}
