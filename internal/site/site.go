// Package site decides which files a site has and renders those whose inputs
// have changed.
//
// Every file is a pure function of the tree, the store and the templates, and
// every input of a file is in its hash. So a site that was brought up to date
// equals one that was rendered from nothing. Only the status page shows the time.
package site

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"schwag/internal/layout"
	"schwag/internal/output"
	"schwag/internal/roster"
	"schwag/internal/selection"
	"schwag/internal/store"
	"schwag/internal/theme"
	"schwag/internal/work"
	"schwag/xbel"
)

// Config is what a site is made from.
type Config struct {
	Roster    *roster.Roster
	Layout    layout.Layout
	List      *store.List
	Templates *theme.Set
	Filters   *selection.Filters
	// BaseURL is empty or ends in a slash.
	BaseURL string
	Now     time.Time
	Out     *output.Dir
	Pool    *work.Pool
}

// Site renders one arrangement of a tree: first each source's own pages, as the
// sources become ready, and then all that depends on several.
type Site struct {
	Config
	root      *node
	nodes     map[*xbel.Node]*node
	views     *catalog
	workers   []*worker
	trouble   templateTrouble
	tree      *selection.Tree
	bookmarks []*node // the published ones, by index of their feed in tree
}

// New prepares a site, which must be closed.
func New(config Config) *Site {
	s := &Site{Config: config, views: newCatalog(config.Templates), nodes: make(map[*xbel.Node]*node, len(config.Layout.Dirs))}
	s.root = s.addNode(config.Roster.Tree.Root, nil)
	for range config.Pool.Size() {
		renderer := config.Templates.NewRenderer()
		renderer.OnMessage = s.trouble.hear
		s.workers = append(s.workers, &worker{Site: s, renderer: renderer})
	}
	return s
}

// Close frees the compiled templates.
func (s *Site) Close() {
	for _, w := range s.workers {
		w.renderer.Close()
	}
}

func (s *Site) run(ctx context.Context, priority work.Priority, job func(*worker) error) error {
	return s.Pool.Run(ctx, priority, func(number int) error { return job(s.workers[number]) })
}

// Select decides what the bookmarks of a source show, once it will not change
// again. It is safe for concurrent use.
func (s *Site) Select(ctx context.Context, subscription *roster.Subscription) error {
	return s.eachBookmark(ctx, work.Urgent, subscription, (*worker).selectBookmark)
}

// RenderSource renders the bookmarks of a selected source. It is safe for concurrent use.
func (s *Site) RenderSource(ctx context.Context, subscription *roster.Subscription) error {
	return s.eachBookmark(ctx, work.Normal, subscription, (*worker).renderBookmark)
}

func (s *Site) eachBookmark(ctx context.Context, priority work.Priority, subscription *roster.Subscription, job func(*worker, *node) error) error {
	if !subscription.Source.HasServed() {
		return nil
	}
	return s.run(ctx, priority, func(w *worker) error {
		var errs []error
		for _, bookmark := range subscription.Nodes {
			errs = append(errs, job(w, s.nodes[bookmark]))
		}
		return errors.Join(errs...)
	})
}

// RenderRest renders the folders, search, status and assets, once Aggregate has
// returned, and RenderSource for every source.
func (s *Site) RenderRest(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	start := func(job func(*worker) error) { group.Go(func() error { return s.run(ctx, work.Normal, job) }) }
	start((*worker).renderAssets)
	start((*worker).renderSearchPage)
	headlines := s.headlineSums()
	// Status, the root and search take memory in proportion to the whole site, so they take turns.
	statusAndRoot := func(w *worker) error { return errors.Join(w.renderStatus(), w.renderFolder(s.root, headlines)) }
	group.Go(func() error {
		if err := s.run(ctx, work.Urgent, statusAndRoot); err != nil {
			return err
		}
		return s.renderSearch(ctx)
	})
	for below := range s.root.All() {
		if folder := s.nodes[below]; below.Kind == xbel.Folder && folder != s.root {
			start(func(w *worker) error { return w.renderFolder(folder, headlines) })
		}
	}
	return group.Wait()
}

// Aggregate decides what the folders show, once every source is selected. Sources
// may be rendering meanwhile.
func (s *Site) Aggregate() (err error) {
	var selected []*selection.Bookmark
	for below := range s.root.All() {
		if n := s.nodes[below]; n != nil && n.bookmark != nil {
			s.bookmarks, selected = append(s.bookmarks, n), append(selected, n.bookmark.Bookmark)
			n.bookmark.feed = len(selected) - 1
		}
	}
	s.tree, err = s.Filters.Tree(s.root.Node, selected)
	return err
}

func (w *worker) renderAssets() error {
	for name, data := range w.Templates.Assets() {
		if err := w.Out.Ensure(layout.AssetsDir+name, data); err != nil {
			return err
		}
	}
	return nil
}
