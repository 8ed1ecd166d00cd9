package cryptoapi

import (
	"bytes"
	"crypto/ecdh"
	"crypto/ed25519"
	"math/big"
	"slices"
)

// size25519 is the size of a public or private key of either algorithm.
const size25519 = 32

func init() {
	register(algorithm{
		name: "Ed25519", operations: map[string]string{"sign": "", "verify": "", "generateKey": "", "importKey": ""}, usages: signingUsages,
		pair: pairing25519(
			func(point []byte) (ed25519.PublicKey, error) { return point, nil },
			func(seed []byte) (ed25519.PrivateKey, error) { return ed25519.NewKeyFromSeed(seed), nil }),
		jwkName: func(*key) string { return "Ed25519" },
		sign: func(r *request, k *key, data []byte) []byte {
			return ed25519.Sign(parsed[ed25519.PrivateKey](r, k), data)
		},
		verify: func(r *request, k *key, signature, data []byte) bool {
			public := parsed[ed25519.PublicKey](r, k)
			return ed25519.Verify(public, data, signature) && !hasSmallOrder(public) && !hasSmallOrder(signature[:size25519])
		},
	})
	register(algorithm{
		name: "X25519", operations: map[string]string{"deriveBits": "public", "generateKey": "", "importKey": ""}, usages: agreementUsages,
		pair: pairing25519(ecdh.X25519().NewPublicKey, ecdh.X25519().NewPrivateKey),
		derive: func(r *request, k *key, _ int) []byte {
			secret, err := parsed[*ecdh.PrivateKey](r, k).ECDH(parsed[*ecdh.PublicKey](r, r.peerOf(k)))
			r.succeed(err, "OperationError")
			return secret
		},
	})
}

func pairing25519[Public any, Private privateKey](newPublic func([]byte) (Public, error), newPrivate func([]byte) (Private, error)) *pairing {
	return &pairing{
		keyType:  "OKP",
		generate: func(r *request) privateKey { return from25519(r, newPrivate, r.draw(size25519)) },
		describe: func(_ *request, public any, _ *key) bool {
			_, ok := public.(Public)
			return ok
		},
		fromRaw: func(r *request, point []byte) any { return from25519(r, newPublic, point) },
		toRaw:   func(r *request, k *key) []byte { return raw25519(parsed[Public](r, k)) },
		fromJWK: func(r *request, web *jwk) any {
			r.need(web.Members["crv"] == r.name, "DataError", "The JWK is not of the curve that was asked for.")
			if !web.has("d") {
				return from25519(r, newPublic, web.bytes(r, "x"))
			}
			private := from25519(r, newPrivate, web.bytes(r, "d"))
			r.need(bytes.Equal(raw25519(private.Public()), web.bytes(r, "x")), "DataError", "The JWK's members do not agree.")
			return private
		},
		toJWK: func(r *request, half any, web *jwk) {
			if private, ok := half.(Private); ok {
				web.set("d", raw25519(private))
				half = private.Public()
			}
			web.Members["crv"] = r.name
			web.set("x", raw25519(half))
		},
	}
}

func from25519[T any](r *request, build func([]byte) (T, error), data []byte) T {
	r.need(len(data) == size25519, "DataError", r.name+" key data must be 256 bits")
	half, err := build(data)
	r.succeed(err, "DataError")
	return half
}

func raw25519(half any) []byte {
	switch half := half.(type) {
	case ed25519.PublicKey:
		return half
	case ed25519.PrivateKey:
		return half.Seed()
	case interface{ Bytes() []byte }:
		return half.Bytes()
	}
	return nil
}

// hasSmallOrder reports whether an Edwards point is one of the eight that the standard refuses and Go accepts.
// Their y is 0, ±1, or a root of 121665y⁴ − 121666(2y² − 1).
func hasSmallOrder(point []byte) bool {
	digits := slices.Clone(point)
	slices.Reverse(digits)
	digits[0] &= 0x7f // the sign of x
	prime := new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 255), big.NewInt(19))
	square := new(big.Int).Exp(new(big.Int).SetBytes(digits), big.NewInt(2), prime)
	quartic := new(big.Int).Mul(square, big.NewInt(121665))
	quartic.Sub(quartic, big.NewInt(2*121666)).Mul(quartic, square).Add(quartic, big.NewInt(121666))
	return square.BitLen() <= 1 || quartic.Mod(quartic, prime).Sign() == 0
}
