package output

import (
	"os"
	"path/filepath"
	"sync"

	"schwag/internal/digest"
	"schwag/internal/disk"
	"schwag/internal/packed"
)

type file struct {
	path    string
	content digest.Sum
	stamp   disk.Stamp
}

type unit struct {
	input digest.Sum
	files []file
	kept  bool
}

func (u *unit) filesByPath() map[string]file {
	if u == nil {
		return nil
	}
	files := make(map[string]file, len(u.files))
	for _, f := range u.files {
		files[f.path] = f
	}
	return files
}

// memo remembers what each unit was made from. It is only a cache: without it
// every unit is made again and compared with its files.
type memo struct {
	path    string
	program digest.Sum
	// unfinished means that the last build may have left temporary files.
	unfinished bool

	mu      sync.RWMutex
	units   map[string]*unit
	changed bool
}

func readMemo(path string, program digest.Sum) (*memo, error) {
	m := &memo{path: path, program: program}
	r, err := packed.Load(path, program)
	if err != nil {
		return nil, err
	}
	_, err = disk.Stat(m.flagPath())
	m.unfinished = r == nil || err == nil
	// A killed build replaced files that the memo describes, and within one tick
	// of a coarse clock their stamps might not show it.
	if m.unfinished {
		m.units = map[string]*unit{}
		return m, nil
	}
	units := make([]unit, r.Int())
	m.units = make(map[string]*unit, len(units))
	for i := range units {
		m.units[r.Text()] = &units[i]
		units[i] = unit{input: r.Sum(), files: make([]file, r.Int())}
		for j := range units[i].files {
			units[i].files[j] = file{r.Text(), r.Sum(), r.Stamp()}
		}
	}
	return m, nil
}

func (m *memo) flagPath() string { return m.path + ".unfinished" }

func (m *memo) markUnfinished() error {
	if err := os.MkdirAll(filepath.Dir(m.path), 0o777); err != nil {
		return err
	}
	_, err := disk.Write(m.flagPath(), nil)
	return err
}

func (m *memo) unit(name string) *unit {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.units[name]
}

func (m *memo) remember(name string, made *unit) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.units[name], m.changed = made, true
}

func (m *memo) save() error {
	for name, u := range m.units {
		if !u.kept {
			delete(m.units, name)
			m.changed = true
		}
	}
	if m.changed {
		w := make(packed.Writer, 0, 200*len(m.units)).Int(int64(len(m.units)))
		for name, u := range m.units {
			w = w.Text(name).Sum(u.input).Int(int64(len(u.files)))
			for _, f := range u.files {
				w = w.Text(f.path).Sum(f.content).Stamp(f.stamp)
			}
		}
		if err := packed.Save(m.path, w, m.program); err != nil {
			return err
		}
	}
	return disk.Remove(m.flagPath())
}
