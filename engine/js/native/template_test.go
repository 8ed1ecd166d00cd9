package native_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"pgregory.net/rapid"

	"github.com/hesod/hesod/engine/js/native"
)

// made is the owner of a runtime: the names of the properties made in it.
type made struct{ names []string }

var lazies = []native.Lazy{
	lazy("method", nil, func(f *goja.Object) native.Property {
		return native.Property{Value: f, Writable: true, Enumerable: true, Configurable: true}
	}),
	lazy("hidden", nil, func(f *goja.Object) native.Property { return native.Standard(f) }),
	lazy("fixed", nil, func(f *goja.Object) native.Property { return native.Property{Value: f, Enumerable: true} }),
	lazy("getter", nil, func(f *goja.Object) native.Property {
		return native.Property{Getter: f, Enumerable: true, Configurable: true}
	}),
	lazy("accessor", nil, func(f *goja.Object) native.Property { return native.Property{Getter: f, Setter: f, Enumerable: true} }),
	lazy("symbol", goja.SymMatch, func(f *goja.Object) native.Property { return native.Standard(f) }),
}

var template = native.NewTemplate(lazies...)

func lazy(name string, symbol *goja.Symbol, hold func(*goja.Object) native.Property) native.Lazy {
	return native.Lazy{Name: name, Symbol: symbol, Make: func(vm *goja.Runtime) native.Property {
		owner := native.Owner[*made](vm)
		owner.names = append(owner.names, name)
		return hold(native.Function(vm, name, 2, func(goja.FunctionCall) goja.Value { return vm.ToValue(name) }))
	}}
}

func newRuntime() (*goja.Runtime, *made) {
	vm, owner := goja.New(), &made{}
	native.AddOwner(vm, owner)
	return vm, owner
}

func run(vm *goja.Runtime, script string) string {
	return native.Must(vm.RunString("try {" + script + "} catch (e) { e.name }")).String()
}

func TestOnlyWhatIsTouchedIsMade(t *testing.T) {
	vm, owner := newRuntime()
	native.Check(vm.Set("o", template.Object(vm, nil)))
	got := run(vm, `const heir = Object.create(o); ["fixed" in heir, Object.getOwnPropertyNames(o), heir.getter, o.method === heir.method]`)
	if got != "true,method,hidden,fixed,getter,accessor,getter,true" || !slices.Equal(owner.names, []string{"getter", "method"}) {
		t.Errorf("got %s, and made %v", got, owner.names)
	}
}

func TestTheGlobalListsItsTemplateAmongItsVariables(t *testing.T) {
	vm, _ := newRuntime()
	native.NewTemplate(lazies[:2]...).ExtendGlobal(vm)
	got := run(vm, `var mine, hidden; const names = Object.getOwnPropertyNames(this); [names[0], names.slice(-3), hidden(), Object.keys(this)]`)
	if want := "Object,method,hidden,mine,hidden,method,mine"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Each step is a statement about an object o and a key k.
var steps = []string{
	`o[k]`, `o[k] = 1`, `heir[k]`,
	`heir[k] = 2`, `k in heir`, `Object.hasOwn(o, k)`,
	`delete o[k]`, `with (heir) method`, `Object.defineProperty(o, k, {value: 3}), 0`,
	`Object.defineProperty(o, k, {enumerable: false}), 0`, `Object.defineProperty(o, k, {get() { return 4 }}), 0`, `show(Object.getOwnPropertyDescriptor(o, k))`,
	`Reflect.ownKeys(o).map(String)`, `Object.keys(o)`, `show({...o})`,
	`show(Object.getOwnPropertyDescriptors(o))`, `let all = []; for (const key in heir) all.push(key); all`, `Object.freeze(o), 0`,
	`Object.preventExtensions(o), 0`, `Object.isFrozen(o)`, `Reflect.setPrototypeOf(o, {extra: 5})`,
	`Reflect.set(o, k, 6, heir)`, `Object.prototype.toString.call(o)`, `typeof o`,
}

// agree takes the same random steps on two objects.
func agree(t *rapid.T, plain, templated func(*goja.Runtime) *goja.Object) {
	var runtimes []*goja.Runtime
	for _, build := range []func(*goja.Runtime) *goja.Object{plain, templated} {
		vm, _ := newRuntime()
		native.Check(vm.Set("o", build(vm)))
		run(vm, `var heir = Object.create(o), show = v => JSON.stringify(v, (_, v) => typeof v == "function" ? String(v) : v)`)
		runtimes = append(runtimes, vm)
	}
	keys := strings.Fields(`"method" "hidden" "fixed" "getter" "accessor" "name" "length" "extra" 7 Symbol.match Symbol.split`)
	completeAt := rapid.IntRange(0, 24).Draw(t, "complete at")
	for i := range 12 {
		if i == completeAt {
			native.Complete(runtimes[1].Get("o").(*goja.Object))
		}
		step := rapid.SampledFrom(steps).Draw(t, "step")
		script := "const k = " + rapid.SampledFrom(keys).Draw(t, "key") + ";" + step
		if want, got := run(runtimes[0], script), run(runtimes[1], script); got != want {
			t.Fatalf("%s gave %s, not %s", script, got, want)
		}
	}
}

func TestScriptCannotTellATemplatedObjectFromAPlainOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		agree(t, func(vm *goja.Runtime) *goja.Object {
			object := vm.NewObject()
			for _, l := range lazies {
				native.Check(l.Make(vm).Define(object, l.Name, l.Symbol))
			}
			return object
		}, func(vm *goja.Runtime) *goja.Object { return template.Object(vm, vm.NewObject().Prototype()) })
	})
}

func TestScriptCannotTellAFunctionFromOneOfGojas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		agree(t, func(vm *goja.Runtime) *goja.Object { return vm.Get("parseInt").(*goja.Object) }, func(vm *goja.Runtime) *goja.Object {
			return native.Function(vm, "parseInt", 2, func(goja.FunctionCall) goja.Value { return nil })
		})
	})
}
