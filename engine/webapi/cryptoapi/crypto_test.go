package cryptoapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestRandomValuesFollowTheSeed(t *testing.T) {
	const draw = `[crypto.randomUUID(), [...crypto.getRandomValues(new Uint32Array(2))]]`
	p := enginetest.Load(t, ``)
	first := p.Eval(draw)
	enginetest.Load(t, ``).Want(draw, first)
	if p.Eval(draw) == first {
		t.Error("the second draw repeats the first")
	}
	p.Want(`/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID())`, `true`)
	p.Want(`[[], new Float32Array(1), new Uint8Array(65537)].map(a => { try { crypto.getRandomValues(a) } catch (e) { return e.name } })`,
		`["TypeError","TypeMismatchError","QuotaExceededError"]`)
}

func TestDigest(t *testing.T) {
	p := enginetest.Load(t, ``)
	p.Want(`crypto.subtle.digest({name: "SHA-256"}, new Uint8Array([97, 98, 99])).then(sum => new DataView(sum).getUint32(0).toString(16))`, `"ba7816bf"`)
	p.Want(`crypto.subtle.digest("MD5", new ArrayBuffer(0)).catch(e => e.name)`, `"NotSupportedError"`)
	p.Want(`crypto.subtle.digest("SHA-1", "text").catch(e => e.name)`, `"TypeError"`)
}
