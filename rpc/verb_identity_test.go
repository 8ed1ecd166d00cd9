package rpc

import (
	"path/filepath"
	"testing"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/receipts"
)

func TestIdentityIsCreatedOnce(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("HESOD_HOME", dir)
	identity := func(action, path, wantCode string) (got identityResult) {
		t.Helper()
		code := ""
		if result, err := callWithParams(t, identityVerb(), map[string]any{"action": action, "path": path}); err != nil {
			code = fault.From(err).Code
		} else {
			got = *result.(*identityResult)
		}
		if code != wantCode {
			t.Errorf("%s: got fault %q, want %q", action, code, wantCode)
		}
		return got
	}
	identity("show", "", receipts.KeyNotFound)
	created := identity("init", "", "")
	identity("init", "", receipts.KeyExists)
	identity("rotate", "", fault.InvalidArgument)
	if shown := identity("show", "", ""); shown != created || shown.Path != filepath.Join(dir, "identity.key") {
		t.Errorf("created %+v, then showed %+v", created, shown)
	}
	if other := identity("init", filepath.Join(dir, "other.key"), ""); other.Fingerprint == created.Fingerprint {
		t.Error("a second path gave the same key")
	}
}
