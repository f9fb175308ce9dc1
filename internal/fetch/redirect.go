package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/zeebo/xxh3"
)

const maxRedirects = 10

// A route is an address to request, and how the visit came to it.
type route struct {
	url        *url.URL
	named      *url.URL // the last address that a page named or that was remembered
	permanent  bool     // no temporary redirect since the start, or since named
	moved      bool     // by a permanent redirect or a discovery
	discovered bool
	trusted    bool // it may lead to a private address
	withheld   bool // the source has credentials, and this host does not get them
}

// settled returns the address at which the next poll can start, or nil if
// this route says nothing new about that.
func (r route) settled() *url.URL {
	if r.permanent {
		return r.url
	}
	return r.named
}

// step returns the route to an address that a redirect or a page has named.
func (v *visit) step(from route, reference string) (route, error) {
	target, err := from.url.Parse(strings.ReplaceAll(reference, " ", "%20"))
	if err != nil {
		return from, errors.New("it points to an address that is not valid")
	}
	if target.Scheme != "http" && target.Scheme != "https" || target.Hostname() == "" {
		return from, errors.New("it points to an address that is not http or https")
	}
	target.Fragment, target.RawFragment = "", ""
	if target.User == v.home.User {
		target.User = nil // inherited from a relative reference; the request adds it where it is due
	}
	next := from
	next.withheld = v.source.Address.HasSecrets && !sharesCredentials(v.home, target)
	if next.withheld {
		bare, ok := v.source.Address.Withhold(target.String())
		if !ok {
			return from, fmt.Errorf("it points to %s with its credentials; if you trust that address, put it in the href", v.brief(target))
		}
		if target, err = url.Parse(bare); err != nil {
			return from, errors.New("it points to an address that is not valid")
		}
	}
	next.url = target
	return next, nil
}

// sharesCredentials reports whether what was meant for home may go to target:
// the same origin, or the same host once it has turned to https.
func sharesCredentials(home, target *url.URL) bool {
	return hostKey(home) == hostKey(target) && (home.Scheme == target.Scheme || target.Scheme == "https")
}

// follow requests a route and its redirects, and returns the last answer,
// which is a body or a 304.
func (v *visit) follow(ctx context.Context, at route) (*answer, error) {
	start := at.url
	for range maxRedirects + 1 {
		answer, err := v.request(ctx, at)
		if err == nil && !isRedirect(answer.status) {
			if err = v.judge(answer); err == nil {
				return answer, nil
			}
		}
		if err != nil {
			if at.url != start {
				err = fmt.Errorf("%w (redirected to %s)", err, v.brief(at.url))
			}
			return nil, err
		}
		location := answer.header.Get("Location")
		if location == "" {
			return nil, fmt.Errorf("%s with no Location to go to", statusLine(answer.status))
		}
		if at, err = v.step(answer.route, location); err != nil {
			return nil, fmt.Errorf("redirect refused: %w", err)
		}
		at.permanent = at.permanent && (answer.status == http.StatusMovedPermanently || answer.status == http.StatusPermanentRedirect)
		at.moved = at.moved || at.permanent
	}
	return nil, fmt.Errorf("redirect loop: still no feed after %d redirects; the site may want a login or cookies", maxRedirects)
}

func isRedirect(status int) bool {
	switch status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther,
		http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return true
	}
	return false
}

// brief names an address in a reason. The query is left out, since it often
// holds a session or a signature that differs on every run.
func (v *visit) brief(u *url.URL) string {
	public, _, _ := strings.Cut(v.source.Address.Conceal(u.String()), "?")
	return public
}

// resource identifies whose validators are held, so that a parked page or a
// login form at the end of a redirect cannot answer 304 for the feed.
func (v *visit) resource(u *url.URL) Digest {
	return Digest(xxh3.HashString(u.Scheme + "://" + v.source.Address.Scrub(hostKey(u)+u.Path)))
}
