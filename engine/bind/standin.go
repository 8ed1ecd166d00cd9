package bind

import "github.com/dop251/goja"

// standIn is a proxy for an object of another realm, or for a Place.
type standIn struct {
	home     *Realm
	original *goja.Object
	place    Place
	// shadow is the proxy's target. The language checks a trap's answers against
	// it, so it is given whatever the original has promised never to change.
	shadow *goja.Object
	sealed bool
}

func (s *standIn) resolve(viewer *Realm) (*Realm, *goja.Object) {
	if s.place != nil {
		return viewer.lookInto(s.place)
	}
	return s.home, s.original
}

// standInFor gives this realm's one proxy for the original or the place that s names.
func (r *Realm) standInFor(s *standIn) *goja.Object {
	var key any = s.place
	if s.place == nil {
		key = ensureRole(s.original)
	}
	t := r.ensureTie(key)
	if t.wrapper == nil {
		s.shadow = r.shadowFor(s.original)
		proxy, err := r.VM.New(r.reflect.proxy, s.shadow, r.ensureMembrane().handler)
		r.Check(err)
		t.wrapper, ensureRole(proxy).standIn, ensureRole(s.shadow).standIn = proxy, s, s
		if shown := roleOf(s.original).shows; shown != nil {
			ensureRole(proxy).shows = &tie{realm: r, value: shown.value, class: shown.class}
		}
	}
	return t.wrapper
}

func (r *Realm) newHandler() *goja.Object {
	handler := r.VM.CreateObject(nil)
	for t, name := range trapNames {
		r.Check(handler.Set(name, func(call goja.FunctionCall) goja.Value {
			s, args := standInOf(call.Arguments[0].(*goja.Object)), call.Arguments[1:]
			if s.place != nil {
				return r.operateOnPlace(s, trap(t), args)
			}
			return r.operate(s, trap(t), args)
		}))
	}
	return handler
}

// forward does to the original what was done to its proxy.
func (r *Realm) forward(s *standIn, t trap, args ...goja.Value) (result goja.Value) {
	home, original := s.resolve(r)
	r.Visit(home, func() {
		carried := append(make([]any, 0, len(args)+1), original)
		for i, arg := range args {
			switch {
			case t == trapApply && i == 1, t == trapConstruct && i == 0:
				carried = append(carried, home.carryList(r, arg))
			case t == trapDefine && i == 1:
				carried = append(carried, home.carryDescriptor(r, arg))
			default:
				carried = append(carried, home.carry(r, arg))
			}
		}
		result = home.reflectOn(t, carried...)
		switch t {
		case trapKeys:
			result = r.carryList(home, result)
		case trapDescribe:
			result = r.carryDescriptor(home, result)
		default:
			result = r.carry(home, result)
		}
	})
	return result
}

func (r *Realm) carryList(from *Realm, list goja.Value) goja.Value {
	var carried []any
	for _, item := range itemsOf(list) {
		carried = append(carried, r.carry(from, item))
	}
	return r.VM.NewArray(carried...)
}

func (r *Realm) carryDescriptor(from *Realm, descriptor goja.Value) goja.Value {
	fields, ok := descriptor.(*goja.Object)
	if !ok {
		return descriptor
	}
	carried := r.VM.CreateObject(nil)
	for _, name := range fields.Keys() {
		r.Check(carried.Set(name, r.carry(from, fields.Get(name))))
	}
	return carried
}

// operate is forward, and keeps the shadow true to the answer.
func (r *Realm) operate(s *standIn, t trap, args []goja.Value) goja.Value {
	if t == trapApply && s.home.reflect.hasInstance == goja.Value(s.original) {
		if class, ok := args[0].(*goja.Object); ok {
			return r.hasInstance(class, Call{Args: itemsOf(args[1])}.Arg(0))
		}
	}
	result := r.forward(s, t, args...)
	switch succeeded := result.ToBoolean(); {
	case t == trapDescribe && goja.IsUndefined(result) && !s.sealed && r.calledByScript():
		return r.inheritedForLoop(s, args[0])
	case t == trapDescribe:
		r.copyToShadow(s, args[0], result)
	case t == trapDefine && succeeded:
		r.copyToShadow(s, args[0], r.forward(s, trapDescribe, args[0]))
	case t == trapDelete && succeeded, t == trapHas && !succeeded:
		r.reflectOn(trapDelete, s.shadow, args[0])
	case t == trapKeys && s.sealed:
		r.pruneShadow(s, itemsOf(result))
	case t == trapIsExtensible && !succeeded, t == trapPreventExtensions && succeeded:
		r.sealShadow(s)
	case t == trapGet && goja.IsUndefined(result) && args[0] == goja.Value(goja.SymToStringTag):
		// Object.prototype.toString cannot see through a proxy, and libraries tell dates and errors by it.
		if class := s.original.ClassName(); class != "Object" && class != "Array" && class != "Function" {
			return r.VM.ToValue(class)
		}
	}
	return result
}

// calledByScript tells a trap that syntax set off from one that a built-in function did.
func (r *Realm) calledByScript() bool {
	frames := r.VM.CaptureCallStack(1, nil)
	return len(frames) > 0 && frames[0].Position().Line > 0
}

// inheritedForLoop describes a key for a for-in loop. goja asks the object itself
// about the keys of a prototype that is a proxy, and would skip them all.
func (r *Realm) inheritedForLoop(s *standIn, key goja.Value) goja.Value {
	prototype, _ := r.forward(s, trapGetPrototype).(*goja.Object)
	for ; prototype != nil; prototype = prototype.Prototype() {
		if found, ok := r.reflectOn(trapDescribe, prototype, key).(*goja.Object); ok {
			return r.Value(Dict{"configurable", true, "enumerable", found.Get("enumerable")})
		}
	}
	return goja.Undefined()
}

// hasInstance is instanceof, asked where the class lives: goja refuses a class that is a proxy.
func (r *Realm) hasInstance(class *goja.Object, v goja.Value) (result goja.Value) {
	home, original := r.Original(class)
	r.Visit(home, func() { result = home.Apply(home.reflect.hasInstance, original, v) })
	return result
}
