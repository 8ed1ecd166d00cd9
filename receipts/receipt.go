package receipts

import (
	"slices"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
)

type receiptMember struct {
	key  string
	kind rawjson.Kind
}

var requiredInReceipt = []receiptMember{
	{"trace", rawjson.Array},
	{"results", rawjson.Array},
	{"trace_hash", rawjson.String},
	{"seed", rawjson.Number},
	{"mode", rawjson.String},
	{"cost", rawjson.Object},
}

var optionalInReceipt = []receiptMember{
	{"pages_seen", rawjson.Array},
	{"canon", rawjson.String},
	{"planner_id", rawjson.String},
	{"failed_at", rawjson.Number},
	{"error", rawjson.String},
	{"produced_plat_hash", rawjson.String},
	{"tsa_anchor", rawjson.Object},
	{"signature", rawjson.Object},
}

const receiptCanon = "jcs/v1"

// CheckReceipt verifies a signed receipt and gives its signer, without asking
// whether that signer is trusted. It also lists the keys that a receipt's
// signature does not cover.
func CheckReceipt(receipt Object) (signer *PublicKey, uncovered []string, err error) {
	covered, uncovered, err := receiptContent(receipt)
	if err != nil {
		return nil, nil, err
	}
	signature, wellFormed := ParseSignatureObject(covered["signature"])
	mode, _ := covered.Text("mode")
	canon, hasCanon := covered.Text("canon")
	switch {
	case covered["signature"] != nil && !wellFormed:
		return nil, nil, fault.Input(Malformed, "the receipt's `signature` needs the strings `algorithm`, `public_key` and `signature`")
	case mode == "live":
		return nil, nil, fault.New(NotReplaySafe, "receipt `mode: live` is not replay-safe, so it cannot be verified")
	case mode != "deterministic" && mode != "recording":
		return nil, nil, fault.Input(Malformed, "the receipt's `mode` must be deterministic, recording or live, not %.40q", mode)
	case covered["signature"] == nil:
		return nil, nil, fault.Input(MissingSignature, "the receipt has no `signature`")
	case hasCanon && canon != receiptCanon:
		return nil, nil, fault.New(InvalidSignature, "signature verification failed: `canon` is %.40q, not %q", canon, receiptCanon)
	}
	// The message holds these two as null, where it leaves the others out.
	covered["signature"] = []byte("null")
	if covered["tsa_anchor"] == nil {
		covered["tsa_anchor"] = []byte("null")
	}
	if signer, err = signature.Verify(covered.Canonical("")); err != nil {
		return nil, nil, fault.New(InvalidSignature, "signature verification failed: %v", err)
	}
	return signer, uncovered, nil
}

// receiptContent checks the kind of each known member, and keeps those in use.
func receiptContent(receipt Object) (covered Object, unknown []string, err error) {
	covered = Object{}
	var known []string
	for i, m := range slices.Concat(requiredInReceipt, optionalInReceipt) {
		known = append(known, m.key)
		value := receipt[m.key]
		switch {
		case i >= len(requiredInReceipt) && isUnused(m.key, string(value)):
		case value == nil || rawjson.KindOf(value) != m.kind:
			return nil, nil, fault.Input(Malformed, "the receipt's `%s` must be %s", m.key, m.kind)
		default:
			covered[m.key] = value
		}
	}
	return covered, receipt.Keys(known...), nil
}

func isUnused(key, value string) bool {
	return value == "" || value == "null" || key == "pages_seen" && value == "[]" || key == "planner_id" && value == `""`
}
