package xpath_test

import (
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/dom/xpath"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{
		`//p[@id="a" and position() < last()]/following::*[1] | //b/ancestor-or-self::node()`,
		`substring(normalize-space(//p), 1.5, 2 div 0) = translate("ab", 'a', "")`,
		`-count(id("a")/..//text()) mod round(sum(//x:b/@*)) != string-length(concat(name(), lang("en")))`,
	} {
		fuzzseed.Add(f, seed)
	}
	doc := markup.ParseDocument(`<p id=a lang=en>one <b class=2>two</b><!--c--><p>three`, nil, false)
	f.Fuzz(func(t *testing.T, source string) {
		expression, err := xpath.Compile(source, func(string) dom.Namespace { return dom.HTML })
		if err != nil {
			return
		}
		if first, second := xpath.String(expression.Evaluate(doc.Root)), xpath.String(expression.Evaluate(doc.Root)); first != second {
			t.Errorf("%q gave %q and then %q", source, first, second)
		}
	})
}
