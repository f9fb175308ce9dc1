package fetch

import (
	"context"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/netip"
	"net/url"
	"slices"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	// A lookup is two queries, and dnsmasq, which most home routers run, turns
	// away more than 150 at once.
	maxLookups = 64
	maxIdle    = 1024
)

// network sends single requests. Trusted and untrusted ones never share a
// connection, and the untrusted are checked as they dial, after the name is
// resolved, so that DNS cannot say one thing to the check and another to the dial.
type network struct {
	open, guarded *http.Transport
	lookups       pacer
	proxy         func(*http.Request) (*url.URL, error)
	lookUp        func(ctx context.Context, network, host string) ([]netip.Addr, error)
}

func newNetwork(connections int, timeout time.Duration) *network {
	n := &network{lookups: make(pacer, maxLookups), proxy: http.ProxyFromEnvironment, lookUp: net.DefaultResolver.LookupNetIP}
	// A dial outlives the request that started it, so it needs a limit of its
	// own, which is longer so that the request's deadline gives the reason.
	timeout += time.Second
	transport := func(trusted bool) *http.Transport {
		return &http.Transport{
			DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
				return n.dial(ctx, network, address, trusted, timeout)
			},
			TLSHandshakeTimeout:    timeout,
			ForceAttemptHTTP2:      true,
			DisableCompression:     true,
			MaxIdleConns:           min(connections, maxIdle),
			MaxIdleConnsPerHost:    maxPerHost,
			IdleConnTimeout:        10 * time.Second,
			MaxResponseHeaderBytes: 256 << 10,
			WriteBufferSize:        1 << 10,
		}
	}
	n.open, n.guarded = transport(true), transport(false)
	n.open.Proxy = func(r *http.Request) (*url.URL, error) { return n.proxy(r) }
	return n
}

func (n *network) dial(ctx context.Context, network, address string, trusted bool, timeout time.Duration) (net.Conn, error) {
	lookup, err := n.lookups.lease(ctx, time.Second)
	if err != nil {
		return nil, err
	}
	defer lookup.end()
	dialer := net.Dialer{Timeout: timeout, KeepAlive: -1, Control: func(_, resolved string, _ syscall.RawConn) error {
		lookup.end()
		if target, err := netip.ParseAddrPort(resolved); err != nil || !mayReach(trusted, target.Addr()) {
			return errPrivate
		}
		return nil
	}}
	return dialer.DialContext(ctx, network, address)
}

// send also reports whether the answer came from a private address.
func (n *network) send(ctx context.Context, request *http.Request, trusted bool) (_ *http.Response, private bool, _ error) {
	proxy, err := n.proxy(request)
	if err != nil {
		return nil, false, plainError("the proxy named in the environment is not a valid address")
	}
	if proxy != nil {
		host := request.URL.Hostname()
		if !trusted && n.resolvesPrivately(ctx, host) {
			return nil, false, errPrivate
		}
		response, err := n.open.RoundTrip(request.WithContext(ctx))
		return response, isPrivateName(host), err
	}
	if !trusted {
		response, err := n.guarded.RoundTrip(request.WithContext(ctx))
		return response, false, err
	}
	var reachedPrivate atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) {
		peer, ok := info.Conn.RemoteAddr().(*net.TCPAddr)
		reachedPrivate.Store(ok && isPrivate(peer.AddrPort().Addr()))
	}})
	response, err := n.open.RoundTrip(request.WithContext(ctx))
	return response, reachedPrivate.Load(), err
}

// resolvesPrivately is the best that can be done when a proxy dials. A name
// that does not resolve here passes, since often only the proxy has DNS.
func (n *network) resolvesPrivately(ctx context.Context, host string) bool {
	if isPrivateName(host) {
		return true
	}
	addresses, err := n.lookUp(ctx, "ip", host)
	return err == nil && slices.ContainsFunc(addresses, isPrivate)
}

func (n *network) close() {
	n.open.CloseIdleConnections()
	n.guarded.CloseIdleConnections()
}
