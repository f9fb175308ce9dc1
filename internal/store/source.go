package store

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"schwag/internal/digest"
	"schwag/internal/disk"
	"schwag/internal/fetch"
)

// Source is one feed, or one mounted list. Its exported fields are saved in the
// state file.
type Source struct {
	// ID names its directory, and never changes.
	ID string `json:"id"`
	Location
	// Former are the hrefs whose history it has taken over.
	Former []Location `json:"former,omitempty"`
	// Title is that of its bookmark, and Mounted says that a mounted list has it.
	Title   string `json:"title,omitempty"`
	Mounted bool   `json:"mounted,omitempty"`
	// Recovered marks a source that was found without a record, and not listed
	// since. Which lists want it is not known.
	Recovered bool `json:"recovered,omitempty"`

	Fetch    fetch.State `json:"fetch,omitzero"`
	Response Response    `json:"response,omitzero"`
	// Entries is how many are stored, so that a lost file does not go unnoticed.
	Entries int `json:"entries,omitempty"`
	// IsList marks a source whose response is an XBEL or OPML list.
	IsList  bool     `json:"is_list,omitempty"`
	Repairs []string `json:"repairs,omitempty"`
	Events  []Event  `json:"events,omitempty"`

	store *Store
	index index
	idSum digest.Sum
}

// Location identifies an href.
type Location struct {
	Key     string `json:"key"`     // a hash of it
	Address string `json:"address"` // without its secrets
}

// Event is a change in a source's health.
type Event struct {
	Time   time.Time `json:"time"`
	Kind   string    `json:"kind"`
	Detail string    `json:"detail,omitempty"`
}

// IDSum returns the hash of the ID of a loaded source.
func (s *Source) IDSum() digest.Sum { return s.idSum }

func (s *Source) path(name string) string { return sourcesDir + "/" + s.ID + "/" + name }

// NewSources returns a function that adds a source to the store. Its id comes
// from the address alone, so that equal lists give equal stores.
func (s *Store) NewSources() func(key, address string) *Source {
	taken := make(map[string]bool, len(s.Sources))
	for _, source := range s.Sources {
		taken[source.ID] = true
	}
	return func(key, address string) *Source {
		wanted := readableName(address) + "-" + digest.Of(address).String()[:12]
		id := wanted
		for n := 2; taken[id]; n++ {
			id = wanted + "-" + strconv.Itoa(n)
		}
		taken[id] = true
		source := &Source{ID: id, Location: Location{key, address}, store: s}
		s.Sources = append(s.Sources, source)
		return source
	}
}

// readableName returns the host of an address, or the name of a local file.
func readableName(address string) string {
	name := address[strings.LastIndexByte(address, '/')+1:]
	if _, rest, remote := strings.Cut(address, "://"); remote {
		name, _, _ = strings.Cut(rest, "/")
	}
	name = strings.Map(func(r rune) rune {
		if isIDCharacter(r) {
			return r
		}
		return '-'
	}, strings.ToLower(name))
	return cmp.Or(strings.Trim(name[:min(len(name), 40)], ".-"), "feed")
}

func isIDCharacter(r rune) bool {
	return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '.' || r == '-'
}

func validID(id string) bool {
	return id != "" && id[0] != '.' && !strings.ContainsFunc(id, func(r rune) bool { return !isIDCharacter(r) })
}

// findUnrecordedSources makes a record for each source that has files but is
// not in the state, so that losing the state loses no history.
func (s *Store) findUnrecordedSources() error {
	ids, err := disk.List(s.dir + sourcesDir)
	if err != nil {
		return err
	}
	recorded := make(map[string]bool, len(s.Sources))
	for _, source := range s.Sources {
		recorded[source.ID] = true
	}
	for _, id := range ids {
		if recorded[id] || !validID(id) {
			continue
		}
		source := &Source{ID: id, Recovered: true, store: s}
		if err := source.recallAddress(); err != nil {
			return err
		}
		if source.Key != "" {
			s.Sources = append(s.Sources, source)
		}
	}
	return nil
}

// Delete removes a source and all of its history, at once and for good.
func (s *Store) Delete(source *Source) error {
	s.Sources = slices.DeleteFunc(s.Sources, func(other *Source) bool { return other == source })
	return errors.Join(os.RemoveAll(s.dir+source.path("")), disk.Remove(s.dir+source.indexPath()))
}
