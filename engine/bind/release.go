package bind

import (
	"maps"
	"reflect"
	"weak"

	"github.com/dop251/goja"
)

// sweepEvery is how many passing wrappers a realm makes, at least, between looks for those that it can release.
const sweepEvery = 32

var finishers = map[reflect.Type]func(any) bool{}

// Passing says when Go is finished with a T, as with an event that is not on its way: it will
// then show the value again only after script has handed over the wrapper. A realm leaves such
// a wrapper to the garbage collector, which script cannot tell. Call it from an init function.
func Passing[T any](finished func(T) bool) {
	finishers[reflect.TypeFor[T]()] = func(v any) bool { return finished(v.(T)) }
}

// passing is a realm's account of such wrappers.
type passing struct {
	held []any
	// released is keyed by address, which does not keep a wrapper alive.
	released map[uintptr]releasedWrapper
	sweepAt  int
}

type releasedWrapper struct {
	wrapper weak.Pointer[goja.Object]
	shownValue
}

func addressOf(object *goja.Object) uintptr { return reflect.ValueOf(object).Pointer() }

// notePassing hears of each value that gets a wrapper. Once a realm has met others, they may hold any wrapper too.
func (r *Realm) notePassing(v any) {
	if r.membrane != nil || finishers[reflect.TypeOf(v)] == nil {
		return
	}
	if len(r.passing.held) >= max(sweepEvery, r.passing.sweepAt) {
		r.sweep()
	}
	r.passing.held = append(r.passing.held, v)
}

func (r *Realm) sweep() {
	p := &r.passing
	if p.released == nil {
		p.released = map[uintptr]releasedWrapper{}
	}
	maps.DeleteFunc(p.released, func(_ uintptr, w releasedWrapper) bool { return w.wrapper.Value() == nil })
	var unfinished []any
	for _, v := range p.held {
		if !finishers[reflect.TypeOf(v)](v) {
			unfinished = append(unfinished, v)
			continue
		}
		wrapper := r.wrappers[v]
		p.released[addressOf(wrapper)] = releasedWrapper{weak.Make(wrapper), r.shown[wrapper]}
		delete(r.wrappers, v)
		delete(r.shown, wrapper)
	}
	// Sweeps grow apart as they grow longer, which keeps their cost linear.
	p.held, p.sweepAt = unfinished, 2*len(unfinished)+len(p.released)/8
}

// shownBy gives what a wrapper shows, and holds one that was released again.
func (r *Realm) shownBy(object *goja.Object) shownValue {
	shown, ok := r.shown[object]
	if ok || object == nil {
		return shown
	}
	if w, ok := r.passing.released[addressOf(object)]; ok && w.wrapper.Value() == object {
		delete(r.passing.released, addressOf(object))
		r.attach(object, w.value, w.class)
		return w.shownValue
	}
	return shown
}
