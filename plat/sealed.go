package plat

import (
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/receipts"
)

const (
	sealedAlgorithm = "heso-plat/v1+ed25519"
	sealedPrefix    = "heso-plat/v1\x00"
)

// Unseal checks a sealed plat, {alg, content, signature}, and gives the plat
// inside and its signer. It does not ask whether the signer is trusted.
func Unseal(envelope receipts.Object) (*Plat, *receipts.PublicKey, error) {
	signature, ok := receipts.ParseSignatureObject(envelope["signature"])
	if !ok {
		return nil, nil, fault.Input(receipts.Malformed, "a sealed plat needs a `signature` with the strings `algorithm`, `public_key` and `signature`")
	}
	if err := checkAlgorithm(envelope, sealedAlgorithm); err != nil {
		return nil, nil, err
	}
	content := &Plat{receipts.Members(envelope["content"])}
	if err := content.checkHash("content `plat_hash`"); err != nil {
		return nil, nil, err
	}
	// The seal does not cover an inline signature, so none may come out of it.
	content.Delete(sigKey)
	signer, err := signature.Verify(content.members.Canonical(sealedPrefix, hashKey))
	if err != nil {
		return nil, nil, fault.New(receipts.InvalidSignature, "signature does not verify: %v", err)
	}
	return content, signer, nil
}
