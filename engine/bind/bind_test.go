package bind_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/js"
)

type (
	global struct{ names map[string]any }
	shape  struct{ name string }
	bag    struct {
		items []string
		named map[string]string
	}
	refusal struct{ why string }
)

func (r *refusal) Error() string { return r.why }

func init() {
	bind.DefineFor[*global](bind.Interface{Name: "Global", Members: func() []bind.Member {
		return []bind.Member{
			bind.Getter("replaceable", func(bind.Call, *global) any { return "built in" }),
			bind.Getter("fixed", func(bind.Call, *global) any { return "built in" }).Unforgeable(),
			bind.Method("convert", 2, convert),
			bind.Void("later", 1, func(c bind.Call, _ *global) {
				first, second := c.Callback(0), c.Arg(1)
				c.Defer(func() { c.Apply(first, nil) })
				if !goja.IsUndefined(second) {
					c.Apply(second, nil)
				}
			}),
			bind.Properties[*global]{Named: func(_ bind.Call, g *global, name string) (any, bool) {
				value, ok := g.names[name]
				return value, ok
			}}.Member(),
		}
	}})
	bind.Classify(func(s *shape) string {
		if s.name == "circle" {
			return "Circle"
		}
		return "Shape"
	})
	bind.Define(bind.Interface{
		Name: "Shape", Construct: func(c bind.Call) any { return &shape{c.String(0)} },
		Members: func() []bind.Member {
			return []bind.Member{
				bind.Constant("SIDES", 4),
				bind.Accessor("name", func(_ bind.Call, s *shape) any { return s.name }, func(c bind.Call, s *shape) { s.name = c.String(0) }),
				bind.Method("same", 1, func(c bind.Call, s *shape) any { return bind.Arg[*shape](c, 0, "Shape") == s }),
			}
		},
	})
	bind.Define(bind.Interface{Name: "Circle", Parent: "Shape"})
	bind.Extend("Circle", func() []bind.Member {
		return []bind.Member{bind.Getter("parts", func(c bind.Call, s *shape) any { return c.Kept(s, "parts", func() any { return []int{1} }) })}
	})
	bind.DefineFor[*refusal](bind.Interface{Name: "Refusal", Parent: "Error", Hidden: true, Members: func() []bind.Member {
		return []bind.Member{bind.Getter("message", func(_ bind.Call, r *refusal) any { return r.why })}
	}})
	bind.DefineFor[*bag](bind.Interface{Name: "Bag", Members: bagMembers})
}

func convert(c bind.Call, _ *global) any {
	switch c.String(0) {
	case "int":
		return c.Int(1)
	case "uint":
		return c.Uint(1)
	case "string":
		return c.String(1)
	case "finite":
		return c.Finite(c.Arg(1))
	case "dict":
		return bind.Dict{"z", (*shape)(nil), "a", []string{c.String(1)}}
	case "range":
		return bind.RangeError(c.String(1))
	}
	return &refusal{c.String(1)}
}

func bagMembers() []bind.Member {
	return append(bind.ListIterable(),
		bind.Getter("length", func(_ bind.Call, b *bag) any { return len(b.items) }),
		bind.Properties[*bag]{
			Length: func(b *bag) int { return len(b.items) },
			Item:   func(_ bind.Call, b *bag, i int) any { return b.items[i] },
			Names:  func(b *bag) []string { return slices.Sorted(maps.Keys(b.named)) },
			Named: func(_ bind.Call, b *bag, name string) (any, bool) {
				value, ok := b.named[name]
				return value, ok
			},
			SetNamed: func(c bind.Call, b *bag, name string) bool {
				b.named[name] = c.String(0)
				return true
			},
			DeleteNamed: func(_ bind.Call, b *bag, name string) { delete(b.named, name) },
		}.Member())
}

func newRealm(t testing.TB, names map[string]any) *bind.Realm {
	return bind.NewRealm(js.New(js.Options{}), &global{names}, func(thrown goja.Value) { t.Errorf("reported %v", thrown) })
}

// evaluate gives script's value, or what it threw, as a string.
func evaluate(t *testing.T, r *bind.Realm, script string) string {
	t.Helper()
	value, err := r.RunScript("try {"+script+"} catch (e) { `${e.name}: ${e.message}` }", "test")
	if err != nil {
		t.Fatal(err)
	}
	return value.String()
}

func TestScript(t *testing.T) {
	for _, test := range [][2]string{
		{`[circle instanceof Shape, Object.getPrototypeOf(Circle) === Shape, String(circle)]`, "true,true,[object Circle]"},
		{`[Shape.SIDES, circle.SIDES, Shape.prototype.same.length, Shape.name]`, "4,4,1,Shape"},
		{`[circle === circle, circle.same(circle), circle.parts === circle.parts]`, "true,true,true"},
		{`class Mine extends Shape {}; [new Mine("a") instanceof Mine, new Mine("a").name]`, "true,a"},
		{`function Old() {}; Reflect.construct(Shape, ["a"], Old) instanceof Old`, "true"},
		{`const {value, enumerable} = Object.getOwnPropertyDescriptor(this, "Circle"); [value === circle.constructor, enumerable]`, "true,false"},
		{`const keys = []; for (const key in circle) keys.push(key); keys`, "parts,SIDES,name,same"},
		{`Shape.prototype.same = () => "patched"; delete Shape.prototype.name; [circle.same(), "name" in circle]`, "patched,false"},
		{`const list = bag, {forEach} = []; Array.prototype.forEach = null; list.forEach === forEach`, "true"},
		{`const {same} = circle; delete Shape.prototype.constructor; Shape.prototype.mine = 1; for (let i = 0; i < 20000; i++) circle.name;
			[same === circle.same, Object.hasOwn(Shape.prototype, "constructor"), Reflect.ownKeys(Shape.prototype).map(String)]`, "true,false,SIDES,name,same,mine,Symbol(Symbol.toStringTag)"},
		{`new Circle`, "TypeError: Illegal constructor"},
		{`Shape.call({}, "a")`, "TypeError: Failed to construct 'Shape': Please use the 'new' operator."},
		{`Shape.prototype.name`, "TypeError: Illegal invocation"},
		{`Reflect.get(Circle.prototype, "parts", new Shape("a"))`, "TypeError: Illegal invocation"},
		{`circle.same(bag)`, "TypeError: parameter 1 is not of type 'Shape'."},
		{`circle.same()`, "TypeError: Failed to execute 'same': 1 argument(s) required, but only 0 present."},
		{`Shape = 1; [Shape, circle.name]`, "1,circle"},
		{`replaceable = fixed = "mine"; [replaceable, fixed]`, "mine,built in"},
		{`window = this; window.circle = 1; circle`, "1"},
		{`[-1, 2**32 + 5, NaN, -1.9, "7"].map(n => convert("uint", n))`, "4294967295,5,0,4294967295,7"},
		{`[2**31, -Infinity, -1.9].map(n => convert("int", n))`, "-2147483648,0,-1"},
		{`convert("finite", NaN)`, "TypeError: The provided double value is non-finite."},
		{`convert("string", Symbol())`, "TypeError: Cannot convert a Symbol value to a string"},
		{`JSON.stringify(convert("dict", 1))`, `{"z":null,"a":["1"]}`},
		{`convert("range", "far")`, "RangeError: far"},
		{`try { convert("refuse", "no") } catch (e) { [e instanceof Error, e.message, typeof Refusal] }`, "true,no,undefined"},
		{`[bag[0], bag[2], bag.colour, [...bag], 1 in bag, 2 in bag]`, "a,,red,a,b,true,false"},
		{`[Object.keys(bag), Object.getOwnPropertyNames(bag)].join(" ")`, "0,1 0,1,colour"},
		{`bag.size = 3; bag[0] = "x"; delete bag.colour; [typeof bag.size, bag[0], bag.colour, delete bag[0]]`, "string,a,,false"},
		{`bag.length = 9; bag.length`, "2"},
		{`log = []; later(() => log.push("outer"), () => { later(() => log.push("inner")); log.push("body") }); log`, "inner,body,outer"},
	} {
		r := newRealm(t, map[string]any{"circle": &shape{"circle"}, "bag": &bag{[]string{"a", "b"}, map[string]string{"colour": "red"}}})
		if got := evaluate(t, r, test[0]); got != test[1] {
			t.Errorf("%s\n got %s\nwant %s", test[0], got, test[1])
		}
	}
}

func TestAGlobalThatWasDeletedCanBeDeclaredAgain(t *testing.T) {
	r := newRealm(t, nil)
	evaluate(t, r, `delete this.Shape; delete this.convert; delete this.Bag`)
	const listed = `["Shape", "convert", "Bag"].map(name => Object.getOwnPropertyNames(this).filter(key => key == name).length)`
	if got := evaluate(t, r, `var Shape, convert = 1; [`+listed+`, typeof Bag]`); got != "1,1,0,undefined" {
		t.Errorf("got %s", got)
	}
	if got := evaluate(t, newRealm(t, nil), `[`+listed+`, typeof Bag]`); got != "1,1,1,function" {
		t.Errorf("another realm has %s", got)
	}
}

func TestOneValueInTwoRealms(t *testing.T) {
	shared := &shape{"square"}
	first, second := newRealm(t, map[string]any{"s": shared}), newRealm(t, map[string]any{"s": shared})
	evaluate(t, first, `s.name = "oblong"; s.expando = 1; Shape.prototype.patched = 1`)
	if got := evaluate(t, second, `[s.name, s instanceof Shape, "expando" in s, "patched" in s]`); got != "oblong,true,false,false" {
		t.Errorf("the second realm sees %s", got)
	}
	if back, _ := bind.Unwrap[*shape](second, second.Wrap(shared)); back != shared {
		t.Error("a wrapper does not give its value back")
	}
	if _, ok := bind.Unwrap[*shape](second, first.Wrap(shared)); ok {
		t.Error("one realm accepts another's wrapper")
	}
}

func TestInvokeReportsAndGoesOn(t *testing.T) {
	r := newRealm(t, nil)
	var reported []string
	r.Report = func(thrown goja.Value) { reported = append(reported, thrown.String()) }
	evaluate(t, r, `function fail(why) { Promise.resolve().then(() => ran = true); throw why }`)
	if result := r.Invoke(r.VM.Get("fail"), nil, "boom"); result != nil || !slices.Equal(reported, []string{"boom"}) {
		t.Errorf("result %v, reported %v", result, reported)
	}
	if got := evaluate(t, r, `ran`); got != "true" {
		t.Errorf("the microtask: %s", got)
	}
}

func TestDeferOutsideACallRunsAtOnce(t *testing.T) {
	ran := false
	newRealm(t, nil).Defer(func() { ran = true })
	if !ran {
		t.Error("it waited")
	}
}
