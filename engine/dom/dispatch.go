package dom

import "sync"

// Activation is what a click does besides calling listeners. Making it may
// already change state, as a checkbox is ticked before its listeners run;
// it is then called to finish, or with canceled set to undo.
type Activation func(canceled bool)

// hop is one stop on an event's path, with the targets as that stop sees them.
type hop struct {
	at, target, related EventTarget
	// secrecy grows on entering a closed shadow tree and falls on leaving one.
	secrecy int
	// shadowed says that the stop was in a shadow tree when the dispatch began.
	shadowed bool
}

type shortPath [32]hop

// sparePaths spares each event the making of its path.
var sparePaths = sync.Pool{New: func() any { return new(shortPath) }}

// Dispatch sends an event to target, and reports whether it was not canceled.
func Dispatch(target EventTarget, e *Event) bool { return DispatchAs(target, target, e) }

// DispatchAs is Dispatch with another object shown as the event's target, as
// a window's load event shows the document.
func DispatchAs(target, shown EventTarget, e *Event) bool {
	node, _ := target.(*Node)
	view, _ := target.(View)
	var activation Activation
	room := sparePaths.Get().(*shortPath)
	if node == nil {
		for at := target; at != nil; at = eventParent(at) {
			e.path = append(e.path, hop{at: at, target: shown, related: e.RelatedTarget})
		}
	} else {
		view = node.Doc.View
		e.path = node.eventPath(e, room[:0])
		activation = e.activation(view)
	}
	private := e.endsInShadowTree()
	if e.TimeStamp == 0 && view != nil {
		e.TimeStamp = view.Timestamp()
	}
	for i := len(e.path) - 1; i >= 0; i-- {
		e.invoke(i, Capturing)
	}
	for i := range e.path {
		e.invoke(i, Bubbling)
	}
	used := min(len(e.path), len(room))
	e.finish(private)
	clear(room[:used])
	sparePaths.Put(room)
	if activation != nil {
		activation(e.Canceled)
	}
	return !e.Canceled
}

// eventParent is where an event goes on to from a target that is no node, as from a database request to its transaction.
func eventParent(target EventTarget) EventTarget {
	if child, ok := target.(interface{ EventParent() EventTarget }); ok {
		return child.EventParent()
	}
	return nil
}

func (n *Node) eventPath(e *Event, path []hop) []hop {
	related, _ := e.RelatedTarget.(*Node)
	origin := n.Root()
	target, targetRoot, root := n, origin, origin
	for at, secrecy := n, 0; at != nil; {
		h := hop{at, target, e.RelatedTarget, secrecy, root.Host() != nil}
		if related != nil {
			seen := related.Retarget(at)
			if seen == target && (target != n || seen != related) {
				break // from here on, the event would seem to go from a host to itself
			}
			h.related = seen
		}
		path = append(path, h)
		if at.Type == DocumentNode && at.Doc.View != nil && e.Type != "load" {
			path = append(path, hop{at.Doc.View, h.target, h.related, secrecy, false})
		}
		if at.Host() != nil && at.Shadow().Closed {
			secrecy--
		}
		switch slot := at.AssignedSlot(); {
		case slot != nil:
			if at.Parent.Shadow().Closed {
				secrecy++
			}
			at, root = slot, at.Parent.ShadowRoot()
		case at == origin && e.Flags&Composed == 0:
			at = nil
		case at == targetRoot && at.Host() != nil:
			at = at.Host()
			root = at.Root()
			target, targetRoot = at, root
		case at.Host() != nil:
			at, root = at.Host(), at.Host().Root()
		default:
			at = at.Parent
		}
	}
	return path
}

func (e *Event) activation(view View) Activation {
	if e.Type != "click" || view == nil || e.Interface != "MouseEvent" && e.Interface != "PointerEvent" {
		return nil
	}
	for _, h := range e.path {
		if n, ok := h.at.(*Node); ok && (e.Flags&Bubbles != 0 || h.at == h.target) {
			if activation := view.Activation(n, e); activation != nil {
				return activation
			}
		}
	}
	return nil
}

func (e *Event) invoke(index int, phase Phase) {
	h := e.path[index]
	atTarget := index == 0 || h.at == h.target
	if phase == Bubbling && !atTarget && e.Flags&Bubbles == 0 {
		return
	}
	e.Target, e.RelatedTarget = h.target, h.related
	listeners := listenersOf(h.at)
	if e.Stopped || listeners == nil {
		return
	}
	e.CurrentTarget, e.Phase, e.InShadowTree = h.at, phase, h.shadowed
	if atTarget {
		e.Phase = AtTarget
	}
	if e.Trusted && (e.Interface == "AnimationEvent" || e.Interface == "TransitionEvent") && !listeners.Has(e.Type) {
		defer func(modern string) { e.Type = modern }(e.Type)
		e.Type = HandlerType("webkit" + e.Type)
	}
	for _, listener := range listeners.listFor(e.Type).all {
		if listener.Type != e.Type || listener.removed || listener.Capture != (phase == Capturing) {
			continue
		}
		if listener.Once {
			listeners.Remove(listener)
		}
		e.inPassiveListener = listener.Passive
		listener.Handle(e)
		e.inPassiveListener = false
		if e.StoppedImmediately {
			return
		}
	}
}

// endsInShadowTree reports whether the event's last targets are nodes that must stay inside their tree.
func (e *Event) endsInShadowTree() bool {
	inShadowTree := func(target EventTarget) bool {
		n, ok := target.(*Node)
		return ok && n.Root().Host() != nil
	}
	last := len(e.path) - 1
	return last >= 0 && (inShadowTree(e.path[last].target) || inShadowTree(e.path[last].related))
}

func (e *Event) finish(private bool) {
	if private {
		e.Target, e.RelatedTarget = nil, nil
	} else if last := len(e.path) - 1; last >= 0 {
		e.Target, e.RelatedTarget = e.path[last].target, e.path[last].related
	}
	e.CurrentTarget, e.Phase, e.path = nil, NotDispatching, nil
	e.Stopped, e.StoppedImmediately = false, false
}
