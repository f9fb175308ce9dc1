package output

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"schwag/internal/digest"
	"schwag/internal/disk"
	"schwag/internal/packed"
)

// file is what is remembered of one file.
type file struct {
	path, input, content digest.Sum
	stamp                disk.Stamp
	kept                 bool
}

// group lists files that are made together.
type group struct {
	paths []string
	kept  bool
}

// memo remembers what each file was made from. It is only a cache: without it
// every file is made again and compared with what is there.
type memo struct {
	path    string
	program digest.Sum
	// unfinished means that the last build may have left temporary files.
	unfinished bool

	mu      sync.Mutex
	files   []file
	places  map[digest.Sum]int32 // in files, by path
	groups  map[string]*group
	changed bool
}

func readMemo(path string, program digest.Sum) (*memo, error) {
	m := &memo{path: path, program: program, groups: map[string]*group{}}
	r, err := packed.Load(path, program)
	if err != nil {
		return nil, err
	}
	_, err = disk.Stat(m.flagPath())
	// A killed build replaced files that the memo describes, and within one tick
	// of a coarse clock their stamps might not show it.
	if m.unfinished = r == nil || err == nil; !m.unfinished {
		m.files = packed.ReadTable[file](r)
		for range r.Int() {
			name, g := r.Text(), &group{paths: make([]string, r.Int())}
			for i := range g.paths {
				g.paths[i] = r.Text()
			}
			m.groups[name] = g
		}
	}
	m.places = make(map[digest.Sum]int32, len(m.files))
	for i := range m.files {
		m.places[m.files[i].path], m.files[i].kept = int32(i), false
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

// recall returns what is known of a file, if anything, and keeps that knowledge.
func (m *memo) recall(path string) file {
	key := digest.Of(path)
	m.mu.Lock()
	defer m.mu.Unlock()
	place, known := m.places[key]
	if !known {
		return file{path: key}
	}
	m.files[place].kept = true
	return m.files[place]
}

func (m *memo) remember(made file) {
	m.mu.Lock()
	defer m.mu.Unlock()
	made.kept, m.changed = true, true
	if place, known := m.places[made.path]; known {
		m.files[place] = made
	} else {
		m.places[made.path], m.files = int32(len(m.files)), append(m.files, made)
	}
}

// recallGroup returns the files of a group, or nil.
func (m *memo) recallGroup(name string) []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	g := m.groups[name]
	if g == nil {
		return nil
	}
	g.kept = true
	return g.paths
}

func (m *memo) rememberGroup(name string, paths []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.groups[name], m.changed = &group{paths, true}, true
}

func (m *memo) markFinished() error { return disk.Remove(m.flagPath()) }

func (m *memo) save() error {
	if !m.changed {
		return nil
	}
	files := slices.DeleteFunc(m.files, func(f file) bool { return !f.kept })
	maps.DeleteFunc(m.groups, func(_ string, g *group) bool { return !g.kept })
	w := packed.Table(make(packed.Writer, 0, 64*len(files)), files).Int(int64(len(m.groups)))
	for name, g := range m.groups {
		w = w.Text(name).Int(int64(len(g.paths)))
		for _, path := range g.paths {
			w = w.Text(path)
		}
	}
	return packed.Save(m.path, w, m.program)
}
