package site

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"schwag/internal/digest"
	"schwag/internal/fault"
	"schwag/internal/theme"
)

// worker holds what one goroutine reuses from file to file.
type worker struct {
	*Site
	renderer                  *theme.Renderer
	document, context, result []byte
}

// target is a file and the view that makes it.
type target struct {
	path  string
	view  theme.View
	input digest.Sum
}

func targetsIn(dir string, views []theme.View) []target {
	targets := make([]target, len(views))
	for i, view := range views {
		targets[i] = target{path: dir + view.Name, view: view}
	}
	return targets
}

// stale returns the targets that are not up to date. input covers the document
// that they are made from; templates also see w.context and n's parameters.
func (w *worker) stale(n *node, input digest.Sum, targets ...target) []target {
	templateInput := input.Bytes(w.context)
	if params := n.Settings.Params; len(params) > 0 {
		for _, name := range slices.Sorted(maps.Keys(params)) {
			templateInput = templateInput.Text(name, params[name])
		}
	}
	var stale []target
	for _, t := range targets {
		if t.input = input; t.view.Path != "" {
			t.input = templateInput.Sum(digest.Sum(t.view.Digest))
		}
		if !w.Out.Fresh(t.path, t.input) {
			stale = append(stale, t)
		}
	}
	return stale
}

// publish writes targets from w.document and w.context. A view without a
// template is the document itself.
func (w *worker) publish(n *node, targets []target) error {
	var page *theme.Page
	for _, t := range targets {
		data := w.document
		if t.view.Path != "" {
			var err error
			if page == nil {
				if page, err = w.renderer.Open(w.document, w.context); err != nil {
					return fmt.Errorf("rendering %s: %w", t.path, err)
				}
				defer page.Close()
			}
			if data, err = page.Render(w.result[:0], t.view, n.Settings.Params); err != nil {
				w.trouble.fail(t.path, err)
				w.Out.Keep(t.path)
				continue
			}
			w.result = data
		}
		if err := w.Out.Put(t.path, t.input, data); err != nil {
			return err
		}
	}
	return nil
}

// publishDocument renders the stale ones of targets from w.document, which is
// cheap enough to have been made before knowing whether it is needed.
func (w *worker) publishDocument(n *node, targets ...target) error {
	return w.publish(n, w.stale(n, digest.Sum(0).Bytes(w.document), targets...))
}

// maxMessages bounds what is kept of each kind of trouble, since a template may
// say something new of every entry.
const maxMessages = 20

// templateTrouble gathers what templates say, once for all the files that they
// say it of.
type templateTrouble struct {
	mu       sync.Mutex
	failed   map[fault.Fault][]string
	messages map[fault.Fault]bool
}

func (t *templateTrouble) fail(path string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.failed == nil {
		t.failed = map[fault.Fault][]string{}
	}
	for _, each := range fault.List(err) {
		t.failed[*each] = append(t.failed[*each], path)
	}
}

func (t *templateTrouble) hear(message *fault.Fault) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.messages == nil {
		t.messages = map[fault.Fault]bool{}
	}
	if len(t.messages) < maxMessages {
		t.messages[*message] = true
	}
}

func byPlace(a, b fault.Fault) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
}

// TemplateFailures returns the faults of templates that failed on a document.
// Those files keep their last version.
func (s *Site) TemplateFailures() error {
	var faults []error
	for _, each := range slices.SortedFunc(maps.Keys(s.trouble.failed), byPlace) {
		paths := s.trouble.failed[each]
		each.Message += " (making " + slices.Min(paths)
		if len(paths) > 1 {
			each.Message += fmt.Sprintf(" and %d more", len(paths)-1)
		}
		each.Message += ")"
		each.Hint = cmp.Or(each.Hint, "those files keep their last version; the rest of the site is up to date")
		if faults = append(faults, &each); len(faults) == maxMessages {
			break
		}
	}
	return errors.Join(faults...)
}

// TemplateMessages returns what templates said with xsl:message.
func (s *Site) TemplateMessages() (messages []*fault.Fault) {
	for _, each := range slices.SortedFunc(maps.Keys(s.trouble.messages), byPlace) {
		messages = append(messages, &each)
	}
	return messages
}
