package cassette

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/hesod/hesod/internal/limits"
)

// Options configures [NewLive]. The zero value is the system's network.
type Options struct {
	MaxResponseBytes int64          // limit on a body after decompression; 0 is the default
	Resolver         Resolver       // nil is the system's
	Dialer           Dialer         // nil is TCP; it gets only addresses that the policy allows
	RootCAs          *x509.CertPool // nil is the system's, loaded at the first handshake
}

// Live is the real network. It is safe for concurrent use, and meant to be
// shared so that sessions share connections.
//
// It decodes compressed bodies but, like a browser, leaves Content-Encoding and
// Content-Length as the server sent them. It uses a proxy only where a
// request's [Route] has one.
type Live struct {
	options Options

	mu    sync.Mutex
	pools map[way]*http.Transport
}

// NewLive gives a transport with no connections yet.
func NewLive(options Options) *Live {
	options.MaxResponseBytes = cmp.Or(max(options.MaxResponseBytes, 0), limits.ResponseSize.Default)
	if options.Resolver == nil {
		options.Resolver = net.DefaultResolver
	}
	if options.Dialer == nil {
		options.Dialer = &net.Dialer{}
	}
	return &Live{options: options, pools: map[way]*http.Transport{}}
}

func (l *Live) newPool(reach Reach) *http.Transport {
	return &http.Transport{
		DialContext:            guardedDialer{reach, l.options.Resolver, l.options.Dialer}.dial,
		TLSClientConfig:        &tls.Config{RootCAs: l.options.RootCAs},
		TLSHandshakeTimeout:    connectTimeout,
		ForceAttemptHTTP2:      true,
		HTTP2:                  &http.HTTP2Config{SendPingTimeout: 30 * time.Second},
		DisableCompression:     true,
		MaxIdleConns:           256,
		MaxIdleConnsPerHost:    32,
		IdleConnTimeout:        90 * time.Second,
		MaxResponseHeaderBytes: 1 << 20,
	}
}

// RoundTrip sends one request, within the [Reach] of its context.
func (l *Live) RoundTrip(req *http.Request) (*http.Response, error) {
	out, err := prepare(req)
	if err != nil {
		return nil, err
	}
	resp, private, err := l.send(wayOf(req.Context()), out)
	if err != nil {
		return nil, err
	}
	if report, ok := req.Context().Value(privatePeerKey{}).(*bool); ok {
		*report = private
	}
	resp.Request = req
	switch {
	case resp.StatusCode != http.StatusSwitchingProtocols:
		decodeBody(resp, l.options.MaxResponseBytes)
		resp.Body = charged(req.Context(), resp.Body)
	case req.Header.Get("Upgrade") == "":
		// The body is now the bare connection, which no context would interrupt.
		return nil, errors.Join(errors.New("the server switched protocols unasked"), resp.Body.Close())
	default:
		if conn, ok := resp.Body.(io.Writer); ok {
			resp.Header.Del("Content-Encoding") // a connection has none to undo
			decodeBody(resp, l.options.MaxResponseBytes)
			resp.Body = upgraded{charged(req.Context(), resp.Body), conn}
		}
	}
	return resp, nil
}

func (l *Live) send(w way, req *http.Request) (resp *http.Response, private bool, err error) {
	if w.Proxy != "" {
		return l.sendByProxy(w, req)
	}
	return send(l.pool(w), req)
}

// CloseIdleConnections closes the connections that no request is using.
func (l *Live) CloseIdleConnections() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, pool := range l.pools {
		pool.CloseIdleConnections()
	}
}

// prepare gives the copy of req that goes on the wire, whose body can be rewound.
func prepare(req *http.Request) (*http.Request, error) {
	out := req.Clone(req.Context())
	if out.Header == nil {
		out.Header = http.Header{}
	}
	switch {
	case out.Header.Get("Accept-Encoding") != "":
	case out.Header.Get("Range") != "":
		out.Header.Set("Accept-Encoding", "identity") // a slice of a compressed body cannot be decoded
	default:
		out.Header.Set("Accept-Encoding", "gzip, deflate, br, zstd")
	}
	// net/http resends a POST that has one of these in its canonical spelling.
	for _, name := range []string{"Idempotency-Key", "X-Idempotency-Key"} {
		if values, ok := out.Header[name]; ok {
			delete(out.Header, name)
			out.Header[strings.ToLower(name)] = values
		}
	}
	// An Opaque that names the host would be sent in the absolute form meant for proxies.
	if path, ok := strings.CutPrefix(out.URL.Opaque, "//"+out.URL.Host); ok && !strings.HasPrefix(path, "//") {
		out.URL.Opaque = path
	}
	if out.GetBody == nil && out.Body != nil {
		body, err := readAndClose(out.Body)
		if err != nil {
			return nil, err
		}
		out.Body, out.ContentLength = nil, int64(len(body))
		if body != nil {
			out.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
			out.Body, _ = out.GetBody()
		}
	}
	return out, nil
}
