// Package preview serves a site on loopback while its list and templates are
// being edited.
package preview

import (
	"context"
	"fmt"
	"html"
	"io/fs"
	"net/http"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"schwag/internal/digest"
	"schwag/internal/disk"
	"schwag/internal/fault"
)

// Server serves the output directory. While the last build has failed, it shows
// that failure in place of every page.
type Server struct {
	files  http.Handler
	faults atomic.Pointer[[]*fault.Fault]
}

// NewServer returns a server of the directory out.
func NewServer(out string) *Server { return &Server{files: http.FileServer(http.Dir(out))} }

// SetFailure says how the last build ended; nil means well.
func (s *Server) SetFailure(err error) {
	faults := fault.List(err)
	s.faults.Store(&faults)
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Last-Modified counts seconds, and rebuilds come faster than that.
	w.Header().Set("Cache-Control", "no-store")
	extension := path.Ext(r.URL.Path)
	if faults := s.faults.Load(); faults != nil && len(*faults) > 0 && (strings.HasSuffix(r.URL.Path, "/") || extension == ".html") {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(http.StatusInternalServerError)
		_, _ = w.Write([]byte(failurePage(*faults))) // the browser has left
		return
	}
	if strings.Contains(r.URL.Path, "/.") {
		http.NotFound(w, r)
		return
	}
	if extension == ".xbel" || extension == ".opml" {
		w.Header().Set("Content-Type", "text/xml; charset=utf-8")
	}
	s.files.ServeHTTP(w, r)
}

// failurePage reloads itself, and so gives way to the site once that builds.
func failurePage(faults []*fault.Fault) string {
	var page strings.Builder
	page.WriteString(`<!DOCTYPE html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">` +
		`<meta http-equiv="refresh" content="2"><title>The build failed</title><link rel="icon" href="data:,">` +
		`<style>:root{color-scheme:light dark;font:1rem/1.5 system-ui}body{max-width:48rem;margin:3rem auto;padding:0 1rem}` +
		`pre{white-space:pre-wrap;border-left:3px solid #d33;padding-left:1rem}</style><h1>The build failed</h1>`)
	for _, each := range faults {
		fmt.Fprintf(&page, "<pre>%s</pre><p>%s</p>", html.EscapeString(each.Error()), html.EscapeString(each.Hint))
	}
	return page.String() + "<p>Save the file again, and this page gives way to the site.</p></html>"
}

// Watch calls changed at once, and then whenever a file at or below one of paths
// changes, until ctx ends. changed returns whether it should be called again even
// without a change.
//
// It polls: the files are few, and that works with every editor and file system.
func Watch(ctx context.Context, paths []string, changed func() (retry bool)) {
	const period, retryPeriods = 100 * time.Millisecond, 20
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	built := survey(paths)
	retry := changed()
	for seen, ticks := built, 1; ; ticks++ {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		// Waiting for the files to stand still lets an editor finish saving.
		if now := survey(paths); now != seen {
			seen = now
		} else if now != built || retry && ticks%retryPeriods == 0 {
			built, retry = now, changed()
		}
	}
}

func survey(paths []string) (sum digest.Sum) {
	note := func(path string, entry fs.DirEntry, _ error) error {
		// What cannot be read is the build's to report.
		if stamp, err := disk.Stat(path); err == nil && (entry == nil || !entry.IsDir()) {
			sum = sum.Text(path).Int(stamp.Size).Int(stamp.Modified)
		}
		return nil
	}
	for _, root := range paths {
		if resolved, err := filepath.EvalSymlinks(root); err == nil {
			_ = filepath.WalkDir(resolved, note) // note returns no error
		}
	}
	return sum
}
