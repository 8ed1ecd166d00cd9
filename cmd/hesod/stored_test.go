package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

// What users have stored must open whole in every later release. A new format
// gets a new folder beside these; the old ones are never made again.
func TestWhatEarlierReleasesStoredStillOpens(t *testing.T) {
	t.Parallel()
	d := hesodtest.Start(t)
	if err := os.CopyFS(d.Home, os.DirFS("testdata/stored/v1")); err != nil {
		t.Fatal(err)
	}
	plat := filepath.Join(d.Home, "shop.plat")
	hash := d.Call("verify", "path", plat).Text("plat_hash")
	d.Call("run", "path", plat).Want(`{"plat_hash": "` + hash + `", "sig": {}}`)

	s := &hesodtest.Session{Daemon: d, ID: "shop"}
	s.WantText("Orders*Enamel mug")
	s.Eval("[shown, localStorage.shown, history.length]").Want(`[1, "1", 2]`)
	s.Call("session.export").Want(`{"cookies": [{"name": "session", "value": "an-example-of-a-session", "httpOnly": true}]}`)
}
