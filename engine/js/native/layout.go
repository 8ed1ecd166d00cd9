package native

import (
	"fmt"
	"reflect"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// field is [Private] for a hot path: the place of a T in one of goja's structs, looked up and checked once.
type field[T any] uintptr

func fieldOf[T any](holder reflect.Type, path ...string) field[T] {
	at, found := locate(holder, path...)
	if !found.ConvertibleTo(reflect.TypeFor[T]()) || found.Kind() != reflect.TypeFor[T]().Kind() {
		panic(fmt.Sprintf("native: goja's %v is now a %v", path, found))
	}
	return field[T](at)
}

// pointerOf is fieldOf for a pointer to one of goja's own types, which it gives too.
func pointerOf(holder reflect.Type, path ...string) (field[unsafe.Pointer], reflect.Type) {
	at, found := locate(holder, path...)
	if found.Kind() != reflect.Pointer {
		panic(fmt.Sprintf("native: goja's %v is now a %v", path, found))
	}
	return field[unsafe.Pointer](at), found.Elem()
}

// structOf gives the struct that implements an object.
func structOf(sample *goja.Object) reflect.Type {
	return reflect.ValueOf(sample).Elem().FieldByName("self").Elem().Type().Elem()
}

func locate(holder reflect.Type, path ...string) (at uintptr, found reflect.Type) {
	for _, name := range path {
		f, ok := holder.FieldByName(name)
		if !ok || len(f.Index) != 1 {
			panic(fmt.Sprintf("native: %v has no field %s", holder, name))
		}
		at, holder = at+f.Offset, f.Type
	}
	return at, holder
}

func (f field[T]) in(holder unsafe.Pointer) *T { return (*T)(unsafe.Add(holder, f)) }

// implementation is how Go lays out an object's "self", an interface whose type goja does not export.
type implementation struct{ methods, data unsafe.Pointer }

// kind is one of the structs that implement an object.
type kind struct {
	reflect.Type
	methods unsafe.Pointer
}

// layout is what this package knows of goja's insides. Each kind of object starts with the fields of the one that it embeds.
type layout struct {
	self              field[implementation]
	runtime           field[*goja.Runtime]
	mapper            field[goja.FieldNameMapper]
	functionPrototype field[*goja.Object]
	weakEntries       uintptr

	plain                        unsafe.Pointer
	templated, templatedFunction kind
	class                        field[string]
	object, prototype            field[*goja.Object]
	extensible                   field[bool]
	values                       field[map[unistring.String]goja.Value]
	names                        field[[]unistring.String]
	template                     field[unsafe.Pointer]
	call                         field[func(goja.FunctionCall) goja.Value]
	construct                    field[func([]goja.Value, *goja.Object) *goja.Object]

	propertyPointer                              reflect.Type
	templateType, propertyType                   reflect.Type
	value                                        field[goja.Value]
	getter, setter                               field[*goja.Object]
	writable, enumerable, configurable, accessor field[bool]
}

var insides = sync.OnceValue(func() *layout {
	vm, object := goja.New(), reflect.TypeFor[goja.Object]()
	self, _ := locate(object, "self")
	l := &layout{
		self: field[implementation](self), runtime: fieldOf[*goja.Runtime](object, "runtime"),
		mapper:            fieldOf[goja.FieldNameMapper](reflect.TypeFor[goja.Runtime](), "fieldNameMapper"),
		functionPrototype: fieldOf[*goja.Object](reflect.TypeFor[goja.Runtime](), "global", "FunctionPrototype"),
	}
	weakEntries, _ := pointerOf(object, "weakMapRefs")
	l.weakEntries = uintptr(weakEntries)
	kindOf := func(sample *goja.Object, embedded string) kind {
		t := structOf(sample)
		if at, _ := locate(t, embedded); at != 0 {
			panic(fmt.Sprintf("native: %v no longer starts with %s", t, embedded))
		}
		return kind{t, l.selfOf(sample).methods}
	}
	l.templated, l.templatedFunction = kindOf(vm.GlobalObject(), "baseObject"), kindOf(vm.Get("Object").(*goja.Object), "templatedObject")
	_, base := locate(l.templated.Type, "baseObject")
	if plain := vm.NewObject(); structOf(plain) == base {
		l.plain = l.selfOf(plain).methods
	} else {
		panic("native: a plain object is no longer a " + base.String())
	}
	l.class, l.extensible = fieldOf[string](base, "class"), fieldOf[bool](base, "extensible")
	l.object, l.prototype = fieldOf[*goja.Object](base, "val"), fieldOf[*goja.Object](base, "prototype")
	l.values, l.names = fieldOf[map[unistring.String]goja.Value](base, "values"), fieldOf[[]unistring.String](base, "propNames")
	l.call = fieldOf[func(goja.FunctionCall) goja.Value](l.templatedFunction.Type, "f")
	l.construct = fieldOf[func([]goja.Value, *goja.Object) *goja.Object](l.templatedFunction.Type, "construct")
	l.template, l.templateType = pointerOf(l.templated.Type, "tmpl")

	// Reading "Object" above left a property among the global's values.
	property := reflect.TypeOf((*l.values.in(l.selfOf(vm.GlobalObject()).data))["Object"]).Elem()
	l.propertyType, l.value = property, fieldOf[goja.Value](property, "value")
	l.propertyPointer = reflect.PointerTo(property)
	l.getter, l.setter = fieldOf[*goja.Object](property, "getterFunc"), fieldOf[*goja.Object](property, "setterFunc")
	l.writable, l.enumerable = fieldOf[bool](property, "writable"), fieldOf[bool](property, "enumerable")
	l.configurable, l.accessor = fieldOf[bool](property, "configurable"), fieldOf[bool](property, "accessor")
	return l
})

func (l *layout) selfOf(object *goja.Object) *implementation {
	return l.self.in(unsafe.Pointer(object))
}

func (l *layout) functionPrototypeOf(vm *goja.Runtime) *goja.Object {
	if prototype := *l.functionPrototype.in(unsafe.Pointer(vm)); prototype != nil {
		return prototype
	}
	return vm.ToValue(func(goja.FunctionCall) goja.Value { return nil }).(*goja.Object).Prototype()
}

// newObject makes an object of a templated kind, and gives its implementation too.
func (l *layout) newObject(vm *goja.Runtime, k kind, class string, prototype *goja.Object, template reflect.Value) (*goja.Object, unsafe.Pointer) {
	object, self := new(goja.Object), reflect.New(k.Type).UnsafePointer()
	*l.selfOf(object), *l.runtime.in(unsafe.Pointer(object)) = implementation{k.methods, self}, vm
	*l.class.in(self), *l.extensible.in(self), *l.object.in(self), *l.prototype.in(self) = class, true, object, prototype
	*l.values.in(self), *l.template.in(self) = map[unistring.String]goja.Value{}, template.UnsafePointer()
	return object, self
}

// stored is p as goja keeps it among an object's values.
func (l *layout) stored(p Property) goja.Value {
	if p.Writable && p.Enumerable && p.Configurable {
		return p.Value
	}
	made := reflect.New(l.propertyType)
	at := made.UnsafePointer()
	*l.value.in(at), *l.getter.in(at), *l.setter.in(at), *l.accessor.in(at) = p.Value, p.Getter, p.Setter, p.Getter != nil
	*l.writable.in(at), *l.enumerable.in(at), *l.configurable.in(at) = p.Writable, p.Enumerable, p.Configurable
	return made.Interface().(goja.Value)
}
