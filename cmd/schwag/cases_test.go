package main

// A case in testdata/cases is a small site with its right values, as a txtar file:
//
//	-- feeds.xbel --  optional; by default, bookmarks titled A and B for a and b
//	-- a --           what the server answers at /a
//	-- 2/a --         what it answers from the second build on; builds are two hours apart
//	-- want --        checks after the last build, one a line: FILE :: XPATH :: VALUE
//
// A header may add status=N, encode=CHARSET and HTTP headers as Name=value. In a
// body, {origin} is the server's URL, {host} its address and {U+000B} a character.
// FILE is a path in the site, or "site" (all its text), "log" (what was printed,
// with the exit @status) or "requests" (a get for each, with @build, @path and
// its headers).

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/ianaindex"

	"schwag/internal/xmlout"
)

func TestCases(t *testing.T) {
	files, err := filepath.Glob("testdata/cases/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatal("no cases: ", err)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			t.Parallel()
			runCase(t, file)
		})
	}
}

type caseSection struct {
	options map[string]string
	body    string
}

type caseOrigin struct {
	mu       sync.Mutex
	sections map[string]caseSection
	build    int
	requests []byte
}

func (o *caseOrigin) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	o.mu.Lock()
	defer o.mu.Unlock()
	attrs := []string{"build", strconv.Itoa(o.build), "path", r.RequestURI}
	for name := range r.Header {
		attrs = append(attrs, strings.ToLower(name), r.Header.Get(name))
	}
	o.requests = xmlout.Empty(o.requests, "get", attrs...)
	section, found := o.sections[r.URL.Path[1:]]
	for build := 2; build <= o.build; build++ {
		if later, changed := o.sections[strconv.Itoa(build)+r.URL.Path]; changed {
			section, found = later, true
		}
	}
	status := map[bool]int{true: http.StatusOK, false: http.StatusNotFound}[found]
	w.Header().Set("Content-Type", "application/xml")
	for name, value := range section.options {
		if name == "status" {
			status, _ = strconv.Atoi(value)
		} else {
			w.Header().Set(name, value)
		}
	}
	w.WriteHeader(status)
	fmt.Fprint(w, section.body)
}

func readCase(t *testing.T, file, host string) (sections map[string]caseSection, builds int) {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	text := strings.NewReplacer("{origin}", "http://"+host, "{host}", host).Replace(string(data))
	text = regexp.MustCompile(`\{U\+\w{4}\}`).ReplaceAllStringFunc(text, func(reference string) string {
		code, _ := strconv.ParseInt(reference[3:7], 16, 32)
		return string(rune(code))
	})
	sections, builds = map[string]caseSection{}, 1
	for _, part := range txtar.Parse([]byte(text)).Files {
		words := regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`).FindAllString(part.Name, -1)
		section := caseSection{options: map[string]string{}, body: string(part.Data)}
		for _, word := range words[1:] {
			if word[0] == '"' || word[0] == '\'' {
				word = word[1 : len(word)-1]
			}
			if name, value, _ := strings.Cut(word, "="); name != "encode" {
				section.options[name] = value
			} else if charset, err := ianaindex.IANA.Encoding(value); err != nil {
				t.Fatal(err)
			} else if section.body, err = charset.NewEncoder().String(section.body); err != nil {
				t.Fatal(err)
			}
		}
		sections[words[0]] = section
		if number, _, found := strings.Cut(words[0], "/"); found {
			build, _ := strconv.Atoi(number)
			builds = max(builds, build)
		}
	}
	return sections, builds
}

func runCase(t *testing.T, file string) {
	origin, dir := &caseOrigin{}, t.TempDir()
	server := httptest.NewServer(origin)
	defer server.Close()
	sections, builds := readCase(t, file, server.Listener.Addr().String())
	list := sections["feeds.xbel"].body
	if list == "" {
		for _, name := range []string{"a", "b"} {
			if _, served := sections[name]; served {
				list += fmt.Sprintf(`<bookmark href="%s/%s"><title>%s</title></bookmark>`, server.URL, name, strings.ToUpper(name))
			}
		}
		list = `<xbel version="1.0"><title>Case</title>` + list + `</xbel>`
	}
	putFile(t, filepath.Join(dir, "feeds.xbel"), list)

	log, status := "", 0
	for build := 1; build <= builds; build++ {
		origin.mu.Lock()
		origin.sections, origin.build = sections, build
		origin.mu.Unlock()
		command := schwagIn(dir, "build", "--refresh", "--now", fmt.Sprintf("2030-01-01T%d:00:00Z", 8+2*build), "--base-url", "https://planet.example/")
		command.Env = append(os.Environ(), "TZ=Asia/Kolkata")
		printed, err := command.CombinedOutput()
		if command.ProcessState == nil {
			t.Fatal(err)
		}
		log, status = log+string(printed), command.ProcessState.ExitCode()
	}

	documents, err := readTree(filepath.Join(dir, "out"))
	if err != nil && status == 0 {
		t.Fatal(err)
	}
	documents["site"] = string(xmlout.Element(nil, "site", strings.Join(slices.Collect(maps.Values(documents)), "\n")))
	documents["log"] = string(xmlout.Element(nil, "log", log, "status", strconv.Itoa(status)))
	server.Close()
	documents["requests"] = "<requests>" + string(origin.requests) + "</requests>"
	for line := range strings.Lines(sections["want"].body) {
		check := strings.Split(strings.TrimSuffix(line, "\n"), " :: ")
		got, err := xpathValue([]byte(documents[check[0]]), check[1])
		if err != nil || got != check[2] {
			t.Errorf("%s: %s is %q (%v), want %q\n%s", check[0], check[1], got, err, check[2], log)
		}
	}
}
