package store

import (
	"maps"
	"slices"
	"strings"

	"schwag/internal/digest"
	"schwag/internal/disk"
	"schwag/internal/history"
	"schwag/internal/packed"
	"schwag/normalize/atom"
)

// index is what a build needs of a source without parsing its Atom. It is cached,
// and valid for as long as the source's files have the stamps in it.
type index struct {
	records []history.Record // in order of arrival
	places  []place          // of each record
	// headlines holds "LANG TITLE" for each record.
	headlines        string
	about            About
	files            map[string]disk.Stamp
	changed, damaged bool
}

type place struct {
	version                    digest.Sum // of the stored bytes
	segment, offset, length    uint32
	headlineStart, headlineEnd uint32
}

// About is the little that pages show of a feed's head.
type About struct {
	// Version changes with the head. It is zero if there is none.
	Version             digest.Sum
	Title, Site, Rights string
}

// Records describes the stored entries, in order of arrival.
func (s *Source) Records() []history.Record { return s.index.records }

// Version returns a hash of all that is stored of an entry.
func (s *Source) Version(record int) digest.Sum { return s.index.places[record].version }

// Segment returns the number of the file that holds an entry, for good.
func (s *Source) Segment(record int) int { return int(s.index.places[record].segment) }

// Headline returns the title of an entry and its language.
func (s *Source) Headline(record int) (title, lang string) {
	at := &s.index.places[record]
	lang, title, _ = strings.Cut(s.index.headlines[at.headlineStart:at.headlineEnd], " ")
	return title, lang
}

func headlineOf(e *atom.Entry) string { return e.Lang + " " + e.Title }

// About describes the feed.
func (s *Source) About() About { return s.index.about }

// HasServed reports whether the source has ever been read as a feed.
func (s *Source) HasServed() bool { return s.index.about.Version != 0 || len(s.index.records) > 0 }

// Fingerprints returns those of the items that need not be normalized again.
func (s *Source) Fingerprints() map[uint64]bool {
	known := make(map[uint64]bool, len(s.index.records))
	for i := range s.index.records {
		known[s.index.records[i].Fingerprint] = true
	}
	delete(known, 0)
	return known
}

func (s *Source) indexPath() string { return cacheDir + "/sources/" + s.ID }

// Load readies a source for use. It reports whether anything stored was lost to
// damage; what is left of such a source is sound.
func (s *Source) Load() (damaged bool, err error) {
	if s.index.files != nil {
		return s.index.damaged, nil
	}
	s.idSum = digest.Of(s.ID)
	names, err := disk.List(s.store.dir + s.path(""))
	if err != nil {
		return false, err
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !isSourceFile(name) })
	if len(names) > 0 {
		if cached, err := s.loadIndex(names); cached || err != nil {
			return false, err
		}
	}
	return s.reindex(names)
}

func isSourceFile(name string) bool {
	return name == headFile || name == plainResponseFile || name == gzipResponseFile || segmentNumber(name) > 0
}

func (s *Source) loadIndex(names []string) (valid bool, err error) {
	r, err := packed.Load(s.store.dir+s.indexPath(), s.store.program)
	if r == nil {
		return false, err
	}
	cached := index{
		records: packed.ReadTable[history.Record](r), places: packed.ReadTable[place](r), headlines: r.Text(),
		about: About{r.Sum(), r.Text(), r.Text(), r.Text()}, files: make(map[string]disk.Stamp, len(names)),
	}
	for range r.Int() {
		cached.files[r.Text()] = r.Stamp()
	}
	if len(cached.files) != len(names) || len(cached.records) != s.Entries {
		return false, nil
	}
	for _, name := range names {
		stamp, err := disk.Stat(s.store.dir + s.path(name))
		if err != nil || stamp != cached.files[name] {
			return false, nil // reading the file will tell why
		}
	}
	s.index = cached
	return true, nil
}

// SaveIndex caches the index, if it has changed. That may come before the commit:
// an index of files that never took effect has the wrong stamps.
func (s *Source) SaveIndex() error {
	x := &s.index
	if !x.changed || s.store.lock == nil {
		return nil
	}
	w := make(packed.Writer, 0, 128*len(x.records)+len(x.headlines)+512)
	w = packed.Table(packed.Table(w, x.records), x.places).Text(x.headlines)
	w = w.Sum(x.about.Version).Text(x.about.Title).Text(x.about.Site).Text(x.about.Rights).Int(int64(len(x.files)))
	for _, name := range slices.Sorted(maps.Keys(x.files)) {
		w = w.Text(name).Stamp(x.files[name])
	}
	x.changed = false
	return packed.Save(s.store.dir+s.indexPath(), w, s.store.program)
}

// write stages one of the source's files.
func (s *Source) write(name string, data []byte) error {
	stamp, err := s.store.staging.write(s.path(name), data)
	s.index.files[name], s.index.changed = stamp, true
	return err
}

// remove stages the deletion of one of the source's files.
func (s *Source) remove(name string) error {
	if _, present := s.index.files[name]; !present {
		return nil
	}
	delete(s.index.files, name)
	s.index.changed = true
	return s.store.staging.remove(s.path(name))
}
