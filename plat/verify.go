package plat

import (
	"fmt"
	"slices"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/receipts"
)

// Verification describes an artifact that Verify accepted.
type Verification struct {
	Kind      Kind           `json:"kind" help:"plat, sealed-plat or receipt."`
	PlatHash  string         `json:"plat_hash,omitempty" help:"The plat's hash; absent for a receipt."`
	Signer    string         `json:"signer,omitempty" help:"The signer's fingerprint; absent if unsigned."`
	PublicKey string         `json:"public_key,omitempty" help:"The signer's key in base64; absent if unsigned."`
	Trust     receipts.Label `json:"trust" help:"On what grounds the signer was accepted."`
	Warnings  []string       `json:"warnings" help:"Warnings and notes, one line each."`
}

// evidence is what checking an artifact establishes, before trust is judged.
type evidence struct {
	plat      *Plat // nil for a receipt
	signer    *receipts.PublicKey
	uncovered []string // keys that the signature does not cover
}

var checkers = map[Kind]func(receipts.Object) (evidence, error){
	KindPlat:    checkPlat,
	KindSealed:  checkSealed,
	KindReceipt: checkReceipt,
}

// Verify checks the integrity and the signature of a plat, a sealed plat or a
// receipt, and then its signer against trust, which may pin that signer. Once
// the kind of artifact is known, a fault has it as the detail "kind".
func Verify(artifact receipts.Object, trust receipts.Trust) (*Verification, error) {
	kind := KindOf(artifact)
	switch {
	case kind == "":
		return nil, fault.Input(UnsupportedArtifact, "this is not a plat, a sealed plat or a receipt: it has no `plat_hash`, `content` or `trace_hash`")
	case checkers[kind] == nil:
		return nil, fault.Input(UnsupportedArtifact, "cannot verify an artifact of kind %s: only plats, sealed plats and receipts are supported", kind)
	}
	verification, err := verifyAs(kind, artifact, trust)
	if err != nil {
		return nil, fault.From(err).With("kind", string(kind))
	}
	return verification, nil
}

func verifyAs(kind Kind, artifact receipts.Object, trust receipts.Trust) (*Verification, error) {
	found, err := checkers[kind](artifact)
	if err != nil {
		return nil, err
	}
	v := &Verification{Kind: kind}
	var lineage string
	if found.plat != nil {
		v.PlatHash = found.plat.StatedHash()
		lineage, _ = found.plat.members.Text(lineageKey)
	}
	if found.signer != nil {
		v.Signer, v.PublicKey = found.signer.Fingerprint(), found.signer.String()
	}
	verdict, err := trust.Judge(found.signer, lineage)
	if err != nil {
		return nil, err
	}
	v.Trust, v.Warnings = verdict.Label, found.warnings(verdict)
	return v, nil
}

func (e evidence) warnings(verdict receipts.Verdict) []string {
	lines := []string{}
	switch {
	case verdict.Note != "":
		lines = append(lines, verdict.Note)
	case verdict.Label == receipts.Unsigned:
		lines = append(lines, "warning: plat is unsigned: it is intact, but anyone could have made it")
	case verdict.Label == receipts.Untracked && e.plat == nil:
		lines = append(lines, "warning: no pubkey allowlist configured: any signer passes; name one with --trusted-keys or --expect-signer")
	case verdict.Label == receipts.Untracked:
		lines = append(lines, "warning: plat has no lineage to pin its signer to: any signer passes; name one with --expect-signer")
	}
	if len(e.uncovered) > 0 {
		lines = append(lines, fmt.Sprintf("warning: the signature does not cover the keys %.40q", e.uncovered))
	}
	return lines
}

func checkPlat(artifact receipts.Object) (evidence, error) {
	p := &Plat{artifact}
	signer, err := p.Check()
	return evidence{plat: p, signer: signer}, err
}

func checkSealed(artifact receipts.Object) (evidence, error) {
	p, signer, err := Unseal(artifact)
	return evidence{p, signer, artifact.Keys("alg", "content", "signature")}, err
}

func checkReceipt(artifact receipts.Object) (evidence, error) {
	signer, uncovered, err := receipts.CheckReceipt(artifact)
	// Otherwise a trusted signer's receipt, merged into any plat, would make
	// that plat pass for theirs.
	if slices.Contains(uncovered, hashKey) {
		err = fault.New(receipts.InvalidSignature, "signature verification failed: it has a `plat_hash` like a plat, which a receipt's signature does not cover")
	}
	return evidence{signer: signer, uncovered: uncovered}, err
}
