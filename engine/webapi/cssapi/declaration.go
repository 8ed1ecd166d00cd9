package cssapi

import (
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/animation"
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// declaration is the value behind a CSSStyleDeclaration. It belongs to an element or to a rule.
type declaration struct {
	wrapped.Value
	element *dom.Node
	rule    *rule
	// computed makes it the read-only result of getComputedStyle, for the pseudo-element if one is named.
	computed bool
	pseudo   string

	// block is the element's style attribute, parsed when that was text.
	block *css.Declarations
	text  string
}

var longhands = sync.OnceValue(func() []string {
	return slices.DeleteFunc(slices.Clone(css.KnownProperties()), func(name string) bool { return len(css.Define(name).Longhands) > 0 })
})

func init() {
	bind.DefineFor[*declaration](bind.Interface{Name: "CSSStyleDeclaration", Members: declarationMembers})
	for _, name := range []string{"HTMLElement", "SVGElement", "MathMLElement"} {
		bind.Extend(name, func() []bind.Member {
			return []bind.Member{styleAttribute(func(n *dom.Node) *declaration { return &declaration{element: n} })}
		})
	}
	bind.Extend("Window", func() []bind.Member {
		return []bind.Member{bind.Static("getComputedStyle", 1, func(c bind.Call) any {
			element := webidl.ElementArg(c, 0)
			var pseudo string
			if name := dom.Lower(c.StringOr(1, "")); strings.HasPrefix(name, ":") {
				pseudo = strings.TrimLeft(name, ":")
			}
			return c.Kept(element, "computed style"+pseudo, func() any { return &declaration{element: element, computed: true, pseudo: pseudo} })
		})}
	})
}

// styleAttribute is the style member, to which text can be assigned.
func styleAttribute[T any](build func(T) *declaration) bind.Member {
	get := func(c bind.Call, self T) any { return c.Kept(self, "style", func() any { return build(self) }) }
	return bind.Accessor("style", get, func(c bind.Call, self T) {
		d, _ := bind.Unwrap[*declaration](c.Realm, get(c, self).(goja.Value))
		setText(c, d)
	})
}

func declarationMembers() []bind.Member {
	return []bind.Member{
		// Hundreds of accessors would cost each realm a millisecond or more, so the properties are named ones.
		bind.Properties[*declaration]{
			Length: (*declaration).length,
			Item:   func(_ bind.Call, d *declaration, i int) any { return d.item(i) },
			Named: func(_ bind.Call, d *declaration, name string) (any, bool) {
				if property, known := spellings()[name]; known {
					return d.get(property), true
				}
				return nil, false
			},
			SetNamed: func(c bind.Call, d *declaration, name string) bool {
				property, known := spellings()[name]
				if known {
					d.set(c, property, webidl.NullIsEmpty(c, 0), false)
				}
				return known
			},
			NamedFirst: true, EnumerableNames: true,
		}.Member(),
		bind.ArrayLike(),
		bind.Getter("length", func(_ bind.Call, d *declaration) any { return d.length() }),
		bind.Getter("parentRule", func(_ bind.Call, d *declaration) any { return d.rule }),
		bind.Accessor("cssText", func(_ bind.Call, d *declaration) any { return d.declared().String() }, setText),
		bind.Method("item", 1, func(c bind.Call, d *declaration) any { return d.item(c.Uint(0)) }),
		bind.Method("getPropertyValue", 1, func(c bind.Call, d *declaration) any { return d.get(css.PropertyName(c.String(0))) }),
		bind.Method("getPropertyPriority", 1, func(c bind.Call, d *declaration) any {
			property := css.PropertyName(c.String(0))
			return d.declared().Priority(property)
		}),
		bind.Void("setProperty", 2, func(c bind.Call, d *declaration) {
			if priority := dom.Lower(c.StringOr(2, "")); priority == "" || priority == "important" {
				d.set(c, css.PropertyName(c.String(0)), webidl.NullIsEmpty(c, 1), priority != "")
			}
		}),
		bind.Method("removeProperty", 1, func(c bind.Call, d *declaration) any {
			property := css.PropertyName(c.String(0))
			old := d.get(property)
			d.set(c, property, "", false)
			return old
		}),
	}
}

func (d *declaration) declared() *css.Declarations {
	switch {
	case d.computed:
		return &css.Declarations{}
	case d.rule != nil:
		return d.rule.declarations()
	}
	if text := d.element.Attr("style"); d.block == nil || text != d.text {
		d.block, d.text = css.ParseDeclarations(text), text
	}
	return d.block
}

func (d *declaration) length() int {
	if d.computed && d.element.Connected() {
		return len(longhands())
	}
	return len(d.declared().List)
}

func (d *declaration) item(i int) string {
	switch {
	case i >= d.length():
		return ""
	case d.computed:
		return longhands()[i]
	}
	return d.declared().List[i].Name
}

func (d *declaration) get(property string) string {
	if !d.computed {
		return d.declared().Get(property)
	}
	animation.Of(d.element.Doc).Restyle()
	if d.pseudo != "" {
		return style.Of(d.element.Doc).PseudoValue(d.element, d.pseudo, property)
	}
	return style.Of(d.element.Doc).Value(d.element, property)
}

func (d *declaration) editable(c bind.Call) *css.Declarations {
	if d.computed {
		c.Check(dom.Throw("NoModificationAllowedError", "These styles are computed, and therefore read-only."))
	}
	return d.declared()
}

func (d *declaration) set(c bind.Call, property, value string, important bool) {
	if d.editable(c).Set(property, value, important) {
		d.store()
	}
}

func setText(c bind.Call, d *declaration) {
	parsed := css.ParseDeclarations(webidl.NullIsEmpty(c, 0))
	*d.editable(c) = *parsed
	d.store()
}

func (d *declaration) store() {
	if d.rule != nil {
		d.rule.changed()
		return
	}
	d.text = d.block.String()
	d.element.SetAttr("style", d.text)
}
