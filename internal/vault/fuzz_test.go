package vault

import (
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

// A file that is accepted gives only settings of its own kind, and origins that mean the same when read again.
func FuzzSecretsFile(f *testing.F) {
	fuzzseed.Add(f, "# note\r\nexport SHOP='a # b'\nHESOD_SECRET_SHOP_ORIGINS=shop.example, https://*.example.com:8443/\n")
	f.Fuzz(func(t *testing.T, text string) {
		settings, _ := parseFile(text)
		for name, value := range settings {
			if !strings.HasPrefix(name, prefix) || strings.ContainsAny(value, "\r\n") {
				t.Errorf("%q is %q", name, value)
			}
			origins, _ := parseOrigins(value)
			if again, _ := parseOrigins(strings.Join(origins, ",")); !strings.Contains(strings.Join(origins, ""), ",") && !slices.Equal(again, origins) {
				t.Errorf("origins %q read again as %q", origins, again)
			}
		}
	})
}
