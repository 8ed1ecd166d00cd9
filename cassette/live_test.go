package cassette

import (
	"context"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/weburl"
)

var private = WithReach(context.Background(), PrivateToo)

func newRequest(ctx context.Context, method, url, body string) *http.Request {
	req := &http.Request{Method: method, URL: weburl.MustParse(url).Net(), Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}
	return req.WithContext(ctx)
}

func get(rt http.RoundTripper, url string) Answer {
	return Exchange(rt, newRequest(private, "GET", url, ""))
}

func serve(t testing.TB, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

// reply ignores errors, as many tests hang up on purpose.
func reply(w io.Writer, parts ...any) { _, _ = fmt.Fprint(w, parts...) }

func rawReply(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			reply(conn, text)
			_ = conn.Close()
		}
	}
}

func wantBody(t testing.TB, answer Answer, body string) {
	t.Helper()
	if answer.Err != nil || string(answer.Body) != body {
		t.Errorf("got %.80q, %v; want %.80q", answer.Body, answer.Err, body)
	}
}

func wantCode(t testing.TB, answer Answer, code string) {
	t.Helper()
	if answer.Err == nil || answer.Err.Code != code {
		t.Errorf("got status %d, %#v; want %s", answer.Status, answer.Err, code)
	}
}

func TestOneHopReplaysExactly(t *testing.T) {
	server := serve(t, rawReply("HTTP/1.1 302 Trouv\xe9\r\nSet-Cookie: b=\xff\r\nLocation: /é\r\nset-cookie: a=1\r\nContent-Length: 2\r\n\r\nhi"))
	answer := get(NewLive(Options{}), server.URL)
	want := Answer{Status: 302, StatusText: "Trouv\xe9", Body: []byte("hi"), Private: true, Headers: [][2]string{
		{"content-length", "2"}, {"location", "/é"}, {"set-cookie", "b=\xff"}, {"set-cookie", "a=1"},
	}}
	if !reflect.DeepEqual(answer, want) {
		t.Errorf("got %#v", answer)
	}
	wantReplay(t, server.URL, answer)
}

func TestTargetsKeepTheirEscaping(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	for _, target := range []string{"/a%2fb/%7E?x=%zz|", "/a|b^", "/100%", "//double", "/?"} {
		go func() { // net/http's server refuses some of these
			if conn, err := listener.Accept(); err == nil {
				head := make([]byte, 4096)
				n, _ := conn.Read(head)
				reply(conn, "HTTP/1.0 200 OK\r\n\r\n", strings.Fields(string(head[:n]))[1])
				_ = conn.Close()
			}
		}()
		url := "http://me:secret@" + listener.Addr().String() + target + "#fragment"
		answer := get(NewLive(Options{}), url)
		wantBody(t, answer, target)
		wantReplay(t, url, answer)
	}
}

func TestHTTP2AndTLS(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		reply(w, r.Proto, " ", r.RequestURI, " ", string(body))
	}))
	server.EnableHTTP2, server.Config.ErrorLog = true, log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	roots := x509.NewCertPool()
	wantCode(t, get(NewLive(Options{RootCAs: roots}), server.URL), TLS)

	roots.AddCert(server.Certificate())
	live := NewLive(Options{RootCAs: roots})
	for range 2 {
		answer := Exchange(live, newRequest(private, "POST", server.URL+"/a|b", "sent"))
		wantBody(t, answer, "HTTP/2.0 /a|b sent")
		if answer.StatusText != "" || !answer.Private {
			t.Errorf("got %+v", answer)
		}
	}
	wantCode(t, Exchange(live, newRequest(t.Context(), "GET", server.URL, "")), PrivateNetworkBlocked)
}

func TestFailuresAreClassifiedAndReplayed(t *testing.T) {
	stalls := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	endless := serve(t, func(w http.ResponseWriter, r *http.Request) {
		for r.Context().Err() == nil {
			reply(w, strings.Repeat("x", 4096))
		}
	})
	brief, cancel := context.WithTimeout(private, 20*time.Millisecond)
	defer cancel()
	cancelled, cancel := context.WithCancel(private)
	cancel()
	live := NewLive(Options{MaxResponseBytes: 1 << 16})
	unplugged := &fakeNetwork{}
	for _, c := range []struct {
		rt        http.RoundTripper
		ctx       context.Context
		url, code string
	}{
		{live, brief, stalls.URL, fault.Timeout},
		{live, cancelled, stalls.URL, fault.Cancelled},
		{live, private, endless.URL, ResponseTooLarge},
		{live, private, "https://" + stalls.Listener.Addr().String(), TLS},
		{live, private, serve(t, rawReply("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nshort")).URL, FetchFailed},
		{live, private, serve(t, rawReply("\xff not HTTP\r\n\r\n")).URL, FetchFailed},
		{live, private, serve(t, rawReply("HTTP/1.1 101 \r\nConnection: Upgrade\r\nUpgrade: x\r\n\r\n")).URL, FetchFailed},
		{unplugged.live(), private, "http://unknown.test/", DNS},
		{unplugged.live(), private, "http://192.0.2.1/", ConnectionRefused},
	} {
		answer := Exchange(c.rt, newRequest(c.ctx, "GET", c.url, ""))
		wantCode(t, answer, c.code)
		wantReplay(t, c.url, answer)
	}
}

func TestPOSTIsNeverSentTwice(t *testing.T) {
	var posts atomic.Int32
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == "POST" {
			posts.Add(1)
			rawReply("")(w, r)
		}
	})
	live := NewLive(Options{})
	wantBody(t, get(live, server.URL), "")
	req := newRequest(private, "POST", server.URL, "order")
	req.Header.Set("Idempotency-Key", "1")
	wantCode(t, Exchange(live, req), FetchFailed)
	if posts.Load() != 1 {
		t.Errorf("the server saw %d POSTs", posts.Load())
	}
}

func TestPOSTSurvivesAConnectionThatDiesBeforeUse(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) })
	live := NewLive(Options{})
	dying := httptrace.WithClientTrace(private, &httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) {
		if info.Reused {
			_ = info.Conn.Close()
		}
	}})
	for range 50 {
		wantBody(t, Exchange(live, newRequest(dying, "POST", server.URL, "order")), "order")
	}
}

func TestOnlyPOSTAvoidsOldConnections(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) { reply(w, r.RemoteAddr) })
	forGET, forPOST := NewLive(Options{}), NewLive(Options{})
	getFrom, postFrom := string(get(forGET, server.URL).Body), string(get(forPOST, server.URL).Body)
	time.Sleep(trustIdleFor + 50*time.Millisecond)
	wantBody(t, get(forGET, server.URL), getFrom)
	if answer := Exchange(forPOST, newRequest(private, "POST", server.URL, "x")); answer.Err != nil || string(answer.Body) == postFrom {
		t.Errorf("the POST came from %s, %v; the old connection is %s", answer.Body, answer.Err, postFrom)
	}
}

func BenchmarkExchange(b *testing.B) {
	page := strings.Repeat("<p>text</p>", 1000)
	server, live := serve(b, func(w http.ResponseWriter, _ *http.Request) { reply(w, page) }), NewLive(Options{})
	for b.Loop() {
		wantBody(b, get(live, server.URL), page)
	}
}
