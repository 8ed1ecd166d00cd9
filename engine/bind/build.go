package bind

import (
	"sync"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

// A page uses a few dozen of the thousands of members that it can see. So prototypes, constructors and the global object follow
// templates, which belong to the process, and a realm makes each of their properties when script touches it.

type builtClass struct{ constructor, prototype *goja.Object }

// part is one of the objects that hold an interface's members.
type part int

const (
	ordinaryPrototype part = iota
	// The members of a global's own interface are on the global object, and not on its prototype.
	globalPrototype
	globalObject
	interfaceObject
)

type templateKey struct {
	class    *class
	part     part
	exposure exposure
}

var templates sync.Map

func (r *Realm) template(c *class, p part) *native.Template {
	key := templateKey{c, p, r.exposure}
	found, ok := templates.Load(key)
	if !ok {
		found, _ = templates.LoadOrStore(key, native.NewTemplate(key.lazies()...))
	}
	return found.(*native.Template)
}

func (k templateKey) lazies() (lazies []native.Lazy) {
	c := k.class
	if k.part == interfaceObject {
		return k.statics()
	}
	if k.part != globalObject {
		tag := native.Property{Value: native.SharedString(c.Name), Configurable: true}
		lazies = append(lazies, lazyConstructor("constructor", c),
			native.Lazy{Symbol: goja.SymToStringTag, Make: func(*goja.Runtime) native.Property { return tag }})
	}
	for i := range c.members {
		if m := &c.members[i]; k.part != globalPrototype && m.exotic == nil && k.exposure.shows(c.Name, m.name) {
			lazies = append(lazies, lazyMember(c, m, k.part == globalObject))
		}
	}
	if k.part == globalObject {
		for _, c := range classes {
			if !c.Hidden && k.exposure.shows(c.Name, "") {
				lazies = append(lazies, lazyConstructor(c.Name, c))
			}
		}
	}
	return lazies
}

func (k templateKey) statics() []native.Lazy {
	c := k.class
	lazies := append(native.Signature(c.Name, 0), native.Lazy{Name: "prototype", Make: func(vm *goja.Runtime) native.Property {
		return native.Property{Value: native.Owner[*Realm](vm).prototypeOf(c), Writable: true}
	}})
	for i := range c.members {
		if m := &c.members[i]; m.constant && k.exposure.shows(c.Name, m.name) {
			lazies = append(lazies, lazyMember(nil, m, false))
		}
	}
	for i := range c.statics {
		lazies = append(lazies, lazyMember(nil, &c.statics[i], false))
	}
	return lazies
}

func lazyMember(owner *class, m *Member, onGlobal bool) native.Lazy {
	return native.Lazy{Name: m.name, Symbol: m.symbol, Make: func(vm *goja.Runtime) native.Property {
		return native.Owner[*Realm](vm).property(owner, m, onGlobal)
	}}
}

func lazyConstructor(name string, c *class) native.Lazy {
	return native.Lazy{Name: name, Make: func(vm *goja.Runtime) native.Property {
		return native.Standard(native.Owner[*Realm](vm).Constructor(c.Name))
	}}
}

func (r *Realm) prototypeOf(c *class) *goja.Object {
	if prototype := r.built[c].prototype; prototype != nil {
		return prototype
	}
	parent, p := r.reflect.objectPrototype, ordinaryPrototype
	switch {
	case c.FactoryFor != "":
		return r.prototypeOf(classNamed(c.FactoryFor))
	case c.Parent == "Error":
		parent = r.VM.NewTypeError().Prototype().Prototype()
	case c.Parent != "":
		parent = r.prototypeOf(classNamed(c.Parent))
	}
	if c == r.globalClass {
		p = globalPrototype
	}
	prototype := r.template(c, p).Object(r.VM, parent)
	r.built[c] = builtClass{r.built[c].constructor, prototype}
	// These are taken from the realm as it is now, before script has had more time to change it.
	for _, m := range c.data {
		if m.symbol != nil {
			prototype.GetSymbol(m.symbol)
		} else {
			prototype.Get(m.name)
		}
	}
	return prototype
}

// Constructor gives the named interface's constructor, whatever script has done to the global.
func (r *Realm) Constructor(name string) *goja.Object {
	c := classNamed(name)
	if constructor := r.built[c].constructor; constructor != nil {
		return constructor
	}
	constructor := r.template(c, interfaceObject).Constructor(r.VM, func(call goja.ConstructorCall) *goja.Object { return r.construct(c, call) })
	r.built[c] = builtClass{constructor, r.built[c].prototype}
	if c.Parent != "" && c.Parent != "Error" {
		r.Check(constructor.SetPrototype(r.Constructor(c.Parent)))
	}
	return constructor
}

// completeEvery is about as many uses of a member as lose the time that it takes to complete an element's prototypes.
const completeEvery = 1 << 13

// noteUse samples the receivers of members, and completes the prototypes of those that it catches.
// A name takes longer to pass through a templated prototype, which only a busy page would notice.
func (r *Realm) noteUse(receiver *class) {
	if r.uses++; r.uses%completeEvery == 0 {
		for _, c := range receiver.lineage {
			native.Complete(r.prototypeOf(c))
		}
	}
}
