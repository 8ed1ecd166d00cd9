package selector

import (
	"errors"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
)

func TestInvalidSelectors(t *testing.T) {
	for _, text := range []string{
		"", " ", "a,", ",a", "> a", "a >", "a > > b", "#", "#1", ".1a", "..a", "a)", "a{", "[]", "[a=]", "[a=1]", "[a!=b]",
		"[a='b' x]", "svg|a", "*|", ":contains(x)", ":first", ":visible", ":eq(0)", ":not()", ":not(:nope)", ":has()",
		":has(:has(a))", ":has(:contains(x))", ":nth-child()", ":nth-child(2n 1)", ":nth-child(+ 2)", ":nth-child(n+-1)",
		":nth-of-type(1 of a)", "::nope", "::before a", "::before.a", ":not(::before)", ":host(a b)", ":hover()", ":lang()",
		"a/**/b", "[a='b\nc']", strings.Repeat(":not(", 100) + "a",
	} {
		var exception *dom.Exception
		if _, err := Parse(text); !errors.As(err, &exception) || exception.Name != "SyntaxError" {
			t.Errorf("Parse(%q) gave %v, want a SyntaxError", text, err)
		}
	}
}

func TestSpecificity(t *testing.T) {
	for text, want := range map[string]Specificity{
		"*":                          0,
		"a b::before":                3 * tagWeight,
		"#a.b[c]:hover":              idWeight + 3*classWeight,
		":is(a, #b):where(#c)":       idWeight,
		":nth-child(2 of .a):has(b)": 2*classWeight + tagWeight,
		strings.Repeat(".a", 2000):   1023 * classWeight,
	} {
		if got := ParseRule(text, nil, nil).specificity(); got != want {
			t.Errorf("%.30s weighs %#x, want %#x", text, got, want)
		}
	}
}
