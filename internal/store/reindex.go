package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"schwag/internal/digest"
	"schwag/internal/disk"
	"schwag/internal/fault"
	"schwag/normalize/atom"
)

// reindex builds the index from the source's files. A damaged file is set aside,
// and the entries in it that are still whole take its place.
func (s *Source) reindex(names []string) (damaged bool, err error) {
	s.index = index{files: map[string]disk.Stamp{}}
	c := encoders.Get().(*encoder)
	defer c.release()
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(segmentNumber(a), segmentNumber(b)) })
	var slots []slot
	for _, name := range names {
		data, stamp, err := disk.Read(s.store.dir + s.path(name))
		if err != nil {
			return false, err
		}
		s.index.files[name] = stamp
		var damage error
		var repaired []byte
		switch {
		case name == headFile:
			damage = s.examineHead(data)
		case segmentNumber(name) > 0:
			var whole []slot
			whole, repaired, damage = s.examineSegment(c, name, data)
			slots = append(slots, whole...)
		case s.Response.Sum != "" && name == s.Response.file() && s.Response.Sum != digest.Sum(0).Bytes(data).String():
			damage, s.Response = errors.New("it is not the response that was saved"), Response{}
		}
		if damage != nil {
			damaged, err = true, s.store.setAside(s.path(name), damage)
		}
		switch {
		case err != nil:
		case repaired != nil:
			err = s.write(name, repaired)
		case damage != nil:
			err = s.remove(name)
		}
		if err != nil {
			return false, err
		}
	}
	lost := s.checkComplete(len(slots), damaged)
	s.setSlots(slots)
	if s.index.changed, s.index.damaged = len(s.index.files) > 0, damaged || lost; s.index.damaged {
		s.Fetch.Forget()
	}
	return s.index.damaged, nil
}

func (s *Source) examineHead(data []byte) error {
	feed, err := atom.Decode(string(data))
	if err == nil {
		s.index.about = describeHead(&feed.Head, feed.Append(nil))
	}
	return err
}

// examineSegment returns the whole entries of a segment, and the file as schwag
// would write it if that differs, as after an edit or a change of line ends.
func (s *Source) examineSegment(c *encoder, name string, data []byte) (slots []slot, rewritten []byte, damage error) {
	feed, damage := atom.Decode(string(data))
	if len(feed.Entries) == 0 {
		return nil, nil, damage
	}
	for _, entry := range feed.Entries {
		slots = append(slots, c.slot(entry, 0, uint32(segmentNumber(name))))
	}
	if encoded := c.encode(s, slots, nil); !bytes.Equal(encoded, data) {
		rewritten = encoded
	}
	for i := range slots {
		slots[i].data, slots[i].headline = nil, strings.Clone(slots[i].headline)
	}
	return slots, rewritten, damage
}

// checkComplete reports whether files that the state counts on are missing.
func (s *Source) checkComplete(entries int, explained bool) (lost bool) {
	var missing []string
	if entries < s.Entries {
		missing = append(missing, fmt.Sprintf("%d of its %d entries", s.Entries-entries, s.Entries))
	}
	if s.Response.Sum != "" && !s.IsList && s.index.about.Version == 0 {
		missing = append(missing, headFile)
	}
	if _, present := s.index.files[s.Response.file()]; s.Response.Sum != "" && !present {
		missing, s.Response = append(missing, "the last response"), Response{}
	}
	if len(missing) > 0 && !explained {
		s.store.report(&fault.Fault{
			File:    s.store.dir + s.path(""),
			Message: "missing from the store: " + strings.Join(missing, ", "),
			Hint:    "the feed is read again; older entries can come back only from a backup",
		})
	}
	return len(missing) > 0
}
