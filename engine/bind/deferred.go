package bind

// Calling reports whether script is in the middle of an operation or a setter.
func (r *Realm) Calling() bool { return r.calls > 0 }

// Defer runs f just before the operation or setter in progress returns to
// script, as a custom element's reactions run. With none in progress, f runs
// at once. Either way it is a [Realm.Turn].
func (r *Realm) Defer(f func()) {
	switch caller := r.performer(); caller {
	case nil:
		r.Turn(f)
	case r:
		r.deferred = append(r.deferred, f)
	default:
		caller.deferred = append(caller.deferred, func() { caller.Visit(r, func() { r.Turn(f) }) })
	}
}

// Deferring reports whether Defer would wait.
func (r *Realm) Deferring() bool { return r.performer() != nil }

// performer is the realm of the innermost operation in progress, which may be another window's; nil if there is none.
func (r *Realm) performer() *Realm {
	if r.membrane != nil && r.membrane.circle().performing != nil {
		return r.membrane.circle().performing
	}
	if r.Calling() {
		return r
	}
	return nil
}

// perform runs an operation or a setter, and then what it deferred. What one
// that throws has deferred falls to the call around it, or else to the next.
func (r *Realm) perform(operation func()) {
	first := 0
	if r.Calling() {
		first = len(r.deferred)
	}
	r.calls++
	defer func() { r.calls-- }()
	if r.membrane != nil {
		circle := r.membrane.circle()
		outer := circle.performing
		circle.performing = r
		defer func() { circle.performing = outer }()
	}
	operation()
	for i := first; i < len(r.deferred); i++ {
		if f := r.deferred[i]; f != nil {
			r.deferred[i] = nil
			r.Turn(f)
		}
	}
	r.deferred = r.deferred[:first]
}
