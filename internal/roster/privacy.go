package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"schwag/internal/digest"
	"schwag/xbel"
)

// Private reports whether the source's address must stay unpublished.
func (s *Subscription) Private() bool {
	return s.Path != "" || s.keepsListedPrivate()
}

// keepsListedPrivate passes privacy on: what a list behind a password names may be
// as secret as the list.
func (s *Subscription) keepsListedPrivate() bool {
	return s != nil && (s.Address.HasSecrets || s.markedPrivate() || s.Mount.keepsListedPrivate())
}

func (s *Subscription) markedPrivate() bool {
	return slices.ContainsFunc(s.Nodes, func(node *xbel.Node) bool { return node.Settings.Private })
}

// PublicAddress returns the address of the feed itself, or "" if it is private.
func (s *Subscription) PublicAddress() string {
	state := &s.Source.Fetch
	switch {
	case s.Private():
		return ""
	case state.Indirect || state.Href != s.address:
		return s.address
	}
	return cmp.Or(state.NewAddress, s.address)
}

// HasSecrets reports whether Scrub has anything to do.
func (s *Subscription) HasSecrets() bool {
	return s.Address.HasSecrets || s.Mount != nil && s.Mount.HasSecrets()
}

// Scrub masks the credentials of the source, and of the lists that led to it.
func (s *Subscription) Scrub(text string) string {
	for ; s != nil; s = s.Mount {
		text = s.Address.Scrub(text)
	}
	return text
}

// hidden lists the addresses that Hide cuts down, each from its "//".
func (s *Subscription) hidden() (addresses []string) {
	if s.Path != "" || !s.Private() {
		return nil
	}
	known := []string{s.address, s.Source.Fetch.NewAddress, s.Source.Response.URL}
	for _, former := range s.Source.Former {
		known = append(known, former.Address)
	}
	for _, address := range known {
		if _, rest, found := strings.Cut(address, ":"); found && strings.Count(strings.TrimSuffix(rest, "/"), "/") > 2 {
			addresses = append(addresses, rest, strings.ReplaceAll(rest, "&", "&amp;"))
		}
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

// HiddenSum changes whenever Hide does.
func (s *Subscription) HiddenSum() digest.Sum {
	addresses := s.hidden()
	sum := digest.Of(addresses...)
	for _, address := range addresses {
		sum = sum.Bool(s.hasPagesByQuery(address))
	}
	return sum
}

// guessable matches an address of a few short words, such as //host/blog/feed.xml.
// It hides nothing, and other pages of its site may well start like it.
var guessable = regexp.MustCompile(`^//[^/]+(/[a-z]{1,8}){1,2}(\.[a-z]{1,4})?/?$`)

// hasPagesByQuery reports whether address with a query is a link to leave whole. It
// is where the address is a web page, or is private only for its password.
func (s *Subscription) hasPagesByQuery(address string) bool {
	return strings.HasSuffix(s.address, address) &&
		(s.Source.Fetch.Discovered || guessable.MatchString(address) && !s.markedPrivate() && !s.Mount.keepsListedPrivate())
}

// Hider returns Hide, or nil if that would change nothing.
func (s *Subscription) Hider() func(string) string {
	addresses := s.hidden()
	if len(addresses) == 0 {
		return nil
	}
	return func(text string) string {
		for _, address := range slices.Backward(addresses) {
			if strings.Contains(text, address) {
				text = cutToHost(text, address, s.hasPagesByQuery(address))
			}
		}
		return text
	}
}

// Hide cuts a private source's address down to its host wherever text repeats it,
// as ids and links to "#notes" do. It is applied on the way out of the store, so
// that setting private covers the history too.
func (s *Subscription) Hide(text string) string {
	if hide := s.Hider(); hide != nil {
		return hide(text)
	}
	return text
}

// cutToHost leaves alone the addresses of other pages that merely start like address.
func cutToHost(text, address string, pagesByQuery bool) string {
	pieces := strings.Split(text, address)
	separators := "/"
	if guessable.MatchString(address) {
		separators = "/-_.~%"
	}
	host := address[:strings.IndexByte(address[2:], '/')+3]
	var hidden strings.Builder
	for i, piece := range pieces {
		switch {
		case i == 0:
		case continuesPath(piece, separators) || pagesByQuery && strings.HasPrefix(piece, "?"):
			hidden.WriteString(address)
		default:
			hidden.WriteString(host)
		}
		hidden.WriteString(piece)
	}
	return hidden.String()
}

// continuesPath tells "/blog/1" from "/blog" at the end of a sentence.
func continuesPath(rest, separators string) bool {
	rest = strings.TrimLeft(rest, separators)
	return rest != "" && ('a' <= rest[0]|0x20 && rest[0]|0x20 <= 'z' || '0' <= rest[0] && rest[0] <= '9')
}
