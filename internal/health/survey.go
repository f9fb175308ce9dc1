package health

import (
	"slices"
	"time"

	"schwag/internal/roster"
	"schwag/xbel"
)

// Counts has the number of sources in each state.
type Counts struct {
	Total   int `json:"total"`
	OK      int `json:"ok"`
	Moved   int `json:"moved"`
	Failing int `json:"failing"`
	Gone    int `json:"gone"`
	Paused  int `json:"paused"`
	Waiting int `json:"waiting"`
}

func (c *Counts) add(state State) {
	c.Total++
	switch state {
	case OK:
		c.OK++
	case Moved:
		c.Moved++
	case Failing:
		c.Failing++
	case Gone:
		c.Gone++
	case Paused:
		c.Paused++
	case Waiting:
		c.Waiting++
	}
}

// Folder is the health of all that is below a folder, aliases aside.
type Folder struct {
	Node  *xbel.Node `json:"-"`
	Title string     `json:"title"`
	Counts
	Sources []Source  `json:"sources"`
	Folders []*Folder `json:"folders"`
}

// Source is the health of a bookmark, or of the list behind a mount.
type Source struct {
	Node    *xbel.Node `json:"-"`
	Title   string     `json:"title"`
	Line    int        `json:"line"`
	Address string     `json:"address"`
	Condition
	// Published is false for a bookmark that has never served a feed.
	Published   bool      `json:"published"`
	LastSuccess time.Time `json:"last_success,omitzero"`
	LastPost    time.Time `json:"last_post,omitzero"`
	NextDue     time.Time `json:"next_due,omitzero"`
	Entries     int       `json:"entries"`
	Repairs     []string  `json:"repairs,omitempty"`
}

// Survey returns the health of a roster whose sources are loaded. If public, it
// has only what may be published.
func Survey(r *roster.Roster, public bool) *Folder {
	return survey(r, r.Tree.Root, public, nil)
}

func survey(r *roster.Roster, node *xbel.Node, public bool, above []*Folder) *Folder {
	folder := &Folder{Node: node, Title: roster.FolderTitle(node), Sources: []Source{}, Folders: []*Folder{}}
	above = append(above, folder)
	add := func(node *xbel.Node) {
		source := Describe(r.Of[node], node)
		if public {
			if !source.Published {
				return
			}
			source.makePublic(r.Of[node])
		}
		folder.Sources = append(folder.Sources, source)
		for _, each := range above {
			each.add(source.State)
		}
	}
	if r.Of[node] != nil {
		add(node)
	}
	for _, child := range node.Children {
		switch child.Kind {
		case xbel.Bookmark:
			add(child)
		case xbel.Folder:
			folder.Folders = append(folder.Folders, survey(r, child, public, above))
		}
	}
	return folder
}

// Describe returns the health of one of a subscription's nodes.
func Describe(s *roster.Subscription, node *xbel.Node) Source {
	stored := s.Source
	source := Source{
		Node: node, Title: s.Title(node), Line: node.Line, Address: s.Scrub(stored.Address), Condition: ConditionOf(s),
		Published: stored.HasServed() || node.Kind == xbel.Folder, LastSuccess: stored.Fetch.LastSuccess, Repairs: stored.Repairs,
	}
	if s.Path == "" && !s.Paused() {
		source.NextDue = stored.Fetch.NextDue(s.Interval())
	}
	var lastPost int64
	records := stored.Records()
	for i := range records {
		if !records[i].Withdrawn {
			source.Entries++
			if !records[i].Backlog {
				lastPost = max(lastPost, records[i].Published)
			}
		}
	}
	if lastPost > 0 {
		source.LastPost = time.Unix(lastPost, 0).UTC()
	}
	return source
}

func (source *Source) makePublic(s *roster.Subscription) {
	source.Condition = source.Public(s)
	if s.Private() {
		source.Address, source.Repairs = "", slices.Clone(source.Repairs)
		for i, repair := range source.Repairs {
			source.Repairs[i] = withoutAddresses(repair)
		}
	}
}
