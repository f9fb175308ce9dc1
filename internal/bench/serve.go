package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
)

// serving times schwag serve from each edit until it says that the site is ready.
func (s *site) serving(edit func() error) error {
	lines, stop, err := s.start(s.dir, s.schwag, "serve", "--offline", "--port", "0", "--base-url", "https://planet.example/")
	if err != nil {
		return err
	}
	defer stop()
	rebuilt := func() (cost, error) {
		for started := time.Now(); lines.Scan(); {
			if strings.HasPrefix(lines.Text(), "Serving") {
				return cost{wall: time.Since(started)}, nil
			}
		}
		return cost{}, cmp.Or(lines.Err(), errors.New("schwag serve has stopped"))
	}
	if _, err := rebuilt(); err != nil {
		return err
	}
	costs, err := medians(s.repeats, after(edit, rebuilt))
	if err == nil {
		fmt.Printf("  %-30s %7.3f s\n", "serve, a bookmark renamed", costs[0].wall.Seconds())
	}
	return err
}
