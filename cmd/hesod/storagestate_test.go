package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/hesod/hesod/internal/hesodtest"
)

func TestStorageStateComesBackAsItWasGiven(t *testing.T) {
	t.Parallel()
	site := hesodtest.Serve(t, routes{"/": `<body><script>document.body.append(localStorage.theme)</script>`})
	state := fmt.Sprintf(`{"cookies": [
		{"name": "sid", "value": "k3Jx9QmZp2Lw", "domain": "127.0.0.1", "path": "/", "expires": -1, "httpOnly": true, "secure": false, "sameSite": "Strict"},
		{"name": "wide", "value": "a=b é", "domain": ".example.com", "path": "/app", "expires": %d, "httpOnly": false, "secure": true, "sameSite": "None"},
		{"name": "wide", "value": "", "domain": "example.com", "path": "/app", "expires": -1, "httpOnly": false, "secure": false, "sameSite": "Lax"}],
		"origins": [{"origin": %q, "localStorage": [{"name": "theme", "value": "dark"}]}]}`, time.Now().Unix()+3600, site.URL)
	d := hesodtest.Start(t)
	saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(state)
	check(t, err)
	check(t, os.WriteFile(filepath.Join(d.Dir, "in.json"), []byte(saved), 0o600))
	s := d.NewSession("storage_state", "in.json", "persist", true)
	s.Call("open", "url", site.URL).OK()
	s.WantText("dark")
	wantEqual(t, "cookie", site.Last("/").Header.Get("Cookie"), "sid=k3Jx9QmZp2Lw")

	d.Restart()
	d.Call("session.export", "session_id", s.Call("session.fork").Text("session_id")).Want(state)
	d.NewSession("storage_state", s.Call("session.export")).Call("session.export").Want(state)
	s.Call("session.export", "path", "out.json").Want(`{"path": "out.json", "cookie_count": 3, "origin_count": 1}`)
	d.NewSession("storage_state", "out.json").Call("session.export").Want(state)
	info, err := os.Stat(filepath.Join(d.Dir, "out.json"))
	check(t, err)
	if runtime.GOOS != "windows" {
		wantEqual(t, "mode", info.Mode().Perm(), 0o600)
	}
}

func TestStorageStateNamesWhatItCannotKeep(t *testing.T) {
	t.Parallel()
	d := hesodtest.Start(t)
	with := func(key string, value any) params {
		cookie := params{"name": "a", "value": "b", "domain": "example.com", "path": "/"}
		cookie[key] = value
		return params{"cookies": []params{{"name": "first", "value": "1", "url": "https://example.com/"}, cookie}}
	}
	for key, value := range (params{"value": "b; Domain=com", "domain": "example.com:80", "path": "x", "expires": 1.8e12, "sameSite": "lax", "secure": "yes", "name": nil}) {
		d.Call("session.new", "storage_state", with(key, value)).WantError("invalid_storage_state").Want(`{"message": "*cookies[1]*` + key + `*"}`)
	}
	d.Call("session.new", "storage_state", with("name", "__Host-a")).WantError("invalid_storage_state")
	d.Call("session.new", "storage_state", []int{1}).WantError("invalid_storage_state")
	d.Call("session.new", "storage_state", params{"Cookies": 1}).WantError("invalid_storage_state")
	for key, value := range (params{"expires": 1000, "partitionKey": "https://example.org", "sameSite": "None"}) {
		d.Call("session.new", "storage_state", with(key, value)).Want(`{"warnings": ["*cookies[1]*"]}`)
	}
	d.Call("session.new", "storage_state", params{"origins": []params{{"origin": "https://example.com", "indexedDB": []int{1}}}}).
		Want(`{"warnings": ["*origins[0]*indexedDB*"]}`)
}
