package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

//go:embed sfeed-build
var sfeedBuild string

// A site is a running origin and a directory in which to build from it.
type site struct {
	*bench
	dir, control string
	count        int
	size         string // as the origin states it: "1000 feeds, 72.0 MB"
}

// withSite starts an origin for the length of work.
func (b *bench) withSite(feeds int, latency time.Duration, work func(*site) error) (err error) {
	s := &site{bench: b, count: feeds}
	if s.dir, err = os.MkdirTemp(b.scratch, "site-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(s.dir)) }()
	lines, stop, err := b.start("", b.origin, "-lists", s.dir, "-feeds", strconv.Itoa(feeds),
		"-seed", strconv.FormatUint(b.seed, 10), "-latency", latency.String(), "-lifetime", "2h")
	if err != nil {
		return err
	}
	defer stop()
	if !lines.Scan() {
		return errors.Join(errors.New("the origin did not start"), lines.Err())
	}
	s.size, s.control, _ = strings.Cut(lines.Text(), ", control at ")
	return work(s)
}

// call makes a request of the origin.
func call(method, address string) (body []byte, err error) {
	request, err := http.NewRequest(method, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, response.Body.Close()) }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", address, response.Status)
	}
	return io.ReadAll(response.Body)
}

// polling times a command that must ask for every feed exactly once.
func (s *site) polling(program string, args ...string) (cost, error) {
	syscall.Sync() // or it would pay for what the last command wrote
	c, err := s.timed(s.dir, program, args...)
	if err != nil {
		return c, err
	}
	body, err := call(http.MethodGet, s.control+"/stats")
	if err != nil {
		return c, err
	}
	var stats struct{ Requests int }
	if err := json.Unmarshal(body, &stats); err != nil {
		return c, err
	}
	if stats.Requests != s.count {
		return c, fmt.Errorf("%s made %d requests for %d feeds", program, stats.Requests, s.count)
	}
	return c, nil
}

func (s *site) build() (cost, error) {
	return s.polling(s.schwag, "build", "--refresh", "--strict", "--base-url", "https://planet.example/")
}

func (s *site) buildWithSfeed() (cost, error) {
	return s.polling("sh", "-c", sfeedBuild, "sfeed-build", ".", "sfeed")
}

// cold runs a build once what the last one left is gone.
func (s *site) cold(build job, leftovers ...string) job {
	return after(func() error {
		var err error
		for _, name := range leftovers {
			err = errors.Join(err, os.RemoveAll(filepath.Join(s.dir, name)))
		}
		return err
	}, build)
}

func (s *site) coldBuild() (cost, error) { return s.cold(s.build, "out", ".schwag")() }

// changed runs a build after one feed in twenty has published an entry.
func (s *site) changed(build job) job { return after(s.post("/advance?percent=5"), build) }

func (s *site) post(path string) func() error {
	return func() error {
		_, err := call(http.MethodPost, s.control+path)
		return err
	}
}

func after(prepare func() error, run job) job {
	return func() (cost, error) {
		if err := prepare(); err != nil {
			return cost{}, err
		}
		return run()
	}
}

// addresses returns the URL of each feed.
func (s *site) addresses() ([]string, error) {
	list, err := os.ReadFile(filepath.Join(s.dir, "urls.txt"))
	return strings.Fields(string(list)), err
}
