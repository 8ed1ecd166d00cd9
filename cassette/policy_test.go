package cassette

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// fakeNetwork stands in for DNS and routing: whatever address is asked for, it
// connects to the test's own server or to nothing.
type fakeNetwork struct {
	server    string   // "" refuses connections
	addresses []string // of every name
	silent    string   // an address that never answers

	mu      sync.Mutex
	dialled []string
}

func (n *fakeNetwork) live() *Live { return NewLive(Options{Resolver: n, Dialer: n}) }

func (n *fakeNetwork) LookupNetIP(_ context.Context, _, host string) (ips []netip.Addr, err error) {
	for _, address := range n.addresses {
		ips = append(ips, netip.MustParseAddr(address))
	}
	if ips == nil {
		err = &net.DNSError{Name: host, Err: "no such host"}
	}
	return ips, err
}

func (n *fakeNetwork) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	n.mu.Lock()
	n.dialled = append(n.dialled, address)
	n.mu.Unlock()
	if address == n.silent {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	if n.server == "" {
		return nil, &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}
	}
	return net.Dial(network, n.server)
}

func (n *fakeNetwork) wantDialled(t *testing.T, want string) {
	t.Helper()
	n.mu.Lock()
	defer n.mu.Unlock()
	if got := strings.Join(n.dialled, " "); got != want {
		t.Errorf("dialled %q, want %q", got, want)
	}
}

func okServer(t *testing.T) string {
	return serve(t, func(w http.ResponseWriter, _ *http.Request) { reply(w, "ok") }).Listener.Addr().String()
}

func TestReach(t *testing.T) {
	server := okServer(t)
	for kind, addresses := range map[string]string{
		"public":  "192.0.2.1 172.32.0.1 100.128.0.1 2001:db8::1 ::ffff:192.0.2.1 64:ff9b::192.0.2.1 2002:c000:201::1",
		"private": "127.9.9.9 ::1 10.0.0.1 172.31.0.1 192.168.0.1 100.64.0.1 fd00::1 ::ffff:10.0.0.1 ::ffff:100.64.0.1 64:ff9b::10.0.0.1 ::10.0.0.1 2002:a00:1::1 fec0::1 64:ff9b:1::1",
		"never":   "169.254.7.7 ::ffff:169.254.7.7 64:ff9b::169.254.7.7 fe80::1 0.0.0.0 0.1.2.3 :: ::ffff:0.0.0.0 224.0.0.1",
	} {
		for address := range strings.FieldsSeq(addresses) {
			for _, host := range []string{"name.test", net.JoinHostPort(address, "80")} {
				for _, ctx := range []context.Context{t.Context(), private} {
					network := &fakeNetwork{server: server, addresses: []string{address}}
					answer := Exchange(network.live(), newRequest(ctx, "GET", "http://"+host, ""))
					if kind == "never" || kind == "private" && ctx != private {
						wantCode(t, answer, PrivateNetworkBlocked)
						network.wantDialled(t, "")
					} else if answer.Err != nil || answer.Private != (kind == "private") {
						t.Errorf("%s address %s: %+v", kind, address, answer)
					}
				}
			}
		}
	}
}

func TestPooledPrivateConnectionIsNotLent(t *testing.T) {
	network := &fakeNetwork{server: okServer(t), addresses: []string{"10.0.0.1"}}
	live := network.live()
	for range 2 {
		wantBody(t, get(live, "http://name.test/"), "ok")
		wantCode(t, Exchange(live, newRequest(t.Context(), "GET", "http://name.test/", "")), PrivateNetworkBlocked)
	}
	network.wantDialled(t, "10.0.0.1:80")
	live.CloseIdleConnections()
	wantBody(t, get(live, "http://name.test/"), "ok")
	network.wantDialled(t, "10.0.0.1:80 10.0.0.1:80")
}

func TestRefusedAndSilentAddressesArePassedOver(t *testing.T) {
	network := &fakeNetwork{server: okServer(t), addresses: []string{"10.0.0.1", "2001:db8::1", "192.0.2.1"}, silent: "[2001:db8::1]:80"}
	wantBody(t, Exchange(network.live(), newRequest(t.Context(), "GET", "http://name.test/", "")), "ok")
	network.wantDialled(t, "[2001:db8::1]:80 192.0.2.1:80")
}

func TestLocalhostNamesBypassDNS(t *testing.T) {
	network := &fakeNetwork{addresses: []string{"192.0.2.1"}}
	wantCode(t, get(network.live(), "http://app.localhost/"), ConnectionRefused)
	network.wantDialled(t, "127.0.0.1:80 [::1]:80")
}
