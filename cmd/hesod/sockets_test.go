package main

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/hesod/hesod/internal/hesodtest"
)

// peer is a server's end of a socket.
type peer struct{ *websocket.Conn }

func (c peer) say(text string) error {
	return c.Write(context.Background(), websocket.MessageText, []byte(text))
}

func socket(serve func(peer)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Set-Cookie", "shaken=yes")
		if conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{"chat"}, InsecureSkipVerify: true}); err == nil {
			serve(peer{conn})
			_ = conn.CloseNow()
		}
	})
}

// echo is a socket that repeats each message, and tells heard of it and of how the socket closed.
func echo() (route http.Handler, heard chan string) {
	heard = make(chan string, 64)
	return socket(func(c peer) {
		for {
			kind, data, err := c.Read(context.Background())
			if err != nil {
				heard <- fmt.Sprint("closed ", int(websocket.CloseStatus(err)))
				return
			}
			heard <- string(data)
			_ = c.Write(context.Background(), kind, data)
		}
	}), heard
}

func hears(t *testing.T, heard chan string, messages ...string) {
	t.Helper()
	for _, want := range messages {
		if got := hesodtest.Await(t, heard, want); got != want {
			t.Fatalf("the server heard %q, want %q", got, want)
		}
	}
}

const chat = logging + `
function connect(...args) {
  const ws = window.ws = new WebSocket(...args);
  ws.onopen = ws.onerror = (e) => log(e.type, ws.readyState);
  ws.onmessage = (e) => log(e.data);
  ws.onclose = (e) => log('close', e.code, e.wasClean, e.reason);
}
connect('/socket', ['other', 'chat'])</script>`

func TestWebSocketTalks(t *testing.T) {
	route, heard := echo()
	s, site := hesodtest.Open(t, hesodtest.Routes{"/socket": route, "/": hesodtest.Respond(200, chat, "Set-Cookie: lang=en")})
	sees(s, "open 1;")
	if got := site.Last("/socket").Header; got.Get("Cookie") != "lang=en" || got.Get("Origin") != site.URL || got.Get("Referer") != "" {
		t.Errorf("the handshake had %v", got)
	}
	s.Eval(`[ws.url, ws.protocol, ws.binaryType, document.cookie]`).Want(`["ws://127.0.0.1:*/socket", "chat", "blob", "lang=en; shaken=yes"]`)
	s.Eval(`var ask = (data) => new Promise((done) => { ws.onmessage = (e) => done(e.data); ws.send(data) }); ask('a\n b\n€')`).Want(`"a\n b\n€"`)
	s.Eval(`ask('')`).Want(`""`)
	s.Eval(`ask(new Blob(['blob'])).then((blob) => blob.text())`).Want(`"blob"`)
	s.Eval(`ws.binaryType = 'arraybuffer'; ask(new Uint8Array([0, 255, 10, 32]).subarray(1)).then((b) => [...new Uint8Array(b)])`).Want(`[255, 10, 32]`)
	s.Eval(`ws.send('€'); ws.close(4001, 'bye'); ws.send('late'); [ws.readyState, ws.bufferedAmount]`).Want(`[2, 7]`)
	sees(s, "close 4001 true bye;")
	hears(t, heard, "a\n b\n€", "", "blob", "\xff\n ", "€", "closed 4001")

	s.Eval(`out.textContent = ''; connect('/socket'); onpagehide = () => ws.send('leaving')`)
	sees(s, "open 1;")
	s.Call("navigate", "url", site.URL+"/elsewhere")
	hears(t, heard, "leaving", "closed 1001")
}

func TestWebSocketEnds(t *testing.T) {
	route, _ := echo()
	site := hesodtest.Serve(t, hesodtest.Routes{
		"/": chat, "/socket": route, "/moved": hesodtest.Respond(302, "", "Location: /socket"),
		"/closes":  socket(func(c peer) { _, _ = c.say("last"), c.Close(4000, "done") }),
		"/drops":   socket(func(peer) {}),
		"/garbles": socket(func(c peer) { _ = c.say("\xff") }),
	})
	s := hesodtest.Start(t).NewSession("deny_hosts", []string{"localhost"})
	s.Call("open", "url", site.URL).OK()
	sees(s, "open 1;")
	const failed = "error 3; close 1006 false ;"
	for script, want := range map[string]string{
		`connect('/closes')`: "open 1; last; close 4000 true done;", `connect('/drops')`: "open 1; " + failed,
		`connect('/garbles')`: "open 1; " + failed, `connect('/moved')`: failed, `connect('/')`: failed,
		`connect('/drops', 'unknown')`: failed, `connect('/drops'); ws.close()`: failed, `connect('` + site.OtherURL + `/socket')`: failed,
	} {
		s.Eval(`out.textContent = ''; ` + script)
		sees(s, "close")
		s.WantText(want)
	}
	site.WantHits("/socket", 1)
	s.Eval(`[() => new WebSocket('ftp://a/'), () => new WebSocket('/#'), () => new WebSocket('/', ['a', 'a']), () => new WebSocket('/').send(''),
		() => ws.close(1001), () => ws.close(1000, '€'.repeat(42))].map((f) => { try { f() } catch (e) { return e.name } })`).
		Want(`["SyntaxError", "SyntaxError", "SyntaxError", "InvalidStateError", "InvalidAccessError", "SyntaxError"]`)
}

func TestTokensOnStreamsStayOutOfThePlat(t *testing.T) {
	const sent, received, split = "Qx7canarySent41pLm9Zt2Vb", "Hk3canaryGot58rTw6Yn1Dc", "Mv5canarySplit27sJq8Xe4Ua"
	events := newFeed(eventStream)
	s, _ := hesodtest.Open(t, hesodtest.Routes{"/events": events, "/socket": socket(func(c peer) {
		_, _, _ = c.Read(context.Background())
		_ = c.say(`42["session",{"access_token":"` + received + `"}]`)
		_, _, _ = c.Read(context.Background())
		_ = c.Close(1000, "")
	}), "/": logging + `const key = '` + sent + `', ws = new WebSocket('/socket');
ws.onopen = () => ws.send('40' + JSON.stringify({token: key}));
ws.onmessage = (e) => ws.send(new TextEncoder().encode('use ' + JSON.parse(e.data.slice(2))[1].access_token));
ws.onclose = () => { log('closed'); new EventSource('/events').onmessage = (e) => log(e.data.length) }</script>`})
	events.parts <- "data: a\n\ndata: {\"token\": \"" + split[:12]
	sees(s, "closed; 1;")
	events.parts <- split[12:] + "\"}\n\n"
	sees(s, "closed; 1; 38;")

	plat := s.Call("session.stamp").Want(`{"unconfirmed": "(absent)"}`)
	all := plat.JSON("")
	for _, record := range plat.List("cassette.records") {
		for _, key := range []string{"request_body_b64", "response_body_b64"} {
			body, _ := base64.StdEncoding.DecodeString(record.Text(key))
			all += string(body)
		}
	}
	if !strings.Contains(all, `TEXT 42["session"`) || !strings.Contains(all, `"method":"BINARY"`) {
		t.Errorf("the plat lacks the socket's messages: %s", all)
	}
	for _, canary := range []string{sent, received, split[:12], split[12:]} {
		if strings.Contains(all, canary) {
			t.Errorf("the plat holds %s", canary)
		}
	}
}

func TestWebSocketOverTLS(t *testing.T) {
	route, heard := echo()
	routes := http.NewServeMux()
	routes.Handle("/socket", route)
	routes.Handle("/", hesodtest.Respond(200, chat))
	server := httptest.NewUnstartedServer(routes)
	server.EnableHTTP2, server.TLS = true, &tls.Config{NextProtos: []string{"h2", "http/1.1"}}
	server.StartTLS()
	t.Cleanup(server.Close)
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	s := hesodtest.Start(t).NewSession("ca_file", authority, "allow_hosts", []string{"127.0.0.1"})
	s.Call("open", "url", server.URL).OK()
	sees(s, "open 1;")
	s.Eval(`ws.send('safe'); ws.url`).Want(`"wss://*"`)
	hears(t, heard, "safe")
	s.Eval(`new Promise((done) => new WebSocket('ws://plain.test/').onclose = (e) => done(e.code))`).Want(`1006`)
	s.Call("read").Want(`{"console": [{"args": ["*a page loaded over HTTPS may not load*"]}]}`)
}

func TestWebSocketTakesTheSessionsRoute(t *testing.T) {
	route, _ := echo()
	site := hesodtest.Serve(t, hesodtest.Routes{"/": chat, "/socket": route})
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.Out.Header.Set("Via", "proxy") }})
	t.Cleanup(proxy.Close)
	s := hesodtest.Start(t).NewSession("proxy", proxy.URL, "headers", hesodtest.Params{"X-Team": "blue"})
	s.Call("open", "url", site.URL).OK()
	sees(s, "open 1;")
	s.Eval(`ws.send('through')`)
	sees(s, "through;")
	if got := site.Last("/socket").Header; got.Get("Via") != "proxy" || got.Get("X-Team") != "blue" {
		t.Errorf("the handshake had %v", got)
	}
}
