package theme

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"schwag/internal/fault"
	"schwag/internal/xslt"
)

// View is a stylesheet that makes one kind of file.
type View struct {
	Name   string // of the file that it makes: "rss20.xml"
	Path   string // in the set: "feed/rss20.xml.xsl"
	Digest uint64 // of all the files that it can load
}

// Views returns the views in dir ("feed", "tree", "site" or "convert"), sorted.
func (s *Set) Views(dir string) []View {
	all, _ := s.survey() // Check and Render report the faults
	return slices.DeleteFunc(slices.Clone(all), func(v View) bool { return path.Dir(v.Path) != dir })
}

// Check compiles every view and returns all their faults, each once.
func (s *Set) Check() error {
	_, err := s.survey()
	return err
}

func (s *Set) compileAll() ([]View, error) {
	var views []View
	var faults []error
	reported := map[fault.Fault]bool{}
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		dir, file := path.Split(name)
		output, isXSL := strings.CutSuffix(file, ".xsl")
		if !isXSL || !slices.Contains([]string{"feed/", "tree/", "site/", "convert/"}, dir) {
			continue
		}
		digest, err := s.digest(name)
		views = append(views, View{Name: output, Path: name, Digest: digest})
		for _, f := range fault.List(err) {
			if !reported[*f] {
				reported[*f] = true
				faults = append(faults, f)
			}
		}
	}
	return views, errors.Join(faults...)
}

// digest compiles a view to learn which files it is made of.
func (s *Set) digest(name string) (uint64, error) {
	var sums []byte
	add := func(name string, data []byte) { sums = fmt.Appendf(sums, "%q%x", name, xxh3.Hash(data)) }
	readsMore := false
	sheet, err := xslt.Compile(ref{name: name}.url(), func(address string) (xslt.Source, error) {
		source, err := s.load(address)
		add(address, source.Data)
		readsMore = readsMore || mayReadFiles(source.Data)
		return source, err
	})
	if err != nil {
		return xxh3.Hash(sums), s.placeAll(err)
	}
	sheet.Close()
	if readsMore {
		for _, name := range slices.Sorted(maps.Keys(s.files)) {
			add(name, s.files[name])
			add(name, s.builtin[name])
		}
	}
	return xxh3.Hash(sums), nil
}

// mayReadFiles reports whether a stylesheet might load a file while it runs,
// erring towards yes: it calls document() for anything but the context, can
// evaluate strings, or is in UTF-16 and cannot be searched.
func mayReadFiles(source []byte) bool {
	if bytes.Contains(source, []byte("exslt.org/dynamic")) || bytes.Contains(source, []byte("icl.com/saxon")) || bytes.IndexByte(source, 0) >= 0 {
		return true
	}
	for _, after := range bytes.Split(source, []byte("document"))[1:] {
		after = bytes.TrimSpace(after)
		if bytes.HasPrefix(after, []byte("(")) && !bytes.HasPrefix(after, []byte("('"+contextURL+"')")) {
			return true
		}
	}
	return false
}
