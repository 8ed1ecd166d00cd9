package cassette

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/hesod/hesod/internal/fault"
)

// ProxyFailed is the code of a failure to reach or to use a proxy. Its message never says which proxy.
const ProxyFailed = "proxy_failed"

// lookUpPatience bounds a look-up that only the policy needs.
const lookUpPatience = 2 * time.Second

// CheckProxy gives a proxy's URL in full. One without a scheme is http.
func CheckProxy(given string) (string, error) {
	if given == "" {
		return "", nil
	}
	if !strings.Contains(given, "://") {
		given = "http://" + given
	}
	u, err := url.Parse(given)
	if err != nil || !slices.Contains([]string{"http", "https", "socks5", "socks5h"}, u.Scheme) ||
		u.Hostname() == "" || len(u.Path) > 1 || u.RawQuery+u.Fragment != "" {
		return "", fault.Input(fault.InvalidArgument, "`proxy` must be like http://user:password@host:port, with http, https or socks5, and the password percent-encoded")
	}
	return u.String(), nil
}

func (l *Live) useProxy(pool *http.Transport, route Route) {
	dialer := guardedDialer{PrivateToo, l.options.Resolver, unnamedDialer{l.options.Dialer}}
	if route.PublicProxy {
		dialer.reach = PublicOnly
	}
	pool.Proxy = func(*http.Request) (*url.URL, error) { return url.Parse(route.Proxy) }
	pool.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dialer.dial(ctx, network, address)
		if err == nil {
			return conn, nil
		}
		switch code := classify(ctx, err).Code; code {
		case PrivateNetworkBlocked:
			return nil, fault.New(code, "the proxy is at an address that this session may not reach")
		default:
			return nil, fault.New(ProxyFailed, "cannot connect to the proxy: %s", code)
		}
	}
	pool.OnProxyConnectResponse = func(_ context.Context, _ *url.URL, _ *http.Request, resp *http.Response) error {
		if resp.StatusCode == http.StatusOK {
			return nil
		}
		return proxyRefusal(resp.StatusCode)
	}
}

func proxyRefusal(status int) error {
	return fault.New(ProxyFailed, "the proxy refused the request: %d %s", status, http.StatusText(status))
}

// sendByProxy is send for a request whose address the proxy chooses. The policy
// goes by what the name means here; one that only the proxy knows counts as public.
func (l *Live) sendByProxy(w way, req *http.Request) (resp *http.Response, private bool, err error) {
	ctx, cancel := context.WithTimeout(req.Context(), lookUpPatience)
	defer cancel()
	host := req.URL.Hostname()
	ips, _ := guardedDialer{resolver: l.options.Resolver}.resolve(ctx, host)
	private = len(ips) > 0
	for _, ip := range ips {
		if err := w.reach.check(host, ip); err != nil {
			return nil, false, err
		}
		private = private && isPrivate(ip)
	}
	if req.URL.Scheme == "http" && strings.HasPrefix(w.Proxy, "http") && strings.HasPrefix(req.URL.Opaque, "/") && !strings.HasPrefix(req.URL.Opaque, "//") {
		req.URL.Opaque = "//" + req.URL.Host + req.URL.Opaque // the proxy needs the absolute form
	}
	if resp, _, err = send(l.pool(w), req); err != nil {
		return nil, false, withoutProxy(err)
	}
	if resp.StatusCode == http.StatusProxyAuthRequired {
		_ = resp.Body.Close() // it is the proxy's page, not the site's
		return nil, false, proxyRefusal(resp.StatusCode)
	}
	return resp, private, nil
}

// withoutProxy rewords the errors of net/http that name the proxy.
func withoutProxy(err error) error {
	op, isOp := errors.AsType[*net.OpError](err)
	switch _, worded := errors.AsType[*fault.Error](err); {
	case worded || !isOp:
	case op.Op == "proxyconnect":
		return fault.New(ProxyFailed, "the TLS handshake with the proxy failed; one with a private authority needs `ca_file`")
	case strings.HasPrefix(op.Op, "socks"):
		return fault.New(ProxyFailed, "the proxy refused the request: %v", op.Err)
	}
	return err
}

// unnamedDialer makes connections whose errors do not say where they lead.
type unnamedDialer struct{ Dialer }

func (d unnamedDialer) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := d.Dialer.DialContext(ctx, network, address)
	return unnamedConn{conn}, err
}

type unnamedConn struct{ net.Conn }

func (c unnamedConn) Read(p []byte) (int, error)  { return unnamed(c.Conn.Read(p)) }
func (c unnamedConn) Write(p []byte) (int, error) { return unnamed(c.Conn.Write(p)) }

func unnamed(n int, err error) (int, error) {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return n, &net.OpError{Op: op.Op, Net: op.Net, Err: op.Err}
	}
	return n, err
}
