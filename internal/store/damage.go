package store

import (
	"cmp"
	"fmt"
	"slices"

	"schwag/internal/disk"
	"schwag/internal/fault"
)

// setAside keeps a copy of a damaged file where nothing ever replaces it.
func (s *Store) setAside(name string, damage error) error {
	data, _, err := disk.Read(s.dir + name)
	if err != nil {
		return err
	}
	if s.lock == nil {
		return &fault.Fault{File: s.dir + name, Message: "damaged: " + damage.Error(), Hint: "schwag build sets it aside and goes on"}
	}
	var aside string
	for n := 1; ; n++ {
		aside = fmt.Sprintf("%s/%s.%d", damagedDir, name, n)
		if _, err := disk.Stat(s.dir + aside); disk.Missing(err) {
			break
		} else if err != nil {
			return err
		}
	}
	if _, err := s.staging.write(aside, data); err != nil {
		return err
	}
	s.report(&fault.Fault{
		File:    s.dir + name,
		Message: fmt.Sprintf("damaged (%v); set aside as %s", fault.List(damage)[0], s.dir+aside),
		Hint:    "what could be read of it is still in use, and the rest is fetched again where it can be",
	})
	return nil
}

func (s *Store) report(damage *fault.Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.damage = append(s.damage, damage)
}

// Damage returns what was found damaged or missing so far.
func (s *Store) Damage() []*fault.Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(slices.Values(s.damage), func(a, b *fault.Fault) int { return cmp.Compare(a.File, b.File) })
}
