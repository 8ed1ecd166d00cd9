package messageapi

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/clone"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/fifo"
)

type port struct {
	dom.Target
	owner *window.Window
	// peer is nil once either end is closed.
	peer    *port
	inbox   []*clone.Value
	started bool
}

func init() {
	clone.Transferable((*port).move)
	bind.DefineFor[*port](bind.Interface{Name: "MessagePort", Parent: "EventTarget", Members: func() []bind.Member {
		return append(domapi.Handlers("messageerror"),
			bind.Accessor("onmessage", messageHandler, setMessageHandler),
			bind.Void("postMessage", 1, postToPort),
			bind.Void("start", 0, func(_ bind.Call, p *port) { p.start() }),
			bind.Void("close", 0, func(_ bind.Call, p *port) { p.close() }),
		)
	}})
}

func messageHandler(_ bind.Call, p *port) any {
	if listener := p.Listeners().Handler("message"); listener != nil {
		return listener.Callback
	}
	return nil
}

// setMessageHandler differs from other handlers in that it starts the port.
func setMessageHandler(c bind.Call, p *port) {
	var handle func(*dom.Event)
	handler, ok := c.Arg(0).(*goja.Object)
	if ok {
		handle = func(e *dom.Event) { window.Of(c).CallHandler(handler, e) }
	}
	p.Listeners().SetHandler("message", handler, handle)
	p.start()
}

func postToPort(c bind.Call, p *port) {
	transfer := clone.TransferList(c, 1)
	if slices.Contains(transfer, c.Wrap(p)) {
		c.Check(dom.Throw("DataCloneError", "A port cannot be sent through itself."))
	}
	message := clone.Serialize(c.Realm, c.Arg(0), transfer)
	if peer := p.peer; peer != nil {
		peer.inbox = append(peer.inbox, message)
		if peer.started {
			peer.owner.Scope.Queue(peer.receive)
		}
	}
}

func (p *port) start() {
	if !p.started {
		p.started = true
		for range p.inbox {
			p.owner.Scope.Queue(p.receive)
		}
	}
}

func (p *port) receive() {
	if len(p.inbox) > 0 {
		Deliver(p.owner, p, fifo.Shift(&p.inbox), dom.Fields{})
	}
}

func (p *port) close() {
	if p.peer != nil {
		p.peer.peer = nil
	}
	p.peer, p.inbox = nil, nil
}

// move gives a new port this one's peer and unread messages.
func (p *port) move() *port {
	moved := &port{owner: p.owner, peer: p.peer, inbox: p.inbox}
	if p.peer != nil {
		p.peer.peer = moved
	}
	p.peer, p.inbox = nil, nil
	return moved
}
