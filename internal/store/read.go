package store

import (
	"errors"
	"slices"
	"unsafe"

	"schwag/internal/digest"
	"schwag/internal/disk"
	"schwag/internal/fault"
	"schwag/internal/history"
	"schwag/normalize/atom"
)

// Read calls each with the entry of each of the given records, in order of
// arrival. The entries are the caller's to keep and to change.
func (s *Source) Read(records []int, each func(record int, e *atom.Entry)) error {
	for rest := slices.Sorted(slices.Values(records)); len(rest) > 0; {
		count := 1
		for count < len(rest) && s.Segment(rest[count]) == s.Segment(rest[0]) {
			count++
		}
		name := segmentName(s.Segment(rest[0]))
		file, err := s.store.staging.open(s.path(name))
		if err != nil {
			return err
		}
		if err := errors.Join(s.readSegment(file, name, rest[:count], each), file.Close()); err != nil {
			return err
		}
		rest = rest[count:]
	}
	return nil
}

func (s *Source) readSegment(file disk.File, name string, records []int, each func(int, *atom.Entry)) error {
	places := s.index.places
	for len(records) > 0 {
		// Neighbours are read in one call.
		run := 1
		for run < len(records) && records[run] == records[run-1]+1 {
			run++
		}
		first, last := places[records[0]], places[records[run-1]]
		data := make([]byte, last.offset+last.length-first.offset)
		if err := file.Fill(data, int64(first.offset)); err != nil {
			return errors.Join(err, s.changedUnderfoot(name))
		}
		for _, record := range records[:run] {
			stored := data[places[record].offset-first.offset:][:places[record].length]
			if digest.Sum(0).Bytes(stored) != places[record].version {
				return s.changedUnderfoot(name)
			}
			entry, err := atom.DecodeEntry(unsafe.String(&stored[0], len(stored)))
			if err != nil {
				return &fault.Fault{File: s.store.dir + s.path(name), Message: err.Error()}
			}
			each(record, entry)
		}
		records = records[run:]
	}
	return nil
}

// changedUnderfoot drops the index, so that the next run examines the file.
func (s *Source) changedUnderfoot(name string) error {
	err := &fault.Fault{File: s.store.dir + s.path(name), Message: "the file is not as schwag last saw it", Hint: "run the command again"}
	if s.store.lock == nil {
		return err
	}
	return errors.Join(err, disk.Remove(s.store.dir+s.indexPath()))
}

// Entry returns the entry of one record.
func (s *Source) Entry(record int) (entry *atom.Entry, err error) {
	err = s.Read([]int{record}, func(_ int, e *atom.Entry) { entry = e })
	return entry, err
}

// All returns every stored entry, in order of arrival.
func (s *Source) All() ([]*atom.Entry, error) {
	entries, records := make([]*atom.Entry, len(s.index.records)), make([]int, len(s.index.records))
	for i := range records {
		records[i] = i
	}
	return entries, s.Read(records, func(record int, e *atom.Entry) { entries[record] = e })
}

// History returns the source's entries as package history takes them.
func (s *Source) History() history.Stored {
	return history.Stored{Records: s.index.records, Read: s.Entry}
}
