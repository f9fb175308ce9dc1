package aggregate

import (
	"cmp"
	"math/bits"
	"slices"
)

// findSuspects marks the entries that share a link or an id with another. A sieve
// of bits goes first, since counting all hashes in a map would take much longer.
func findSuspects(all []Entry) []bool {
	words := uint64(1) << bits.Len(uint(len(all)))
	once, twice := make([]uint64, words), make([]uint64, words)
	slot := func(hash uint64) (word, bit uint64) { return hash >> 6 & (words - 1), 1 << (hash & 63) }
	add := func(hash uint64) {
		word, bit := slot(hash)
		twice[word] |= once[word] & bit
		once[word] |= bit
	}
	repeated := func(hash uint64) bool {
		word, bit := slot(hash)
		return twice[word]&bit != 0
	}
	for i := range all {
		add(all[i].ID)
		if all[i].Link != 0 {
			add(all[i].Link)
		}
	}
	suspect, holder := make([]bool, len(all)), map[uint64]int{}
	for i := range all {
		for field, hash := range [...]uint64{all[i].ID, all[i].Link} {
			if field > 0 && hash == 0 || !repeated(hash) {
				continue
			}
			if other, held := holder[hash]; held {
				suspect[i], suspect[other] = true, true
			}
			holder[hash] = i
		}
	}
	return suspect
}

// deduplicate keeps, of entries from different sources that agree in link and
// in id or title, the one seen first, then the one earlier in the tree.
func deduplicate(refs []Ref, all []Entry, feeds []Feed, suspect []bool) *Listing {
	var suspects []Ref
	for _, ref := range refs {
		if suspect[ref] {
			suspects = append(suspects, ref)
		}
	}
	slices.SortStableFunc(suspects, func(a, b Ref) int {
		return cmp.Or(cmp.Compare(all[a].Seen, all[b].Seen), cmp.Compare(all[a].Feed, all[b].Feed))
	})

	type identity struct {
		source          string
		id, link, title uint64
	}
	listing := &Listing{Refs: refs, Duplicates: map[Ref]Ref{}, Clashes: map[Ref]bool{}}
	holders := make(map[identity]Ref, 4*len(suspects))
	for _, ref := range suspects {
		entry, source := &all[ref], feeds[all[ref].Feed].Source
		names := []identity{{source: source, id: entry.ID}, {link: entry.Link, id: entry.ID}, {link: entry.Link, title: entry.Title}}
		if entry.Link == 0 {
			names = names[:1]
		}
		for _, name := range names {
			// A source may well publish two posts under one link and title.
			if holder, held := holders[name]; held && (name.id != 0 || feeds[all[holder].Feed].Source != source) {
				listing.Duplicates[ref] = holder
				break
			}
		}
		if _, duplicate := listing.Duplicates[ref]; duplicate {
			continue
		}
		if _, taken := holders[identity{id: entry.ID}]; taken {
			listing.Clashes[ref] = true
		}
		holders[identity{id: entry.ID}] = ref
		for _, name := range names {
			if _, held := holders[name]; !held {
				holders[name] = ref
			}
		}
	}
	if len(listing.Duplicates) > 0 {
		listing.Refs = slices.DeleteFunc(slices.Clone(refs), func(ref Ref) bool {
			if !suspect[ref] {
				return false
			}
			_, duplicate := listing.Duplicates[ref]
			return duplicate
		})
	}
	return listing
}
