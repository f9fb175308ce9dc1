package fetch

import (
	"net/netip"
	"strings"
)

const errPrivate = plainError("refused: a public source leads to a private address; if that is intended, give the address a bookmark of its own")

// mayReach is the whole rule. A route is trusted while it is the address that
// the user typed, or has passed through private addresses alone.
func mayReach(trusted bool, address netip.Addr) bool {
	return trusted || !isPrivate(address)
}

// isPrivate reports whether an address is on this machine or its own networks.
func isPrivate(address netip.Addr) bool {
	address = address.WithZone("").Unmap()
	if !address.IsGlobalUnicast() || address.IsPrivate() {
		return true
	}
	b := address.AsSlice()
	in := func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) }
	switch {
	case address.Is4():
		// "This network", shared address space (RFC 6598), protocol assignments, reserved.
		return in("0.0.0.0/8") || in("100.64.0.0/10") || in("192.0.0.0/24") || in("240.0.0.0/4")
	case in("64:ff9b::/96"), in("::/96"): // NAT64 and IPv4-compatible
		return isPrivate(netip.AddrFrom4([4]byte(b[12:])))
	case in("2002::/16"): // 6to4
		return isPrivate(netip.AddrFrom4([4]byte(b[2:6])))
	}
	return in("fec0::/10") || in("64:ff9b:1::/48") // site-local, local NAT64
}

// isPrivateName judges a host without looking it up, for requests that a
// proxy resolves.
func isPrivateName(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return isPrivate(address)
	}
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	dot := strings.LastIndexByte(host, '.')
	last := host[dot+1:]
	switch last {
	case "", "localhost", "localdomain", "local", "internal", "lan", "home", "arpa":
		return true
	}
	// No top-level domain starts with a digit, but 127.1 and 0x7f.0x1 are addresses.
	return dot < 0 || '0' <= last[0] && last[0] <= '9'
}
