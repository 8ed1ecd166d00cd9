package cassette

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/hesod/hesod/internal/weburl"
)

const (
	connectTimeout = 30 * time.Second
	nextAddressIn  = 250 * time.Millisecond // RFC 8305's connection attempt delay
)

// Resolver finds a host's addresses. *net.Resolver is one.
type Resolver interface {
	LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
}

// Dialer connects to an "ip:port". *net.Dialer is one.
type Dialer interface {
	DialContext(ctx context.Context, network, address string) (net.Conn, error)
}

// guardedDialer resolves a name once and dials the very addresses it checked,
// so a DNS answer that changes in between gains nothing.
type guardedDialer struct {
	reach    Reach
	resolver Resolver
	dialer   Dialer
}

// peerConn is a connection that knows what kind of address it leads to.
type peerConn struct {
	net.Conn
	private bool
	written atomic.Int64
}

func (c *peerConn) Write(p []byte) (int, error) {
	n, err := c.Conn.Write(p)
	c.written.Add(int64(n))
	return n, err
}

func (d guardedDialer) dial(ctx context.Context, _, address string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	ips, err := d.resolve(ctx, host)
	if err != nil {
		return nil, err
	}
	var allowed []netip.Addr
	var refusal error = &net.DNSError{Name: host, Err: "no addresses", IsNotFound: true}
	for _, ip := range ips {
		if err := d.reach.check(host, ip); err != nil {
			refusal = err
		} else {
			allowed = append(allowed, ip.Unmap())
		}
	}
	if len(allowed) == 0 {
		return nil, refusal
	}
	return d.race(ctx, allowed, port)
}

func (d guardedDialer) resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if ip, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{ip}, nil
	}
	// Such names count as trustworthy, so DNS must not lead them elsewhere.
	if weburl.IsLocalhost(host) {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}, nil
	}
	return d.resolver.LookupNetIP(ctx, "ip", host)
}

// race gives the first connection made. It tries the next address as soon as one
// fails or is slow, so that a broken IPv6 route costs little. The caller ends
// the other attempts by cancelling ctx.
func (d guardedDialer) race(ctx context.Context, ips []netip.Addr, port string) (net.Conn, error) {
	connected, failures := make(chan net.Conn), make(chan error, len(ips))
	attempt := func(ip netip.Addr) {
		conn, err := d.dialer.DialContext(ctx, "tcp", net.JoinHostPort(ip.String(), port))
		if err != nil {
			failures <- err
			return
		}
		select {
		case connected <- &peerConn{Conn: conn, private: isPrivate(ip)}:
		case <-ctx.Done():
			_ = conn.Close() // lost the race, and was never used
		}
	}
	var firstErr error
	for started, failed := 0, 0; failed < len(ips); {
		var slow <-chan time.Time
		if started < len(ips) {
			go attempt(ips[started])
			started++
			slow = time.After(nextAddressIn)
		}
		select {
		case conn := <-connected:
			return conn, nil
		case err := <-failures:
			firstErr = cmp.Or(firstErr, err)
			failed++
		case <-slow:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, firstErr
}
