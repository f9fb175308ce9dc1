// Package fetch polls sources politely: only when they are due, conditionally,
// a few at a time to each host, and never for longer than a deadline.
//
// It writes nothing that lasts. What must be remembered between runs is in
// State and Hosts, which the caller stores and which hold no credentials.
// Every failure has a reason that is fit to publish and the same from run to run.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"time"

	"schwag/internal/secret"
	"schwag/internal/work"
)

// DefaultTimeout is how long a source has to answer, unless Config says otherwise.
const DefaultTimeout = 20 * time.Second

// Config holds for one run.
type Config struct {
	Version, SiteURL string        // for the User-Agent
	Now              time.Time     // for due times; zero means the real clock
	Refresh          bool          // poll sources that are not due
	Offline          bool          // read only local files
	Timeout          time.Duration // zero means DefaultTimeout
	Hosts            Hosts         // what Poller.Hosts returned after the last run
}

// Source is a feed or a list to poll.
type Source struct {
	Address  secret.Address // a failure to resolve it becomes the source's failure
	Path     string         // a local file, read instead of Address
	Interval time.Duration
	// Untrusted keeps the source away from private addresses. Set it for the
	// bookmarks of a mounted list, unless the list's State.Internal is set.
	Untrusted bool
}

// Reading is what the caller learned from a body.
type Reading struct {
	UpdateEvery time.Duration // the feed's ttl or sy:updatePeriod
}

// ReadFunc parses and stores a changed body, or says why it cannot. If that is
// normalize.ErrHTML, it may be called again with the feed that the page names.
// Only a few calls run at once, so it must not wait for another Poll.
type ReadFunc func(*Response) (Reading, error)

// Outcome says what Poll did.
type Outcome int

// Only Unchanged, Changed and Failed record an attempt in the source's State.
const (
	Skipped   Outcome = iota // offline, or cancelled
	NotDue                   // Config.Refresh would poll it
	Deferred                 // its server asked for a pause that is not over
	Stopped                  // it answered 410 in an earlier run
	Unchanged                // the body is the one last read
	Changed                  // the ReadFunc accepted a new body
	Failed                   // State.Reason says why
)

func (o Outcome) String() string {
	return [...]string{"skipped", "not due", "deferred", "stopped", "unchanged", "changed", "failed"}[o]
}

// Poller polls the sources of one run. It is safe for concurrent use, and does
// all the limiting itself: call Poll for every source at once.
type Poller struct {
	config    Config
	userAgent string
	network   *network
	hosts     *hostTable
	traffic   *traffic
	readers   chan struct{} // one token for each body that is inflated or being read
}

// NewPoller returns a Poller, which should be closed after the run.
func NewPoller(config Config) *Poller {
	if config.Now.IsZero() {
		config.Now = time.Now()
	}
	config.Now = config.Now.UTC().Truncate(time.Second)
	config.Timeout = cmp.Or(config.Timeout, DefaultTimeout)
	connections := connectionLimit()
	return &Poller{
		config:    config,
		userAgent: userAgent(config.Version, config.SiteURL),
		network:   newNetwork(connections, config.Timeout),
		hosts:     newHostTable(config.Hosts, config.Now),
		traffic:   newTraffic(connections),
		readers:   make(chan struct{}, work.Processors+2),
	}
}

// Close releases idle connections.
func (p *Poller) Close() { p.network.close() }

// Hosts returns the pauses that the next run must observe.
func (p *Poller) Hosts() Hosts { return p.hosts.pauses() }

// Poll fetches src if it is due, and calls read if its body has changed. It
// renews state's validators only for a body that read accepted, now or before,
// and leaves state alone if ctx is cancelled.
func (p *Poller) Poll(ctx context.Context, src Source, state *State, read ReadFunc) Outcome {
	v := &visit{Poller: p, source: src, state: *state, read: read}
	var outcome Outcome
	var err error
	switch {
	case src.Path != "":
		outcome, err = v.readFile(ctx)
	case p.config.Offline:
		return Skipped
	default:
		outcome, err = v.poll(ctx)
	}
	switch {
	case ctx.Err() != nil:
		return Skipped
	case errors.Is(err, errHostPaused):
		return Deferred
	case err != nil:
		outcome = Failed
		v.state.fail(p.config.Now, src.Address.Scrub(err.Error()), err)
	case outcome == Changed || outcome == Unchanged:
		v.state.succeed(p.config.Now)
	default:
		return outcome
	}
	*state = v.state
	return outcome
}

// Get fetches an address once, whatever it serves. To find the feed of a page,
// Poll with an empty State instead, and look at its NewAddress.
func (p *Poller) Get(ctx context.Context, address secret.Address) (*Response, error) {
	v := &visit{Poller: p, source: Source{Address: address}, state: State{Slow: true}}
	response, err := v.get(ctx)
	if err != nil {
		return nil, errors.New(address.Scrub(err.Error()))
	}
	return response, nil
}
