package search

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"schwag/internal/digest"
)

// These keep a file of scopes to some 3 kB, and a file of titles to 1 kB.
const (
	membersPerFile = 4000
	titlesPerFile  = 16
	maxTitleFiles  = 64
)

// pageLists lists the docs of each archive page number. The rest are on page 0.
func (s *segment) pageLists() []byte {
	pages := map[int32][]uint16{}
	for position, a := range s.docs {
		if page := s.site.Docs[a.doc].Page; page != 0 {
			pages[page] = append(pages[page], uint16(position))
		}
	}
	data := appendNumber(nil, len(pages))
	for _, page := range slices.Sorted(maps.Keys(pages)) {
		data = appendList(appendNumber(data, int(page)), pages[page], len(s.docs))
	}
	return data
}

// scopeSurvey says how the site's scopes fall over its segments.
type scopeSurvey struct {
	scopes []Scope
	places []place // of each doc
	in     []membership
}

type place struct{ segment, position uint16 }

// membership sums up the pairs of a scope and a doc in one segment.
type membership struct {
	sum           digest.Sum
	pairs, inRoot int
}

func (m membership) files() int { return 1 + m.pairs/membersPerFile }

func surveyScopes(site *Site, segments []*segment) *scopeSurvey {
	survey := &scopeSurvey{scopes: site.Scopes, places: make([]place, len(site.Docs)), in: make([]membership, len(segments))}
	for i, s := range segments {
		survey.in[i].sum = s.order
		for position, a := range s.docs {
			survey.places[a.doc] = place{uint16(i), uint16(position)}
		}
	}
	lastScope := make([]int32, len(site.Docs))
	for i, scope := range site.Scopes {
		dir := digest.Of(scope.Dir)
		for _, doc := range scope.Docs {
			if lastScope[doc] == int32(i+1) {
				continue
			}
			lastScope[doc] = int32(i + 1)
			at := survey.places[doc]
			m := &survey.in[at.segment]
			m.sum += dir.Int(int64(at.position)) // added, so that order does not matter
			m.pairs++
			if scope.Dir == "" {
				m.inRoot++
			}
		}
	}
	return survey
}

func (survey *scopeSurvey) render(segment int, info segmentInfo, emit emitter) error {
	files := make([][]byte, info.ScopeFiles)
	var positions []uint16
	byDir := func(a, b Scope) int { return strings.Compare(a.Dir, b.Dir) }
	for _, scope := range slices.SortedFunc(slices.Values(survey.scopes), byDir) {
		positions = positions[:0]
		for _, doc := range scope.Docs {
			if at := survey.places[doc]; int(at.segment) == segment {
				positions = append(positions, at.position)
			}
		}
		if len(positions) > 0 {
			slices.Sort(positions)
			file := &files[bucket(scope.Dir, len(files))]
			*file = appendList(appendDirTag(*file, scope.Dir), slices.Compact(positions), info.Docs)
		}
	}
	return emitBuckets(info.Dir+info.Scopes, files, emit)
}

// appendDirTag appends what stands for a directory in the files of scopes, where
// its name would take more room than its list.
func appendDirTag(dst []byte, dir string) []byte {
	t := tagOf(digest.Of(dir))
	return append(dst, t[:]...)
}

func emitBuckets(name string, files [][]byte, emit emitter) error {
	for i, data := range files {
		if err := emit(name+"-"+strconv.Itoa(i)+suffix, data); err != nil {
			return err
		}
	}
	return nil
}

// titles names the feeds and scopes. They are kept apart from the text, since
// some feeds change their title with every fetch.
type titles struct {
	byDir map[string]string
	sum   digest.Sum
	files int
}

func newTitles(site *Site) *titles {
	t := &titles{byDir: make(map[string]string, len(site.Scopes)), sum: formatVersion}
	for _, scope := range site.Scopes {
		t.byDir[scope.Dir] = scope.Title
	}
	for _, feed := range site.Feeds {
		t.byDir[feed.Dir] = feed.Title
	}
	for dir, title := range t.byDir {
		t.sum += digest.Of(dir, title)
	}
	t.files = min(1+len(t.byDir)/titlesPerFile, maxTitleFiles)
	return t
}

func (t *titles) name() string { return "titles/" + tagOf(t.sum).String() }

func (t *titles) render(emit emitter) error {
	files := make([][]byte, t.files)
	for _, dir := range slices.Sorted(maps.Keys(t.byDir)) {
		file := &files[bucket(dir, len(files))]
		*file = appendString(appendDirTag(appendString(*file, dir), dir), clip(t.byDir[dir], maxTitle))
	}
	return emitBuckets(t.name(), files, emit)
}
