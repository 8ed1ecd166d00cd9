package plat

import (
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/receipts"
)

// Verification describes an artifact that Verify accepted.
type Verification struct {
	Kind      Kind           `json:"kind" help:"plat, sealed-plat, receipt or action-hash."`
	PlatHash  string         `json:"plat_hash,omitempty" help:"The plat's hash; for a receipt, that of the plat it names."`
	Algorithm string         `json:"algorithm,omitempty" help:"A trace fingerprint's algorithm."`
	TraceID   string         `json:"trace_id,omitempty" help:"A trace fingerprint's id."`
	Signer    string         `json:"signer,omitempty" help:"The signer's fingerprint; absent if unsigned."`
	PublicKey string         `json:"public_key,omitempty" help:"The signer's key in base64; absent if unsigned."`
	Trust     receipts.Label `json:"trust" help:"On what grounds the signer was accepted."`
	Warnings  []string       `json:"warnings" help:"Warnings and notes, one line each."`
}

// evidence is what checking an artifact establishes, before trust is judged.
type evidence struct {
	Verification
	signer  *receipts.PublicKey // nil if it is unsigned
	lineage string
}

var checkers = map[Kind]func(receipts.Object) (evidence, error){
	KindPlat:       checkPlat,
	KindSealed:     checkSealed,
	KindReceipt:    checkReceipt,
	KindActionHash: checkActionHash,
}

// Verify checks the integrity and the signature of a plat, a sealed plat, a
// receipt or a trace fingerprint, and then its signer against trust, which may pin
// that signer. Once the kind of artifact is known, a fault has it as the detail "kind".
func Verify(artifact receipts.Object, trust receipts.Trust) (*Verification, error) {
	kind := KindOf(artifact)
	switch {
	case kind == "":
		return nil, fault.Input(UnsupportedArtifact, "this is not a plat, a sealed plat or a receipt: it has no `plat_hash`, `content` or `trace_hash`")
	case checkers[kind] == nil:
		return nil, fault.Input(UnsupportedArtifact, "cannot verify an artifact of kind %s: only plats, sealed plats, receipts and trace fingerprints are supported", kind)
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
	verdict, err := trust.Judge(found.signer, found.lineage)
	if err != nil {
		return nil, err
	}
	v := found.Verification
	v.Kind, v.Trust, v.Warnings = kind, verdict.Label, warnings(kind, verdict)
	if found.signer != nil {
		v.Signer, v.PublicKey = found.signer.Fingerprint(), found.signer.String()
	}
	return &v, nil
}

func warnings(kind Kind, verdict receipts.Verdict) []string {
	lines := []string{}
	switch {
	case kind == KindReceipt && verdict.Label != receipts.Trusted:
		lines = append(lines, "warning: no pubkey allowlist configured: name the signer with --trusted-keys or --expect-signer")
	case kind == KindPlat && verdict.Label == receipts.Unsigned:
		lines = append(lines, "warning: plat is unsigned: it is intact, but anyone could have made it")
	case verdict.Label == receipts.Untracked:
		lines = append(lines, "warning: plat has no lineage to pin its signer to: any signer passes; name one with --expect-signer")
	}
	if verdict.Note != "" {
		lines = append(lines, verdict.Note)
	}
	return lines
}

func (p *Plat) signedBy(signer *receipts.PublicKey) evidence {
	lineage, _ := p.members.Text(lineageKey)
	return evidence{Verification{PlatHash: p.StatedHash()}, signer, lineage}
}

func checkPlat(artifact receipts.Object) (evidence, error) {
	p := Of(artifact)
	signer, err := p.Check()
	return p.signedBy(signer), err
}

func checkSealed(artifact receipts.Object) (evidence, error) {
	p, signer, err := Unseal(artifact)
	if err != nil {
		return evidence{}, err
	}
	return p.signedBy(signer), nil
}

// checkReceipt gives a receipt the lineage that plats of its URL have by default.
func checkReceipt(artifact receipts.Object) (found evidence, err error) {
	found.signer, err = receipts.CheckReceipt(artifact)
	found.PlatHash, _ = artifact.Text("produced_plat_hash")
	if url := receipts.ReceiptURL(artifact); url != "" {
		found.lineage = Lineage(url)
	}
	return found, err
}

func checkActionHash(artifact receipts.Object) (found evidence, err error) {
	found.Algorithm, _ = artifact.Text("algorithm")
	found.TraceID, _ = artifact.Text("trace_id")
	return found, CheckFingerprint(artifact)
}
