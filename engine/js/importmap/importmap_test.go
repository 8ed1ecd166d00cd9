package importmap

import "testing"

const site = "https://example.test/"

func TestResolve(t *testing.T) {
	var m Map
	if _, err := m.Resolve("./early.js", site); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		`{"imports": {"a": "/a.js", "lib/": "./lib/", "lib/deep/": "/deep/", "/old.js": "/new.js", "blocked": null, "bad/": "/x", "bare": "x"},
		  "scopes": {"/app/": {"a": "/app-a.js", "b": "/app-b.js"}, "/app/inner/": {"a": "/inner-a.js"}}}`,
		`{"imports": {"a": "/ignored.js", "second": "/second.js", "/early.js": "/late.js"}}`,
	} {
		if err := m.Add(text, site); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ specifier, referrer, want string }{
		{"a", "", "a.js"},
		{"a", "app/x.js", "app-a.js"},
		{"a", "app/inner/x.js", "inner-a.js"},
		{"b", "app/inner/x.js", "app-b.js"},
		{"lib/x.js", "app/x.js", "lib/x.js"},
		{"lib/deep/x.js", "", "deep/x.js"},
		{"../old.js", "app/x.js", "new.js"},
		{"./y.js", "app/x.js", "app/y.js"},
		{"second", "", "second.js"},
		{"./early.js", "", "early.js"},
		{"b", "", ""},
		{"lib/../x.js", "", ""},
		{"blocked", "", ""},
		{"bad/x", "", ""},
		{"bare", "", ""},
	} {
		got, err := m.Resolve(c.specifier, site+c.referrer)
		if (err != nil) != (c.want == "") || err == nil && got != site+c.want {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestInvalidMaps(t *testing.T) {
	for _, text := range []string{"", "null", "[]", `{"imports": []}`, `{"scopes": {"/": 1}}`} {
		if new(Map).Add(text, site) == nil {
			t.Errorf("accepted %q", text)
		}
	}
}
