package search

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"testing"

	"schwag/normalize/atom"
)

func (c *corpus) remove(doc int) {
	c.docs, c.entries = slices.Delete(c.docs, doc, doc+1), slices.Delete(c.entries, doc, doc+1)
}

func TestUpdateEqualsFullRender(t *testing.T) {
	p := newProse(2000)
	c := p.fill(&corpus{}, 500, 10, 1)
	out := publish(t, c.site())
	for round := range 25 {
		doc := p.IntN(len(c.docs))
		edit := func(*Site) {}
		switch round % 8 {
		case 0, 1:
			p.fill(c, p.IntN(200), 10, int64(round))
		case 2:
			c.remove(doc)
		case 3:
			c.entries[doc].Title += " revised"
			c.docs[doc].Version++
		case 4:
			c.docs[doc].Page++
		case 5:
			c.docs[doc].Published++
			edit = func(site *Site) { site.Feeds[1].Title = "Renamed" }
		case 6:
			edit = func(site *Site) { site.Feeds[c.docs[doc].Feed].Dir = "moved/" }
		case 7:
			edit = func(site *Site) { site.Scopes[0].Docs, site.Scopes[1].Docs = site.Scopes[0].Docs[1:], nil }
		}
		site := c.site()
		edit(site)
		out.update(t, site)
		slices.Reverse(site.Scopes)
		if !maps.EqualFunc(out.files, publish(t, site).files, bytes.Equal) {
			t.Fatalf("round %d: the files differ", round)
		}
	}
}

func TestChangesCostLittle(t *testing.T) {
	p := newProse(5000)
	c := p.fill(&corpus{}, 21_000, 3, 1)
	out := publish(t, c.site())
	if len(out.files) > 1500 {
		t.Errorf("there are %d files", len(out.files))
	}

	p.fill(c, 1, 3, 2)
	if written := out.update(t, c.site()); c.loaded > newestSegment.Most || written > out.size()/50 {
		t.Errorf("a new entry loads %d and rewrites %d bytes of %d", c.loaded, written, out.size())
	}

	for range 50 {
		c.docs[p.IntN(len(c.docs))].Page++
	}
	site := c.site()
	site.Scopes[5].Docs, site.Feeds[5].Title = nil, "Renamed"
	if written := out.update(t, site); c.loaded > 0 || written == 0 {
		t.Errorf("new pages, scopes and titles load %d entries and write %d bytes", c.loaded, written)
	}

	out.update(t, c.site())
	c.remove(100)
	if written := out.update(t, c.site()); c.loaded > oldSegment.Most || written > out.size()/5 {
		t.Errorf("removing an old entry loads %d and rewrites %d bytes of %d", c.loaded, written, out.size())
	}
}

func TestPositionsFitTheirBits(t *testing.T) {
	if oldSegment.Most >= 1<<(16-weightBits) {
		t.Error("a mention cannot hold every position of a segment")
	}
}

func TestErrorsReachTheCaller(t *testing.T) {
	broken := errors.New("broken")
	site := harbour().site()
	for _, unit := range Plan(site) {
		if err := unit.Render(func(string, []byte) error { return broken }); !errors.Is(err, broken) {
			t.Errorf("%s: got %v from a failed write", unit.Name, err)
		}
	}
	site.Load = func([]int32, func(int32, *atom.Entry)) error { return broken }
	if err := Plan(site)[0].Render(func(string, []byte) error { return nil }); !errors.Is(err, broken) {
		t.Errorf("got %v from a failed load", err)
	}
}
