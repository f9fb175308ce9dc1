package store

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"schwag/internal/digest"
	"schwag/internal/history"
	"schwag/normalize"
	"schwag/normalize/atom"
)

// A segment takes no more entries once it has this many, or this many bytes.
// Each segment is also one page of the bookmark's archive.
const (
	segmentEntries = 50
	segmentBytes   = 1 << 20
)

func segmentName(number int) string { return fmt.Sprintf("%04d.xml", number) }

// segmentNumber returns the number in a segment's name, or zero.
func segmentNumber(name string) int {
	digits, isXML := strings.CutSuffix(name, ".xml")
	if !isXML || strings.Trim(digits, "0123456789") != "" {
		return 0
	}
	if number, err := strconv.Atoi(digits); err == nil && name == segmentName(number) {
		return number
	}
	return 0
}

// slot is an entry on its way into a segment.
type slot struct {
	record   history.Record
	place    place
	headline string
	data     []byte // nil while it is only in the stored segment
}

// encoder makes slots, whose data it owns until it is released.
type encoder struct{ entries, segment []byte }

var encoders = sync.Pool{New: func() any { return new(encoder) }}

func (c *encoder) release() {
	if cap(c.entries) <= segmentBytes {
		c.entries = c.entries[:0]
		encoders.Put(c)
	}
}

func (c *encoder) slot(e *atom.Entry, fingerprint uint64, segment uint32) slot {
	if len(c.entries) > segmentBytes {
		c.entries = make([]byte, 0, segmentBytes+segmentBytes/4)
	}
	start := len(c.entries)
	c.entries = atom.AppendEntry(c.entries, e)
	data := c.entries[start:]
	made := slot{record: history.Describe(e), headline: headlineOf(e), data: data}
	made.record.Fingerprint = fingerprint
	made.place = place{version: digest.Sum(0).Bytes(data), segment: segment, length: uint32(len(data))}
	return made
}

// encode lays out a segment and sets each slot's offset. stored is the segment
// in which the slots without data lie.
func (c *encoder) encode(source *Source, slots []slot, stored []byte) []byte {
	name := source.ID + "/" + segmentName(int(slots[0].place.segment))
	head := atom.Head{ID: normalize.MintID(name), Title: name, Authors: []atom.Person{{Name: source.ID}}}
	for i := range slots {
		if updated := time.Unix(slots[i].record.Updated, 0); updated.After(head.Updated) {
			head.Updated = updated
		}
	}
	c.segment = atom.AppendHead(c.segment[:0], &head)
	for i := range slots {
		at, data := &slots[i].place, slots[i].data
		if data == nil {
			data = stored[at.offset : at.offset+at.length]
		}
		at.offset = uint32(len(c.segment))
		c.segment = append(c.segment, data...)
	}
	c.segment = append(c.segment, atom.FeedEnd...)
	return c.segment
}

func (s *Source) slots() []slot {
	slots := make([]slot, len(s.index.records))
	for i, at := range s.index.places {
		slots[i] = slot{record: s.index.records[i], place: at, headline: s.index.headlines[at.headlineStart:at.headlineEnd]}
	}
	return slots
}

func (s *Source) setSlots(slots []slot) {
	x := &s.index
	x.records, x.places = make([]history.Record, len(slots)), make([]place, len(slots))
	var headlines strings.Builder
	for i, each := range slots {
		each.place.headlineStart = uint32(headlines.Len())
		headlines.WriteString(each.headline)
		each.place.headlineEnd = uint32(headlines.Len())
		x.records[i], x.places[i] = each.record, each.place
	}
	x.headlines, x.changed, s.Entries = headlines.String(), true, len(slots)
}

// Apply stores changes, and returns how many entries are new and how many differ.
func (s *Source) Apply(changes []history.Change) (added, edited int, err error) {
	if len(changes) == 0 {
		return 0, 0, nil
	}
	c := encoders.Get().(*encoder)
	defer c.release()
	slots, touched := s.slots(), map[uint32]bool{}
	last, count, size := uint32(1), 0, 0
	for _, at := range s.index.places {
		if at.segment > last {
			last, count, size = at.segment, 0, 0
		}
		count, size = count+1, size+int(at.length)
	}
	for _, change := range changes {
		if change.Index == history.New {
			if count >= segmentEntries || size >= segmentBytes {
				last, count, size = last+1, 0, 0
			}
			made := c.slot(change.Entry, change.Fingerprint, last)
			slots, touched[last] = append(slots, made), true
			added, count, size = added+1, count+1, size+len(made.data)
			continue
		}
		old := &slots[change.Index]
		made := c.slot(change.Entry, change.Fingerprint, old.place.segment)
		if made.place.version == old.place.version {
			old.record.Fingerprint = change.Fingerprint
			continue
		}
		*old, touched[made.place.segment] = made, true
		edited++
	}
	return added, edited, s.writeSegments(c, slots, touched)
}

// Remove deletes the entries of the given records from the history.
func (s *Source) Remove(records map[int]bool) error {
	c := encoders.Get().(*encoder)
	defer c.release()
	var slots []slot
	touched := map[uint32]bool{}
	for i, each := range s.slots() {
		if records[i] {
			touched[each.place.segment] = true
		} else {
			slots = append(slots, each)
		}
	}
	return s.writeSegments(c, slots, touched)
}

func (s *Source) writeSegments(c *encoder, slots []slot, touched map[uint32]bool) error {
	bySegment := func(each slot, number uint32) int { return int(each.place.segment) - int(number) }
	for number := range touched {
		start, _ := slices.BinarySearchFunc(slots, number, bySegment)
		end, _ := slices.BinarySearchFunc(slots, number+1, bySegment)
		if err := s.writeSegment(c, segmentName(int(number)), slots[start:end]); err != nil {
			return err
		}
	}
	s.setSlots(slots)
	return nil
}

func (s *Source) writeSegment(c *encoder, name string, slots []slot) error {
	if len(slots) == 0 {
		return s.remove(name)
	}
	var stored []byte
	if slices.ContainsFunc(slots, func(each slot) bool { return each.data == nil }) {
		data, stamp, err := s.store.staging.read(s.path(name))
		if err != nil {
			return err
		}
		if stored = data; stamp != s.index.files[name] {
			return s.changedUnderfoot(name)
		}
	}
	return s.write(name, c.encode(s, slots, stored))
}
