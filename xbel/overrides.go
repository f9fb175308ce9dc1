package xbel

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"time"
)

// shareOverrides gives all the bookmarks of one feed the overrides that any of
// them sets. The feed is read once, so they must not conflict; and an address
// that is private in one folder would not stay so if another published it.
func (r *reader) shareOverrides(root *Node) {
	first := map[string]*Node{}
	repeated := map[*Node][]*Node{}
	for n := range root.All() {
		if n.Kind != Bookmark || n.Href == "" {
			continue
		}
		feed := n.Href
		if n.IsLocal() {
			feed = path.Clean(feed)
		}
		if earlier := first[feed]; earlier == nil {
			first[feed] = n
		} else {
			repeated[earlier] = append(repeated[earlier], n)
		}
	}
	for earlier, later := range repeated {
		same := append([]*Node{earlier}, later...)
		share(r, same, "encoding", func(s *Settings) *string { return &s.Encoding })
		share(r, same, "assume-timezone", func(s *Settings) **time.Location { return &s.AssumeTimezone })
		share(r, same, "identity", func(s *Settings) *string { return &s.Identity })
		share(r, same, "private", func(s *Settings) *bool { return &s.Private })
	}
}

// hidePrivateHrefs drops a title or description that repeats a private address.
// Browsers give a page without a title its address for one.
func hidePrivateHrefs(root *Node) {
	for n := range root.All() {
		if _, address, isURL := strings.Cut(n.Href, "://"); isURL && n.Settings.Private {
			address = strings.TrimPrefix(CleanText("http://"+address), "http://")
			for _, text := range []*string{&n.Title, &n.Desc} {
				if strings.Contains(*text, address) {
					*text = ""
				}
			}
		}
	}
}

func share[T comparable](r *reader, same []*Node, name string, of func(*Settings) *T) {
	var unset T
	var setter *Node
	for _, n := range same {
		value := *of(&n.Settings)
		if value == unset {
			continue
		}
		setter = cmp.Or(setter, n)
		// Zones are equal by name, not as pointers.
		if here, there := fmt.Sprint(value), fmt.Sprint(*of(&setter.Settings)); here != there {
			r.fail(n.Line, fmt.Sprintf("%s has %s=%q, but line %d lists the same feed with %s=%q", n.Label(), name, here, setter.Line, name, there),
				"a feed is read once: set "+name+" in one place")
		}
	}
	if setter != nil {
		for _, n := range same {
			*of(&n.Settings) = *of(&setter.Settings)
		}
	}
}
