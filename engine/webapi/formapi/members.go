package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

// getter is a read-only attribute of an element.
func getter[T any](name string, get func(*dom.Node) T) bind.Member {
	return bind.Getter(name, func(_ bind.Call, n *dom.Node) any { return get(n) })
}

// accessor is an attribute of an element whose new value is converted by a method of Call.
func accessor[T any](name string, get func(*dom.Node) T, set func(*dom.Node, T), convert func(bind.Call, int) T) bind.Member {
	return bind.Accessor(name,
		func(_ bind.Call, n *dom.Node) any { return get(n) },
		func(c bind.Call, n *dom.Node) { set(n, convert(c, 0)) })
}

// action is a method of an element that takes and gives nothing.
func action(name string, do func(*dom.Node)) bind.Member {
	return bind.Void(name, 0, func(_ bind.Call, n *dom.Node) { do(n) })
}

func valueMember(convert func(bind.Call, int) string) bind.Member {
	return accessor("value", forms.Value, forms.SetValue, convert)
}

func labelsMember() bind.Member {
	return bind.Getter("labels", func(c bind.Call, n *dom.Node) any {
		if !forms.Labelable(n) {
			return nil
		}
		return c.Kept(n, "labels", func() any {
			return domapi.LiveCollection("NodeList", n, func() []*dom.Node { return forms.Labels(n) })
		})
	})
}

// ownerOf is the form of a control that may be nil, for the elements that stand beside one.
func ownerOf(control *dom.Node) *dom.Node {
	if control == nil {
		return nil
	}
	return forms.Owner(control)
}

// listedMembers is what every control that a form lists has.
func listedMembers() []bind.Member {
	return append(constraintMembers(),
		reflected.String("name"),
		bind.Void("setCustomValidity", 1, func(c bind.Call, n *dom.Node) { forms.SetCustomValidity(n, c.String(0)) }),
	)
}

// constraintMembers is what controls share with the internals of custom ones.
func constraintMembers() []bind.Member {
	return append(validationMethods(),
		getter("form", forms.Owner),
		getter("willValidate", forms.WillValidate),
		getter("validationMessage", forms.ValidationMessage),
		webidl.Same("validity", func(_ bind.Call, n *dom.Node) any { return &validityState{control: n} }),
	)
}

func validationMethods() []bind.Member {
	return []bind.Member{
		bind.Method("checkValidity", 0, func(_ bind.Call, n *dom.Node) any { return len(forms.Validate(n)) == 0 }),
		bind.Method("reportValidity", 0, func(_ bind.Call, n *dom.Node) any { return len(input.ReportValidity(n)) == 0 }),
	}
}

func autocompleteMember() bind.Member {
	return accessor("autocomplete", forms.Autocomplete, func(n *dom.Node, value string) { n.SetAttr("autocomplete", value) }, bind.Call.String)
}

// typeMember reads as the control's type, and sets the attribute.
func typeMember() bind.Member {
	return accessor("type", forms.Type, func(n *dom.Node, kind string) { n.SetAttr("type", kind) }, bind.Call.String)
}

const (
	methods  = "get post dialog"
	enctypes = forms.URLEncoded + " " + forms.Multipart + " " + forms.PlainText
)

// actionMember is a URL that reads as the document's while it is empty.
func actionMember(property string) bind.Member {
	attr := dom.Lower(property)
	return accessor(property, func(n *dom.Node) string {
		if n.Attr(attr) == "" {
			return n.Doc.URL.String()
		}
		if url, err := n.Doc.ResolveURL(n.Attr(attr)); err == nil {
			return url.String()
		}
		return n.Attr(attr)
	}, func(n *dom.Node, url string) { n.SetAttr(attr, url) }, bind.Call.String)
}

// buttonMembers is what an input and a button share.
func buttonMembers() []bind.Member {
	return []bind.Member{
		typeMember(),
		labelsMember(),
		reflected.Bool("disabled"),
		actionMember("formAction"),
		reflected.Enum("formEnctype", reflected.Keywords{Values: enctypes, Invalid: forms.URLEncoded}),
		reflected.Enum("formMethod", reflected.Keywords{Values: methods, Invalid: "get"}),
		reflected.Bool("formNoValidate"),
		reflected.String("formTarget"),
		reflected.Enum("popoverTargetAction", reflected.Keywords{Values: "toggle show hide", Missing: "toggle", Invalid: "toggle"}),
		reflected.Element("popoverTargetElement", "popovertarget"),
	}
}

// textMembers is what an input and a textarea share.
func textMembers() []bind.Member {
	return append([]bind.Member{
		autocompleteMember(),
		reflected.String("dirName"),
		reflected.NonNegativeInt("maxLength"),
		reflected.NonNegativeInt("minLength"),
		reflected.String("placeholder"),
		reflected.Bool("readOnly"),
		reflected.Bool("required"),
	}, selectionMembers()...)
}

// cachedList is a live list whose function keeps its own cache, which outlasts
// changes of value, so a loop that sets every field stays linear.
type cachedList func() []*dom.Node

func (l cachedList) Len() int               { return len(l()) }
func (l cachedList) At(index int) *dom.Node { return l()[index] }

func cachedCollection(c bind.Call, iface string, root *dom.Node, list func(*dom.Node) []*dom.Node) any {
	return c.Kept(root, iface, func() any {
		return &domapi.Collection{Interface: iface, Root: root, List: cachedList(func() []*dom.Node { return list(root) })}
	})
}
