package output

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"schwag/internal/disk"
	"schwag/internal/fault"
)

// MarkerName is the file that lists what schwag wrote in a directory.
const MarkerName = ".schwag-files"

const markerHeader = "# Written by schwag, which replaces and deletes only the files listed here.\n"

// marker is the list of files that are schwag's own. A name is appended before
// its file is made, so that not even a killed build leaves one unaccounted for.
type marker struct {
	root string

	mu     sync.Mutex
	kept   map[string]bool // every owned path, and whether this build wants it
	listed []string        // in the file's order, which is nearly sorted
	log    *disk.File      // open for appending once a name has been claimed
	exists bool
	untidy bool // the file is not the sorted list of kept
	torn   bool // its last line lacks an end
}

func readMarker(root string) (*marker, error) {
	data, _, err := disk.Read(root + MarkerName)
	if err != nil && !disk.Missing(err) {
		return nil, err
	}
	text := string(data)
	lines := strings.Count(text, "\n")
	m := &marker{root: root, exists: text != "", kept: make(map[string]bool, lines), listed: make([]string, 0, lines)}
	previous := ""
	for line := range strings.Lines(text) {
		name, whole := strings.CutSuffix(line, "\n")
		name = strings.TrimSuffix(name, "\r")
		switch {
		case line == markerHeader:
		case !whole || !fs.ValidPath(name) || name == "." || name[0] == '#':
			m.untidy, m.torn = true, !whole
		default:
			m.kept[name], m.listed = false, append(m.listed, name)
			m.untidy = m.untidy || name <= previous
			previous = name
		}
	}
	return m, nil
}

// keep notes that this build wants a file, and reports whether it is schwag's.
func (m *marker) keep(name string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	_, owned := m.kept[name]
	if owned {
		m.kept[name] = true
	}
	return owned
}

func (m *marker) keepNone() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for name := range m.kept {
		m.kept[name] = false
	}
}

func (m *marker) add(name string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.log == nil {
		log, err := disk.OpenLog(m.root + MarkerName)
		if err != nil {
			return err
		}
		m.log = &log
	}
	line := name + "\n"
	switch {
	case !m.exists:
		line = markerHeader + line
	case m.torn:
		line = "//\n" + line // makes the cut name invalid, not someone else's
	}
	m.untidy, m.torn = true, true
	if err := m.log.Write([]byte(line)); err != nil {
		return err
	}
	m.kept[name], m.exists, m.torn = true, true, false
	m.listed = append(m.listed, name)
	return nil
}

func checkFree(path string) error {
	_, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	}
	return &fault.Fault{
		File:    path,
		Message: "schwag did not write this file and will not overwrite it",
		Hint:    "move it away, or choose another directory with --out",
	}
}

// CheckFree fails if dir is new to schwag and holds any of the named files.
func CheckFree(dir string, names func() []string) error {
	if _, err := disk.Stat(dir + "/" + MarkerName); !disk.Missing(err) {
		return err
	}
	present, err := disk.List(dir)
	if err != nil || len(present) == 0 {
		return err
	}
	for _, name := range names() {
		if err := checkFree(dir + "/" + name); err != nil {
			return err
		}
	}
	return nil
}

func (m *marker) close() error {
	if m == nil || m.log == nil {
		return nil
	}
	return m.log.Close()
}

func (m *marker) save(beforeWrite func() error) error {
	if !m.untidy {
		return nil
	}
	if err := beforeWrite(); err != nil {
		return err
	}
	text := []byte(markerHeader)
	slices.Sort(m.listed)
	m.listed = slices.Compact(m.listed)
	for _, name := range m.listed {
		if _, owned := m.kept[name]; owned {
			text = append(append(text, name...), '\n')
		}
	}
	if _, err := disk.Replace(m.root+MarkerName, text); err != nil {
		return err
	}
	err := m.close() // the log is of the file that was replaced
	m.log, m.exists, m.untidy, m.torn = nil, true, false, false
	return err
}
