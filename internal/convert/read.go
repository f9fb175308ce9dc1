package convert

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"time"

	"schwag/internal/fault"
	"schwag/internal/fetch"
	"schwag/internal/secret"
	"schwag/normalize"
	"schwag/normalize/atom"
	"schwag/xbel"
)

// Input says where a feed is and how to read it. Only Name is required.
type Input struct {
	Name     string // a file, an http(s) URL, or "-" for Stdin
	Stdin    io.Reader
	Base     secret.Address // for relative links, in place of the feed's own address
	Encoding string
	Now      time.Time // the date of what has none
	Version  string    // for the User-Agent
}

// Read returns the feed in normal form, and a warning for each repair. Nothing
// that it returns holds a credential of the address or the base.
func Read(ctx context.Context, in Input) (*atom.Feed, []*fault.Fault, error) {
	r := &reading{Input: in, label: in.Name}
	var err error
	switch {
	case in.Name == "-":
		r.label = "standard input"
		err = r.local(fetch.Read(in.Stdin))
	case isAddress(in.Name):
		err = r.remote(ctx)
	default:
		err = r.local(readFile(in.Name))
	}
	if err != nil {
		return nil, nil, &fault.Fault{File: r.label, Message: r.scrub(err.Error()), Hint: hintFor(err)}
	}
	feed := r.result.Feed(in.Now)
	// RSS must link somewhere, even if the feed names no site.
	feed.Notes.Add("origin", cmp.Or(r.result.Self, in.Base.Public, r.address.Public))
	if r.address.HasSecrets || in.Base.HasSecrets {
		feed.Rewrite(r.scrub)
		for _, entry := range feed.Entries {
			entry.Rewrite(r.scrub)
		}
	}
	var warnings []*fault.Fault
	for _, warning := range r.result.Warnings {
		warnings = append(warnings, &fault.Fault{File: r.label, Message: r.scrub(warning)})
	}
	return feed, warnings, nil
}

type reading struct {
	Input
	label   string // safe to show
	address secret.Address
	result  *normalize.Result
}

func (r *reading) scrub(text string) string { return r.Base.Scrub(r.address.Scrub(text)) }

func (r *reading) local(response *fetch.Response, err error) error {
	if err != nil {
		return err
	}
	return r.parse(response)
}

// remote polls the address as a first build would, so a page leads to its feed.
func (r *reading) remote(ctx context.Context) error {
	r.label = secret.Redact(r.Name)
	href, err := xbel.CleanHref(r.Name)
	if err != nil {
		return err
	}
	if r.address, err = secret.Resolve(href, os.LookupEnv); err != nil {
		return err
	}
	poller := fetch.NewPoller(fetch.Config{Version: r.Version})
	defer poller.Close()
	var state fetch.State
	outcome := poller.Poll(ctx, fetch.Source{Address: r.address}, &state, func(response *fetch.Response) (fetch.Reading, error) {
		return fetch.Reading{}, r.parse(response)
	})
	if outcome != fetch.Changed {
		return cmp.Or(ctx.Err(), errors.New(state.Reason))
	}
	return nil
}

func (r *reading) parse(response *fetch.Response) error {
	body, err := response.Body()
	if err != nil {
		return err
	}
	r.result, err = normalize.Parse(body, normalize.Options{
		Base: cmp.Or(r.Base.Public, response.URL), ContentType: response.ContentType, Encoding: r.Encoding,
	})
	return err
}

func isAddress(name string) bool {
	return strings.Contains(name, "://") || strings.HasPrefix(name, "${")
}

// readFile also takes a pipe, such as the shell's <(command), which a build must not wait for.
func readFile(path string) (*fetch.Response, error) {
	if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() || info.IsDir() {
		return fetch.ReadFile(path)
	}
	pipe, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	response, err := fetch.Read(pipe)
	return response, errors.Join(err, pipe.Close())
}

func hintFor(err error) string {
	if errors.Is(err, normalize.ErrList) {
		return "schwag import reads a list of subscriptions"
	}
	return fault.List(err)[0].Hint
}
