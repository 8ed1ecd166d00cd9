package dom

import "slices"

// AbortSignal tells work in progress to stop.
type AbortSignal struct {
	Target
	Aborted bool
	// Reason is a value of script's, or an *Exception.
	Reason any

	steps               []*func()
	sources, dependents []*AbortSignal
	dependent           bool
}

// AnySignal makes a signal that aborts with the first of signals to do so.
func AnySignal(signals ...*AbortSignal) *AbortSignal {
	result := &AbortSignal{dependent: true}
	for _, signal := range signals {
		if signal.Aborted {
			return &AbortSignal{Aborted: true, Reason: signal.Reason}
		}
	}
	seen := map[*AbortSignal]bool{}
	for _, signal := range signals {
		sources := signal.sources
		if !signal.dependent {
			sources = []*AbortSignal{signal}
		}
		for _, source := range sources {
			if !seen[source] {
				seen[source] = true
				result.sources = append(result.sources, source)
				source.dependents = append(swept(source.dependents, func(other *AbortSignal) bool { return other.Aborted }), result)
			}
		}
	}
	return result
}

// OnAbort adds a step that runs before the abort event. It never runs if the signal has already aborted,
// or once drop is called: a signal may outlast the work by far, and should not keep it alive.
func (s *AbortSignal) OnAbort(step func()) (drop func()) {
	// One that follows no signal never aborts, and its steps would keep every finished fetch alive.
	if !s.Aborted && (!s.dependent || len(s.sources) > 0) {
		s.steps = append(swept(s.steps, func(other *func()) bool { return *other == nil }), &step)
	}
	return func() { step = nil }
}

// swept drops what is over from a list that is full, and leaves as much room as is in use, so that sweeping stays linear.
func swept[T any](list []T, over func(T) bool) []T {
	if len(list) < cap(list) {
		return list
	}
	list = slices.DeleteFunc(list, over)
	return slices.Grow(list, len(list))
}

// Abort aborts the signal and those that depend on it. A nil reason is an AbortError.
func (s *AbortSignal) Abort(reason any) {
	if s.Aborted {
		return
	}
	if reason == nil {
		reason = Throw("AbortError", "signal is aborted without reason")
	}
	var aborted []*AbortSignal
	for _, signal := range append([]*AbortSignal{s}, s.dependents...) {
		if !signal.Aborted {
			signal.Aborted, signal.Reason = true, reason
			aborted = append(aborted, signal)
		}
	}
	for _, signal := range aborted {
		steps := signal.steps
		signal.steps, signal.dependents = nil, nil
		for _, step := range steps {
			if *step != nil {
				(*step)()
			}
		}
		Fire(signal, "abort", 0)
	}
}
