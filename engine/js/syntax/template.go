package syntax

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// template gives a tag the same array of strings at every call, where
// goja makes a new one. Template libraries key their caches by it.
//
//	tag`a${b}c`  →  tag(Host.strings["site"] ?? Host.template("site")`a${0}c`[0], b)
func (w *walker) template(slot *ast.Expression, template *ast.TemplateLiteral) {
	if template.Tag == nil || w.inWith {
		w.expression(&template.Tag)
		w.expressions(template.Expressions)
		return
	}
	p := at(template.OpenQuote)
	site := p.text("").(*ast.StringLiteral)
	strings := &ast.BinaryExpression{Operator: token.COALESCE, Left: p.index(p.member(Host, "strings"), site), Right: p.index(template, p.number(0))}
	call := p.call(template.Tag, append([]ast.Expression{strings}, template.Expressions...)...).(*ast.CallExpression)
	w.expression(&call.Callee)
	w.expressions(call.ArgumentList[1:])
	*slot, template.Tag = call, p.host("template", site)
	template.Expressions = slices.Repeat([]ast.Expression{p.number(0)}, len(template.Expressions))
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

// spliceTemplates does the same to the text that tree was parsed from.
//
//	tag`text`  →  tag(...Host.template("site")`text`)
func (w *walker) spliceTemplates(tree *ast.Program) string {
	w.nameTemplates(tree)
	var edits []edit
	for _, t := range w.templates {
		start, end := int(t.OpenQuote)-1, int(t.CloseQuote)-1
		edits = append(edits,
			edit{start, start + 1, fmt.Sprintf("(...%s.template(%q)`", Host, t.site.Value)},
			edit{end, end + 1, "`)"})
	}
	return edited(tree.File.Source(), edits)
}
