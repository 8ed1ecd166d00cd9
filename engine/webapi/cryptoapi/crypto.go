// Package cryptoapi declares crypto and crypto.subtle.
//
// Random bytes come from the session's recorded entropy, so that a page which
// makes a key or a nonce still replays. Go's crypto packages ignore or perturb
// a caller's reader, so whatever needs chance is built here from drawn bytes:
// keys, and the paddings of RSA-PSS and RSA-OAEP. ECDSA signs as RFC 6979 does.
//
// subtle.go has the steps that all algorithms share. Each family is a file that
// registers an [algorithm]: the parameters of its operations, and their functions.
package cryptoapi

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/buffers"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
)

// mostRandomBytes is the standard's bound on one call of getRandomValues.
const mostRandomBytes = 65536

type generator struct{ *window.Window }

func init() {
	bind.Extend("Window", func() []bind.Member {
		return []bind.Member{webidl.Same("crypto", func(_ bind.Call, w *window.Window) any { return &generator{w} })}
	})
	bind.DefineFor[*generator](bind.Interface{Name: "Crypto", Members: func() []bind.Member {
		return []bind.Member{
			bind.Method("getRandomValues", 1, randomValues),
			bind.Method("randomUUID", 0, func(_ bind.Call, g *generator) any { return window.UUID(g.Random.Secret) }),
			webidl.Same("subtle", func(_ bind.Call, g *generator) any { return &subtle{g.Window} }),
		}
	}})
	bind.Conceal(func(global any) bool {
		w, isWindow := global.(*window.Window)
		return isWindow && !w.SecureContext()
	}, func(iface, member string) bool {
		return iface == "SubtleCrypto" || iface == "CryptoKey" || iface == "Crypto" && (member == "subtle" || member == "randomUUID")
	})
}

func randomValues(c bind.Call, g *generator) any {
	if !buffers.IsView(c.Realm, c.Arg(0)) {
		return bind.TypeError("parameter 1 is not of type 'ArrayBufferView'.")
	}
	kind := c.Text(c.Value(c.Arg(0).(*goja.Object).GetSymbol(goja.SymToStringTag)))
	if kind == "DataView" || strings.HasPrefix(kind, "Float") {
		return dom.Throw("TypeMismatchError", "A %s is not an array of integers.", kind)
	}
	data := buffers.Arg(c, 0)
	if len(data) > mostRandomBytes {
		return dom.Throw("QuotaExceededError", "%d bytes are more than the %d that one call gives.", len(data), mostRandomBytes)
	}
	g.Random.Secret(data)
	return c.Arg(0)
}
