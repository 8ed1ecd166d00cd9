package cryptoapi

import (
	"crypto/hkdf"
	"crypto/pbkdf2"
)

func init() {
	registerKDF("HKDF", "hash info salt", func(r *request, secret []byte, size int) ([]byte, error) {
		return hkdf.Key(hashes[r.hash].New, secret, r.buffers["salt"], string(r.buffers["info"]), size)
	})
	registerKDF("PBKDF2", "hash iterations:32 salt", func(r *request, secret []byte, size int) ([]byte, error) {
		r.need(r.numbers["iterations"] > 0, "OperationError", "PBKDF2 requires iterations > 0")
		if size == 0 {
			return nil, nil
		}
		return pbkdf2.Key(hashes[r.hash].New, string(secret), r.buffers["salt"], r.numbers["iterations"], size)
	})
}

func registerKDF(name, members string, derive func(r *request, secret []byte, size int) ([]byte, error)) {
	register(algorithm{
		name:       name,
		operations: map[string]string{"deriveBits": members, "importKey": "", "get key length": ""},
		usages:     map[string]string{"secret": "deriveKey deriveBits"},
		derive: func(r *request, k *key, bits int) []byte {
			r.need(bits >= 0 && bits%8 == 0, "OperationError", "The length must be given, and be a multiple of 8 bits.")
			derived, err := derive(r, k.Material, bits/8)
			r.succeed(err, "OperationError")
			return derived
		},
		keyBits: func(*request) int { return -1 },
		accept:  func(r *request, k *key) { r.need(!k.Extractable, "SyntaxError", name+" keys are not extractable") },
	})
}
