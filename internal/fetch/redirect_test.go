package fetch

import (
	"net/url"
	"strings"
	"testing"
)

func TestOnlyPermanentRedirectsToAFeedAreRemembered(t *testing.T) {
	for name, c := range map[string]struct {
		first, second int
		body          string
		outcome       Outcome
		remembered    bool
	}{
		"permanent":           {301, 308, feed, Changed, true},
		"temporary, then not": {302, 301, feed, Changed, false},
		"permanent, then not": {301, 307, feed, Changed, false},
		"to a login page":     {301, 301, "<html><body>Sign in</body></html>", Failed, false},
	} {
		t.Run(name, func(t *testing.T) {
			site := newServer(t)
			site.answer("/a", c.first, "", "Location: b")
			site.answer("/b", c.second, "", "Location: "+site.URL+"/c#top")
			site.answer("/c", 200, c.body)
			s := subscribe(t, site.URL+"/a")
			s.next(c.outcome)
			site.wantRequests(t, "/a", "/b", "/c")
			equal(t, "moved", s.state.Health() == Moved, c.remembered)
			equal(t, "LeadsTo", s.state.LeadsTo(site.URL+"/c"), c.remembered)
			if c.remembered {
				s.next(Unchanged)
				site.wantRequests(t, "/c")
				equal(t, "health", s.state.Health(), Moved)

				s.source.Address = address(t, site.URL+"/c")
				s.next(Changed)
				equal(t, "health once the href is edited", s.state.Health(), OK)
			}
		})
	}
}

func TestValidatorsGoOnlyToTheirOwnResource(t *testing.T) {
	site := newServer(t)
	site.answer("/a", 302, "", "Location: /mirror?signature=1")
	site.answer("/mirror", 200, feed, `ETag: "1"`)
	s := subscribe(t, site.URL+"/a")
	s.next(Changed)
	site.take()
	site.answer("/a", 302, "", "Location: /mirror?signature=2")
	s.next(Unchanged)
	equal(t, "the mirror's validator", site.take()[1].Header.Get("If-None-Match"), `"1"`)

	site.answer("/a", 301, "", "Location: /parked")
	site.answer("/parked", 304, "")
	s.fails("HTTP 304")
	equal(t, "the parked page's validator", site.take()[1].Header.Get("If-None-Match"), "")
	equal(t, "new address", s.state.NewAddress, "")
}

func TestARedirectThatWasAMistakeIsGivenUp(t *testing.T) {
	site := newServer(t)
	site.answer("/a", 301, "", "Location: /b")
	site.answer("/b", 200, feed)
	s := subscribe(t, site.URL+"/a")
	s.next(Changed)
	site.answer("/a", 200, feed)
	site.answer("/b", 404, "")
	for range 3 {
		s.fails("HTTP 404")
	}
	s.next(Unchanged)
	equal(t, "health", s.state.Health(), OK)
}

func TestDiscovery(t *testing.T) {
	const page = `<!DOCTYPE html><html><head><base href="/blog/">
		<link rel=alternate type="application/json" href="api">
		<link rel=alternate type="application/rss+xml" title="Tides: Comments Feed" href="talk">
		<link rel=alternate type="application/atom+xml" href="broken">
		<LINK REL="Home Alternate" TYPE="application/RSS+xml; charset=utf-8" HREF=" posts?a=1&amp;b=2 "></head></html>`
	site := newServer(t)
	site.answer("/", 200, page, `ETag: "page"`)
	site.answer("/blog/posts", 200, feed)
	s := subscribe(t, site.URL+"/")
	s.next(Changed)
	site.wantRequests(t, "/", "/blog/broken", "/blog/posts?a=1&b=2")
	equal(t, "new address", s.state.NewAddress, site.URL+"/blog/posts?a=1&b=2")
	equal(t, "discovered", s.state.Discovered, true)
	equal(t, "health", s.state.Health(), OK)
	equal(t, "ETag", s.state.ETag, "")
	s.next(Unchanged)
	site.wantRequests(t, "/blog/posts?a=1&b=2")

	site.answer("/blog/posts", 200, page)
	s.state.Forget()
	s.fails("not a feed")
	site.wantRequests(t, "/blog/posts?a=1&b=2")
}

func TestDiscoveryFailures(t *testing.T) {
	for link, reason := range map[string]string{
		"":                   "names no feed",
		"/gone":              "HTTP 410",
		"/":                  "not a feed",
		"file:///tmp/a.atom": "not http or https",
	} {
		site := newServer(t)
		site.answer("/gone", 410, "")
		site.answer("/", 200, `<html><head><link rel="alternate" type="application/atom+xml" href="`+link+`"></head></html>`)
		s := subscribe(t, site.URL+"/")
		s.fails(reason)
		equal(t, "health", s.state.Health(), Failing)
		equal(t, "the reason's start", strings.HasPrefix(s.state.Reason, "not a feed"), true)
	}
}

func wantNoSecrets(t *testing.T, s *subscription) {
	t.Helper()
	said := s.stored
	for _, response := range s.read {
		said += response.URL
	}
	for _, secret := range []string{"hunter2pw", "s3cr3tvalue", "value-of-", "issued-by-server"} {
		if strings.Contains(said, secret) {
			t.Errorf("%s is in %s", secret, said)
		}
	}
}

func TestAPrivateFeedMovesWithoutItsSecretsBeingStored(t *testing.T) {
	site := newServer(t)
	const moved = "/new/value-of-path?token=s3cr3tvalue"
	site.answer("/value-of-path", 301, "", "Location: "+site.URL+moved)
	site.answer("/new/value-of-path", 200, feed, `ETag: "s3cr3tvalue-1"`)
	s := subscribe(t, strings.Replace(site.URL, "//", "//ann:hunter2pw@", 1)+"/${PATH}?token=s3cr3tvalue")
	s.next(Changed)
	wantNoSecrets(t, s)
	equal(t, "new address", s.state.NewAddress, site.URL+"/new/${PATH}?token=redacted")
	site.take()
	s.next(Unchanged)
	_, password, _ := site.wantRequests(t, moved)[0].BasicAuth()
	equal(t, "password", password, "hunter2pw")

	site.answer("/new/value-of-path", 302, "", "Location: /login/s3cr3tvalue")
	s.fails("HTTP 404")
	wantNoSecrets(t, s)
}

func TestAnAddressWithTheServersOwnSecretIsFoundAfreshEachTime(t *testing.T) {
	site := newServer(t)
	site.answer("/", 200, `<html><link rel="alternate" type="application/atom+xml" href="/a?token=issued-by-server"></html>`)
	site.answer("/a", 200, feed)
	s := subscribe(t, site.URL+"/")
	for _, outcome := range []Outcome{Changed, Unchanged} {
		s.next(outcome)
		site.wantRequests(t, "/", "/a?token=issued-by-server")
		wantNoSecrets(t, s)
	}
}

func TestSecretsDoNotFollowARedirectToAnotherHost(t *testing.T) {
	site, other := newServer(t), newServer(t)
	site.answer("/a", 301, "", "Location: "+other.URL+"/a?page=1&token=s3cr3tvalue")
	other.answer("/a", 401, "")
	s := subscribe(t, strings.Replace(site.URL, "//", "//ann:hunter2pw@", 1)+"/a?token=s3cr3tvalue")
	s.fails("credentials are not sent on to another host")
	other.answer("/a", 200, feed)
	s.next(Changed)
	s.next(Unchanged)
	for _, r := range other.wantRequests(t, "/a?page=1", "/a?page=1", "/a?page=1") {
		equal(t, "Authorization", r.Header.Get("Authorization"), "")
	}

	site.answer("/a", 302, "", "Location: "+other.URL+"/s3cr3tvalue")
	s.state = State{}
	s.fails("with its credentials")
	other.wantRequests(t)
	wantNoSecrets(t, s)
}

func TestSharesCredentials(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"https://h.example/a", "https://H.example:443/b"}: true,
		{"http://h.example/a", "https://h.example/a"}:      true,
		{"https://h.example/a", "http://h.example/a"}:      false,
		{"https://h.example/a", "https://cdn.h.example/a"}: false,
		{"https://h.example/a", "https://h.example:8443/"}: false,
	} {
		home, _ := url.Parse(pair[0])
		target, _ := url.Parse(pair[1])
		equal(t, pair[0]+" to "+pair[1], sharesCredentials(home, target), want)
	}
}
