package main

import (
	"fmt"
	"time"
)

// builds is the headline: three kinds of build, each beside sfeed's.
func (b *bench) builds() error {
	return b.withSite(b.feeds, 0, func(s *site) error {
		heading("schwag build --refresh on %s", s.size)
		for _, kind := range []struct {
			label        string
			schwag, peer job
			target       int
		}{
			{"cold", s.coldBuild, s.cold(s.buildWithSfeed, "sfeed"), 3},
			{"5% changed", s.changed(s.build), s.buildWithSfeed, 15}, // one change serves both
			{"unchanged", s.build, s.buildWithSfeed, 40},
		} {
			jobs := []job{kind.schwag}
			if b.withPeer {
				jobs = append(jobs, kind.peer)
			}
			costs, err := medians(b.repeats, jobs...)
			if err != nil {
				return err
			}
			remark := ""
			if b.withPeer {
				remark = fmt.Sprintf("sfeed %.2f s: %.1f times as fast (target %d)", costs[1].wall.Seconds(), costs[1].over(costs[0]), kind.target)
			}
			costs[0].print(kind.label, remark)
		}
		return nil
	})
}

// latency shows whether waiting for servers overlaps with the rest.
func (b *bench) latency() error {
	return b.withSite(b.feeds, 0, func(near *site) error {
		return b.withSite(b.feeds, 100*time.Millisecond, func(far *site) error {
			heading("Cold builds of %s, from slow servers", near.size)
			costs, err := medians(b.repeats, near.coldBuild, far.coldBuild)
			if err != nil {
				return err
			}
			costs[0].print("no latency", "")
			costs[1].print("100 ms for each answer", fmt.Sprintf("%+.2f s (target +1 s)", (costs[1].wall-costs[0].wall).Seconds()))
			return nil
		})
	})
}

// history shows whether a rebuild slows down as the store grows.
func (b *bench) history() error {
	return b.withSite(b.feeds, 0, func(s *site) error {
		heading("5%% changed builds of %s, as history grows", s.size)
		if _, err := s.build(); err != nil {
			return err
		}
		young, err := medians(b.repeats, s.changed(s.build))
		if err != nil {
			return err
		}
		young[0].print("first history", "")
		turns, err := medians(9, after(s.post("/turn"), s.build))
		if err != nil {
			return err
		}
		old, err := medians(b.repeats, s.changed(s.build))
		if err != nil {
			return err
		}
		old[0].print("ten times the history", fmt.Sprintf("%.2f times as long (target 1.5)", old[0].over(young[0])))
		turns[0].print("(every entry new, 9 builds)", "")
		return nil
	})
}

// scale shows whether time and memory stay in proportion to the feeds.
func (b *bench) scale() error {
	heading("Ten times the feeds")
	var small []cost
	for _, feeds := range []int{b.feeds, 10 * b.feeds} {
		err := b.withSite(feeds, 0, func(s *site) error {
			costs, err := medians(b.repeats, s.coldBuild, s.changed(s.build), s.build)
			if err != nil {
				return err
			}
			for i, kind := range []string{"cold", "5% changed", "unchanged"} {
				remark := ""
				if small != nil {
					remark = fmt.Sprintf("%.1f times as long (target 12)", costs[i].over(small[i]))
				}
				costs[i].print(fmt.Sprintf("%d feeds, %s", feeds, kind), remark)
			}
			small = costs
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
