package subscribe

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"schwag/internal/fault"
	"schwag/internal/fetch"
	"schwag/internal/secret"
	"schwag/internal/sublist"
	"schwag/normalize"
	"schwag/xbel"
)

// feed is what an address turned out to be.
type feed struct {
	href, title string
	// typed is the address that led to href, if they differ.
	typed  string
	isList bool
}

// probe reads an address as a build would, discovery included.
func probe(ctx context.Context, req Request, href, siteURL string) (feed, error) {
	var source fetch.Source
	if (&xbel.Node{Href: href}).IsLocal() {
		if source.Path = href; !filepath.IsAbs(href) {
			source.Path = filepath.Join(filepath.Dir(req.File), href)
		}
	} else {
		var err error
		if source.Address, err = secret.Resolve(href, os.LookupEnv); err != nil {
			return feed{}, cannotAdd(href, err.Error())
		}
	}
	poller := fetch.NewPoller(fetch.Config{Version: req.Version, SiteURL: siteURL})
	defer poller.Close()

	found := feed{href: href}
	var state fetch.State
	outcome := poller.Poll(ctx, source, &state, func(response *fetch.Response) (fetch.Reading, error) {
		return fetch.Reading{}, found.read(response)
	})
	if err := ctx.Err(); err != nil {
		return feed{}, err
	}
	if outcome != fetch.Changed {
		return feed{}, cannotAdd(href, state.Reason)
	}
	found.title = xbel.CleanText(source.Address.Scrub(found.title))
	// The new address is in public form, so it cannot stand in for one with secrets.
	if moved, err := xbel.LiteralURL(state.NewAddress, ""); err == nil && !source.Address.HasSecrets && !state.Indirect {
		found.href, found.typed = moved, href
	}
	return found, nil
}

func (f *feed) read(response *fetch.Response) error {
	body, err := response.Body()
	if err != nil {
		return err
	}
	result, err := normalize.Parse(body, normalize.Options{
		Base: response.URL, ContentType: response.ContentType,
		Known: func(uint64) bool { return true }, // only the title is wanted
	})
	if errors.Is(err, normalize.ErrList) {
		list, _, err := sublist.ReadMounted(body, response.ContentType, response.URL)
		if err == nil {
			f.title, f.isList = list.Title, true
		}
		return err
	}
	if err == nil {
		f.title = result.Head.Title
	}
	return err
}

func cannotAdd(href, reason string) error {
	return &fault.Fault{Message: fmt.Sprintf("cannot add %s: %s", xbel.Quote(href), reason), Hint: "check the address, or add it unread with --offline"}
}
