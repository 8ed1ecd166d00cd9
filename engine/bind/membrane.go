package bind

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

// membrane is a realm's dealings with other realms. An object never leaves its
// runtime: elsewhere a proxy stands in for it, and turns back into the object
// when it comes home. A realm that has met no other has no membrane.
type membrane struct {
	joined  *circle
	handler *goja.Object

	door     *goja.Object
	entering func()
	// caller is the realm that made the innermost visit to this one.
	caller *Realm
	depth  int
	// owed says that a visitor has promised to run this realm's microtasks.
	owed bool
}

// circle is a set of realms that can reach one another's objects. It does not list them, so that it keeps none alive.
type circle struct {
	// merged is the circle that this one has become part of, if any.
	merged *circle
	// performing is the realm of the innermost operation in progress.
	performing *Realm
}

// Reading a getter is the one way into a runtime that does not run its
// microtasks on the way out, which is too early while the visitor's script goes on.
var doorProgram = native.Program(`enter => ({ get ` + doorName + `() { enter() } })`)

const doorName = "crossRealm"

// deepestVisit bounds recursion between realms. An exception captures the
// stack again at each crossing, so unwinding takes the square of the depth.
const deepestVisit = 200

func (r *Realm) ensureMembrane() *membrane {
	if r.membrane == nil {
		m := &membrane{joined: &circle{}, handler: r.newHandler()}
		r.membrane = m
		makeDoor, err := r.VM.RunProgram(doorProgram())
		r.Check(err)
		m.door = r.Apply(makeDoor, nil, r.VM.ToValue(func(goja.FunctionCall) goja.Value {
			m.entering()
			return goja.Undefined()
		})).(*goja.Object)
	}
	return r.membrane
}

// meet joins the circles of two realms.
func (r *Realm) meet(other *Realm) {
	switch ours, theirs := r.ensureMembrane().circle(), other.ensureMembrane().circle(); {
	case ours == theirs:
	case theirs.performing != nil: // its operation will end, and say so, in that circle
		ours.merged = theirs
	default:
		theirs.merged = ours
	}
}

func (m *membrane) circle() *circle {
	for m.joined.merged != nil {
		m.joined = m.joined.merged
	}
	return m.joined
}

func (r *Realm) hasMet(other *Realm) bool {
	return r.membrane != nil && other.membrane != nil && r.membrane.circle() == other.membrane.circle()
}

// Visit runs f in another realm, from script in this one. What f throws is
// thrown here, and the microtasks that it queues run among this realm's.
func (r *Realm) Visit(home *Realm, f func()) {
	if home == r {
		f()
		return
	}
	r.meet(home)
	m := home.membrane
	if m.depth >= deepestVisit {
		r.Check(RangeError("Maximum call stack size exceeded"))
	}
	m.depth++
	defer func(outer *Realm) { m.caller, m.depth = outer, m.depth-1 }(m.caller)
	var err error
	m.caller, m.entering = r, func() { err = home.Enter(f) }
	if exception := home.VM.Try(func() { m.door.Get(doorName) }); exception != nil {
		err = exception
	}
	if !m.owed {
		m.owed = true
		r.QueueMicrotask(func() {
			m.owed = false
			home.Turn(func() {})
		})
	}
	r.Check(err)
}

// Caller is the realm whose script called the member that is running, which
// the standard calls the incumbent: parent.postMessage() runs in the parent's realm, for the child's.
func (r *Realm) Caller() *Realm {
	if r.membrane == nil || r.membrane.caller == nil {
		return r
	}
	const mostNativeFrames = 16
	for _, frame := range r.VM.CaptureCallStack(mostNativeFrames, nil) {
		if frame.Position().Filename != "" {
			break
		}
		if strings.HasSuffix(frame.FuncName(), doorName) {
			return r.membrane.caller
		}
	}
	return r
}

// Original gives the object that another stands in for, with its realm. Any
// other object is its own original, and so is the proxy of a [Place].
func (r *Realm) Original(object *goja.Object) (*Realm, *goja.Object) {
	if s := standInOf(object); s != nil && s.place == nil {
		return s.home, s.original
	}
	return r, object
}

// HomeOf is the realm that made a value.
func (r *Realm) HomeOf(v goja.Value) *Realm {
	object, _ := v.(*goja.Object)
	home, _ := r.Original(object)
	return home
}

// adopt gives a value of any realm in the circle as this realm may hold it.
func (r *Realm) adopt(v goja.Value) goja.Value {
	object, isObject := v.(*goja.Object)
	if !isObject || r.membrane == nil {
		return v
	}
	runtime := native.RuntimeOf(object)
	if runtime == r.VM {
		return object
	}
	home := native.Owner[*Realm](runtime)
	if !r.hasMet(home) {
		panic(r.VM.NewTypeError("The object belongs to a window that is out of reach."))
	}
	if s := standInOf(object); s != nil && s.place != nil {
		return r.proxyOfPlace(s.place)
	} else if s != nil {
		return r.adopt(s.original)
	}
	if occupant, ok := home.Global.(Occupant); ok && object == home.global {
		return r.proxyOfPlace(occupant.Place())
	}
	return r.standInFor(&standIn{home: home, original: object})
}

// carry is adopt for a value whose realm is known, which lets the symbols of Symbol.for cross too.
func (r *Realm) carry(from *Realm, v goja.Value) goja.Value {
	if symbol, ok := v.(*goja.Symbol); ok && from != r {
		if key := from.Apply(from.reflect.symbolKey, nil, symbol); !goja.IsUndefined(key) {
			return r.Apply(r.reflect.symbolFor, nil, key)
		}
	}
	return r.adopt(v)
}

// adoptThrown is deferred by a member, whose Go code may have worked on an argument from another realm and thrown there.
func (r *Realm) adoptThrown() {
	switch thrown := recover().(type) {
	case nil:
	case *goja.Object:
		panic(r.adopt(thrown))
	case *goja.Exception:
		panic(r.throwable(thrown))
	default:
		panic(thrown)
	}
}

// relay runs a member in its receiver's realm, where the state that goes with the receiver is kept.
func (r *Realm) relay(m *Member, call goja.FunctionCall, run func(*Realm, goja.FunctionCall) goja.Value) (result goja.Value) {
	defer r.adoptThrown()
	this, _ := call.This.(*goja.Object)
	s := standInOf(this)
	if s == nil {
		return run(r, call)
	}
	home, original := s.resolve(r)
	if s.place != nil && original != home.global {
		return r.useOutside(original, m, call.Arguments)
	}
	r.Visit(home, func() {
		args := make([]goja.Value, len(call.Arguments))
		for i, arg := range call.Arguments {
			args[i] = home.carry(r, arg)
		}
		result = r.carry(home, run(home, goja.FunctionCall{This: original, Arguments: args}))
	})
	return result
}
