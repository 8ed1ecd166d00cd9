package plat

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestFirstDifference(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{`{"a":1,"steps":[0,{"observed":{"text":"x"}}]}`, `{"a":2,"steps":[0,{"observed":{"text":"y"}}]}`, `steps[1].observed.text: "x" versus "y"`},
		{`{"steps":[1]}`, `{"steps":[1,2]}`, `steps[1]: (absent) versus 2`},
		{`{"a":null}`, `{}`, `a: null versus (absent)`},
		{`{"a":{"b c":[]}}`, `{"a":{"b c":{}}}`, `a["b c"]: [] versus {}`},
		{`{"sig":1,"z":{"sig":1}}`, `{"sig":2,"z":{"sig":12}}`, `z.sig: 1 versus 12`},
	} {
		if got := FirstDifference(parse(c.a), parse(c.b)); got == nil || got.String() != c.want {
			t.Errorf("got %v, want %s", got, c.want)
		}
	}
}

func TestExcerptsAreShortAndWhole(t *testing.T) {
	padding := strings.Repeat("€", 500)
	d := FirstDifference(parse(`{"a":"`+padding+"é"+padding+`"}`), parse(`{"a":"`+padding+"è"+padding+`"}`))
	if !strings.Contains(d.A, "€é€") || !strings.Contains(d.B, "€è€") || len(d.A) > 100 || !utf8.ValidString(d.String()) {
		t.Errorf("got %s", d)
	}
}

func TestPlatsDifferExactlyWhenTheirHashesDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := New(), New()
		key := rapid.SampledFrom([]string{"steps", "title", hashKey, sigKey}).Draw(t, "key")
		check(a.Set(key, anyValue(t, 2)))
		check(b.Set(key, anyValue(t, 2)))
		if d := FirstDifference(a, b); (d == nil) != (a.Hash() == b.Hash()) || d != nil && d.A == d.B {
			t.Fatalf("got %v for %s and %s", d, a.Raw(key), b.Raw(key))
		}
	})
}
