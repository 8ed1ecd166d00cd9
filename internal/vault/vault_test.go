package vault

import (
	"slices"
	"testing"

	"github.com/hesod/hesod/internal/fault"
)

func TestAWildcardCoversOneOwnersHosts(t *testing.T) {
	t.Setenv("HESOD_SECRET_SHOP", "open-sesame")
	const refused = ""
	for listed, want := range map[string]string{
		"*.example.com":           "https://*.example.com",
		"*.example.co.uk":         "https://*.example.co.uk",
		"*.shop.github.io":        "https://*.shop.github.io",
		"http://*.localhost:8000": "http://*.localhost:8000",
		"github.io":               "https://github.io",
		"*.com":                   refused,
		"*.COM.":                  refused,
		"http://*.co.uk:8000":     refused,
		"*.github.io":             refused,
		"*.ck":                    refused,
	} {
		t.Setenv("HESOD_SECRET_SHOP_ORIGINS", listed)
		secrets, err := Open(t.TempDir(), []string{"SHOP"})
		if want == refused && (err == nil || fault.From(err).Code != "secret_unbound") || want != refused && !slices.Equal(secrets["SHOP"].Origins, []string{want}) {
			t.Errorf("%s gave %q and %v, want %q", listed, secrets["SHOP"].Origins, err, want)
		}
	}
}
