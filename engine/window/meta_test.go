package window

import "testing"

func TestParseRefresh(t *testing.T) {
	type refresh struct {
		seconds int64
		address string
		ok      bool
	}
	for content, want := range map[string]refresh{
		"5":                    {5, "", true},
		" 0; URL = '/a b' x":   {0, "/a b", true},
		`1.9,"/next`:           {1, "/next", true},
		".5 /next?url=a":       {0, "/next?url=a", true},
		"99999999999;url=/far": {1<<31 - 1, "/far", true},
		"":                     {},
		"-1":                   {},
		"5s; url=/next":        {},
	} {
		var got refresh
		if got.seconds, got.address, got.ok = parseRefresh(content); got != want {
			t.Errorf("%q: got %v, want %v", content, got, want)
		}
	}
}
