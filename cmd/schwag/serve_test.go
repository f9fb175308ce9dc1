package main

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestServe(t *testing.T) {
	t.Parallel()
	w, dir := newWorld(t, 5, 1), t.TempDir()
	setList := func(inner string) {
		putFile(t, filepath.Join(dir, "feeds.xbel"), `<xbel>`+inner+`<bookmark href="`+w.url+`/0"/></xbel>`)
	}
	setList("<title>First title</title>")
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		t.Fatal(err)
	}
	command := schwagIn(dir, "serve", "--port", "0")
	command.Stdout, command.Stderr = log, log
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = command.Process.Kill(), log.Close() }) // for a test that fails early
	var address string
	waitFor(t, "the address", func() bool {
		printed, _ := os.ReadFile(log.Name())
		_, serving, _ := strings.Cut(string(printed), "Serving")
		address = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(serving)
		return address != ""
	})
	expect := func(path string, status int, text string) {
		t.Helper()
		waitFor(t, path+" to show "+text, func() bool {
			response, err := http.Get(address + path)
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = response.Body.Close() }()
			body, _ := io.ReadAll(response.Body)
			return response.StatusCode == status && strings.Contains(string(body), text)
		})
	}
	expect("", http.StatusOK, "First title")
	expect(".schwag-files", http.StatusNotFound, "")

	setList(`<alias ref="&lt;b>lost"/>`)
	expect("", http.StatusInternalServerError, "&lt;b&gt;lost")
	expect("atom.xml", http.StatusOK, "First title")
	setList("<title>Second title</title>")
	expect("", http.StatusOK, "Second title")

	putFile(t, filepath.Join(dir, "templates/xslt/feed/hello.txt.xsl"),
		`<hello xsl:version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">new view</hello>`)
	expect("hello.txt", http.StatusOK, "new view")

	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := command.Wait(); err != nil {
		t.Errorf("after Ctrl-C: %v", err)
	}
}
