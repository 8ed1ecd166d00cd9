package htmlapi

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/messageapi"
	"github.com/hesod/hesod/engine/window"
)

func init() {
	bind.DefineOutside(func(r *bind.Realm, place bind.Place) *goja.Object { return outsideWindow(r, place.(*window.Frame)) })
}

// outsideWindow is all that another origin may use of the window in a frame.
func outsideWindow(r *bind.Realm, f *window.Frame) *goja.Object {
	o, location := &outside{Realm: r, frame: f, hasChildren: true}, outsideLocation(r, f)
	for _, name := range []string{"window", "self", "frames"} {
		o.attribute(name, func(w *window.Window) any { return w }, nil)
	}
	o.attribute("location", func(*window.Window) any { return location }, assign)
	o.attribute("closed", func(w *window.Window) any { return w.Frame.Closed() }, nil)
	o.attribute("length", func(w *window.Window) any { return len(w.Children()) }, nil)
	o.attribute("top", func(w *window.Window) any { return w.Top() }, nil)
	o.attribute("parent", func(w *window.Window) any { return w.Parent() }, nil)
	o.attribute("opener", func(w *window.Window) any { return w.Opener() }, nil)
	o.method("close", func(_ bind.Call, w *window.Window) { w.Close() })
	o.method("focus", func(bind.Call, *window.Window) {})
	o.method("blur", func(bind.Call, *window.Window) {})
	o.method("postMessage", messageapi.PostToWindow)
	return o.object()
}

func outsideLocation(r *bind.Realm, f *window.Frame) *goja.Object {
	o := &outside{Realm: r, frame: f}
	o.attribute("href", nil, assign)
	o.method("replace", replaceLocation)
	return o.object()
}

// outside is an object with a few properties, which throws a SecurityError for any other. It is made in the viewer's realm.
type outside struct {
	*bind.Realm
	frame       *window.Frame
	hasChildren bool
	names       []string
	properties  []goja.PropertyDescriptor
}

// harmlessSymbols read as undefined, as "then" does, so that a promise can hold the object.
var harmlessSymbols = []*goja.Symbol{goja.SymToStringTag, goja.SymHasInstance, goja.SymIsConcatSpreadable}

func readOnly(value goja.Value) goja.PropertyDescriptor {
	return goja.PropertyDescriptor{Value: value, Writable: goja.FLAG_FALSE, Enumerable: goja.FLAG_FALSE, Configurable: goja.FLAG_TRUE}
}

func (o *outside) void(name string, run func(bind.Call, *window.Window)) goja.Value {
	return o.Func(name, func(c bind.Call) any {
		run(c, o.frame.Window)
		return goja.Undefined()
	})
}

func (o *outside) method(name string, run func(bind.Call, *window.Window)) {
	o.names, o.properties = append(o.names, name), append(o.properties, readOnly(o.void(name, run)))
}

func (o *outside) attribute(name string, get func(*window.Window) any, set func(bind.Call, *window.Window)) {
	property := goja.PropertyDescriptor{Enumerable: goja.FLAG_FALSE, Configurable: goja.FLAG_TRUE}
	if get != nil {
		property.Getter = o.Func("get "+name, func(bind.Call) any { return get(o.frame.Window) })
	}
	if set != nil {
		property.Setter = o.void("set "+name, set)
	}
	o.names, o.properties = append(o.names, name), append(o.properties, property)
}

func (o *outside) denial() goja.Value {
	return o.Thrown(dom.Throw("SecurityError", "Blocked a frame with origin %q from accessing a cross-origin frame.", o.Global.(*window.Window).Origin))
}

func (o *outside) describe(_ *goja.Object, name string) goja.PropertyDescriptor {
	if i := slices.Index(o.names, name); i >= 0 {
		return o.properties[i]
	}
	if child := childNamed(o.frame.Window, name); child != nil && o.hasChildren {
		property := readOnly(o.Value(child))
		property.Enumerable = goja.ToFlag(name != child.Frame.Name)
		return property
	}
	if name != "then" {
		panic(o.denial())
	}
	return readOnly(goja.Undefined())
}

func (o *outside) describeSymbol(_ *goja.Object, symbol *goja.Symbol) goja.PropertyDescriptor {
	if !slices.Contains(harmlessSymbols, symbol) {
		panic(o.denial())
	}
	return readOnly(goja.Undefined())
}

// use calls a getter or setter, of which there may be none.
func (o *outside) use(accessor goja.Value, args ...any) goja.Value {
	if accessor == nil {
		panic(o.denial())
	}
	return o.Apply(accessor, nil, args...)
}

func (o *outside) keys(*goja.Object) *goja.Object {
	var keys []any
	if o.hasChildren {
		for i := range o.frame.Window.Children() {
			keys = append(keys, strconv.Itoa(i))
		}
	}
	for _, name := range o.names {
		keys = append(keys, name)
	}
	keys = append(keys, "then")
	for _, symbol := range harmlessSymbols {
		keys = append(keys, symbol)
	}
	return o.VM.NewArray(keys...)
}

func (o *outside) object() *goja.Object {
	return o.VM.ToValue(o.VM.NewProxy(o.VM.CreateObject(nil), &goja.ProxyTrapConfig{
		GetOwnPropertyDescriptor: o.describe, GetOwnPropertyDescriptorSym: o.describeSymbol, OwnKeys: o.keys,
		Get: func(_ *goja.Object, name string, _ goja.Value) goja.Value {
			property := o.describe(nil, name)
			if property.Value != nil {
				return property.Value
			}
			return o.use(property.Getter)
		},
		GetSym: func(_ *goja.Object, symbol *goja.Symbol, _ goja.Value) goja.Value {
			return o.describeSymbol(nil, symbol).Value
		},
		Set: func(_ *goja.Object, name string, value, _ goja.Value) bool {
			o.use(o.describe(nil, name).Setter, value)
			return true
		},
		Has: func(_ *goja.Object, name string) bool { return o.describe(nil, name).Configurable.Bool() },
		HasSym: func(_ *goja.Object, symbol *goja.Symbol) bool {
			return o.describeSymbol(nil, symbol).Configurable.Bool()
		},
		SetPrototypeOf:    func(_, prototype *goja.Object) bool { return prototype == nil },
		PreventExtensions: func(*goja.Object) bool { return false },
		SetSym:            func(*goja.Object, *goja.Symbol, goja.Value, goja.Value) bool { panic(o.denial()) },
		DefineProperty:    func(*goja.Object, string, goja.PropertyDescriptor) bool { panic(o.denial()) },
		DefinePropertySym: func(*goja.Object, *goja.Symbol, goja.PropertyDescriptor) bool { panic(o.denial()) },
		DeleteProperty:    func(*goja.Object, string) bool { panic(o.denial()) },
		DeletePropertySym: func(*goja.Object, *goja.Symbol) bool { panic(o.denial()) },
	})).(*goja.Object)
}
