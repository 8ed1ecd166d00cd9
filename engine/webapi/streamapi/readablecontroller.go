package streamapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

type readableController struct {
	wrapped.Value
	*Readable
}

func init() {
	bind.Define(bind.Interface{Name: "ReadableStreamDefaultController", Members: readableControllerMembers})
	bind.Define(bind.Interface{Name: "ReadableByteStreamController", Members: func() []bind.Member {
		return append(readableControllerMembers(),
			bind.Getter("byobRequest", func(_ bind.Call, s *readableController) any { return s.byobRequest() }))
	}})
	bind.Classify(func(s *readableController) string {
		if s.bytes != nil {
			return "ReadableByteStreamController"
		}
		return "ReadableStreamDefaultController"
	})
}

func readableControllerMembers() []bind.Member {
	return []bind.Member{
		bind.Getter("desiredSize", func(_ bind.Call, s *readableController) any { return s.queue.desiredSize(s.state) }),
		bind.Void("close", 0, func(c bind.Call, s *readableController) {
			webidl.Require(c.Realm, s.accepting(), "Cannot close a readable stream that is closed or errored.")
			s.close()
		}),
		bind.Void("enqueue", 0, func(c bind.Call, s *readableController) {
			s.requireAccepting()
			s.enqueue(c.Arg(0))
		}),
		bind.Void("error", 0, func(c bind.Call, s *readableController) { s.Fail(c.Arg(0)) }),
	}
}

func (s *Readable) requireAccepting() {
	webidl.Require(s.realm, s.accepting(), "Cannot enqueue a chunk into a readable stream that is closed or errored.")
}
