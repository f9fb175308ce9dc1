package fetch

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"schwag/internal/secret"
)

const (
	accept       = "application/atom+xml, application/rss+xml, application/feed+json, application/rdf+xml;q=0.9, application/xml;q=0.9, text/xml;q=0.9, */*;q=0.5"
	maxValidator = 1024
)

// An answer is one HTTP response. Only a status that carries a feed has a body.
type answer struct {
	route
	status int
	header http.Header
	body   *spool
}

func userAgent(version, site string) string {
	agent := "schwag/" + strings.Trim(strings.ReplaceAll(version, " ", "-"), "()")
	if version == "" {
		agent += "devel"
	}
	if u, err := url.Parse(secret.Redact(site)); err == nil && u.Host != "" {
		agent += " (+" + u.String() + ")"
	}
	return agent
}

// request makes one request, when its host and the run have room for it.
func (v *visit) request(ctx context.Context, at route) (*answer, error) {
	host := v.hosts.get(hostKey(at.url))
	busy, err := host.enter(ctx, v.state.LastAttempt)
	if err != nil {
		return nil, err
	}
	defer host.leave()
	passage, err := v.traffic.enter(ctx, busy, v.config.Timeout/20)
	if err != nil {
		return nil, err
	}
	defer passage.leave()
	if err := host.begin(v.config.Timeout); err != nil {
		return nil, err
	}

	started := time.Now()
	ctx, clock := startDeadline(ctx, v.config.Timeout, v.spent, v.state.Slow)
	defer func() {
		clock.stop()
		v.spent += time.Since(started)
	}()
	response, private, err := v.network.send(ctx, v.newRequest(at.url), at.trusted)
	if err != nil {
		err = explain(ctx, err)
		host.noteSilence(err)
		return nil, err
	}
	defer func() { _ = response.Body.Close() }() // all that matters has been read
	host.noteAnswer(response, v.config.Now)
	passage.renew(v.config.Timeout / 4)

	at.trusted = at.trusted && private
	result := &answer{route: at, status: response.StatusCode, header: response.Header}
	if !carriesFeed(response.StatusCode) {
		// Reading a short body to its end keeps the connection usable.
		if n := response.ContentLength; n > 0 && n <= 4096 {
			clock.cutShort(100 * time.Millisecond)
			_, _ = io.Copy(io.Discard, response.Body)
		}
		return result, nil
	}
	if coding := strings.ToLower(response.Header.Get("Content-Encoding")); coding == "br" || coding == "zstd" || coding == "deflate" {
		return nil, fmt.Errorf("the server compressed its answer with %s, which was not asked for", coding)
	}
	if result.body, err = v.traffic.download(clock.watch(response), response.ContentLength); err != nil {
		return nil, explain(ctx, err)
	}
	return result, nil
}

func carriesFeed(status int) bool {
	return status == http.StatusOK || status == http.StatusNonAuthoritativeInfo || status == http.StatusIMUsed
}

func (v *visit) newRequest(u *url.URL) *http.Request {
	header := http.Header{"User-Agent": {v.userAgent}, "Accept": {accept}, "Accept-Encoding": {"gzip"}, "A-IM": {"feed"}}
	if v.state.Resource == v.resource(u) {
		if v.state.ETag != "" {
			header["If-None-Match"] = []string{string(v.state.ETag)}
		}
		if v.state.LastModified != "" {
			header["If-Modified-Since"] = []string{string(v.state.LastModified)}
		}
	}
	request := &http.Request{Method: http.MethodGet, URL: u, Header: header}
	user := u.User
	if user == nil && sharesCredentials(v.home, u) {
		user = v.home.User
	}
	if user != nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	return request
}

// judge returns the failure that a final answer amounts to, if any.
func (v *visit) judge(a *answer) error {
	switch {
	case a.body != nil && a.body.size == 0 && a.status == http.StatusIMUsed:
		a.status = http.StatusNotModified // a delta of nothing
		return nil
	case a.body != nil, a.status == http.StatusNotModified && v.state.Resource == v.resource(a.url):
		return nil
	}
	refusal := &statusError{status: a.status, withheld: a.withheld}
	switch a.status {
	case http.StatusGone:
		refusal.gone = a.permanent
	case http.StatusTooManyRequests:
		refusal.pause = hostPause(a.header, v.config.Now)
	default:
		refusal.pause, _ = retryAfter(a.header, v.config.Now)
	}
	return refusal
}
