package fetch

import (
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	// maxWait bounds what a publisher's hints and back-off add to the interval.
	maxWait = 24 * time.Hour
	// maxPause bounds Retry-After, so that a mistaken one cannot silence a feed for good.
	maxPause = 7 * 24 * time.Hour
	// defaultPause follows a 429 that does not say how long to stay away.
	defaultPause = 15 * time.Minute
	// maxJitter bounds how early a source may be polled. Without it, an hourly
	// job that starts a second sooner than last time would skip an hour.
	maxJitter = 15 * time.Minute
)

// NextDue returns when the source should be polled again, or the zero time if
// it is due at once or gone. It is derived, so a new interval acts at once.
func (s *State) NextDue(interval time.Duration) time.Time {
	if s.LastAttempt.IsZero() || s.Gone {
		return time.Time{}
	}
	due := s.LastAttempt.Add(s.wait(interval))
	if s.Forgotten || s.Pause.Until.After(due) {
		return s.Pause.Until
	}
	return due
}

func (s *State) wait(interval time.Duration) time.Duration {
	wait := time.Duration(max(s.MaxAge, s.UpdateEvery)) * time.Second
	switch {
	case !s.Pause.Until.IsZero():
		wait = 0 // the server said when to come back
	case s.Failures > 0:
		wait = min(max(interval, time.Minute), maxWait) << min(s.Failures-1, 11)
	}
	return max(interval, min(wait, maxWait))
}

func (s *State) isDue(now time.Time, interval time.Duration) bool {
	// An attempt in the future means that the clock was wrong, then or now.
	if s.Forgotten || now.Before(s.LastAttempt) {
		return true
	}
	wait := s.wait(interval)
	return now.Sub(s.LastAttempt) >= wait-min(wait/10, maxJitter)
}

// Pause is a time during which a server wants no requests.
type Pause struct {
	From  time.Time `json:"from"`
	Until time.Time `json:"until"`
}

// holds is false for a pause that starts well after now: the clock has jumped back.
func (p Pause) holds(now time.Time) bool {
	return now.Before(p.Until) && now.After(p.From.Add(-time.Hour))
}

// retryAfter reads the header of that name (RFC 9110, 10.2.3).
func retryAfter(header http.Header, now time.Time) (Pause, bool) {
	value := header.Get("Retry-After")
	wait, ok := seconds(value)
	if !ok {
		wait, ok = timeUntil(value, header, now)
	}
	if !ok {
		return Pause{}, false
	}
	return Pause{now, now.Add(min(max(wait, 0), maxPause))}, true
}

// freshness returns how long a response stays fresh (RFC 9111, 4.2), and
// whether its headers say anything on the matter.
func freshness(header http.Header, now time.Time) (time.Duration, bool) {
	var lifetime time.Duration
	var stated bool
	for directive := range strings.SplitSeq(strings.Join(header["Cache-Control"], ","), ",") {
		name, value, _ := strings.Cut(strings.ToLower(strings.TrimSpace(directive)), "=")
		switch {
		case name == "no-store", name == "no-cache" && value == "":
			return 0, true
		case name == "max-age" && !stated:
			lifetime, _ = seconds(strings.Trim(value, `"`)) // an invalid one means stale
			stated = true
		}
	}
	if expires := header.Get("Expires"); !stated && expires != "" {
		lifetime, _ = timeUntil(expires, header, now)
		stated = true
	}
	age, _ := seconds(header.Get("Age"))
	return min(max(lifetime-age, 0), maxWait), stated
}

func seconds(value string) (time.Duration, bool) {
	if value == "" {
		return 0, false
	}
	n, err := strconv.ParseUint(value, 10, 31) // the largest on overflow, as RFC 9111, 1.2.2 asks
	return time.Duration(n) * time.Second, err == nil || errors.Is(err, strconv.ErrRange)
}

// timeUntil measures an HTTP date by the server's own clock, which cancels any
// skew, unless that gives a span too long to believe.
func timeUntil(date string, header http.Header, now time.Time) (time.Duration, bool) {
	then, err := http.ParseTime(date)
	if err != nil {
		return 0, false
	}
	if sent, err := http.ParseTime(header.Get("Date")); err == nil && then.Sub(sent) <= maxPause {
		now = sent
	}
	return min(max(then.Sub(now), 0), maxPause), true
}
