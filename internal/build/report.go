package build

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"schwag/internal/fault"
	"schwag/internal/fetch"
	"schwag/internal/health"
	"schwag/internal/ingest"
	"schwag/internal/roster"
)

// Result says what became of a source in one build.
type Result string

// A source that failed earlier and is waiting for its next try is still Failed.
const (
	New       Result = "new"
	Changed   Result = "changed"
	Unchanged Result = "unchanged"
	Failed    Result = "failed"
	NotDue    Result = "not due"
	Skipped   Result = "skipped" // paused, offline, or told by its host to wait
)

// Source is a source and what became of it.
type Source struct {
	Title   string `json:"title"`
	Address string `json:"address"`
	Line    int    `json:"line"`
	Result  Result `json:"result"`
	// Polled is false for a failure that dates from an earlier build.
	Polled     bool   `json:"polled"`
	NewEntries int    `json:"new_entries,omitempty"`
	Reason     string `json:"reason,omitempty"`
	NewAddress string `json:"new_address,omitempty"`
}

// Progress is one source that is done, and how far the build has come.
type Progress struct {
	Source
	Done, Total int
}

// Report is the outcome of a build.
type Report struct {
	Sources    int `json:"sources"`
	New        int `json:"new"`
	Changed    int `json:"changed"`
	Unchanged  int `json:"unchanged"`
	Failed     int `json:"failed"`
	NotDue     int `json:"not_due"`
	Skipped    int `json:"skipped"`
	NewEntries int `json:"new_entries"`

	Failures []Source `json:"failures"`
	// Moves are the permanent redirects that this build found.
	Moves []Source `json:"moves"`
	// Warnings are trouble that did not stop the build, such as damage in the store.
	Warnings []*fault.Fault `json:"warnings"`
	Notes    []*fault.Fault `json:"notes"`

	FilesWritten int     `json:"files_written"`
	FilesRemoved int     `json:"files_removed"`
	Seconds      float64 `json:"seconds"`
	List         string  `json:"list"`
	Out          string  `json:"out"`
	BaseURL      string  `json:"base_url"`
}

// visit is what happened to one source.
type visit struct {
	subscription   *roster.Subscription
	before         fetch.State
	isNew          bool
	outcome        fetch.Outcome
	prepared, read ingest.Result
}

func (v visit) describe() Source {
	s := v.subscription
	node, condition := s.Nodes[0], health.ConditionOf(s)
	source := Source{
		Title: s.Title(node), Address: s.Scrub(s.Source.Address), Line: node.Line, NewEntries: v.prepared.Added + v.read.Added,
		Polled: v.outcome == fetch.Unchanged || v.outcome == fetch.Changed || v.outcome == fetch.Failed,
	}
	if condition.MovedTo != v.before.NewAddress {
		source.NewAddress = condition.MovedTo
	}
	switch {
	case condition.Reason != "" && v.outcome != fetch.Skipped:
		source.Result, source.Reason = Failed, condition.Reason
	case v.isNew && v.outcome == fetch.Changed:
		source.Result = New
	case v.prepared.Changed() || v.read.Changed():
		source.Result = Changed
	case source.Polled:
		source.Result = Unchanged
	case v.outcome == fetch.NotDue:
		source.Result = NotDue
	default:
		source.Result = Skipped
	}
	return source
}

// tally gathers the visits of a build.
type tally struct {
	mu       sync.Mutex
	total    int
	sources  []Source
	refusals []*fault.Fault
}

func (t *tally) expect(total int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.total = total
}

func (t *tally) add(v visit, progress func(Progress)) {
	source := v.describe()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sources = append(t.sources, source)
	if refusal := v.prepared.Refusal; refusal != nil {
		t.refusals = append(t.refusals, &fault.Fault{
			Line:    source.Line,
			Message: "the last response of " + source.Title + " cannot be read with its settings: " + v.subscription.Scrub(refusal.Error()),
			Hint:    "check its encoding setting",
		})
	}
	if progress != nil {
		progress(Progress{source, len(t.sources), t.total})
	}
}

func (b *builder) report(elapsed time.Duration) *Report {
	r := &Report{
		Sources: len(b.tally.sources), Failures: []Source{}, Moves: []Source{},
		Warnings: append([]*fault.Fault{}, b.store.Damage()...),
		Notes:    append([]*fault.Fault{}, slices.Concat(b.roster.Tree.Notes, b.roster.Notes, b.site.TemplateMessages())...),
		Seconds:  elapsed.Round(time.Millisecond).Seconds(), List: b.List, Out: b.Out, BaseURL: b.BaseURL,
	}
	r.FilesWritten, r.FilesRemoved = b.out.Counts()
	slices.SortFunc(b.tally.refusals, func(x, y *fault.Fault) int { return cmp.Compare(x.Line, y.Line) })
	for _, refusal := range b.tally.refusals {
		refusal.File, r.Warnings = b.List, append(r.Warnings, refusal)
	}
	counts := map[Result]*int{New: &r.New, Changed: &r.Changed, Unchanged: &r.Unchanged, Failed: &r.Failed, NotDue: &r.NotDue, Skipped: &r.Skipped}
	for _, source := range b.tally.sources {
		*counts[source.Result]++
		r.NewEntries += source.NewEntries
		if source.Result == Failed {
			r.Failures = append(r.Failures, source)
		}
		if source.NewAddress != "" {
			r.Moves = append(r.Moves, source)
		}
	}
	inListOrder := func(x, y Source) int { return cmp.Or(cmp.Compare(x.Line, y.Line), cmp.Compare(x.Address, y.Address)) }
	slices.SortFunc(r.Failures, inListOrder)
	slices.SortFunc(r.Moves, inListOrder)
	return r
}
