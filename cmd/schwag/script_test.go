package main

// The scripts in testdata/script run the real command. Each has a loopback server
// of its own, at $ORIGIN (host and port: $HOST), which answers /NAME from the
// file www/NAME, with an ETag. If www/NAME.head exists, its lines are
// "status: CODE" or response headers. {origin} in either stands for $ORIGIN.
//
// Beyond testscript's own commands:
//
//	expand FILE...        put $ORIGIN and $HOST for {origin} and {host} in the files
//	replace FILE OLD NEW  edit a file, which must contain OLD
//	requests PATH N       PATH ("*" for any) was requested N times since the last such check of it
//	xpath FILE EXPR WANT  the string value of EXPR is WANT; for the prefixes see xpath_test.go
//	titles FILE WANT      the titles of a feed's entries, joined by "|", are WANT
//	status N ARGS...      schwag ARGS exits with status N
//	[!] anywhere DIR TEXT some file below DIR contains TEXT
//	same DIR DIR          the two trees have the same files with the same bytes

import (
	"errors"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the command on the PATH as schwag, for every test in the package.
func TestMain(m *testing.M) {
	// The race detector would otherwise sleep for a second at every exit.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	testscript.Main(m, map[string]func(){"schwag": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup:               startFileOrigin,
		Condition: func(name string) (bool, error) {
			if name != "root" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return os.Geteuid() == 0, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"expand": expandCommand, "replace": replaceCommand, "requests": requestsCommand, "xpath": xpathCommand,
			"titles": titlesCommand, "status": statusCommand, "anywhere": anywhereCommand, "same": sameCommand,
		},
	})
}

type fileOrigin struct {
	dir      string
	mu       sync.Mutex
	requests map[string]int
}

func startFileOrigin(env *testscript.Env) error {
	origin := &fileOrigin{dir: filepath.Join(env.WorkDir, "www"), requests: map[string]int{}}
	server := httptest.NewServer(origin)
	env.Defer(server.Close)
	env.Setenv("ORIGIN", server.URL)
	env.Setenv("HOST", server.Listener.Addr().String())
	env.Setenv("GORACE", os.Getenv("GORACE"))
	env.Values["origin"] = origin
	return nil
}

func (o *fileOrigin) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	o.mu.Lock()
	o.requests[r.URL.Path]++
	o.requests["*"]++
	o.mu.Unlock()
	read := func(name string) (string, bool) {
		data, err := os.ReadFile(filepath.Join(o.dir, name))
		return strings.ReplaceAll(string(data), "{origin}", "http://"+r.Host), err == nil
	}
	body, found := read(r.URL.Path)
	status := http.StatusNotFound
	if found {
		status = http.StatusOK
		w.Header().Set("Content-Type", "application/xml")
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, crc32.ChecksumIEEE([]byte(body))))
	}
	head, _ := read(r.URL.Path + ".head")
	for line := range strings.Lines(head) {
		if name, value, _ := strings.Cut(strings.TrimSpace(line), ": "); name == "status" {
			status, _ = strconv.Atoi(value)
		} else if name != "" {
			w.Header().Set(name, value)
		}
	}
	if status == http.StatusOK && r.Header.Get("If-None-Match") == w.Header().Get("ETag") {
		status, body = http.StatusNotModified, ""
	}
	w.WriteHeader(status)
	fmt.Fprint(w, body)
}

func needArgs(ts *testscript.TestScript, negated bool, args []string, n int) {
	if negated || len(args) != n {
		ts.Fatalf("want %d arguments and no !", n)
	}
}

func expandCommand(ts *testscript.TestScript, _ bool, files []string) {
	expander := strings.NewReplacer("{origin}", ts.Getenv("ORIGIN"), "{host}", ts.Getenv("HOST"))
	for _, file := range files {
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(expander.Replace(ts.ReadFile(file))), 0o644))
	}
}

func replaceCommand(ts *testscript.TestScript, negated bool, args []string) {
	needArgs(ts, negated, args, 3)
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not contain %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o644))
}

func requestsCommand(ts *testscript.TestScript, negated bool, args []string) {
	needArgs(ts, negated, args, 2)
	origin := ts.Value("origin").(*fileOrigin)
	origin.mu.Lock()
	defer origin.mu.Unlock()
	if got := strconv.Itoa(origin.requests[args[0]]); got != args[1] {
		ts.Fatalf("%s was requested %s times, want %s", args[0], got, args[1])
	}
	delete(origin.requests, args[0])
}

func xpathCommand(ts *testscript.TestScript, negated bool, args []string) {
	needArgs(ts, negated, args, 3)
	got, err := xpathValue([]byte(ts.ReadFile(args[0])), args[1])
	if ts.Check(err); got != args[2] {
		ts.Fatalf("%s is %q, want %q", args[1], got, args[2])
	}
}

func titlesCommand(ts *testscript.TestScript, negated bool, args []string) {
	needArgs(ts, negated, args, 2)
	got, err := xpathJoin([]byte(ts.ReadFile(args[0])), "/a:feed/a:entry/a:title | /rss/channel/item/title | /*/r:item/r:title")
	if ts.Check(err); got != args[1] {
		ts.Fatalf("the titles are %q, want %q", got, args[1])
	}
}

func statusCommand(ts *testscript.TestScript, negated bool, args []string) {
	needArgs(ts, negated, args[:1], 1)
	status, err := 0, ts.Exec("schwag", args[1:]...)
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		status, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", status, args[0])
	}
}

func anywhereCommand(ts *testscript.TestScript, negated bool, args []string) {
	needArgs(ts, false, args, 2)
	files, err := readTree(ts.MkAbs(args[0]))
	ts.Check(err)
	for name, text := range files {
		if strings.Contains(text, args[1]) {
			if negated {
				ts.Fatalf("%s contains %q", name, args[1])
			}
			return
		}
	}
	if !negated {
		ts.Fatalf("no file below %s contains %q", args[0], args[1])
	}
}

func sameCommand(ts *testscript.TestScript, negated bool, args []string) {
	needArgs(ts, negated, args, 2)
	ts.Check(compareTrees(ts.MkAbs(args[0]), ts.MkAbs(args[1])))
}
