package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The server block is taken from the docs, so that what they offer is what is tested.
func TestNginxServesTheSiteAsDocumented(t *testing.T) {
	dir := t.TempDir()
	out := filepath.Join(dir, "out")
	var items strings.Builder
	for n := range 60 { // more than limit, so that there is an archive
		fmt.Fprintf(&items, "<item><title>Tide %d</title><link>https://tides.example/%[1]d</link><pubDate>01 Jan 2025 09:%02[1]d:00 GMT</pubDate></item>", n)
	}
	putFile(t, filepath.Join(dir, "tides.xml"), `<rss version="2.0"><channel><title>Tides</title>`+items.String()+`</channel></rss>`)
	putFile(t, filepath.Join(dir, "feeds.xbel"), `<xbel version="1.0"><title>Harbour</title>
		<folder><title>Marées</title><bookmark href="tides.xml"><title>Tides</title></bookmark></folder></xbel>`)
	mustRun(t, dir, "build")
	site := startNginx(t, dir, out)

	unseen := map[string]bool{"hidden": true, "archive": true}
	err := fs.WalkDir(os.DirFS(out), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		got := download(t, site+(&url.URL{Path: name}).EscapedPath())
		if strings.HasPrefix(entry.Name(), ".") {
			delete(unseen, "hidden")
			if got.status != http.StatusNotFound {
				t.Errorf("%s is served with status %d", name, got.status)
			}
			return nil
		}
		want := mediaTypeOf(name)
		if want == "application/atom+xml" && strings.Contains(name, "/archive/") {
			delete(unseen, "archive")
		}
		file, err := os.ReadFile(filepath.Join(out, name))
		if got.mediaType != want || got.body != string(file) {
			t.Errorf("%s: status %d, %d bytes of %s; want %d of %s", name, got.status, len(got.body), got.mediaType, len(file), want)
		}
		if path.Base(name) == "atom.xml" && !got.compressed {
			t.Errorf("%s was not compressed", name)
		}
		return err
	})
	if err != nil || len(unseen) > 0 {
		t.Errorf("walking the site: %v; no file of the kinds %v", err, unseen)
	}
	if page := download(t, site+"mar%C3%A9es").body; !strings.Contains(page, "Tide 59") {
		t.Errorf("the folder's address gives %.200q", page)
	}
}

func mediaTypeOf(name string) string {
	types := map[string]string{
		"rss091.xml": "application/rss+xml", "rss20.xml": "application/rss+xml", "rss10.xml": "application/rdf+xml",
		"feed.json": "application/feed+json", ".xml": "application/atom+xml", ".json": "application/json",
		".opml": "text/x-opml", ".xbel": "application/xbel+xml", ".html": "text/html", ".css": "text/css",
		".js": "text/javascript", ".svg": "image/svg+xml", ".txt": "text/plain",
	}
	for _, key := range []string{path.Base(name), path.Ext(name)} {
		if mediaType, ok := types[key]; ok {
			return mediaType
		}
	}
	return "application/octet-stream"
}

func startNginx(t *testing.T, dir, root string) (site string) {
	docs, err := os.ReadFile("../../docs/deployment.md")
	if err != nil {
		t.Fatal(err)
	}
	_, block, _ := strings.Cut(string(docs), "```nginx\n")
	block, _, _ = strings.Cut(block, "```")
	if !strings.Contains(block, "listen 80;") {
		t.Fatal("the docs have no nginx block that listens on port 80")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().String()
	if err := listener.Close(); err != nil {
		t.Fatal(err)
	}
	block = strings.NewReplacer("listen 80;", "listen "+address+";", "/srv/planet/out", root).Replace(block)
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		block += kind + "_temp_path nginx-temp;\n"
	}
	putFile(t, filepath.Join(dir, "nginx.conf"), "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\nhttp { access_log off;\n"+block+"}")

	program, err := exec.LookPath("nginx")
	if err != nil {
		program = "/usr/sbin/nginx"
	}
	nginx := exec.CommandContext(t.Context(), program, "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	nginx.Stderr = t.Output()
	nginx.Cancel = func() error { return nginx.Process.Signal(syscall.SIGTERM) }
	if err := nginx.Start(); err != nil {
		t.Fatalf("%v; scripts/test installs nginx", err)
	}
	t.Cleanup(func() { _ = nginx.Wait() }) // it reports the signal
	for range 500 {
		if conn, err := net.Dial("tcp", address); err == nil && conn.Close() == nil {
			return "http://" + address + "/"
		}
		time.Sleep(20 * time.Millisecond)
	}
	t.Fatal("nginx did not start")
	return ""
}

type served struct {
	status          int
	mediaType, body string
	compressed      bool
}

func download(t *testing.T, address string) served {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	body, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		t.Fatal(err)
	}
	mediaType, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
	return served{response.StatusCode, mediaType, string(body), response.Uncompressed}
}
