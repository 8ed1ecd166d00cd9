package main

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
	"github.com/hesod/hesod/receipts"
)

// signedPage is a part of what open and read print.
type signedPage struct {
	Text, Title, Lineage string
	PlatHash             string `json:"plat_hash"`
	ContentHash          string `json:"content_hash"`
	Cookies              []struct{ Name, Value string }
	Metadata             struct{ Lang string }
}

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	check(t, json.Unmarshal([]byte(text), &value))
	return value
}

// newSigner is a shell that has its key already, so that no note comes before its output.
func newSigner(t *testing.T) shell {
	sh := newShell(t)
	sh.want(0, "fingerprint", "identity", "init")
	return sh
}

func (s shell) read(name string) string {
	s.t.Helper()
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	check(s.t, err)
	return string(data)
}

func (s shell) write(name, content string) string {
	s.t.Helper()
	check(s.t, os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o600))
	return name
}

func TestSignedOutputAndReceiptsHoldNoSecret(t *testing.T) {
	t.Parallel()
	const cookie, hidden, token, password, key = "Vb72kQx91mZ_Lr04TtYw8sKd", "Zq81mmXc04pLw7Ry", "Tk93hfLq20xPz7Vn41", "pw-Hj38sLq0", "Ak27dhQ9xLm3Zr85Wc"
	site, sh := hesodtest.Serve(t, routes{"/": answering(func(w http.ResponseWriter, r *http.Request) string {
		w.Header()["Set-Cookie"] = []string{"sid=" + cookie, "guard=" + hidden + "; HttpOnly", "lang=en", "n=1", "city=New York"}
		return `<html lang=en><title>Box 1 en route to New York</title><h1>Welcome back to the shop, dear ` + cookie + `</h1><p>` +
			strings.Repeat("word ", 17) + hidden + ` and ` + r.Header.Get("X-Api-Key") + ` ` + r.Header.Get("Authorization") +
			`<h2>` + hidden + `</h2><a href="/next?s=` + cookie + `">` + base64.StdEncoding.EncodeToString([]byte(hidden)) + `</a>` +
			`<script>console.log(document.cookie, location.href)</script>`
	})}), newSigner(t)
	url := strings.Replace(site.URL, "//", "//ada:"+password+"@", 1) + "/?api_key=" + key
	for _, command := range [][]string{
		{"read"}, {"open"}, {"read", "--no-sign"}, {"read", "--format", "markdown"}, {"read", "--max-bytes", "4000"}, {"read", "--session", "a"},
	} {
		output := sh.want(0, `"Box 1 en route to New York"`, append(command, url, "--header", "X-Api-Key: "+token, "--receipt", "r.json")...)
		all := flattened("", decoded[any](t, output)) + sh.read("r.json")
		wantNone(t, command[0], all, cookie, hidden, token, password, key)
		// Nor may a slug or an excerpt hold the start of one.
		wantNone(t, command[0], strings.ToLower(all), strings.ToLower(cookie[:8]), strings.ToLower(hidden[:8]))
		sh.want(0, "OK plat", "verify", sh.write("page.plat", output))
		sh.want(0, "OK receipt", "verify", "r.json")
	}
	page := decoded[signedPage](t, sh.want(0, "dear [secret]", "read", site.URL))
	if len(page.Cookies) != 4 || page.Cookies[3].Name != "sid" || page.Cookies[2].Value != "[secret]" || page.Metadata.Lang != "en" {
		t.Errorf("got %+v", page)
	}
	sh.want(0, `"since_matched": true`, "read", site.URL, "--since", page.ContentHash)
	bare := decoded[signedPage](t, sh.want(0, `"value": "`+cookie, "read", site.URL, "--no-sign"))
	if bare.ContentHash == page.ContentHash {
		t.Error("the signed content_hash is that of the secrets")
	}
}

func TestSignedOutputHoldsNoSecretOfItsSession(t *testing.T) {
	t.Parallel()
	site, sh := hesodtest.Serve(t, routes{"/": loginForm, "/login": echoBody}), newSigner(t)
	sh.want(0, "ok", "submit", "--session", "a", site.URL, "--selector", "form", "--field", "p="+canaryPassword, "--field", "user=ada")
	wantNone(t, "read", flattened("", decoded[any](t, sh.want(0, "user=ada", "read", "--session", "a"))), canaryPassword)
	sh.want(2, "needs a URL", "read", "--session", "a", "--receipt", "r.json")
}

// Each command goes on from where the last search for secrets stopped, which a snapshot keeps once the pages are large.
func TestSignedOutputHoldsNoSecretOfPagesLongGone(t *testing.T) {
	t.Parallel()
	const cookie, token = "Vb72kQx91mZ_Lr04TtYw8sKd", "Tk93hfLq20xPz7Vn41"
	padding := "<!--" + strings.Repeat("tea ", 100_000) + "-->"
	site, sh := hesodtest.Serve(t, routes{
		"/":      loginForm,
		"/login": hesodtest.Respond(200, `<script>var access_token = "`+token+`"</script>`+padding, "Content-Type: text/html", "Set-Cookie: sid="+cookie),
		"/out":   hesodtest.Respond(200, "Goodbye"+padding, "Content-Type: text/html", "Set-Cookie: sid=; Max-Age=0"),
		"/echo":  "<p>Known: " + cookie + " " + token + " " + canaryPassword,
	}), newSigner(t)
	sh.want(0, "ok", "submit", "--session", "a", site.URL, "--selector", "form", "--field", "p="+canaryPassword, "--field", "user=ada")
	for range 3 {
		sh.want(0, "Goodbye", "read", "--session", "a", site.URL+"/out")
	}
	sh.want(0, "Known: [secret] [secret] [secret]", "read", "--session", "a", site.URL+"/echo", "--receipt", "r.json")
	sh.want(0, "", "session.fork", "b", "--session", "a")
	sh.want(0, "Known: [secret] [secret] [secret]", "read", "--session", "b")
	sh.want(0, "Known: "+cookie, "read", site.URL+"/echo")
}

func TestAReceiptDescribesTheFetchThatWasPrinted(t *testing.T) {
	t.Parallel()
	site, sh := hesodtest.Serve(t, routes{"/": hesodtest.Respond(302, "", "Location: /end"), "/end": "<p>Price 10"}), newSigner(t)
	page := decoded[signedPage](t, sh.want(0, "Price 10", "read", site.URL, "--receipt", "r.json", "--seed", "7", "--mode", "recording"))
	site.WantHits("/end", 1)
	d := hesodtest.Start(t)
	textHash, trace := receipts.Hash([]byte(page.Text)), `[{"op":"cd","target":{"kind":"url","url":"`+site.URL+`/"}}]`
	d.Call("info", "plat", sh.read("r.json")).
		Want(`{"seed": 7, "mode": "recording", "produced_plat_hash": "` + page.PlatHash + `", "trace_hash": "` + receipts.Hash([]byte(trace)) + `"}`)
	wantEqual(t, "results", string(decoded[struct{ Results json.RawMessage }](t, strings.Join(strings.Fields(sh.read("r.json")), "")).Results),
		`[{"content_hash":"`+textHash+`","op":"cd","url":"`+site.URL+`/end"}]`)
	wantEqual(t, "content_hash without secrets", decoded[signedPage](t, sh.want(0, "", "read", site.URL, "--no-sign")).ContentHash, page.ContentHash)

	sh.want(0, "plat_hash", "open", site.URL, "--receipt", "live.json", "--mode", "live")
	sh.want(1, "INVALID: receipt `mode: live` is not replay-safe", "verify", "live.json")
	sh.want(2, "deterministic, recording or live", "open", site.URL, "--receipt", "r.json", "--mode", "fast")
	sh.want(1, "cannot write the receipt", "open", site.URL, "--receipt", "missing/r.json")

	s, path := d.NewSession(), filepath.Join(sh.dir, "rpc.json")
	s.Call("session.sign").WantError("nothing_to_sign")
	s.Call("open", "url", site.URL).OK()
	s.Call("read").OK()
	signed := s.Call("session.sign", "receipt", path).Want(`{"text": "Price 10", "page_id": "(absent)"}`)
	s.Call("session.sign", "receipt", path).Want(`{"plat_hash": "` + signed.Text("plat_hash") + `"}`)
	d.Call("verify", "plat", signed).Want(`{"trust": "first-use*"}`)
	d.Call("verify", "path", path).Want(`{"kind": "receipt", "trust": "pinned", "plat_hash": "` + signed.Text("plat_hash") + `"}`)
}
