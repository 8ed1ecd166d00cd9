package cryptoapi

import (
	"crypto/rsa"
	"math/big"
)

// Go refuses to work with a shorter modulus, and Chromium with a longer one.
const shortestModulus, longestModulus = 1024, 16384

var rsaPairing = pairing{
	keyType: "RSA", generate: generateRSA, fromJWK: rsaFromJWK, toJWK: rsaToJWK,
	describe: func(_ *request, public any, k *key) bool {
		p, ok := public.(*rsa.PublicKey)
		if ok {
			k.Bits, k.Exponent = p.N.BitLen(), big.NewInt(int64(p.E)).Bytes()
		}
		return ok && shortestModulus <= k.Bits && k.Bits <= longestModulus && p.N.Bit(0) == 1 && isExponent(big.NewInt(int64(p.E)))
	},
}

func isExponent(e *big.Int) bool { return e.Bit(0) == 1 && 1 < e.BitLen() && e.BitLen() < 32 }

func lessOne(n *big.Int) *big.Int { return new(big.Int).Sub(n, big.NewInt(1)) }

func generateRSA(r *request) privateKey {
	bits, e := r.numbers["modulusLength"], new(big.Int).SetBytes(r.buffers["publicExponent"])
	r.need(shortestModulus <= bits && bits <= longestModulus && bits%8 == 0, "OperationError", "The modulus length must be a multiple of 8 bits, from 1024 to 16384.")
	r.need(isExponent(e), "OperationError", "The public exponent must be odd, from 3 to 2^31.")
	p, q := r.prime(bits/2, e), r.prime(bits/2, e)
	d := new(big.Int).ModInverse(e, new(big.Int).Mul(lessOne(p), lessOne(q)))
	return r.privateRSA(rsa.PublicKey{N: new(big.Int).Mul(p, q), E: int(e.Int64())}, d, p, q)
}

// prime draws a number and gives the first prime from there on that suits the exponent.
func (r *request) prime(bits int, e *big.Int) *big.Int {
	p := new(big.Int).SetBytes(r.draw(bytesFor(bits)))
	// With the top two bits set, a product of two has its full length.
	p.Rsh(p, uint(8*bytesFor(bits)-bits)).SetBit(p, bits-1, 1).SetBit(p, bits-2, 1).SetBit(p, 0, 1)
	for new(big.Int).GCD(nil, nil, e, lessOne(p)).BitLen() != 1 || !p.ProbablyPrime(0) {
		p.Add(p, big.NewInt(2))
	}
	return p
}

func (r *request) privateRSA(public rsa.PublicKey, d, p, q *big.Int) *rsa.PrivateKey {
	private := &rsa.PrivateKey{PublicKey: public, D: d, Primes: []*big.Int{p, q}}
	private.Precompute()
	r.succeed(private.Validate(), "DataError")
	return private
}

func rsaFromJWK(r *request, web *jwk) any {
	number := func(name string) *big.Int { return new(big.Int).SetBytes(web.bytes(r, name)) }
	r.need(isExponent(number("e")), "DataError", `The JWK "e" member is not a valid exponent.`)
	public := rsa.PublicKey{N: number("n"), E: int(number("e").Int64())}
	if !web.has("d") {
		return &public
	}
	private := r.privateRSA(public, number("d"), number("p"), number("q"))
	known := private.Precomputed
	r.need(number("dp").Cmp(known.Dp) == 0 && number("dq").Cmp(known.Dq) == 0 && number("qi").Cmp(known.Qinv) == 0, "DataError", "The JWK's members do not agree.")
	return private
}

func rsaToJWK(r *request, half any, web *jwk) {
	switch half := half.(type) {
	case *rsa.PublicKey:
		web.set("n", half.N.Bytes())
		web.set("e", big.NewInt(int64(half.E)).Bytes())
	case *rsa.PrivateKey:
		r.need(len(half.Primes) == 2, "OperationError", "A key of more than two primes cannot be exported as a JWK.")
		rsaToJWK(r, &half.PublicKey, web)
		known := half.Precomputed
		for name, number := range map[string]*big.Int{"d": half.D, "p": half.Primes[0], "q": half.Primes[1], "dp": known.Dp, "dq": known.Dq, "qi": known.Qinv} {
			web.set(name, number.Bytes())
		}
	}
}
