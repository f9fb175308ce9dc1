package store

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"schwag/internal/digest"
	"schwag/internal/disk"
	"schwag/internal/fault"
	"schwag/internal/fetch"
)

// Format is the version of the store's files that this program reads and writes.
const Format = 1

const stateFile = "state.json"

// State is all that the store knows apart from entries and responses.
type State struct {
	Format int `json:"format"`
	// Generation counts the commits that changed a file other than the state.
	Generation int `json:"generation"`
	// Lists are the XBEL files that have used the store, by their path from it.
	Lists   map[string]*List `json:"lists"`
	Hosts   fetch.Hosts      `json:"hosts,omitzero"`
	Sources []*Source        `json:"sources,omitzero"`
}

// List is what is remembered of one XBEL file.
type List struct {
	// Seed makes the ids of its feeds differ from those of other sites.
	Seed string `json:"seed"`
	// Since is when it was first built, and the date of its empty feeds.
	Since time.Time `json:"since"`
	// Names maps each directory of its site to a sign of the node that holds it.
	Names map[string][]string `json:"names,omitempty"`
}

// readState loads the state file. If that is damaged, it says how and starts anew.
func (s *Store) readState() (damaged, err error) {
	data, _, err := disk.Read(s.dir + stateFile)
	if err != nil && !disk.Missing(err) {
		return nil, err
	}
	if err == nil {
		damaged = json.Unmarshal(data, &s.State)
		if s.Format > Format {
			return nil, &fault.Fault{
				File:    s.dir + stateFile,
				Message: fmt.Sprintf("this store has format %d, from a later schwag; this one reads format %d", s.Format, Format),
				Hint:    "upgrade schwag, or choose another store with --store",
			}
		}
		if damaged = cmp.Or(damaged, s.validate()); damaged != nil {
			s.State = State{}
		}
	}
	s.Format, s.savedSum = Format, digest.Sum(0).Bytes(data)
	for _, source := range s.Sources {
		source.store = s
	}
	return damaged, nil
}

func (s *State) validate() error {
	if s.Format < 1 {
		return errors.New("it has no format version")
	}
	ids := make(map[string]bool, len(s.Sources))
	for _, source := range s.Sources {
		if source == nil || !validID(source.ID) || ids[source.ID] {
			return errors.New("a source has no id of its own")
		}
		ids[source.ID] = true
	}
	for _, list := range s.Lists {
		if list == nil {
			return errors.New("a list is empty")
		}
	}
	return nil
}

// encodeState gives each source one line, which suits both grep and diff.
func (s *Store) encodeState() ([]byte, error) {
	rest := s.State
	rest.Sources = nil
	start, err := json.Marshal(rest)
	if err != nil {
		return nil, err
	}
	text := bytes.NewBuffer(make([]byte, 0, len(start)+600*len(s.Sources)))
	text.Write(start[:len(start)-1])
	text.WriteString(`,"sources":[` + "\n")
	encoder := json.NewEncoder(text)
	encoder.SetEscapeHTML(false)
	for i, source := range slices.SortedFunc(slices.Values(s.Sources), func(a, b *Source) int { return cmp.Compare(a.ID, b.ID) }) {
		if i > 0 {
			text.WriteByte(',')
		}
		if err := encoder.Encode(source); err != nil {
			return nil, err
		}
	}
	text.WriteString("]}\n")
	return text.Bytes(), nil
}
