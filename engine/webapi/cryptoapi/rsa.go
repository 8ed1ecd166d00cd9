package cryptoapi

import (
	"bytes"
	"crypto"
	"crypto/rsa"
	"encoding/binary"
	"math/big"
	"slices"
	"strings"
)

var signingUsages = map[string]string{"private": "sign", "public": "verify"}

func init() {
	with := func(forward, backward, members string) map[string]string {
		return map[string]string{forward: members, backward: members, "generateKey": "modulusLength:32 publicExponent hash", "importKey": "hash"}
	}
	register(algorithm{
		name: "RSASSA-PKCS1-v1_5", operations: with("sign", "verify", ""), usages: signingUsages, pair: &rsaPairing, jwkName: namedByHash("RS"),
		sign: func(r *request, k *key, data []byte) []byte {
			signature, err := rsa.SignPKCS1v15(nil, parsed[*rsa.PrivateKey](r, k), hashes[k.Hash], sum(hashes[k.Hash], data))
			r.succeed(err, "OperationError")
			return signature
		},
		verify: func(r *request, k *key, signature, data []byte) bool {
			return rsa.VerifyPKCS1v15(parsed[*rsa.PublicKey](r, k), hashes[k.Hash], sum(hashes[k.Hash], data), signature) == nil
		},
	})
	register(algorithm{
		name: "RSA-PSS", operations: with("sign", "verify", "saltLength:32"), usages: signingUsages, pair: &rsaPairing, jwkName: namedByHash("PS"),
		sign: signPSS, verify: verifyPSS,
	})
	register(algorithm{
		name: "RSA-OAEP", operations: with("encrypt", "decrypt", "label?"), pair: &rsaPairing,
		usages:  map[string]string{"private": "decrypt unwrapKey", "public": "encrypt wrapKey"},
		jwkName: func(k *key) string { return strings.TrimSuffix(namedByHash("RSA-OAEP-")(k), "-1") },
		encrypt: encryptOAEP,
		decrypt: func(r *request, k *key, data []byte) []byte {
			plain, err := rsa.DecryptOAEP(hashes[k.Hash].New(), nil, parsed[*rsa.PrivateKey](r, k), data, r.buffers["label"])
			r.succeed(err, "OperationError")
			return plain
		},
	})
}

// power is the bare RSA operation.
func power(data []byte, exponent *big.Int, public *rsa.PublicKey) []byte {
	number := new(big.Int).SetBytes(data)
	return number.Exp(number, exponent, public.N).FillBytes(make([]byte, public.Size()))
}

// masked is data XORed with RFC 8017's MGF1 of a seed.
func masked(hash crypto.Hash, data, seed []byte) (out []byte) {
	for counter := uint32(0); len(out) < len(data); counter++ {
		out = append(out, sum(hash, seed, binary.BigEndian.AppendUint32(nil, counter))...)
	}
	for i := range data {
		out[i] ^= data[i]
	}
	return out[:len(data)]
}

func encryptOAEP(r *request, k *key, data []byte) []byte {
	public, hash := parsed[*rsa.PublicKey](r, k), hashes[k.Hash]
	zeros := public.Size() - len(data) - 2*hash.Size() - 2
	r.need(zeros >= 0, "OperationError", "The data is too long for the key.")
	seed := r.draw(hash.Size())
	block := masked(hash, slices.Concat(sum(hash, r.buffers["label"]), make([]byte, zeros), []byte{1}, data), seed)
	return power(append(masked(hash, seed, block), block...), big.NewInt(int64(public.E)), public)
}

// zerosPSS is how much padding goes before a salt; it is negative if the salt does not fit.
func zerosPSS(public *rsa.PublicKey, hash crypto.Hash, saltSize int) int {
	return bytesFor(public.N.BitLen()-1) - hash.Size() - saltSize - 2
}

func encodePSS(public *rsa.PublicKey, hash crypto.Hash, data, salt []byte) []byte {
	digest := sum(hash, make([]byte, 8), sum(hash, data), salt)
	block := masked(hash, slices.Concat(make([]byte, zerosPSS(public, hash, len(salt))), []byte{1}, salt), digest)
	bits := public.N.BitLen() - 1
	block[0] &= 0xff >> (8*bytesFor(bits) - bits)
	return slices.Concat(make([]byte, public.Size()-bytesFor(bits)), block, digest, []byte{0xbc})
}

func signPSS(r *request, k *key, data []byte) []byte {
	private, hash, saltSize := parsed[*rsa.PrivateKey](r, k), hashes[k.Hash], r.numbers["saltLength"]
	r.need(zerosPSS(&private.PublicKey, hash, saltSize) >= 0, "OperationError", "The salt is too long for the key.")
	return power(encodePSS(&private.PublicKey, hash, data, r.draw(saltSize)), private.D, &private.PublicKey)
}

// verifyPSS finds the salt and encodes again. Go's own takes a salt length of zero to mean any.
func verifyPSS(r *request, k *key, signature, data []byte) bool {
	public, hash, saltSize := parsed[*rsa.PublicKey](r, k), hashes[k.Hash], r.numbers["saltLength"]
	zeros := zerosPSS(public, hash, saltSize)
	if zeros < 0 || len(signature) != public.Size() || new(big.Int).SetBytes(signature).Cmp(public.N) >= 0 {
		return false
	}
	encoded := power(signature, big.NewInt(int64(public.E)), public)
	end := len(encoded) - 1 - hash.Size()
	block := masked(hash, encoded[end-saltSize-1-zeros:end], encoded[end:len(encoded)-1])
	return bytes.Equal(encoded, encodePSS(public, hash, data, block[zeros+1:]))
}
