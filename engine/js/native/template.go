package native

import (
	"maps"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// Property is an accessor if it has a Getter, and else holds a Value.
type Property struct {
	Value                              goja.Value
	Getter, Setter                     *goja.Object
	Writable, Enumerable, Configurable bool
}

// Standard is a property as the standard library has them: not enumerable.
func Standard(value goja.Value) Property {
	return Property{Value: value, Writable: true, Configurable: true}
}

// Define gives an ordinary object the property at once.
func (p Property) Define(object *goja.Object, name string, symbol *goja.Symbol) error {
	writable, configurable, enumerable := goja.ToFlag(p.Writable), goja.ToFlag(p.Configurable), goja.ToFlag(p.Enumerable)
	switch {
	case symbol != nil:
		return object.DefineDataPropertySymbol(symbol, p.Value, writable, configurable, enumerable)
	case p.Getter == nil:
		return object.DefineDataProperty(name, p.Value, writable, configurable, enumerable)
	case p.Setter == nil:
		return object.DefineAccessorProperty(name, p.Getter, nil, configurable, enumerable)
	}
	return object.DefineAccessorProperty(name, p.Getter, p.Setter, configurable, enumerable)
}

// Lazy is a property, under Symbol if it has one, that is made when script first touches it.
// Make runs at no moment that a page could predict, so it must have no effect that one could see.
type Lazy struct {
	Name   string
	Symbol *goja.Symbol
	Make   func(*goja.Runtime) Property
}

// Template lists properties once for the process. An object that follows it has them all, in that order, and pays for
// each only when it is touched. This is how goja keeps its own built-ins, so script cannot tell such an object from a plain one.
type Template struct {
	lazies []Lazy
	// compiled holds goja's form of this template, by the one that it is laid over.
	compiled sync.Map
}

// NewTemplate keeps the first place and the last Make of a name that is repeated.
func NewTemplate(lazies ...Lazy) *Template { return &Template{lazies: lazies} }

// compiled is a template as goja keeps it.
type compiled struct {
	reflect.Value
	// added are the names that the template beneath lacks.
	added []unistring.String
}

func (t *Template) over(l *layout, beneath unsafe.Pointer) *compiled {
	found, ok := t.compiled.Load(beneath)
	if !ok {
		found, _ = t.compiled.LoadOrStore(beneath, t.compile(l, beneath))
	}
	return found.(*compiled)
}

func (t *Template) compile(l *layout, beneath unsafe.Pointer) *compiled {
	made := &compiled{Value: reflect.New(l.templateType)}
	if beneath != nil {
		made.Elem().Set(reflect.NewAt(l.templateType, beneath).Elem())
	}
	names, symbols := Private[[]unistring.String](made.Interface(), "propNames"), Private[[]*goja.Symbol](made.Interface(), "symPropNames")
	*names, *symbols = slices.Clip(*names), slices.Clip(*symbols)
	inherited := len(*names)
	byName, bySymbol := ownFactories[unistring.String](made, "props"), ownFactories[*goja.Symbol](made, "symProps")
	for _, lazy := range t.lazies {
		factory := func(vm *goja.Runtime) goja.Value { return l.stored(lazy.Make(vm)) }
		if lazy.Symbol != nil {
			put(bySymbol, symbols, lazy.Symbol, factory)
		} else {
			put(byName, names, unistring.NewFromString(lazy.Name), factory)
		}
	}
	made.added = (*names)[inherited:]
	return made
}

type factory = func(*goja.Runtime) goja.Value

func factoriesOf[K comparable](template *compiled, name string) *map[K]factory {
	at, found := locate(template.Type().Elem(), name)
	if found.Key() != reflect.TypeFor[K]() || !found.Elem().ConvertibleTo(reflect.TypeFor[factory]()) {
		panic("native: goja's " + name + " is now a " + found.String())
	}
	return field[map[K]factory](at).in(template.UnsafePointer())
}

// ownFactories replaces one of a template's maps with a copy.
func ownFactories[K comparable](template *compiled, name string) map[K]factory {
	factories := factoriesOf[K](template, name)
	own := make(map[K]factory, len(*factories))
	maps.Copy(own, *factories)
	*factories = own
	return own
}

func put[K comparable](factories map[K]factory, order *[]K, key K, f factory) {
	if factories[key] == nil {
		*order = append(*order, key)
	}
	factories[key] = f
}

// Object makes an object that follows the template.
func (t *Template) Object(vm *goja.Runtime, prototype *goja.Object) *goja.Object {
	l := insides()
	object, _ := l.newObject(vm, l.templated, "Object", prototype, t.over(l, nil).Value)
	return object
}

// Complete makes all that an object from [Template.Object] has yet to make, and leaves it a plain one,
// in which looking for a name that it lacks takes half the time.
func Complete(object *goja.Object) {
	l := insides()
	if self := l.selfOf(object); self.methods == l.templated.methods {
		object.Keys()
		object.Symbols()
		maps.DeleteFunc(*l.values.in(self.data), func(_ unistring.String, value goja.Value) bool { return value == nil })
		self.methods = l.plain
	}
}

// ExtendGlobal adds the template's names to a global object in which no script has run.
func (t *Template) ExtendGlobal(vm *goja.Runtime) {
	l := insides()
	self := l.selfOf(vm.GlobalObject()).data
	template, names := l.template.in(self), l.names.in(self)
	made := t.over(l, *template)
	if *names == nil {
		*names = *Private[[]unistring.String](reflect.NewAt(l.templateType, *template).Interface(), "propNames")
	}
	// goja would list the template's names when they are first needed, but forgets to when a script declares a variable.
	const roomForVariables = 32
	*names = append(append(make([]unistring.String, 0, len(*names)+len(made.added)+roomForVariables), *names...), made.added...)
	*template = made.UnsafePointer()
}

// ForgetDeletedGlobals takes the names that script has deleted out of the global object's template.
// If one were declared again while it is there, goja would leave it out of the object's keys.
func ForgetDeletedGlobals(vm *goja.Runtime) {
	l := insides()
	self := l.selfOf(vm.GlobalObject()).data
	var own map[unistring.String]factory
	for name, value := range *l.values.in(self) {
		if value != nil {
			continue
		}
		if own == nil {
			made := NewTemplate().compile(l, *l.template.in(self))
			own, *l.template.in(self) = *factoriesOf[unistring.String](made, "props"), made.UnsafePointer()
		}
		delete(own, name)
		delete(*l.values.in(self), name)
	}
}
