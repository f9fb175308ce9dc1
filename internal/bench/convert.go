package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/mmcdole/gofeed"
)

// convert times the whole process on a small feed, and compares it on large
// ones with what gofeed takes only to parse them.
func (b *bench) convert() error {
	return b.withSite(1, 0, func(s *site) error {
		heading("schwag convert, as a process")
		convert := func(format string) job {
			return func() (cost, error) { return s.timed(s.dir, s.schwag, "convert", "feed.xml", "--to", format) }
		}
		feed, err := s.saveFeed(30e3)
		if err != nil {
			return err
		}
		for _, format := range []string{"atom", "rss20", "json"} {
			costs, err := medians(10*b.repeats, convert(format))
			if err != nil {
				return err
			}
			costs[0].print(fmt.Sprintf("%d kB to %s", len(feed)/1e3, format), "(target 0.020 s)")
		}
		for _, size := range []int{3e6, 30e6} {
			if feed, err = s.saveFeed(size); err != nil {
				return err
			}
			// Parsing here raises the floor of every later peak, so schwag goes first.
			costs, err := medians(b.repeats, convert("atom"))
			if err != nil {
				return err
			}
			alone, err := medians(b.repeats, func() (cost, error) {
				started := time.Now()
				_, err := gofeed.NewParser().Parse(bytes.NewReader(feed))
				return cost{wall: time.Since(started)}, err
			})
			if err != nil {
				return err
			}
			costs[0].print(fmt.Sprintf("%.1f MB to atom", float64(len(feed))/1e6),
				fmt.Sprintf("gofeed's parse %.3f s: %.2f times as long (target 1.5)", alone[0].wall.Seconds(), costs[0].over(alone[0])))
		}
		return nil
	})
}

// saveFeed writes a feed of about the given size to feed.xml.
func (s *site) saveFeed(size int) (feed []byte, err error) {
	// The first request shows how large an entry is, and the next two home in.
	entries := 10
	for range 3 {
		if feed, err = call(http.MethodGet, fmt.Sprintf("%s/large?entries=%d", s.control, entries)); err != nil {
			return nil, err
		}
		entries = max(1, (entries*size+len(feed)/2)/len(feed))
	}
	return feed, os.WriteFile(filepath.Join(s.dir, "feed.xml"), feed, 0o644)
}
