package receipts

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestNamedSigners(t *testing.T) {
	a, b := alice.Public(), bob.Public()
	file := func(content string) Requirement { return Requirement(save(t, content)) }
	keyFile, list := file("\ufeff"+a.String()+"\r\n"), file(fmt.Sprintf(`[%q]`, a))
	missing := filepath.Join(t.TempDir(), "missing")
	for name, c := range map[string]struct {
		trust  Trust
		signer *PublicKey
		code   string
		exit   int
	}{
		"key":                   {Trust{SignerKey: keyFile}, a, "", 0},
		"key, other":            {Trust{SignerKey: keyFile}, b, UnexpectedSigner, 1},
		"key, unsigned":         {Trust{SignerKey: keyFile}, nil, UnexpectedSigner, 1},
		"key, missing":          {Trust{SignerKey: Requirement(missing)}, a, Unreadable, 2},
		"key, short":            {Trust{SignerKey: file("AAAA")}, a, Unreadable, 2},
		"fingerprint":           {Trust{ExpectSigner: Requirement(a.Fingerprint())}, a, "", 0},
		"fingerprint, prefix":   {Trust{ExpectSigner: Requirement(a.Fingerprint()[:20])}, a, UnexpectedSigner, 1},
		"fingerprint, unsigned": {Trust{ExpectSigner: Requirement(a.Fingerprint())}, nil, UnexpectedSigner, 1},
		"list":                  {Trust{TrustedKeys: list}, a, "", 0},
		"list in an object":     {Trust{TrustedKeys: file(fmt.Sprintf(`{"keys":[%q,%q]}`, b, a))}, a, "", 0},
		"list, other":           {Trust{TrustedKeys: list}, b, UntrustedSigner, 1},
		"list, unsigned":        {Trust{TrustedKeys: list}, nil, UntrustedSigner, 1},
		"list, empty":           {Trust{TrustedKeys: file("[]")}, a, UntrustedSigner, 1},
		"list, no keys":         {Trust{TrustedKeys: file("{}")}, a, Unreadable, 2},
		"list, bad entry":       {Trust{TrustedKeys: file(`["x"]`)}, a, Unreadable, 2},
		"all must agree":        {Trust{SignerKey: keyFile, ExpectSigner: Requirement(b.Fingerprint())}, a, UnexpectedSigner, 1},
	} {
		c.trust.KnownSigners = missing
		verdict, err := c.trust.Judge(c.signer, "shop")
		if code, exit := codeOf(err); code != c.code || exit != c.exit || (verdict.Label == Trusted) != (err == nil) {
			t.Errorf("%s: got %v, %s (%v); want %s", name, verdict, code, err, c.code)
		}
	}
	if _, err := os.Stat(missing); err == nil {
		t.Error("a named signer was pinned")
	}
}

func TestTheEnvironmentYieldsToParameters(t *testing.T) {
	t.Setenv("HESO_TRUSTED_KEYS", save(t, fmt.Sprintf(`[%q]`, alice.Public())))
	if _, err := (Trust{}).Judge(bob.Public(), ""); !hasCode(err, UntrustedSigner) {
		t.Errorf("the variable was ignored: %v", err)
	}
	if _, err := (Trust{ExpectSigner: Requirement(bob.Public().Fingerprint())}).Judge(bob.Public(), ""); err != nil {
		t.Error(err)
	}
}

func TestPins(t *testing.T) {
	t.Setenv("HESOD_HOME", filepath.Join(t.TempDir(), "new"))
	a, b := alice.Public(), bob.Public()
	for i, step := range []struct {
		signer  *PublicKey
		lineage string
		accept  bool
		want    string
	}{
		{a, "", false, string(Untracked)},
		{nil, "shop", false, string(Unsigned)},
		{a, "shop", false, "note: first contact for lineage shop"},
		{a, "shop", false, "{pinned }"},
		{b, "shop", false, "lineage shop was pinned to " + a.Fingerprint() + ", this plat is signed by " + b.Fingerprint()},
		{nil, "shop", true, "signed by nobody"},
		{b, "x\nOK plat", false, `lineage x\nOK plat`},
		{b, "shop", true, "note: re-pinned lineage shop"},
		{a, "shop", false, "was pinned to " + b.Fingerprint()},
	} {
		if got := fmt.Sprint(Trust{AcceptNewSigner: step.accept}.Judge(step.signer, step.lineage)); !strings.Contains(got, step.want) {
			t.Errorf("step %d: got %s, want %s", i, got, step.want)
		}
	}
}

func TestADamagedStoreIsNeitherTrustedNorReplaced(t *testing.T) {
	for _, content := range []string{"", "null", `{"signers":`, `{"signers":[]}`, `{"name":"another file"}`} {
		path := save(t, content)
		_, err := Trust{KnownSigners: path}.Judge(alice.Public(), "shop")
		if code, exit := codeOf(err); code != Unreadable || exit != 2 || string(must(os.ReadFile(path))) != content {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

// The test runs copies of itself. Each pins lineages of its own, and contests one.
func TestProcessesShareAStore(t *testing.T) {
	const processes, each = 4, 5
	if id := os.Getenv("HESOD_TEST_PINNER"); id != "" {
		signer := NewKey([32]byte{id[0]}).Public()
		fmt.Println(Trust{}.Judge(signer, "contested"))
		for i := range each {
			must(Trust{}.Judge(signer, fmt.Sprint(id, "/", i)))
		}
		return
	}
	dir := t.TempDir()
	outputs := make(chan string, processes)
	for id := range processes {
		child := exec.CommandContext(t.Context(), must(os.Executable()), "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "HESOD_HOME="+dir, fmt.Sprint("HESOD_TEST_PINNER=", id))
		go func() {
			output, err := child.CombinedOutput()
			outputs <- fmt.Sprintln(string(output), err)
		}()
	}
	var all strings.Builder
	for range processes {
		all.WriteString(<-outputs)
	}
	winners, pins := strings.Count(all.String(), string(FirstUse)), must(readPins(filepath.Join(dir, "known_signers.json"))).Signers
	if winners != 1 || len(pins) != processes*each+1 {
		t.Errorf("%d winners and %d pins, want 1 and %d:\n%s", winners, len(pins), processes*each+1, &all)
	}
}
