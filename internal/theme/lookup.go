package theme

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"schwag/internal/fault"
	"schwag/internal/xslt"
)

// libxslt knows a file of the set as "theme:/NAME", and a built-in that was
// asked for by "builtin:NAME" as "theme:/NAME?builtin". A relative reference
// drops the query, so it goes through the lookup rule wherever it stands.
const (
	scheme  = "theme"
	builtin = "builtin"
)

// ref is a file as a template names it.
type ref struct {
	name   string
	pinned bool // to the built-in
}

func parseRef(address string) (ref, bool) {
	u, err := url.Parse(address)
	if err != nil || u.Host != "" || u.Scheme != scheme && u.Scheme != builtin {
		return ref{}, false
	}
	name := strings.TrimPrefix(path.Clean(u.Opaque+u.Path), "/")
	return ref{name, u.Scheme == builtin || u.RawQuery == builtin}, true
}

func (r ref) url() string {
	u := url.URL{Scheme: scheme, Path: "/" + r.name, OmitHost: true}
	if r.pinned {
		u.RawQuery = builtin
	}
	return u.String()
}

// load is the xslt.Loader of the set.
func (s *Set) load(address string) (xslt.Source, error) {
	r, ok := parseRef(address)
	if !ok {
		return xslt.Source{}, fmt.Errorf("cannot read %s: a template can read only files of the template set", address)
	}
	files, what := s.files, "file"
	if r.pinned {
		files, what = s.builtin, "built-in"
	}
	data, ok := files[r.name]
	if !ok {
		return xslt.Source{}, fmt.Errorf("the template set has no %s %s", what, r.name)
	}
	return xslt.Source{URL: r.url(), Data: data}, nil
}

// place rewrites a fault in terms of the files that the user knows.
func (s *Set) place(f *fault.Fault) *fault.Fault {
	f.Message = strings.ReplaceAll(f.Message, scheme+":/", "")
	r, ok := parseRef(f.File)
	if !ok {
		return f
	}
	if _, own := s.user[r.name]; own && !r.pinned {
		f.File = filepath.Join(s.dir, filepath.FromSlash(r.name))
	} else {
		f.File = builtin + ":" + r.name
	}
	return f
}

func (s *Set) placeAll(err error) error {
	var all []error
	for _, f := range fault.List(err) {
		all = append(all, s.place(f))
	}
	return errors.Join(all...)
}
