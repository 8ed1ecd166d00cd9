package domapi

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/window"
)

// Handlers makes the on… property of each event type, for any interface that shows a [dom.EventTarget].
func Handlers(types ...string) []bind.Member {
	members := make([]bind.Member, len(types))
	for i, name := range types {
		eventType := dom.HandlerType(name)
		members[i] = bind.Accessor("on"+name,
			func(c bind.Call, target dom.EventTarget) any { return handlerOf(c, target, eventType) },
			func(c bind.Call, target dom.EventTarget) { setHandler(c, target, eventType) })
	}
	return members
}

func handlerListeners(target dom.EventTarget, eventType string) *dom.Listeners {
	if n, ok := target.(*dom.Node); ok {
		n.ActivateHandlers()
		target = n.HandlerTarget(eventType)
	}
	return target.Listeners()
}

func handlerOf(c bind.Call, target dom.EventTarget, eventType string) any {
	listener := handlerListeners(target, eventType).Handler(eventType)
	if listener == nil {
		return nil
	}
	if raw, ok := listener.Callback.(*dom.RawHandler); ok {
		if raw.Element.Doc.View == nil {
			return nil
		}
		return window.Of(c).CompileHandler(raw)
	}
	return listener.Callback
}

func setHandler(c bind.Call, target dom.EventTarget, eventType string) {
	listeners := handlerListeners(target, eventType)
	handler, ok := c.Arg(0).(*goja.Object)
	if !ok {
		listeners.SetHandler(eventType, nil, nil)
		return
	}
	w := window.Of(c)
	noteListener(c, target, eventType)
	listeners.SetHandler(eventType, handler, func(e *dom.Event) { w.CallHandler(handler, e) })
}

// GlobalEventHandlers makes the on… properties that windows, documents and elements share.
func GlobalEventHandlers() []bind.Member {
	return Handlers(strings.Fields(`abort animationcancel animationend animationiteration animationstart auxclick
		beforeinput beforematch beforetoggle blur cancel canplay canplaythrough change click close command contextlost
		contextmenu contextrestored copy cuechange cut dblclick drag dragend dragenter dragleave dragover dragstart drop
		durationchange emptied ended error focus formdata gotpointercapture input invalid keydown keypress keyup load
		loadeddata loadedmetadata loadstart lostpointercapture mousedown mouseenter mouseleave mousemove mouseout
		mouseover mouseup paste pause play playing pointercancel pointerdown pointerenter pointerleave pointermove
		pointerout pointerover pointerup progress ratechange reset resize scroll scrollend securitypolicyviolation
		seeked seeking select selectionchange selectstart slotchange stalled submit suspend timeupdate toggle
		transitioncancel transitionend transitionrun transitionstart volumechange waiting wheel
		webkitanimationend webkitanimationiteration webkitanimationstart webkittransitionend`)...)
}
