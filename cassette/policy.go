package cassette

import (
	"context"
	"net/netip"

	"github.com/hesod/hesod/internal/fault"
)

// Reach says which addresses a request may connect to. No reach includes
// link-local addresses, where cloud metadata services live, or unspecified ones.
type Reach int

const (
	// PublicOnly, the default, refuses private addresses.
	PublicOnly Reach = iota
	// PrivateToo allows loopback, RFC 1918, 100.64.0.0/10 and their IPv6 counterparts.
	PrivateToo
)

type reachKey struct{}

// WithReach gives a context whose requests through [Live] have that reach.
func WithReach(ctx context.Context, reach Reach) context.Context {
	return context.WithValue(ctx, reachKey{}, reach)
}

func reachOf(ctx context.Context) Reach {
	if ctx.Value(reachKey{}) == PrivateToo {
		return PrivateToo
	}
	return PublicOnly
}

var (
	thisNetwork  = netip.MustParsePrefix("0.0.0.0/8")
	carrierGrade = netip.MustParsePrefix("100.64.0.0/10")
	siteLocal    = netip.MustParsePrefix("fec0::/10")
	localNAT64   = netip.MustParsePrefix("64:ff9b:1::/48")

	nat64      = netip.MustParsePrefix("64:ff9b::/96")
	compatible = netip.MustParsePrefix("::/96")
	sixToFour  = netip.MustParsePrefix("2002::/16")
)

// check gives the reason why host may not be reached at ip, or nil.
func (r Reach) check(host string, ip netip.Addr) error {
	switch ip = destination(ip); {
	case !ip.IsGlobalUnicast() && !ip.IsLoopback(), thisNetwork.Contains(ip):
		return fault.New(PrivateNetworkBlocked, "%s is at a link-local, unspecified or multicast address, which is always refused", host)
	case r == PublicOnly && isPrivate(ip):
		return fault.New(PrivateNetworkBlocked, "%s is at a private address, which this request may not reach", host)
	}
	return nil
}

func isPrivate(ip netip.Addr) bool {
	ip = destination(ip)
	return ip.IsLoopback() || ip.IsPrivate() || carrierGrade.Contains(ip) || siteLocal.Contains(ip) || localNAT64.Contains(ip)
}

// destination sees through the IPv6 spellings of an IPv4 address.
func destination(ip netip.Addr) netip.Addr {
	switch ip = ip.WithZone("").Unmap(); {
	case nat64.Contains(ip), compatible.Contains(ip) && !ip.IsLoopback():
		return netip.AddrFrom4([4]byte(ip.AsSlice()[12:]))
	case sixToFour.Contains(ip):
		return netip.AddrFrom4([4]byte(ip.AsSlice()[2:]))
	}
	return ip
}
