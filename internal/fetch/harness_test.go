package fetch

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"schwag/internal/secret"
	"schwag/normalize"
)

const feed = `<rss version="2.0"><channel><title>Tides</title><item><title>One</title></item></channel></rss>`

var epoch = time.Date(2030, 1, 1, 10, 0, 0, 0, time.UTC)

// A server answers each path with the handler last set for it, and keeps the requests.
type server struct {
	*httptest.Server
	mu       sync.Mutex
	handlers map[string]http.HandlerFunc
	requests []*http.Request
}

func newServer(t *testing.T) *server {
	s := &server{handlers: map[string]http.HandlerFunc{}}
	s.Server = httptest.NewUnstartedServer(s)
	s.Config.ErrorLog = log.New(io.Discard, "", 0)
	s.Start()
	t.Cleanup(s.Close)
	return s
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.requests = append(s.requests, r)
	handler, ok := s.handlers[r.URL.Path]
	s.mu.Unlock()
	if !ok {
		handler = http.NotFound
	}
	handler(w, r)
}

func (s *server) handle(path string, handler http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handlers[path] = handler
}

// answer takes headers as "Name: value".
func (s *server) answer(path string, status int, body string, headers ...string) {
	s.handle(path, func(w http.ResponseWriter, _ *http.Request) {
		for _, header := range headers {
			name, value, _ := strings.Cut(header, ": ")
			w.Header().Add(name, value)
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	})
}

// take returns the requests since it was last called.
func (s *server) take() []*http.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	requests := s.requests
	s.requests = nil
	return requests
}

func (s *server) wantRequests(t *testing.T, want ...string) []*http.Request {
	t.Helper()
	requests := s.take()
	var got []string
	for _, r := range requests {
		got = append(got, r.URL.RequestURI())
	}
	if !slices.Equal(got, want) {
		t.Fatalf("requests are %q, want %q", got, want)
	}
	return requests
}

// A subscription is polled as by successive runs: each has a new Poller, and
// only what survives JSON is kept between them.
type subscription struct {
	t      *testing.T
	config Config
	source Source
	state  State
	stored string      // the JSON
	read   []*Response // in the last run
	adjust func(*Poller)
}

func address(t testing.TB, href string) secret.Address {
	t.Helper()
	resolved, err := secret.Resolve(href, func(name string) (string, bool) { return "value-of-" + strings.ToLower(name), true })
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

func subscribe(t *testing.T, href string) *subscription {
	return &subscription{
		t:      t,
		config: Config{Version: "1.2.3", Now: epoch},
		source: Source{Address: address(t, href), Interval: time.Hour},
	}
}

func parse(r *Response) (Reading, error) {
	body, err := r.Body()
	if err != nil {
		return Reading{}, err
	}
	result, err := normalize.Parse(body, normalize.Options{Base: r.URL, ContentType: r.ContentType})
	if err != nil {
		return Reading{}, err
	}
	return Reading{UpdateEvery: result.UpdateEvery}, nil
}

// after moves the clock, runs once, and checks the outcome.
func (s *subscription) after(wait time.Duration, want Outcome) {
	s.t.Helper()
	s.config.Now = s.config.Now.Add(wait)
	poller := NewPoller(s.config)
	defer poller.Close()
	if s.adjust != nil {
		s.adjust(poller)
	}
	s.read = nil
	got := poller.Poll(s.t.Context(), s.source, &s.state, func(r *Response) (Reading, error) {
		s.read = append(s.read, r)
		return parse(r)
	})
	if got != want {
		s.t.Fatalf("the outcome is %v (%s), want %v", got, s.state.Reason, want)
	}
	type memory struct {
		State State
		Hosts Hosts
	}
	var restored memory
	stored, err := json.Marshal(memory{s.state, poller.Hosts()})
	if err = cmp.Or(err, json.Unmarshal(stored, &restored)); err != nil || restored.State != s.state {
		s.t.Fatalf("the state %+v came back as %+v, %v", s.state, restored.State, err)
	}
	s.stored, s.config.Hosts = string(stored), restored.Hosts
}

// next runs when the source is sure to be due.
func (s *subscription) next(want Outcome) {
	s.t.Helper()
	s.after(maxWait, want)
}

func (s *subscription) fails(reason string) {
	s.t.Helper()
	s.next(Failed)
	if !strings.Contains(s.state.Reason, reason) {
		s.t.Fatalf("the reason is %q, want %q in it", s.state.Reason, reason)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %#v, want %#v", what, got, want)
	}
}

func gzipped(t *testing.T, text, comment string) string {
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	w.Comment = comment
	if _, err := io.WriteString(w, text); cmp.Or(err, w.Close()) != nil {
		t.Fatal("cannot compress")
	}
	return compressed.String()
}

// pollAll polls every href at once, as a build does.
func pollAll(t *testing.T, poller *Poller, hrefs []string, read ReadFunc) (map[Outcome]int, []State) {
	defer poller.Close()
	states, outcomes := make([]State, len(hrefs)), make([]Outcome, len(hrefs))
	var all sync.WaitGroup
	for i, href := range hrefs {
		source := Source{Address: address(t, href)}
		all.Go(func() { outcomes[i] = poller.Poll(t.Context(), source, &states[i], read) })
	}
	all.Wait()
	counts := map[Outcome]int{}
	for _, outcome := range outcomes {
		counts[outcome]++
	}
	return counts, states
}
