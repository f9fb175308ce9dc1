package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

var killRounds = flag.Int("kill-rounds", 6, "rounds of TestKilledBuilds")

// Builds that are killed at random points, and then finished, must end with the
// same site and the same history as builds that were left alone.
func TestKilledBuilds(t *testing.T) {
	t.Parallel()
	w := newWorld(t, 1, 10)
	calm, rough := t.TempDir(), t.TempDir()
	killed := 0
	for round := range *killRounds {
		for range 6 {
			w.advance()
		}
		// Renaming a folder makes every round write and delete many files.
		list := fmt.Sprintf(`<xbel><title>Sea</title><folder><title>Round %d</title>`, round/2)
		for feed := range w.feeds {
			if feed == 4 {
				list += "</folder>"
			}
			list += fmt.Sprintf(`<bookmark href="%s/%d"><title>Feed %[2]d</title></bookmark>`, w.url, feed)
		}
		putFile(t, filepath.Join(calm, "feeds.xbel"), list+"</xbel>")
		putFile(t, filepath.Join(rough, "feeds.xbel"), list+"</xbel>")

		started := time.Now()
		mustRun(t, calm, w.buildArgs()...)
		duration := time.Since(started)
		for range 3 {
			signal := []os.Signal{os.Kill, os.Kill, os.Kill, os.Interrupt}[w.IntN(4)]
			if interrupt(t, rough, w.buildArgs(), signal, time.Duration(w.Float64()*float64(duration))) {
				killed++
			}
			checkNoTornFile(t, filepath.Join(rough, "out"))
		}
		if printed := mustRun(t, rough, w.buildArgs()...); strings.Contains(printed, "warning") {
			t.Fatalf("round %d: %s", round, printed)
		}
		if err := compareTrees(filepath.Join(calm, "out"), filepath.Join(rough, "out"), "status/"); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
		if err := compareTrees(filepath.Join(calm, ".schwag"), filepath.Join(rough, ".schwag"), "cache/", "state.json"); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
	}
	if t.Logf("%d builds were cut short in %d rounds", killed, *killRounds); killed == 0 {
		t.Error("no build was cut short")
	}
}

// interrupt signals a build after a delay, and reports whether that cut it short.
func interrupt(t *testing.T, dir string, args []string, signal os.Signal, delay time.Duration) bool {
	command := schwagIn(dir, args...)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	timer := time.AfterFunc(delay, func() { _ = command.Process.Signal(signal) }) // it may have ended
	defer timer.Stop()
	return command.Wait() != nil
}

func checkNoTornFile(t *testing.T, out string) {
	t.Helper()
	files, err := readTree(out)
	if err != nil && !os.IsNotExist(err) {
		t.Fatal(err)
	}
	for name, text := range files {
		ending, known := map[string]string{".html": "</html>", ".opml": "</opml>", ".xbel": "</xbel>"}[filepath.Ext(name)]
		if filepath.Base(name) == "atom.xml" {
			ending, known = "</feed>", true
		}
		if known && filepath.Base(name)[0] != '.' && !strings.HasSuffix(strings.TrimSpace(text), ending) {
			t.Fatalf("%s is torn: %.100q", name, text)
		}
	}
}

func TestSecondBuildAtOnceIsRefused(t *testing.T) {
	t.Parallel()
	w, dir := newWorld(t, 2, 1), t.TempDir()
	putFile(t, filepath.Join(dir, "feeds.xbel"), `<xbel><bookmark href="`+w.url+`/0"/></xbel>`)
	w.mu.Lock() // the server hangs, and so does the first build
	first := schwagIn(dir, "build")
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	waitFor(t, "the first build to ask for its feed", func() bool { return w.arrivals.Load() > 0 })
	for _, args := range [][]string{{"build"}, {"build", "--store", "other"}, {"prune"}} {
		if printed, err := schwagIn(dir, args...).CombinedOutput(); err == nil || !strings.Contains(string(printed), "another schwag is using it") {
			t.Errorf("%v: %v: %s", args, err, printed)
		}
	}
	mustRun(t, dir, "status")
	w.mu.Unlock()
	if err := first.Wait(); err != nil {
		t.Fatal(err)
	}
}

// A limit on the size of files makes writes fail part way, as a full disk does.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	w := newWorld(t, 3, 4)
	calm, rough := t.TempDir(), t.TempDir()
	list := "<xbel>"
	for feed := range w.feeds {
		list += fmt.Sprintf(`<bookmark href="%s/%d"/>`, w.url, feed)
	}
	putFile(t, filepath.Join(calm, "feeds.xbel"), list+"</xbel>")
	putFile(t, filepath.Join(rough, "feeds.xbel"), list+"</xbel>")
	for _, blocks := range []int{16, 1, 50, 8} {
		for range 10 {
			w.advance()
		}
		mustRun(t, calm, w.buildArgs()...)
		command := schwagIn(rough)
		command.Path, command.Args = "/bin/sh", append([]string{"sh", "-c", fmt.Sprintf(`ulimit -f %d; exec schwag "$@"`, blocks), "sh"}, w.buildArgs()...)
		printed, err := command.CombinedOutput()
		if err == nil || !strings.Contains(string(printed), syscall.EFBIG.Error()) || !strings.Contains(string(printed), "nothing stored is lost") {
			t.Fatalf("with %d blocks: %v: %s", blocks, err, printed)
		}
		checkNoTornFile(t, filepath.Join(rough, "out"))
		mustRun(t, rough, w.buildArgs()...)
		if err := compareTrees(filepath.Join(calm, "out"), filepath.Join(rough, "out"), "status/"); err != nil {
			t.Fatalf("with %d blocks: %v", blocks, err)
		}
	}
}

func waitFor(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}
