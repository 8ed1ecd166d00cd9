package cssapi

import (
	"cmp"
	"strings"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
	"github.com/hesod/hesod/internal/deque"
)

// rule is any CSSRule. Its body is parsed when script first looks inside.
type rule struct {
	wrapped.Value
	css.Item
	// list is nil once the rule is deleted.
	list   *ruleList
	block  *css.Declarations
	nested *ruleList
	// stale says that Body has yet to be written from block and nested.
	stale bool
}

type ruleKind struct {
	iface string
	// code is the legacy type attribute, which newer kinds lack.
	code int
}

// atRules has the kinds by their at-keyword.
var atRules = map[string]ruleKind{
	"import": {"CSSImportRule", 3}, "media": {"CSSMediaRule", 4}, "font-face": {"CSSFontFaceRule", 5},
	"keyframes": {"CSSKeyframesRule", 7}, "-webkit-keyframes": {"CSSKeyframesRule", 7},
	"supports": {"CSSSupportsRule", 12}, "container": {"CSSContainerRule", 0}, "layer": {"CSSLayerBlockRule", 0},
}

func (r *rule) kind() ruleKind {
	switch {
	case r.Kind == css.StyleRule && r.parent() != nil && atRules[r.parent().Name].iface == "CSSKeyframesRule":
		return ruleKind{"CSSKeyframeRule", 8}
	case r.Kind == css.StyleRule:
		return ruleKind{"CSSStyleRule", 1}
	case r.Kind == css.AtStatement && r.Name != "import":
		return ruleKind{iface: "CSSRule"}
	}
	return cmp.Or(atRules[r.Name], ruleKind{iface: "CSSRule"})
}

func init() {
	bind.Classify(func(r *rule) string { return r.kind().iface })
	define := func(name, parent string, members func() []bind.Member) {
		bind.Define(bind.Interface{Name: name, Parent: parent, Members: members})
	}
	styled := func(more ...bind.Member) []bind.Member {
		return append(more, styleAttribute(func(r *rule) *declaration { return &declaration{rule: r} }))
	}
	grouping := func() []bind.Member {
		return ruleListMembers(func(_ bind.Call, r *rule) *ruleList { return r.children() })
	}
	define("CSSRule", "", ruleMembers)
	define("CSSGroupingRule", "CSSRule", grouping)
	define("CSSStyleRule", "CSSGroupingRule", func() []bind.Member { return styled(prelude("selectorText")) })
	define("CSSConditionRule", "CSSGroupingRule", func() []bind.Member { return []bind.Member{prelude("conditionText")} })
	define("CSSSupportsRule", "CSSConditionRule", nil)
	define("CSSContainerRule", "CSSConditionRule", nil)
	define("CSSMediaRule", "CSSConditionRule", func() []bind.Member {
		return []bind.Member{webidl.Same("media", func(_ bind.Call, r *rule) any {
			return &mediaList{get: func() string { return r.Prelude }, set: r.setPrelude}
		})}
	})
	define("CSSLayerBlockRule", "CSSGroupingRule", func() []bind.Member { return []bind.Member{prelude("name")} })
	define("CSSFontFaceRule", "CSSRule", func() []bind.Member { return styled() })
	define("CSSKeyframeRule", "CSSRule", func() []bind.Member { return styled(prelude("keyText")) })
	define("CSSKeyframesRule", "CSSRule", func() []bind.Member {
		return []bind.Member{
			prelude("name"),
			bind.Getter("cssRules", func(_ bind.Call, r *rule) any { return r.children() }),
			bind.Void("appendRule", 1, func(c bind.Call, r *rule) { r.children().insert(c, c.String(0), r.children().rules.Len()) }),
		}
	})
	define("CSSImportRule", "CSSRule", func() []bind.Member {
		return []bind.Member{bind.Getter("href", func(_ bind.Call, r *rule) any {
			imported, _ := css.ParseImport(r.Prelude)
			return imported.URL
		})}
	})
}

func ruleMembers() []bind.Member {
	return []bind.Member{
		bind.Constant("STYLE_RULE", 1), bind.Constant("IMPORT_RULE", 3), bind.Constant("MEDIA_RULE", 4),
		bind.Constant("FONT_FACE_RULE", 5), bind.Constant("KEYFRAMES_RULE", 7), bind.Constant("KEYFRAME_RULE", 8),
		bind.Constant("SUPPORTS_RULE", 12),
		bind.Getter("type", func(_ bind.Call, r *rule) any { return r.kind().code }),
		bind.Getter("cssText", func(_ bind.Call, r *rule) any { return r.serialize(css.MaxNesting) }),
		bind.Getter("parentRule", func(_ bind.Call, r *rule) any { return r.parent() }),
		bind.Getter("parentStyleSheet", func(_ bind.Call, r *rule) any {
			for r.parent() != nil {
				r = r.parent()
			}
			if r.list == nil {
				return nil
			}
			return r.list.sheet
		}),
	}
}

func prelude(name string) bind.Member {
	return bind.Accessor(name,
		func(_ bind.Call, r *rule) any { return r.Prelude },
		func(c bind.Call, r *rule) { r.setPrelude(c.String(0)) })
}

// setPrelude ignores text that would end the rule or start another.
func (r *rule) setPrelude(text string) {
	scanner := css.Scanner{Text: text + "{"}
	if scanner.Until("{};") == text {
		r.Prelude = dom.TrimSpace(text)
		r.changed()
	}
}

func (r *rule) parent() *rule {
	if r.list == nil {
		return nil
	}
	return r.list.parent
}

func (r *rule) declarations() *css.Declarations {
	if r.block == nil {
		r.block = css.ParseDeclarations(r.Body)
	}
	return r.block
}

func (r *rule) children() *ruleList {
	if r.nested == nil {
		r.nested = &ruleList{parent: r}
		r.nested.fill(css.Items(r.Body))
	}
	return r.nested
}

func (r *rule) head() string {
	if r.Kind == css.StyleRule {
		return r.Prelude
	}
	return dom.TrimSpace("@" + r.Name + " " + r.Prelude)
}

// source is the rule as the cascade gets it.
func (r *rule) source() string {
	if r.Kind == css.AtStatement {
		return r.head() + ";"
	}
	if r.stale {
		r.writeBody()
	}
	return r.head() + " {" + r.Body + "}"
}

// serialize is cssText. Rules more than depth levels down stay as they were written.
func (r *rule) serialize(depth int) string {
	if depth == 0 || r.Kind == css.AtStatement || r.Kind == css.AtRule && (r.Name == "font-face" || r.kind().iface == "CSSRule") {
		return r.source()
	}
	lines := dom.TrimSpace(r.head() + " { " + r.declarations().String())
	if r.children().rules.Len() == 0 {
		return lines + " }"
	}
	all := []string{lines}
	for _, child := range r.children().rules.Items() {
		all = append(all, child.serialize(depth-1))
	}
	return strings.Join(all, "\n  ") + "\n}"
}

// isGroup reports whether the cascade is given the rule's children one by one, so that an edit to one leaves the rest alone.
func (r *rule) isGroup() bool {
	return r.nested != nil && r.nested.texts.WantsCutting() && r.canBeCut()
}

// canBeCut reports whether the rule, and each around it, means the same as several that share out its children.
func (r *rule) canBeCut() bool {
	for depth := 0; r != nil; r, depth = r.parent(), depth+1 {
		if r.Kind != css.AtRule || r.Name == "layer" && len(css.Words(r.Prelude)) == 0 || len(r.declarations().List) > 0 || depth == css.MaxNesting {
			return false
		}
	}
	return true
}

func (r *rule) changed() {
	r.declarations()
	r.children()
	entry := style.Rule{Text: r.head(), Inner: &r.nested.texts}
	if r.stale = r.isGroup(); !r.stale {
		r.writeBody()
		entry = style.Rule{Text: r.source()}
	}
	if l := r.list; l != nil {
		if i := deque.IndexNear(l.rules.Items(), r, l.near); i >= 0 {
			l.near = i
			l.texts.Replace(i, i+1, entry)
			l.changed()
		}
	}
}

func (r *rule) writeBody() { r.Body, r.stale = r.block.String()+r.nested.texts.String(), false }
