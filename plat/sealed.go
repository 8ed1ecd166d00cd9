package plat

import (
	"cmp"
	"errors"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/receipts"
)

const (
	sealedAlgorithm = "heso-plat/v1+ed25519"
	sealedPrefix    = "heso-plat/v1\x00"
)

// Seal wraps an intact plat, less its inline signature, in an envelope that key signs.
func (p *Plat) Seal(key *receipts.Key) (receipts.Pieces, error) {
	if err := p.checkHash("`plat_hash`"); err != nil {
		return nil, fault.From(err).AsInput()
	}
	signature := key.SignObject(p.message(sealedPrefix, hashKey, sigKey))
	envelope := receipts.Object{}
	envelope.SetText("alg", sealedAlgorithm)
	err := envelope.Set("signature", signature)
	return envelope.Around("content", p.members.Pieces(sigKey)), err
}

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
	content := Of(receipts.Members(envelope["content"]))
	if err := content.checkHash("content `plat_hash`"); err != nil {
		return nil, nil, err
	}
	signer, err := signature.Verify(content.message(sealedPrefix, hashKey, sigKey))
	if content.Has(sigKey) {
		err = errors.New("the content has a `sig`, which a seal does not cover")
	}
	if err = cmp.Or(err, envelope.Only("alg", "content", "signature")); err != nil {
		return nil, nil, fault.New(receipts.InvalidSignature, "signature does not verify: %v", err)
	}
	return content, signer, nil
}
