package cryptoapi_test

import (
	"net/http"
	"os"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
	"github.com/hesod/hesod/internal/weburl"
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

func TestSubtle(t *testing.T) {
	testdata := os.DirFS("testdata")
	enginetest.Cases(t, testdata, http.FileServerFS(testdata))
}

// The digest is pinned because a plat must replay with every release of Go, on every machine.
func TestKeysAndSignaturesFollowTheSeed(t *testing.T) {
	enginetest.Load(t, ``).Want(`(async () => {
		const s = crypto.subtle, data = new Uint8Array(3), made = [], common = {hash: "SHA-256", saltLength: 8, modulusLength: 1024, publicExponent: Uint8Array.of(3), namedCurve: "P-521"};
		for (const name of ["RSA-PSS", "ECDSA", "Ed25519"]) {
			const {privateKey} = await s.generateKey({name, ...common}, true, ["sign"]);
			made.push(await s.exportKey("pkcs8", privateKey), await s.sign({name, ...common}, privateKey, data));
		}
		made.push(await s.encrypt("RSA-OAEP", (await s.generateKey({name: "RSA-OAEP", ...common}, false, ["encrypt", "decrypt"])).publicKey, data));
		return new DataView(await s.digest("SHA-256", await new Blob(made).arrayBuffer())).getBigUint64(0).toString(16);
	})()`, `"fe2add259bfe6969"`)
}

func TestInsecurePagesHaveOnlyRandomValues(t *testing.T) {
	const has = `["getRandomValues" in crypto, "randomUUID" in crypto, "subtle" in crypto, "SubtleCrypto" in self, "CryptoKey" in self]`
	p := enginetest.Serve(t, ``, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Type", "text/html") }))
	p.Want(has, `[true,true,true,true,true]`)
	p.Open(weburl.MustParse("http://insecure.test/"), "")
	p.Settle()
	p.Want(has, `[true,false,false,false,false]`)
}

// With the neutral element for a key and for R, and 0 for S, the equation holds for any message.
func TestEd25519RefusesPointsOfSmallOrder(t *testing.T) {
	enginetest.Load(t, ``).Want(`const signature = new Uint8Array(64); signature[0] = 1;
		crypto.subtle.importKey("raw", signature.slice(0, 32), "Ed25519", true, ["verify"]).then(key => crypto.subtle.verify("Ed25519", key, signature, signature))`, `false`)
}
