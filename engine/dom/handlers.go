package dom

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
)

// RawHandler is the Callback of a handler that an on… attribute set.
type RawHandler struct {
	Element      *Node
	Type, Source string
	// Compiled is for whoever runs it.
	Compiled any
}

// WindowHandlers lists the handlers that a body element sets on its window.
var WindowHandlers = strings.Fields(`afterprint beforeprint beforeunload blur error focus hashchange languagechange
	load message messageerror offline online pagehide pageshow popstate rejectionhandled resize scroll storage
	unhandledrejection unload`)

// HandlerType is the type of event for the name of a handler, less its "on".
func HandlerType(name string) string {
	switch name {
	case "webkitanimationend":
		return "webkitAnimationEnd"
	case "webkitanimationiteration":
		return "webkitAnimationIteration"
	case "webkitanimationstart":
		return "webkitAnimationStart"
	case "webkittransitionend":
		return "webkitTransitionEnd"
	}
	return name
}

// HandlerTarget is the target whose handler of this type the element's on… property stands for.
func (n *Node) HandlerTarget(eventType string) EventTarget {
	if (n.Tag == atom.Body || n.Tag == atom.Frameset) && n.Doc.View != nil && slices.Contains(WindowHandlers, eventType) {
		return n.Doc.View
	}
	return n
}

// ActivateHandlers turns the on… attributes that the element was made with
// into listeners. That is put off until something asks for its listeners.
func (n *Node) ActivateHandlers() {
	if !n.rawHandlers {
		return
	}
	n.rawHandlers = false
	for _, attr := range n.Attrs {
		if isHandlerAttr(attr) {
			n.handlerAttrChanged(attr.Name, attr.Value, false)
		}
	}
}

// HasRawHandlers reports whether ActivateHandlers has work to do.
func (n *Node) HasRawHandlers() bool { return n.rawHandlers }

func isHandlerAttr(attr Attr) bool { return strings.HasPrefix(attr.Name, "on") && attr.NS == "" }

func (n *Node) handlerAttrChanged(name, source string, removed bool) {
	raw := &RawHandler{Element: n, Type: HandlerType(name[len("on"):]), Source: source}
	listeners := n.HandlerTarget(raw.Type).Listeners()
	if removed {
		listeners.SetHandler(raw.Type, nil, nil)
		return
	}
	listeners.SetHandler(raw.Type, raw, func(e *Event) {
		if view := n.Doc.View; view != nil {
			view.RunHandler(raw, e)
		}
	})
}
