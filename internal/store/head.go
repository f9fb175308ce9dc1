package store

import (
	"strings"
	"time"

	"schwag/internal/digest"
	"schwag/internal/disk"
	"schwag/normalize/atom"
)

const headFile = "feed.xml"

// The head repeats these fields of the source, in case the state file is lost.
const (
	keyNote     = "key"
	addressNote = "address"
)

// Head returns what the publisher last said of the feed itself. Its Updated is
// the time at which the feed was first read.
func (s *Source) Head() (*atom.Head, error) {
	if s.index.about.Version == 0 {
		return &atom.Head{}, nil
	}
	data, _, err := s.store.staging.read(s.path(headFile))
	if err != nil {
		return nil, err
	}
	head, err := atom.DecodeHead(strings.ReplaceAll(string(data), "\r\n", "\n"))
	if err != nil {
		return nil, s.changedUnderfoot(headFile)
	}
	head.Notes = nil
	return head, nil
}

// SetHead stores a feed's head, and reports whether it differs from the last.
// The feed's own date is left out: many change it with every request.
func (s *Source) SetHead(head atom.Head, now time.Time) (changed bool, err error) {
	old, err := s.Head()
	if err != nil {
		return false, err
	}
	if head.Updated = old.Updated; head.Updated.IsZero() {
		head.Updated = now
	}
	head.Notes = atom.Notes{{Name: keyNote, Value: s.Key}, {Name: addressNote, Value: s.Address}}
	data := (&atom.Feed{Head: head}).Append(nil)
	about := describeHead(&head, data)
	if about == s.index.about {
		return false, nil
	}
	s.index.about = about
	return true, s.write(headFile, data)
}

func describeHead(head *atom.Head, data []byte) About {
	return About{Version: digest.Sum(0).Bytes(data), Title: head.Title, Site: head.Links.Href("alternate"), Rights: head.Rights}
}

// recallAddress reads the source's key and address from its head, if it has one.
func (s *Source) recallAddress() error {
	data, _, err := disk.Read(s.store.dir + s.path(headFile))
	if disk.Missing(err) {
		return nil
	}
	// Load reports any damage; what can still be read here is of use all the same.
	head, _ := atom.DecodeHead(string(data))
	s.Key, s.Address = head.Notes.Get(keyNote), head.Notes.Get(addressNote)
	return err
}
