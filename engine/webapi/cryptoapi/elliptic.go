package cryptoapi

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"encoding/asn1"
	"math/big"
	"slices"
)

var curves = map[string]func() elliptic.Curve{"P-256": elliptic.P256, "P-384": elliptic.P384, "P-521": elliptic.P521}

var agreementUsages = map[string]string{"private": "deriveKey deriveBits"}

var ellipticPairing = pairing{
	keyType: "EC", generate: generateElliptic, fromJWK: ellipticFromJWK, toJWK: ellipticToJWK,
	describe: func(r *request, public any, _ *key) bool {
		curve := r.namedCurve()
		p, ok := public.(*ecdsa.PublicKey)
		return ok && p.Curve == curve
	},
	fromRaw: func(r *request, point []byte) any { return r.point(point) },
	toRaw:   func(r *request, k *key) []byte { return r.bytesOf(parsed[*ecdsa.PublicKey](r, k)) },
}

func init() {
	register(algorithm{
		name: "ECDSA", usages: signingUsages, pair: &ellipticPairing, sign: signECDSA, verify: verifyECDSA,
		operations: map[string]string{"sign": "hash", "verify": "hash", "generateKey": "namedCurve", "importKey": "namedCurve"},
		jwkName: func(k *key) string {
			return map[string]string{"P-256": "ES256", "P-384": "ES384", "P-521": "ES512"}[k.Curve]
		},
	})
	register(algorithm{
		name: "ECDH", usages: agreementUsages, pair: &ellipticPairing, derive: deriveECDH,
		operations: map[string]string{"deriveBits": "public", "generateKey": "namedCurve", "importKey": "namedCurve"},
	})
}

func (r *request) namedCurve() elliptic.Curve {
	r.need(curves[r.curve] != nil, "NotSupportedError", "Unrecognized namedCurve")
	return curves[r.curve]()
}

func sizeOf(curve elliptic.Curve) int { return bytesFor(curve.Params().BitSize) }

// joined writes two numbers, each at the curve's size.
func joined(curve elliptic.Curve, a, b *big.Int) []byte {
	return append(a.FillBytes(make([]byte, sizeOf(curve))), b.FillBytes(make([]byte, sizeOf(curve)))...)
}

func (r *request) bytesOf(half interface{ Bytes() ([]byte, error) }) []byte {
	data, err := half.Bytes()
	r.succeed(err, "OperationError")
	return data
}

// uncompressed is the first byte of a point that has both coordinates.
const uncompressed = 4

func (r *request) point(data []byte) *ecdsa.PublicKey {
	curve := r.namedCurve()
	if x, y := elliptic.UnmarshalCompressed(curve, data); x != nil {
		data = append([]byte{uncompressed}, joined(curve, x, y)...)
	}
	public, err := ecdsa.ParseUncompressedPublicKey(curve, data)
	r.succeed(err, "DataError")
	return public
}

// decompressed gives a SubjectPublicKeyInfo both coordinates of its point, without which Go cannot read it.
func (r *request) decompressed(spki []byte) []byte {
	var info struct {
		Algorithm asn1.RawValue
		Point     asn1.BitString
	}
	rest, err := asn1.Unmarshal(spki, &info)
	r.need(err == nil && len(rest) == 0, "DataError", "The data is not a SubjectPublicKeyInfo.")
	point := r.bytesOf(r.point(info.Point.Bytes))
	info.Point = asn1.BitString{Bytes: point, BitLength: 8 * len(point)}
	spki, err = asn1.Marshal(info)
	r.succeed(err, "DataError")
	return spki
}

func generateElliptic(r *request) privateKey {
	curve := r.namedCurve()
	for {
		scalar := r.draw(sizeOf(curve))
		scalar[0] >>= 8*len(scalar) - curve.Params().BitSize
		if private, err := ecdsa.ParseRawPrivateKey(curve, scalar); err == nil {
			return private
		}
	}
}

func ellipticFromJWK(r *request, web *jwk) any {
	curve, x, y := r.namedCurve(), web.bytes(r, "x"), web.bytes(r, "y")
	r.need(web.Members["crv"] == r.curve && len(x) == len(y), "DataError", "The JWK is not of the curve that was asked for.")
	public := r.point(slices.Concat([]byte{uncompressed}, x, y))
	if !web.has("d") {
		return public
	}
	private, err := ecdsa.ParseRawPrivateKey(curve, web.bytes(r, "d"))
	r.need(err == nil && public.Equal(private.Public()), "DataError", "The JWK's members do not agree.")
	return private
}

func ellipticToJWK(r *request, half any, web *jwk) {
	switch half := half.(type) {
	case *ecdsa.PublicKey:
		coordinates := r.bytesOf(half)[1:]
		web.Members["crv"] = half.Params().Name
		web.set("x", coordinates[:len(coordinates)/2])
		web.set("y", coordinates[len(coordinates)/2:])
	case *ecdsa.PrivateKey:
		ellipticToJWK(r, &half.PublicKey, web)
		web.set("d", r.bytesOf(half))
	}
}

func signECDSA(r *request, k *key, data []byte) []byte {
	private, hash := parsed[*ecdsa.PrivateKey](r, k), hashes[r.hash]
	// Without a reader, Go signs as RFC 6979 does.
	encoded, err := private.Sign(nil, sum(hash, data), hash)
	r.succeed(err, "OperationError")
	var signature struct{ R, S *big.Int }
	_, err = asn1.Unmarshal(encoded, &signature)
	r.succeed(err, "OperationError")
	return joined(private.Curve, signature.R, signature.S)
}

func verifyECDSA(r *request, k *key, signature, data []byte) bool {
	public := parsed[*ecdsa.PublicKey](r, k)
	size := sizeOf(public.Curve)
	return len(signature) == 2*size &&
		ecdsa.Verify(public, sum(hashes[r.hash], data), new(big.Int).SetBytes(signature[:size]), new(big.Int).SetBytes(signature[size:]))
}

func deriveECDH(r *request, k *key, _ int) []byte {
	public, err := parsed[*ecdsa.PublicKey](r, r.peerOf(k)).ECDH()
	r.succeed(err, "OperationError")
	private, err := parsed[*ecdsa.PrivateKey](r, k).ECDH()
	r.succeed(err, "OperationError")
	secret, err := private.ECDH(public)
	r.succeed(err, "OperationError")
	return secret
}
