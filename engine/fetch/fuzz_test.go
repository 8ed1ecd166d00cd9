package fetch

import (
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
	"github.com/hesod/hesod/internal/weburl"
)

func FuzzHeaderValue(f *testing.F) {
	for _, seed := range []string{`text/HTML; charset="utf\-8", */*`, "origin, no-referrer", "sha256-YQ==?x sha512-", "//a.test/é#b", "bytes=0-9"} {
		fuzzseed.Add(f, seed)
	}
	base := weburl.MustParse("https://user:pass@base.test/#f")
	f.Fuzz(func(t *testing.T, value string) {
		if essence, _ := ContentType(value); essence != "" && (strings.Count(essence, "/") != 1 || essence != strings.ToLower(essence)) {
			t.Errorf("%q has the type %q", value, essence)
		}
		if policy := ParseReferrerPolicy(value); ParseReferrerPolicy(policy) != policy {
			t.Errorf("%q has the policy %q", value, policy)
		}
		if to, err := location(Headers{{"location", value}}, base); err == nil && (!to.IsHTTP() || to.Password() == "pass" && to.Origin() != base.Origin()) {
			t.Errorf("%q redirects to %s", value, to)
		}
		parseAllowList(value, false)
		SafeHeader("range", value)
		_ = checkIntegrity(value, &Response{Type: "basic"})
	})
}
