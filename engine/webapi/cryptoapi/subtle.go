package cryptoapi

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/buffers"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
)

type subtle struct{ *window.Window }

func init() {
	bind.DefineFor[*subtle](bind.Interface{Name: "SubtleCrypto", Members: func() []bind.Member {
		return []bind.Member{
			operation("digest", 2, func(c bind.Call) any {
				return sum(hashes[normalize(c, c.Arg(0), "digest").name], buffers.Arg(c, 1))
			}),
			keyed("encrypt", 3, func(c bind.Call, r *request, k *key) any { return r.encrypt(r, k, buffers.Arg(c, 2)) }),
			keyed("decrypt", 3, func(c bind.Call, r *request, k *key) any { return r.decrypt(r, k, buffers.Arg(c, 2)) }),
			keyed("sign", 3, func(c bind.Call, r *request, k *key) any { return r.sign(r, k, buffers.Arg(c, 2)) }),
			keyed("verify", 4, func(c bind.Call, r *request, k *key) any {
				return r.verify(r, k, buffers.Arg(c, 2), buffers.Arg(c, 3))
			}),
			operation("generateKey", 3, generateKey),
			operation("importKey", 5, importKey),
			operation("exportKey", 2, func(c bind.Call) any {
				data, web := exportKey(c, formatArg(c), keyArg(c, 1))
				if web != nil {
					return web.dictionary()
				}
				return data
			}),
			operation("deriveBits", 2, deriveBits),
			operation("deriveKey", 5, deriveKey),
			operation("wrapKey", 4, wrapKey),
			operation("unwrapKey", 7, unwrapKey),
		}
	}})
}

// operation gives a promise, which what compute gives or throws settles in a later task.
func operation(name string, required int, compute func(bind.Call) any) bind.Member {
	return bind.Method(name, 0, func(c bind.Call, s *subtle) any {
		var result any
		if thrown := c.VM.Try(func() {
			webidl.NeedArgs(c, required)
			result = c.Value(compute(c))
		}); thrown != nil {
			result = thrown
		}
		promise, settle := c.Promise()
		s.Scope.Queue(func() { settle(result) })
		return promise
	})
}

// keyed is an operation whose arguments are an algorithm, a key, and then buffers.
func keyed(name string, required int, compute func(bind.Call, *request, *key) any) bind.Member {
	return operation(name, required, func(c bind.Call) any {
		k := keyArg(c, 1)
		for i := 2; i < required; i++ {
			buffers.Arg(c, i)
		}
		r := normalize(c, c.Arg(0), name)
		r.use(k, name)
		return compute(c, r, k)
	})
}

func formatArg(c bind.Call) string {
	format := c.String(0)
	webidl.Require(c.Realm, slices.Contains([]string{"raw", "jwk", "spki", "pkcs8"}, format), "'%s' is not a valid key format.", format)
	return format
}

func generateKey(c bind.Call) any {
	g, r := grantArgs(c, 1), normalize(c, c.Arg(0), "generateKey")
	r.allow(g, "secret", "private", "public")
	if r.pair != nil {
		return r.generatePair(g)
	}
	r.need(r.numberOr("length", 1) != 0, "OperationError", "The key's length is zero.")
	bits := r.keyBits(r)
	return r.importKey("raw", r.draw(bytesFor(bits)), nil, g)
}

func importKey(c bind.Call) any {
	format, g := formatArg(c), grantArgs(c, 3)
	if format == "jwk" {
		web := jwkArg(c, 1)
		return normalize(c, c.Arg(2), "importKey").importKey(format, nil, web, g)
	}
	r := normalize(c, c.Arg(2), "importKey")
	return r.importKey(format, bytes.Clone(buffers.Arg(c, 1)), nil, g)
}

// importKey makes a key of data or, in the format "jwk", of web.
func (r *request) importKey(format string, data []byte, web *jwk, g grant) *key {
	var k *key
	if r.pair != nil {
		k = r.importHalf(format, data, web, g)
	} else {
		r.need(format == "raw" || format == "jwk" && r.jwkName != nil, "NotSupportedError", "Unsupported import key format for algorithm")
		r.allow(g, "secret")
		if web != nil {
			r.need(web.Members["kty"] == "oct", "DataError", `The JWK "kty" member was not "oct"`)
			data = web.bytes(r, "k")
		}
		k = r.newKey("secret", g)
		k.Material = data
		r.accept(r, k)
	}
	if web != nil {
		web.mustPermit(r, k)
	}
	return r.needUsages(k)
}

// exportKey gives bytes or, in the format "jwk", a JSON Web Key.
func exportKey(c bind.Call, format string, k *key) ([]byte, *jwk) {
	r := &request{Call: c, algorithm: k.algorithm()}
	r.need(r.pair != nil || r.jwkName != nil, "NotSupportedError", r.name+" keys cannot be exported.")
	r.need(k.Extractable, "InvalidAccessError", "key is not extractable")
	switch {
	case format == "jwk":
		return nil, r.exportJWK(k)
	case r.pair != nil:
		return r.exportHalf(format, k), nil
	}
	r.need(format == "raw", "NotSupportedError", "Unsupported export key format for algorithm")
	return k.Material, nil
}

func deriveBits(c bind.Call) any {
	k, bits := keyArg(c, 1), -1
	if !bind.IsNullish(c.Arg(2)) {
		bits = c.Uint(2)
	}
	r := normalize(c, c.Arg(0), "deriveBits")
	r.use(k, "deriveBits")
	return r.deriveExactly(k, bits)
}

func deriveKey(c bind.Call) any {
	k, g := keyArg(c, 1), grantArgs(c, 3)
	r, derived, sized := normalize(c, c.Arg(0), "deriveBits"), normalize(c, c.Arg(2), "importKey"), normalize(c, c.Arg(2), "get key length")
	r.use(k, "deriveKey")
	return derived.importKey("raw", r.deriveExactly(k, sized.keyBits(sized)), nil, g)
}

func (r *request) deriveExactly(k *key, bits int) []byte {
	derived := r.derive(r, k, bits)
	if bits < 0 {
		return derived
	}
	r.need(bits <= 8*len(derived), "OperationError", "The length is more than the algorithm gives.")
	return firstBits(derived, bits)
}

func bytesFor(bits int) int { return (bits + 7) / 8 }

// firstBits shortens data in place.
func firstBits(data []byte, bits int) []byte {
	if bits%8 != 0 {
		data[bits/8] &^= 0xff >> (bits % 8)
	}
	return data[:bytesFor(bits)]
}

func wrapKey(c bind.Call) any {
	format, k, wrapping, r := formatArg(c), keyArg(c, 1), keyArg(c, 2), normalize(c, c.Arg(3), "wrapKey", "encrypt")
	r.use(wrapping, "wrapKey")
	data, web := exportKey(c, format, k)
	if web != nil {
		data = web.text(c)
	}
	return r.encrypt(r, wrapping, data)
}

func unwrapKey(c bind.Call) any {
	format, wrapping, g := formatArg(c), keyArg(c, 2), grantArgs(c, 5)
	r, inner, wrapped := normalize(c, c.Arg(3), "unwrapKey", "decrypt"), normalize(c, c.Arg(4), "importKey"), buffers.Arg(c, 1)
	r.use(wrapping, "unwrapKey")
	data := r.decrypt(r, wrapping, wrapped)
	var web *jwk
	if format == "jwk" {
		web = &jwk{}
		r.succeed(json.Unmarshal(data, web), "DataError")
	}
	return inner.importKey(format, data, web, g)
}
