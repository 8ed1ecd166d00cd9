package rpc

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/verb"
)

// callWithParams calls a verb as a client of the daemon would.
func callWithParams(t *testing.T, v *verb.Verb, params map[string]any) (any, error) {
	t.Helper()
	raw, err := json.Marshal(params)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := v.Decode(raw)
	if err != nil {
		return nil, err
	}
	return v.Call(t.Context(), decoded)
}

func TestSourceReadsEveryForm(t *testing.T) {
	const document = `{"a":"é"}`
	path := filepath.Join(t.TempDir(), "a.plat")
	if err := os.WriteFile(path, []byte(document), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx := verb.WithStdin(t.Context(), strings.NewReader(document))
	for _, s := range []source{{Path: path}, {Path: "-"}, {Plat: []byte(document)}, {Plat: []byte(`"{\"a\":\"\u00e9\"}"`)}} {
		if data, _, err := s.read(ctx); string(data) != document {
			t.Errorf("%s: got %s, %v", s, data, err)
		}
	}
}

func TestSourceMistakes(t *testing.T) {
	for want, s := range map[string]source{
		"nothing to read":    {},
		"not both":           {Path: "a", Plat: []byte("{}")},
		"no standard input":  {Path: "-"},
		"not a regular file": {Path: t.TempDir()},
		"missing.plat":       {Path: filepath.Join(t.TempDir(), "missing.plat")},
		"lone surrogate":     {Plat: []byte(`"\ud800"`)},
	} {
		if _, _, err := s.read(t.Context()); err == nil || !strings.Contains(err.Error(), want) || !fault.From(err).BadInput {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
