package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var incrementalSeeds = flag.Int("incremental-seeds", 2, "seeds of TestIncrementalEqualsFull")

// listNode is a node of a list that is edited at random.
type listNode struct {
	id, title, href, ref string
	settings             map[string]string
	children             []*listNode
}

func (n *listNode) isFolder() bool { return n.href == "" && n.ref == "" }

func (n *listNode) all() []*listNode {
	nodes := []*listNode{n}
	for _, child := range n.children {
		nodes = append(nodes, child.all()...)
	}
	return nodes
}

func (n *listNode) inner(ids map[string]bool) string {
	text := "<title>" + n.title + `</title><info><metadata owner="schwag"`
	for _, name := range slices.Sorted(maps.Keys(n.settings)) {
		text += fmt.Sprintf(` %s="%s"`, name, n.settings[name])
	}
	text += "/></info>\n"
	for _, child := range n.children {
		switch {
		case child.isFolder():
			text += `<folder id="` + child.id + `">` + child.inner(ids) + "</folder>\n"
		case child.href != "":
			text += `<bookmark id="` + child.id + `" href="` + child.href + `">` + child.inner(ids) + "</bookmark>\n"
		case ids[child.ref]:
			text += `<alias ref="` + child.ref + `"/>`
		}
	}
	return text
}

type editor struct {
	*world
	dir  string
	root *listNode
	ids  int
}

func pick[T any](e *editor, choices ...T) T { return choices[e.IntN(len(choices))] }

func (e *editor) folder() *listNode {
	return pick(e, slices.DeleteFunc(e.root.all(), func(n *listNode) bool { return !n.isFolder() })...)
}

func (e *editor) add(parent, n *listNode) {
	e.ids++
	n.id, n.title, n.settings = fmt.Sprint("n", e.ids), pick(e, "", e.words(1), e.words(2)), map[string]string{}
	parent.children = slices.Insert(parent.children, e.IntN(len(parent.children)+1), n)
}

func (e *editor) addBookmark(feed int) {
	e.add(e.folder(), &listNode{href: fmt.Sprintf("%s/%d", e.url, feed)})
}

func (e *editor) editTree() {
	parent, some := e.folder(), pick(e, e.root.all()[1:]...)
	switch e.IntN(6) {
	case 0:
		e.add(parent, &listNode{})
	case 1:
		e.addBookmark(e.IntN(len(e.feeds)))
	case 2:
		if some.ref == "" {
			e.add(parent, &listNode{ref: some.id})
		}
	case 3:
		some.title = e.words(1)
	default: // move a node, or remove a small one
		if len(parent.children) == 0 {
			return
		}
		at := e.IntN(len(parent.children))
		moved := parent.children[at]
		parent.children = slices.Delete(parent.children, at, at+1)
		if len(moved.children) > 0 || len(e.root.all()) < 12 || e.IntN(2) == 0 {
			to := e.folder()
			to.children = append(to.children, moved)
		}
	}
}

func (e *editor) editSetting() {
	n := pick(e, e.root, pick(e, e.root.all()...), pick(e, e.root.all()...))
	choices := [][]string{
		{"limit", "3", "20"}, {"per-source", "1", "5"}, {"content", "summary", "title"}, {"keep", "10", "40d"},
		{"views", "rss20.xml", "feed.json index.opml"}, {"param-motto", "ebb", "flow"}, {"exclude", "storm", "^tide"},
	}
	switch {
	case n == e.root:
		choices = append(choices, []string{"timezone", "Asia/Tokyo", "America/Sao_Paulo"}, []string{"language", "fr", "ar"},
			[]string{"base-url", "https://planet.example/", "https://planet.example/sub/"})
	case n.href != "":
		choices = append(choices, []string{"private", "yes"}, []string{"paused", "yes"}, []string{"rollup", "no"})
	default:
		choices = append(choices, []string{"include", "moon|reef"}, []string{"rollup", "no"}, []string{"slug", "quay"})
	}
	choice := pick(e, choices...)
	if _, set := n.settings[choice[0]]; set && e.IntN(2) == 0 {
		delete(n.settings, choice[0])
	} else {
		n.settings[choice[0]] = pick(e, choice[1:]...)
	}
}

func (e *editor) editTemplate(t *testing.T) {
	const start = `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">`
	const view = start + `<xsl:import href="../lib/motto.xsl"/><xsl:param name="motto"/><xsl:template match="/">
		<all word="%s" motto="{$motto}" shared="{$shared}"><xsl:copy-of select="document('schwag:context') | ."/></all>
		</xsl:template></xsl:stylesheet>`
	dir := filepath.Join(e.dir, "templates", "xslt")
	putFile(t, filepath.Join(dir, "lib", "motto.xsl"), start+`<xsl:variable name="shared">`+pick(e, "sand", "salt")+`</xsl:variable></xsl:stylesheet>`)
	file := filepath.Join(dir, pick(e, "feed/all.xml.xsl", "feed/index.html.xsl", "tree/list.xml.xsl", "site/archive-headlines.html.xsl", "assets/extra.txt"))
	if e.IntN(3) > 0 {
		putFile(t, file, fmt.Sprintf(view, e.words(1)))
	} else if err := os.RemoveAll(file); err != nil {
		t.Fatal(err)
	}
}

func (e *editor) save(t *testing.T) {
	ids := map[string]bool{}
	for _, n := range e.root.all() {
		ids[n.id] = true
	}
	putFile(t, filepath.Join(e.dir, "feeds.xbel"), "<xbel>"+e.root.inner(ids)+"</xbel>")
}

// After any edits to feeds, tree, settings and templates, a site that is brought up
// to date equals one rendered from nothing but the same store.
func TestIncrementalEqualsFull(t *testing.T) {
	for seed := range *incrementalSeeds {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			e := &editor{world: newWorld(t, uint64(seed), 6), dir: t.TempDir(), root: &listNode{settings: map[string]string{}}}
			for range 4 {
				e.add(e.folder(), &listNode{})
			}
			for feed := range e.feeds {
				e.addBookmark(feed)
			}
			for step := range 14 {
				// Few edits at a time, so that one does not hide another's missing input.
				for range 1 + e.IntN(2) {
					pick(e, e.advance, e.advance, e.editTree, e.editSetting, e.editSetting, func() { e.editTemplate(t) })()
				}
				e.save(t)
				mustRun(t, e.dir, e.buildArgs()...)
				if err := compareTrees(filepath.Join(e.dir, "out"), e.fullRender(t)); err != nil {
					t.Fatalf("step %d: %v", step, err)
				}
			}
		})
	}
}

// fullRender builds a copy of the store, less its caches, into a new directory.
func (e *editor) fullRender(t *testing.T) string {
	store, out := filepath.Join(e.dir, "copy"), filepath.Join(e.dir, "full")
	for _, err := range []error{
		os.RemoveAll(store), os.RemoveAll(out),
		os.CopyFS(store, os.DirFS(filepath.Join(e.dir, ".schwag"))), os.RemoveAll(filepath.Join(store, "cache")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	mustRun(t, e.dir, "build", "--offline", "--store", store, "--out", out, "--now", e.now.Format(time.RFC3339))
	return out
}

// A file that looks untouched is trusted, but not by another executable, which
// might render it differently.
func TestUpgradeRendersAgain(t *testing.T) {
	t.Parallel()
	w, dir := newWorld(t, 4, 1), t.TempDir()
	putFile(t, filepath.Join(dir, "feeds.xbel"), `<xbel><bookmark href="`+w.url+`/0"/></xbel>`)
	mustRun(t, dir, w.buildArgs()...)
	page := filepath.Join(dir, "out", "index.html")
	right, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	info, err := os.Stat(page)
	if err != nil {
		t.Fatal(err)
	}
	putFile(t, page, strings.Repeat("x", len(right)))
	if err := os.Chtimes(page, time.Time{}, info.ModTime()); err != nil {
		t.Fatal(err)
	}
	if printed := mustRun(t, dir, w.buildArgs("--quiet=false")...); !strings.Contains(printed, " 0 files written") {
		t.Fatalf("the same executable rendered again:\n%s", printed)
	}

	upgraded := filepath.Join(t.TempDir(), "schwag")
	if printed, err := exec.Command("cp", schwagIn(dir).Path, upgraded).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	command := schwagIn(dir, w.buildArgs("--quiet=false")...)
	command.Path = upgraded
	if printed, err := command.CombinedOutput(); err != nil || !strings.Contains(string(printed), " 1 file written") {
		t.Fatalf("%v: %s", err, printed)
	}
	if now, err := os.ReadFile(page); err != nil || string(now) != string(right) {
		t.Errorf("the page was not rendered again: %v", err)
	}
}
