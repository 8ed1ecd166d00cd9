package cassette

import (
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
	"github.com/hesod/hesod/internal/weburl"
)

func FuzzProxy(f *testing.F) {
	for _, seed := range []string{"user:p%40ss@proxy.test:8080", "socks5://[2001:db8::1]/"} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, given string) {
		full, _ := CheckProxy(given)
		if again, err := CheckProxy(full); again != full {
			t.Errorf("%q gave %q, and that %q and %v", given, full, again, err)
		}
	})
}

// However a host is spelled, denying it refuses it.
func FuzzHosts(f *testing.F) {
	for _, seed := range []string{"*.Bücher.test.", "0xc0.0.513", "[::ffff:192.0.2.1]"} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		hosts, invalid := ParseHosts(nil, []string{pattern})
		url, err := weburl.Parse("http://"+strings.Replace(pattern, "*", "a", 1)+":81/", nil)
		if invalid == nil && err == nil && hosts.Check(url) == nil {
			t.Errorf("%q, read as %q, lets %s through", pattern, hosts.Deny, url)
		}
	})
}
