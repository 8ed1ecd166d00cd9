package rpc

import (
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/receipts"
)

func TestVerifyPrintsHesosLines(t *testing.T) {
	t.Setenv("HESOD_HOME", t.TempDir())
	t.Setenv("HESO_TRUSTED_KEYS", "")
	alice, bob := receipts.NewKey([32]byte{1}), receipts.NewKey([32]byte{2})
	signed := func(key *receipts.Key, dropped ...string) *plat.Plat {
		p := plat.New()
		if err := p.Sign(key, "shop"); err != nil {
			t.Fatal(err)
		}
		p.Delete(dropped...)
		return p
	}
	type params = map[string]any
	hash, a, b := signed(alice).Hash(), alice.Public().Fingerprint(), bob.Public().Fingerprint()
	ok, fail := "OK plat "+hash, "FAIL plat\n"
	// The cases share a pin store, so their order matters.
	for i, c := range []struct {
		params         params
		exit           int
		stdout, stderr string
	}{
		{params{"plat": signed(alice, "sig")}, 0, ok + "\n", "warning: plat is unsigned"},
		{params{"plat": signed(alice)}, 0, ok + " signer " + a + " (first-use, pinned now)\n", "note: first contact for lineage shop"},
		{params{"plat": signed(alice)}, 0, ok + " signer " + a + " (pinned)\n", ""},
		{params{"plat": signed(bob)}, 1, fail, "SIGNER MISMATCH: lineage shop was pinned to " + a + ", this plat is signed by " + b + " — refusing"},
		{params{"plat": signed(alice, "sig")}, 1, fail, "SIGNER MISMATCH: "},
		{params{"plat": signed(bob), "expect_signer": b}, 0, ok + " signer " + b + " (trusted)\n", ""},
		{params{"plat": signed(bob), "expect_signer": a}, 1, fail, "EXPECTED SIGNER " + a + ", GOT " + b + "\n"},
		{params{"plat": signed(alice, "lineage")}, 1, fail, "MISMATCH\n  embedded:   " + hash + "\n  recomputed: " + plat.New().Hash() + "\n"},
		{params{"plat": params{"plat_hash": plat.New().Hash(), "sig": 1}}, 1, fail, "INVALID: inline signature does not verify: "},
		{params{"plat": params{"plat_hash": plat.New().Hash(), "sig": params{}}}, 2, fail, "WRONG ALGORITHM: "},
		{params{"plat": signed(alice), "expect_signer": ""}, 2, "", "bad params: `expect_signer`: an empty value"},
		{params{"plat": "{\n,"}, 2, "", "plat: line 2, column 1: "},
		{params{"plat": signed(alice), "require_tsa": true}, 2, "", "--require-tsa"},
	} {
		var stdout, stderr strings.Builder
		result, err := callWithParams(t, verifyVerb(), c.params)
		exit := verifyVerb().Command.Print(verb.Output{Stdout: &stdout, Stderr: &stderr}, result, err)
		if exit != c.exit || stdout.String() != c.stdout || !strings.HasPrefix(stderr.String(), c.stderr) || (c.stderr == "") != (stderr.Len() == 0) {
			t.Errorf("case %d: exit %d, stdout %q, stderr %q", i, exit, &stdout, &stderr)
		}
	}
}

func TestVerifyFaultHoldsBothHashes(t *testing.T) {
	_, err := callWithParams(t, verifyVerb(), map[string]any{"plat": `{"plat_hash":"ab"}`})
	got := fault.From(err).Envelope()
	if got["code"] != plat.IntegrityMismatch || got["source"] != "plat" || got["embedded"] != "ab" || got["recomputed"] != plat.New().Hash() {
		t.Errorf("got %v", got)
	}
}
