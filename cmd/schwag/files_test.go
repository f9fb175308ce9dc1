package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// readTree returns the text of every file below dir, and "" for every directory,
// whose name then ends in a slash.
func readTree(dir string) (map[string]string, error) {
	files := map[string]string{}
	root := os.DirFS(dir)
	return files, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			files[name+"/"] = ""
			return err
		}
		data, err := fs.ReadFile(root, name)
		files[name] = string(data)
		return err
	})
}

// compareTrees says how two directories differ, apart from the ignored prefixes.
func compareTrees(dirA, dirB string, ignored ...string) error {
	a, errA := readTree(dirA)
	b, errB := readTree(dirB)
	if err := errors.Join(errA, errB); err != nil {
		return err
	}
	names := slices.Concat(slices.Collect(maps.Keys(a)), slices.Collect(maps.Keys(b)))
	slices.Sort(names)
	for _, name := range names {
		textA, inA := a[name]
		textB, inB := b[name]
		switch {
		case slices.ContainsFunc(ignored, func(prefix string) bool { return strings.HasPrefix(name, prefix) }):
		case inA != inB:
			return fmt.Errorf("%s: in %s: %t; in %s: %t", name, dirA, inA, dirB, inB)
		case textA != textB:
			at := 0
			for at < min(len(textA), len(textB)) && textA[at] == textB[at] {
				at++
			}
			at = max(0, at-80)
			return fmt.Errorf("%s differs:\n%.200s\n%.200s", name, textA[at:], textB[at:])
		}
	}
	return nil
}

func putFile(t testing.TB, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func schwagIn(dir string, args ...string) *exec.Cmd {
	command := exec.Command("schwag", args...)
	command.Dir = dir
	return command
}

// mustRun runs schwag in dir and returns all that it printed.
func mustRun(t testing.TB, dir string, args ...string) string {
	t.Helper()
	printed, err := schwagIn(dir, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("schwag %s: %v\n%s", strings.Join(args, " "), err, printed)
	}
	return string(printed)
}
