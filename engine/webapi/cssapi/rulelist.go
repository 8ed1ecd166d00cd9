package cssapi

import (
	"iter"
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
	"github.com/hesod/hesod/internal/deque"
)

// ruleList is the rules of a sheet, or those inside a rule.
type ruleList struct {
	wrapped.Value
	rules deque.List[*rule]
	// near is the place of the rule that was last edited.
	near int
	// texts has each rule's source, so that adding one does not write out the rest.
	texts style.Rules
	// One of sheet and parent holds the list.
	sheet  *sheet
	parent *rule
}

func init() {
	bind.DefineFor[*ruleList](bind.Interface{Name: "CSSRuleList", Members: func() []bind.Member {
		return webidl.List(func(l *ruleList) []*rule { return l.rules.Items() })
	}})
}

// ruleListMembers makes the members of whatever holds rules.
func ruleListMembers[T any](of func(bind.Call, T) *ruleList) []bind.Member {
	return []bind.Member{
		bind.Getter("cssRules", func(c bind.Call, self T) any { return of(c, self) }),
		bind.Method("insertRule", 1, func(c bind.Call, self T) any { return of(c, self).insert(c, c.String(0), c.Uint(1)) }),
		bind.Void("deleteRule", 1, func(c bind.Call, self T) { of(c, self).remove(c, c.Uint(0)) }),
	}
}

func (l *ruleList) fill(items iter.Seq[css.Item]) {
	l.texts.Replace(0, l.rules.Len())
	l.rules = deque.List[*rule]{}
	for item := range items {
		if item.Kind != css.Property && l.allows(item) {
			l.put(item, l.rules.Len())
		}
	}
}

func (l *ruleList) allows(item css.Item) bool {
	return item.Name != "charset" && (item.Name != "import" || l.sheet != nil && l.sheet.owner != nil)
}

func (l *ruleList) put(item css.Item, index int) {
	if item.Prelude, item.Body = dom.TrimSpace(item.Prelude), css.Closed(item.Body); item.Kind == css.AtStatement {
		item.Prelude = css.Closed(item.Prelude)
	}
	r := &rule{Item: item, list: l}
	l.rules.Replace(index, index, r)
	l.texts.Replace(index, index, style.Rule{Text: r.source()})
}

func (l *ruleList) insert(c bind.Call, source string, index int) int {
	if index > l.rules.Len() {
		c.Check(dom.Throw("IndexSizeError", "The index %d is larger than the number of rules, %d.", index, l.rules.Len()))
	}
	items := slices.Collect(css.Rules(source))
	if len(items) != 1 || !l.allows(items[0]) {
		c.Check(dom.Throw("SyntaxError", "Failed to parse the rule '%s'.", source))
	}
	l.put(items[0], index)
	l.changed()
	return index
}

func (l *ruleList) remove(c bind.Call, index int) {
	if index >= l.rules.Len() {
		c.Check(dom.Throw("IndexSizeError", "There is no rule at index %d.", index))
	}
	l.rules.Items()[index].list = nil
	l.rules.Replace(index, index+1)
	l.texts.Replace(index, index+1)
	l.changed()
}

func (l *ruleList) changed() {
	if l.parent != nil {
		l.parent.changed()
	} else {
		l.sheet.publish()
	}
}
