package cli

import (
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
	"github.com/hesod/hesod/internal/verb"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`a --seed=-1 -s 2 --small 255 --ratio 1e3 --on --raw [1] --data {"a":1} -- --b`, "--inject-script - --help"} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		params, args := &kindParams{}, strings.Fields(line)
		if err := newGrammar(&verb.Verb{}, params).parse(args, nil); err == nil && len(params.Words)+len(params.Script) > len(args) {
			t.Errorf("%q gave %+v", line, params)
		}
	})
}
