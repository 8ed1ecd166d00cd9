package main

import (
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hesod/hesod/examples/shop"
)

//go:embed testdata/orders.txt
var ordersTable string

func TestDemo(t *testing.T) {
	bin := t.TempDir()
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", bin, "../../cmd/hesod").CombinedOutput(); err != nil {
		t.Fatalf("building hesod: %v\n%s", err, output)
	}
	ownHome := t.TempDir()
	t.Setenv("HESOD_HOME", ownHome)

	var output strings.Builder
	if err := run(t.Context(), &output, filepath.Join(bin, "hesod"), shop.Pages); err != nil {
		t.Fatalf("%v\n%s", err, &output)
	}

	stamp := regexp.MustCompile(`Stamped +([0-9a-f]{64})\nSigned by (heso:\w+)`).FindStringSubmatch(output.String())
	if stamp == nil {
		t.Fatalf("no hash and signer in:\n%s", &output)
	}
	hash, signer := stamp[1], stamp[2]
	for _, want := range []string{ordersTable, "Replayed  " + hash, "OK plat " + hash + " signer " + signer + " (trusted)"} {
		if !strings.Contains(output.String(), want) {
			t.Errorf("no %q in:\n%s", want, &output)
		}
	}
	if files, err := os.ReadDir(ownHome); err != nil || len(files) > 0 {
		t.Errorf("the user's own state folder holds %v, %v", files, err)
	}
}
