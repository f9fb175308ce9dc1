package selection

import (
	"regexp"
	"slices"
	"sync"

	"schwag/internal/digest"
	"schwag/internal/markup"
	"schwag/internal/packed"
	"schwag/internal/store"
	"schwag/normalize/atom"
	"schwag/xbel"
)

// Filters runs the include and exclude settings. It caches their verdicts, so
// that a build reads the text of only those entries that are new to a filter.
type Filters struct {
	cacheFile string
	program   digest.Sum

	mu sync.Mutex
	// A verdict has a bit for each of 64 records, under a hash of their texts
	// and the filter.
	cached, used map[digest.Sum]uint64
	changed      bool
}

// LoadFilters reads the verdicts that Save left in cacheFile, if any.
func LoadFilters(cacheFile string, program digest.Sum) (*Filters, error) {
	f := &Filters{cacheFile: cacheFile, program: program, cached: map[digest.Sum]uint64{}, used: map[digest.Sum]uint64{}}
	r, err := packed.Load(cacheFile, program)
	if r != nil {
		for range r.Int() {
			f.cached[r.Sum()] = uint64(r.Int())
		}
	}
	return f, err
}

// Save caches the verdicts that were used.
func (f *Filters) Save() error {
	if !f.changed {
		return nil
	}
	w := packed.Writer{}.Int(int64(len(f.used)))
	for key, verdict := range f.used {
		w = w.Sum(key).Int(int64(verdict))
	}
	return packed.Save(f.cacheFile, w, f.program)
}

// recordSet has a bit for each record of a source.
type recordSet []uint64

func (s recordSet) has(record int) bool { return s[record/64]>>(record%64)&1 != 0 }

// passing returns the records of a source that pass a node's filters.
func (f *Filters) passing(node *xbel.Node, source *store.Source) (recordSet, error) {
	filter := digest.Of(pattern(node.Settings.Include), pattern(node.Settings.Exclude))
	var set recordSet
	for chunk := range slices.Chunk(source.Records(), 64) {
		key, records := filter, make([]int, len(chunk))
		for i := range chunk {
			key, records[i] = key.Sum(chunk[i].Text), 64*len(set)+i
		}
		f.mu.Lock()
		verdict, known := f.cached[key]
		f.mu.Unlock()
		if !known {
			err := source.Read(records, func(record int, e *atom.Entry) {
				if Rejection(node, e) == "" {
					verdict |= 1 << (record % 64)
				}
			})
			if err != nil {
				return nil, err
			}
		}
		f.mu.Lock()
		f.cached[key], f.used[key], f.changed = verdict, verdict, f.changed || !known
		f.mu.Unlock()
		set = append(set, verdict)
	}
	return set, nil
}

func pattern(expression *regexp.Regexp) string {
	if expression == nil {
		return ""
	}
	return expression.String()
}

// Rejection returns the setting of a node that keeps an entry out, "include" or
// "exclude", or "" if the entry passes.
func Rejection(node *xbel.Node, e *atom.Entry) string {
	include, exclude := node.Settings.Include, node.Settings.Exclude
	if include == nil && exclude == nil {
		return ""
	}
	fields := filteredFields(e)
	switch {
	case exclude != nil && slices.ContainsFunc(fields, exclude.MatchString):
		return "exclude"
	case include != nil && !slices.ContainsFunc(fields, include.MatchString):
		return "include"
	}
	return ""
}

// filteredFields are matched one by one, so that ^ and $ can pin a whole tag or name.
func filteredFields(e *atom.Entry) []string {
	fields := []string{e.Title}
	for _, author := range e.Authors {
		fields = append(fields, author.Name)
	}
	for _, category := range e.Categories {
		fields = append(fields, category.Term, category.Label)
	}
	for _, body := range []string{e.Summary, e.Content} {
		fields = append(fields, string(markup.AppendText(make([]byte, 0, len(body)), body)))
	}
	return slices.DeleteFunc(fields, func(field string) bool { return field == "" })
}
