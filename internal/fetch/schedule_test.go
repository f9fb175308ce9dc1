package fetch

import (
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestDueTimes(t *testing.T) {
	date := func(d time.Duration) string { return epoch.Add(d).Format(http.TimeFormat) }
	for name, c := range map[string]struct {
		headers []string
		body    string
		want    time.Duration
	}{
		"interval":               {want: time.Hour},
		"short max-age":          {headers: []string{"Cache-Control: max-age=60"}, want: time.Hour},
		"max-age less age":       {headers: []string{"Cache-Control: public, Max-Age=14400", "Age: 3600"}, want: 3 * time.Hour},
		"huge max-age":           {headers: []string{"Cache-Control: max-age=99999999999999999999"}, want: maxWait},
		"no-cache":               {headers: []string{"Cache-Control: max-age=14400", "Cache-Control: no-cache"}, want: time.Hour},
		"expires, skewed clock":  {headers: []string{"Date: " + date(-9*time.Hour), "Expires: " + date(-5*time.Hour)}, want: 4 * time.Hour},
		"max-age before expires": {headers: []string{"Cache-Control: max-age=7200", "Expires: " + date(9*time.Hour)}, want: 2 * time.Hour},
		"invalid expires":        {headers: []string{"Expires: 0"}, want: time.Hour},
		"ttl":                    {body: "<ttl>300</ttl>", want: 5 * time.Hour},
		"long ttl":               {body: "<ttl>100000</ttl>", want: maxWait},
	} {
		t.Run(name, func(t *testing.T) {
			site := newServer(t)
			site.answer("/a", 200, strings.Replace(feed, "<item>", c.body+"<item>", 1), c.headers...)
			s := subscribe(t, site.URL+"/a")
			s.after(0, Changed)
			site.answer("/a", 304, "") // says nothing, so the hints still hold
			for range 2 {
				equal(t, "next due", s.state.NextDue(time.Hour), s.config.Now.Add(c.want))
				s.after(c.want-20*time.Minute, NotDue)
				s.after(17*time.Minute, Unchanged) // cron was a little early
			}
		})
	}
}

func TestWhatMakesASourceDueAtOnce(t *testing.T) {
	site := newServer(t)
	site.answer("/a", 200, feed)
	s := subscribe(t, site.URL+"/a")
	s.after(0, Changed)
	s.after(10*time.Minute, NotDue)
	s.source.Interval = 5 * time.Minute
	s.after(0, Unchanged)
	s.source.Interval = 3 * maxWait
	s.after(2*maxWait, NotDue)
	s.after(-365*maxWait, Unchanged) // the clock jumped back
	s.after(time.Minute, NotDue)
	s.config.Refresh = true
	s.after(0, Unchanged)
}

func TestFailuresBackOffUpToADay(t *testing.T) {
	s := subscribe(t, newServer(t).URL+"/none")
	s.after(0, Failed)
	for _, hours := range []int{1, 2, 4, 8, 16, 24, 24} {
		s.after(time.Duration(hours)*time.Hour-20*time.Minute, NotDue)
		s.after(20*time.Minute, Failed)
	}
	s.state.Failures = 1 << 30
	equal(t, "next due", s.state.NextDue(time.Hour), s.config.Now.Add(maxWait))
}

func TestRetryAfter(t *testing.T) {
	for name, c := range map[string]struct {
		status     int
		header     string
		pause      time.Duration
		neighbours Outcome
	}{
		"429":          {429, "Retry-After: 10800", 3 * time.Hour, Deferred},
		"429 and date": {429, "Retry-After: " + epoch.Add(2*time.Hour).Format(http.TimeFormat), 2 * time.Hour, Deferred},
		"429 for ever": {429, "Retry-After: 999999999999", maxPause, Deferred},
		"429 alone":    {429, "Retry-After: soon", defaultPause, Deferred},
		"503":          {503, "Retry-After: 10800", 3 * time.Hour, Changed},
	} {
		t.Run(name, func(t *testing.T) {
			site := newServer(t)
			site.answer("/a", c.status, "", c.header, "Date: "+epoch.Format(http.TimeFormat))
			site.answer("/b", 200, feed)
			s, neighbour := subscribe(t, site.URL+"/a"), subscribe(t, site.URL+"/b")
			s.config.Refresh = true
			s.after(0, Failed)
			s.after(c.pause-time.Second, Deferred)
			site.wantRequests(t, "/a")
			neighbour.config = s.config
			neighbour.after(0, c.neighbours)
			site.answer("/a", 200, feed)
			s.after(time.Second, Changed)
			equal(t, "paused hosts", len(s.config.Hosts), 0)
		})
	}
}

func TestAPauseSetByAClockFarAheadIsDropped(t *testing.T) {
	site := newServer(t)
	site.answer("/a", 429, "", "Retry-After: 3600")
	s := subscribe(t, site.URL+"/a")
	s.after(0, Failed)
	site.answer("/a", 200, feed)
	s.after(-365*maxWait, Changed)
}

func TestGoneStopsPollingUntilTheHrefChanges(t *testing.T) {
	site := newServer(t)
	site.answer("/a", 410, "")
	s := subscribe(t, site.URL+"/a?token=expired-token")
	s.config.Refresh = true
	s.fails("HTTP 410")
	equal(t, "health", s.state.Health(), Gone)
	s.next(Stopped)
	site.wantRequests(t, "/a?token=expired-token")

	site.answer("/a", 200, feed)
	s.source.Address = address(t, site.URL+"/a?token=renewed-token")
	s.after(0, Changed)
}

func TestGoneBehindATemporaryRedirectIsAnOrdinaryFailure(t *testing.T) {
	site := newServer(t)
	site.answer("/a", 302, "", "Location: /b")
	site.answer("/b", 410, "")
	s := subscribe(t, site.URL+"/a")
	s.fails("HTTP 410")
	equal(t, "health", s.state.Health(), Failing)
}
