// Package build runs the main job: it polls what is due, stores what is new and
// brings the site up to date. The stages overlap: each source is read and its own
// pages are rendered while others are still being fetched.
package build

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"schwag/internal/digest"
	"schwag/internal/fault"
	"schwag/internal/fetch"
	"schwag/internal/layout"
	"schwag/internal/output"
	"schwag/internal/project"
	"schwag/internal/roster"
	"schwag/internal/selection"
	"schwag/internal/site"
	"schwag/internal/store"
	"schwag/internal/theme"
	"schwag/internal/work"
	"schwag/xbel"
)

// Options are those of the build command.
type Options struct {
	project.Paths
	// BaseURL is empty or ends in a slash. It overrides the list's setting.
	BaseURL          string
	Refresh, Offline bool
	Now              time.Time // zero means the real clock
	Timeout          time.Duration
	Version          string
	// Sized, if set, hears early how many sources there are, and again if lists add more.
	Sized func(sources int)
	// Progress, if set, hears of each source that is done, one at a time.
	Progress func(Progress)
}

type builder struct {
	Options
	templates *theme.Set
	store     *store.Store
	out       *output.Dir
	roster    *roster.Roster
	list      *store.List
	filters   *selection.Filters
	pool      *work.Pool
	poller    *fetch.Poller
	site      *site.Site
	tally     tally
	// unsound is set if a source was left half changed, so nothing may be committed.
	unsound atomic.Bool
}

// Run builds a site. It returns a report along with an error if the site was
// built but a template failed on some document, or no source has ever been read.
func Run(ctx context.Context, options Options) (report *Report, err error) {
	started := time.Now()
	tree, templates, err := project.Read(options.Paths)
	if err != nil {
		return nil, err
	}
	b := &builder{Options: options, templates: templates}
	b.Paths, b.BaseURL = b.Complete(), cmp.Or(b.BaseURL, tree.Root.Settings.BaseURL)
	b.Now = cmp.Or(b.Now, started).UTC().Truncate(time.Second)
	b.expect(len(slices.Collect(tree.Root.All())))
	if err := b.CheckPlaces(); err != nil {
		return nil, err
	}
	if err := output.CheckFree(b.Out, func() []string { return plannedFiles(tree, templates) }); err != nil {
		return nil, err
	}

	program, err := project.Program()
	if err != nil {
		return nil, err
	}
	if b.store, err = store.Open(b.Store, program); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, b.store.Close()) }()
	if err := b.open(tree, program); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, b.out.Close()) }()
	if err := b.run(ctx); err != nil {
		return nil, explainFailure(ctx, err)
	}
	return b.report(time.Since(started)), cmp.Or(b.site.TemplateFailures(), b.checkAnyServed())
}

func (b *builder) open(tree *xbel.Tree, program digest.Sum) (err error) {
	if b.roster, b.list, err = project.Enroll(tree, b.store, b.Now); err != nil {
		return err
	}
	var memoFile string
	if b.filters, memoFile, err = project.Caches(b.store, b.Out); err != nil {
		return err
	}
	b.out, err = output.Open(b.Out, memoFile, program)
	return err
}

func (b *builder) run(ctx context.Context) error {
	b.pool = work.NewPool()
	defer b.pool.Close()
	b.poller = fetch.NewPoller(fetch.Config{
		Version: b.Version, SiteURL: b.BaseURL, Now: b.Now, Refresh: b.Refresh, Offline: b.Offline, Timeout: b.Timeout, Hosts: b.store.Hosts,
	})
	defer func() {
		if b.site != nil {
			b.site.Close()
		}
	}()

	committed := make(chan error, 1)
	err := b.updateSources(ctx, func(complete bool) {
		if b.store.Hosts = b.poller.Hosts(); complete {
			b.list.Names = b.site.Layout.Names
		}
		// Rendering goes on while the disk syncs. Even an interrupted build keeps
		// what it has fetched.
		go func() {
			b.poller.Close()
			if b.unsound.Load() {
				committed <- nil
				return
			}
			committed <- b.store.Commit()
		}()
	})
	if err == nil {
		err = b.site.RenderRest(ctx)
	}
	if err == nil {
		err = errors.Join(b.out.Finish(), b.filters.Save())
	}
	return cmp.Or(<-committed, err)
}

func (b *builder) expect(sources int) {
	if b.tally.expect(sources); b.Sized != nil {
		b.Sized(sources)
	}
}

// arrange lays the tree out as it now stands, and starts its site.
func (b *builder) arrange() (err error) {
	if b.site != nil {
		b.site.Close()
		err = b.out.Restart()
	}
	b.site = site.New(site.Config{
		Roster: b.roster, List: b.list, Templates: b.templates, Filters: b.filters,
		Layout:  layout.Assign(b.roster.Tree.Root, b.list.Names, b.roster.SourceID, site.FileNames(b.templates)),
		BaseURL: b.BaseURL, Now: b.Now, Out: b.out, Pool: b.pool,
	})
	return err
}

// plannedFiles returns the main files of a first build.
func plannedFiles(tree *xbel.Tree, templates *theme.Set) []string {
	names := site.FileNames(templates)
	files := []string{layout.SearchDir + site.PageFile, layout.StatusDir + site.PageFile, layout.StatusDir + site.AtomFile}
	for name := range templates.Assets() {
		files = append(files, layout.AssetsDir+name)
	}
	for dir := range maps.Values(layout.Assign(tree.Root, nil, func(*xbel.Node) string { return "" }, names).Dirs) {
		files = append(files, dir+layout.ArchiveDir+site.PageFile)
		for _, name := range names {
			files = append(files, dir+name)
		}
	}
	slices.Sort(files)
	return files
}

func (b *builder) checkAnyServed() error {
	switch {
	case b.roster.AnyServed():
		return nil
	case len(b.roster.Subscriptions) == 0:
		return &fault.Fault{File: b.List, Message: "it lists no feeds, so the site is empty", Hint: "add one with: schwag add URL"}
	case b.Offline:
		return &fault.Fault{Message: "no source has ever been read, so the site is empty", Hint: "build once without --offline"}
	}
	return &fault.Fault{Message: "no source has ever been read, so the site is empty", Hint: "schwag status says why each one fails"}
}
