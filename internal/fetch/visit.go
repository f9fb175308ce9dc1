package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/zeebo/xxh3"

	"schwag/normalize"
)

// A visit is one poll of one source. It works on a copy of the state.
type visit struct {
	*Poller
	source Source
	state  State
	read   ReadFunc
	home   *url.URL      // the address as typed: the only one that gets credentials
	spent  time.Duration // on the network, over all requests
}

func (v *visit) poll(ctx context.Context) (Outcome, error) {
	v.state.follow(v.source.Address)
	switch {
	case v.state.Gone:
		return Stopped, nil
	case v.state.Pause.holds(v.config.Now):
		return Deferred, nil
	case !v.config.Refresh && !v.state.isDue(v.config.Now, v.source.Interval):
		return NotDue, nil
	}
	start, err := v.start()
	if err != nil {
		return Failed, err
	}
	outcome, page, err := v.try(ctx, start)
	if page == nil || v.state.Served && (!v.state.Discovered || !v.state.Indirect) {
		return outcome, err
	}
	return v.discover(ctx, page, err)
}

// start returns the first request: to the remembered address, if there is one.
func (v *visit) start() (route, error) {
	address := v.source.Address
	if err := address.Err(); err != nil {
		return route{}, err
	}
	var err error
	if v.home, err = url.Parse(address.URL); err != nil {
		return route{}, errors.New("not a valid address")
	}
	typed := route{url: v.home, permanent: true, trusted: !v.source.Untrusted}
	// A redirect can be a mistake that is put right later, so when its target
	// keeps failing, every other attempt starts from the href again.
	doubted := !v.state.Discovered && v.state.Failures >= 3 && v.state.Failures%2 == 1
	if v.state.NewAddress == "" || v.state.Indirect || doubted {
		return typed, nil
	}
	remembered, err := v.step(typed, address.Reveal(v.state.NewAddress))
	remembered.trusted = typed.trusted && (v.state.Internal || hostKey(remembered.url) == hostKey(v.home))
	remembered.moved, remembered.discovered, remembered.named = true, v.state.Discovered, remembered.url
	return remembered, err
}

// try fetches a route and has the answer read. If that is an HTML page, it is
// returned beside the error.
func (v *visit) try(ctx context.Context, start route) (Outcome, *page, error) {
	answer, err := v.follow(ctx, start)
	if err != nil {
		return Failed, nil, err
	}
	defer answer.body.discard()

	outcome := Unchanged
	var found *page
	if answer.status != http.StatusNotModified && answer.body.hash != v.state.WireHash {
		err = v.asReader(ctx, func() error {
			response, err := v.response(answer)
			if err != nil {
				return err
			}
			if outcome, err = v.offer(response, answer.body.hash); errors.Is(err, normalize.ErrHTML) {
				found = &page{answer.route, feedLinks(response.body, answer.url)}
			}
			return err
		})
	}
	if err != nil {
		if answer.url != start.url {
			err = fmt.Errorf("%w (redirected to %s)", err, v.brief(answer.url))
		}
		return Failed, found, err
	}
	v.renew(answer)
	v.remember(answer.route)
	return outcome, nil, nil
}

// asReader runs work once few enough bodies are inflated.
func (v *visit) asReader(ctx context.Context, work func() error) error {
	select {
	case v.readers <- struct{}{}:
		defer func() { <-v.readers }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// offer has a response read, unless only its compression has changed.
func (v *visit) offer(response *Response, wireHash Digest) (Outcome, error) {
	body, err := response.Body()
	if err != nil {
		return Failed, err
	}
	outcome, bodyHash := Unchanged, Digest(xxh3.Hash(body))
	if bodyHash != v.state.BodyHash {
		reading, err := v.read(response)
		if err != nil {
			return Failed, err
		}
		outcome = Changed
		v.state.UpdateEvery = int64(min(reading.UpdateEvery, maxWait) / time.Second)
	}
	v.state.WireHash, v.state.BodyHash = wireHash, bodyHash
	return outcome, nil
}

// renew takes the validators and lifetime of a good answer. What a 304 leaves
// out still holds (RFC 9111, 3.2).
func (v *visit) renew(answer *answer) {
	whole := answer.status != http.StatusNotModified
	for name, stored := range map[string]*Validator{"Etag": &v.state.ETag, "Last-Modified": &v.state.LastModified} {
		value := answer.header.Get(name)
		if len(value) > maxValidator || v.source.Address.Scrub(value) != value {
			*stored = ""
		} else if whole || value != "" {
			*stored = Validator(value)
		}
	}
	if lifetime, stated := freshness(answer.header, v.config.Now); whole || stated {
		v.state.MaxAge = int64(lifetime / time.Second)
	}
	v.state.Resource = v.resource(answer.url)
	v.state.Internal = answer.trusted
	if whole {
		v.state.Slow = v.spent > v.config.Timeout/2
	}
}

// remember records where a route that gave a feed has led for good.
func (v *visit) remember(end route) {
	target := end.settled()
	if target == nil {
		return
	}
	address := v.source.Address
	public := address.Conceal(target.String())
	if !end.moved || public == address.Public {
		v.state.NewAddress, v.state.Discovered, v.state.Indirect = "", false, false
		return
	}
	v.state.NewAddress, v.state.Discovered = public, end.discovered
	v.state.Indirect = address.Reveal(public) != target.String()
}

// get is a poll with no memory and no reader.
func (v *visit) get(ctx context.Context) (*Response, error) {
	start, err := v.start()
	if err != nil {
		return nil, err
	}
	answer, err := v.follow(ctx, start)
	if err != nil {
		return nil, err
	}
	defer answer.body.discard()
	return v.response(answer)
}

func (v *visit) response(answer *answer) (*Response, error) {
	wire, err := answer.body.bytes()
	if err != nil {
		return nil, err
	}
	response := &Response{
		ContentType: v.source.Address.Scrub(answer.header.Get("Content-Type")),
		Wire:        wire,
		Gzip:        isGzip(wire),
		Delta:       answer.status == http.StatusIMUsed,
	}
	public := v.source.Address.Public
	if answer.url != v.home {
		public = v.source.Address.Conceal(answer.url.String())
	}
	// A variable in place of the host leaves nothing to resolve links against.
	if base, err := url.Parse(public); err == nil && base.Host != "" {
		response.URL = public
	}
	return response, nil
}
