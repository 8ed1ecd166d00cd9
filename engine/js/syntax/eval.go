package syntax

import (
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/hesod/hesod/internal/lazy"
)

// helperDeclaration matches where esbuild declares a helper in its output.
var helperDeclaration = lazy.Regexp(`(?m)^var (__(?:knownSymbol|typeError|await|asyncGenerator|yieldStar|forAwait)\d* =)`)

// EvalText prepares the argument of eval. Direct eval sees its caller's scope
// only if goja compiles the text itself, so what needs rewriting is lowered to
// other text, by esbuild. Anything else, a syntax error too, comes back as it is.
func EvalText(source string) (text string, readsLastMatch bool) {
	source = replaceImportCalls(source)
	if !strings.Contains(source, "function") && !strings.Contains(source, "async") && !strings.Contains(source, "?.") &&
		!strings.Contains(source, "RegExp") && !strings.Contains(source, "await") && !strings.ContainsAny(source, "/`") {
		return source, false
	}
	lowered, _ := shared.get(key{kind: evalKind, source: source}, func() (*Program, error) {
		text, readsLastMatch := lowerText(source)
		return &Program{text: text, ReadsLastMatch: readsLastMatch}, nil
	})
	return lowered.text, lowered.ReadsLastMatch
}

func lowerText(source string) (text string, readsLastMatch bool) {
	tree, err := parse(source, "")
	if err != nil {
		return source, false
	}
	var w walker
	w.script(tree)
	source = w.spliceTemplates(tree)
	if !w.rewritten {
		return source, w.readsLastMatch
	}
	lowered := api.Transform(source, api.TransformOptions{
		LogLevel: api.LogLevelSilent,
		Supported: map[string]bool{
			"async-generator": false, "for-await": false, "regexp-match-indices": false, "regexp-set-notation": false,
			"optional-chain": !w.mendsChain,
		},
	})
	if len(lowered.Errors) > 0 {
		return source, w.readsLastMatch
	}
	// A let belongs to the eval alone, where a var would leak into its caller.
	return redirectNewRegExp(helperDeclaration().ReplaceAllString(string(lowered.Code), "let $1")), w.readsLastMatch
}

// redirectNewRegExp lets the host make the regular expressions whose flags
// esbuild moved from literals into constructor calls.
func redirectNewRegExp(source string) string {
	s := scanner{lexer: lexer{source: source, operand: true}}
	for s.next() != "" {
		if s.token == "RegExp" && s.previous == "new" && s.peek() == "(" {
			s.replace(s.start, "("+Host+".RegExp(RegExp))")
		}
	}
	return edited(source, s.edits)
}
