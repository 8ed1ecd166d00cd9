package cryptoapi

import (
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/buffers"
	"github.com/hesod/hesod/engine/window"
)

type subtle struct{ *window.Window }

func init() {
	bind.DefineFor[*subtle](bind.Interface{Name: "SubtleCrypto", Members: func() []bind.Member {
		return []bind.Member{operation("digest", digest)}
	}})
}

// operation gives a promise, which what compute gives or throws settles in a later task.
func operation(name string, compute func(bind.Call) any) bind.Member {
	return bind.Method(name, 0, func(c bind.Call, s *subtle) any {
		var result any
		if thrown := c.VM.Try(func() { result = compute(c) }); thrown != nil {
			result = thrown
		}
		promise, settle := c.Promise()
		s.Scope.Queue(func() { settle(result) })
		return promise
	})
}

func digest(c bind.Call) any {
	name := c.Arg(0)
	if _, isDictionary := name.(*goja.Object); isDictionary {
		if name = c.Option(0, "name"); name == nil {
			return bind.TypeError("Algorithm: name: Missing or not a string")
		}
	}
	algorithm, data := dom.Lower(c.Text(name)), buffers.Arg(c, 1)
	switch algorithm {
	case "sha-1":
		return new(sha1.Sum(data))[:]
	case "sha-256":
		return new(sha256.Sum256(data))[:]
	case "sha-384":
		return new(sha512.Sum384(data))[:]
	case "sha-512":
		return new(sha512.Sum512(data))[:]
	}
	return dom.Throw("NotSupportedError", "Algorithm: Unrecognized name")
}
