// Bench times schwag, and sfeed beside it, on the synthetic feeds of
// internal/bench/origin. It runs the real commands, checks that each did the
// work that it is timed for, and prints medians. Run it through scripts/bench.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
)

// A bench holds the options of a run.
type bench struct {
	ctx            context.Context
	feeds, repeats int
	seed           uint64
	withPeer       bool
	schwag, origin string
	scratch        string
}

type scenario struct {
	name string
	run  func(*bench) error
}

// A child's peak memory is never less than its parent's, so convert, which
// parses a large feed in this process, comes last.
var scenarios = []scenario{
	{"builds", (*bench).builds},
	{"latency", (*bench).latency},
	{"history", (*bench).history},
	{"scale", (*bench).scale},
	{"commands", (*bench).commands},
	{"convert", (*bench).convert},
}

func main() {
	var names []string
	for _, s := range scenarios {
		names = append(names, s.name)
	}
	b := &bench{}
	flag.IntVar(&b.feeds, "feeds", 1000, "number of feeds, at least 20; the scale scenario also takes ten times as many")
	flag.Uint64Var(&b.seed, "seed", 1, "picks the population of feeds")
	flag.IntVar(&b.repeats, "repeats", 3, "runs of each command; the median is shown")
	flag.BoolVar(&b.withPeer, "sfeed", true, "run sfeed beside schwag in the builds scenario")
	flag.StringVar(&b.schwag, "schwag", "bin/schwag", "the program to time")
	flag.StringVar(&b.origin, "origin", "bin/origin", "the server of feeds")
	chosen := flag.String("scenarios", strings.Join(names, ","), "which to run")
	flag.Parse()

	wanted := strings.Split(*chosen, ",")
	unknown := slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(names, name) })
	if unknown || b.feeds < 20 || b.repeats < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := b.run(wanted); err != nil {
		fmt.Fprintln(os.Stderr, "bench: error:", err)
		os.Exit(1)
	}
}

func (b *bench) run(wanted []string) (err error) {
	var stop context.CancelFunc
	b.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if b.schwag, err = filepath.Abs(b.schwag); err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "schwag-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()

	fmt.Printf("%s; seed %d; medians of %d\n", hardware(), b.seed, b.repeats)
	for _, s := range scenarios {
		if !slices.Contains(wanted, s.name) {
			continue
		}
		if err := s.run(b); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}
