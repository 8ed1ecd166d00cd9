package cassette

import (
	"context"
	"crypto/x509"
	"net/http"
)

// mostRoutes bounds the routes whose connections are kept.
const mostRoutes = 64

// Route is the way that a request takes. The zero value is direct, and trusts the system's authorities.
type Route struct {
	// Proxy is a URL that [CheckProxy] gave.
	Proxy string `cbor:",omitempty"`
	// PublicProxy refuses a proxy at a private address.
	PublicProxy bool `cbor:",omitempty"`
	// Authorities are more certificates to trust, in PEM.
	Authorities string `cbor:",omitempty"`
}

type routeKey struct{}

// WithRoute gives a context whose requests through [Live] take that route.
func WithRoute(ctx context.Context, route Route) context.Context {
	return context.WithValue(ctx, routeKey{}, route)
}

// way names a pool of connections. Each has its own, so no request can be
// handed a connection that it would not have been allowed to make.
type way struct {
	Route
	reach Reach
}

func wayOf(ctx context.Context) way {
	route, _ := ctx.Value(routeKey{}).(Route)
	route.PublicProxy = route.PublicProxy && route.Proxy != ""
	return way{route, reachOf(ctx)}
}

func (l *Live) pool(w way) *http.Transport {
	l.mu.Lock()
	defer l.mu.Unlock()
	if pool := l.pools[w]; pool != nil {
		return pool
	}
	if len(l.pools) == mostRoutes {
		for _, pool := range l.pools {
			pool.CloseIdleConnections()
		}
		clear(l.pools)
	}
	pool := l.newPool(w.reach)
	if w.Authorities != "" {
		pool.TLSClientConfig.RootCAs = trusting(l.options.RootCAs, w.Authorities)
	}
	if w.Proxy != "" {
		l.useProxy(pool, w.Route)
	}
	l.pools[w] = pool
	return pool
}

func trusting(usual *x509.CertPool, pem string) *x509.CertPool {
	pool := x509.NewCertPool()
	if usual != nil {
		pool = usual.Clone()
	} else if system, err := x509.SystemCertPool(); err == nil {
		pool = system
	}
	pool.AppendCertsFromPEM([]byte(pem))
	return pool
}
