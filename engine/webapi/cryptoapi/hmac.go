package cryptoapi

import (
	"crypto/hmac"

	"github.com/hesod/hesod/engine/webapi/webidl"
)

func init() {
	const members = "hash length:32?"
	register(algorithm{
		name:       "HMAC",
		operations: map[string]string{"sign": "", "verify": "", "generateKey": members, "importKey": members, "get key length": members},
		usages:     map[string]string{"secret": "sign verify"},
		sign:       signHMAC,
		verify: func(r *request, k *key, signature, data []byte) bool {
			return hmac.Equal(signature, signHMAC(r, k, data))
		},
		keyBits: func(r *request) int {
			bits := r.numberOr("length", 8*hashes[r.hash].New().BlockSize())
			webidl.Require(r.Realm, bits != 0, "HMAC key length must not be zero")
			return bits
		},
		accept: func(r *request, k *key) {
			k.Bits = r.numberOr("length", 8*len(k.Material))
			r.need(k.Bits > 0 && bytesFor(k.Bits) == len(k.Material), "DataError", "The HMAC key is empty, or not of the given length.")
			k.Material = firstBits(k.Material, k.Bits)
		},
		jwkName: namedByHash("HS"),
	})
}

func signHMAC(_ *request, k *key, data []byte) []byte {
	mac := hmac.New(hashes[k.Hash].New, k.Material)
	mac.Write(data)
	return mac.Sum(nil)
}
