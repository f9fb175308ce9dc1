package fetch

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"testing"
)

func TestMayReach(t *testing.T) {
	for public, addresses := range map[bool]string{
		false: `127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.0.1 100.64.0.1
			192.0.0.8 224.0.0.1 255.255.255.255 :: ::1 fe80::1%eth0 fc00::1 fd00::1 fec0::1 ff02::1
			::ffff:127.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:c0a8:101::1`,
		true: `192.0.2.1 172.15.0.1 172.32.0.1 100.128.0.1 2001:db8::1 ::ffff:192.0.2.1 64:ff9b::192.0.2.1 2002:c000:201::1`,
	} {
		for text := range strings.FieldsSeq(addresses) {
			equal(t, text+" from a public source", mayReach(false, netip.MustParseAddr(text)), public)
			equal(t, text+" from a trusted source", mayReach(true, netip.MustParseAddr(text)), true)
		}
	}
}

func TestIsPrivateName(t *testing.T) {
	for private, names := range map[bool]string{
		true:  "localhost LOCALHOST. a.localhost printer.local wiki.internal wiki 10.0.0.1 ::1 127.1 2130706433 0x7f.0x1 0177.0.0.1",
		false: "tides.example tides.example. 1.example 192.0.2.1 localhost.example",
	} {
		for name := range strings.FieldsSeq(names) {
			equal(t, name, isPrivateName(name), private)
		}
	}
}

func TestAnUntrustedSourceIsStoppedAsItDials(t *testing.T) {
	site := newServer(t)
	site.answer("/a", 200, feed)
	for _, href := range []string{site.URL, strings.Replace(site.URL, "127.0.0.1", "localhost", 1)} {
		s := subscribe(t, href+"/a")
		s.source.Untrusted = true
		s.fails("private address")
		site.wantRequests(t)
		equal(t, "Internal", s.state.Internal, false)

		s.source.Untrusted = false
		s.next(Changed)
		site.wantRequests(t, "/a")
		equal(t, "Internal", s.state.Internal, true)
	}
}

// throughProxy makes a loopback server stand for every host under .example.
// Of those, only inside.example has a private address.
func throughProxy(proxy *server) func(*Poller) {
	return func(p *Poller) {
		p.network.proxy = func(r *http.Request) (*url.URL, error) {
			if strings.HasSuffix(r.URL.Hostname(), ".example") {
				return url.Parse(proxy.URL)
			}
			return nil, nil
		}
		p.network.lookUp = func(_ context.Context, _, host string) ([]netip.Addr, error) {
			if host == "inside.example" {
				return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
			}
			return []netip.Addr{netip.MustParseAddr("192.0.2.1")}, nil
		}
	}
}

func TestAPublicSourceCannotLeadInside(t *testing.T) {
	proxy, inside := newServer(t), newServer(t)
	inside.answer("/a", 200, feed)
	proxy.answer("/a", 200, feed)
	proxy.answer("/public", 301, "", "Location: http://moon.example/a")
	proxy.answer("/redirect", 302, "", "Location: "+inside.URL+"/a")
	proxy.answer("/by-name", 302, "", "Location: http://inside.example/a")
	proxy.answer("/file", 302, "", "Location: file:///tmp/a.xml")
	proxy.answer("/page", 200, `<html><link rel="alternate" type="application/rss+xml" href="`+inside.URL+`/a"></html>`)
	for path, reason := range map[string]string{
		"/redirect": "private address", "/by-name": "private address", "/page": "private address", "/file": "not http or https",
	} {
		s := subscribe(t, "http://tides.example"+path)
		s.adjust = throughProxy(proxy)
		s.fails(reason)
		proxy.wantRequests(t, path)
	}

	// Nor by way of a remembered address, even from a source that began inside.
	inside.answer("/out", 301, "", "Location: http://tides.example/public")
	s := subscribe(t, inside.URL+"/out")
	s.adjust = throughProxy(proxy)
	s.next(Changed)
	equal(t, "Internal", s.state.Internal, false)
	proxy.answer("/a", 302, "", "Location: "+inside.URL+"/a")
	s.fails("private address")
	inside.wantRequests(t, "/out")
}
