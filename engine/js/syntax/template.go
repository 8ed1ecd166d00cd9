package syntax

import (
	"crypto/sha256"
	"fmt"

	"github.com/dop251/goja/ast"
)

// lowerTaggedTemplate gives a tag the same array of strings at every call, where
// goja makes a new one. Template libraries key their caches by it.
//
//	tag`text`  →  tag(...Host.template("site")`text`)
func (w *walker) lowerTaggedTemplate(slot *ast.Expression, template *ast.TemplateLiteral) {
	if template.Tag == nil || w.inWith {
		return
	}
	p := at(template.OpenQuote)
	*slot = p.call(template.Tag, &ast.SpreadElement{Expression: template})
	site := p.text("").(*ast.StringLiteral)
	template.Tag = p.host("template", site)
	w.templates = append(w.templates, taggedTemplate{template, site})
}

type taggedTemplate struct {
	*ast.TemplateLiteral
	site *ast.StringLiteral
}

// nameTemplates names each site by its text and place, so that a name does not
// depend on what else the process has compiled.
func (w *walker) nameTemplates(tree *ast.Program) {
	if w.templates == nil {
		return
	}
	digest := sha256.Sum256([]byte(tree.File.Name() + "\n" + tree.File.Source()))
	for _, t := range w.templates {
		*t.site = *at(t.OpenQuote).text(fmt.Sprintf("%x:%d", digest[:8], t.OpenQuote)).(*ast.StringLiteral)
	}
}

// spliceTemplates is lowerTaggedTemplate for the text that tree was parsed from.
func (w *walker) spliceTemplates(tree *ast.Program) string {
	w.nameTemplates(tree)
	s := scanner{lexer: lexer{source: tree.File.Source()}}
	for _, t := range w.templates {
		start, end := int(t.OpenQuote)-1, int(t.CloseQuote)-1
		s.edits = append(s.edits,
			edit{start, start + 1, fmt.Sprintf("(...%s.template(%q)`", Host, t.site.Value)},
			edit{end, end + 1, "`)"})
	}
	return s.edited()
}
