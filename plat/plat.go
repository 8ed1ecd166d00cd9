// Package plat reads, writes, signs and compares plats.
//
// A plat is a JSON object that records a browsing session: the plan that was
// given ([Action]), what each [Step] observed, and the cassette of responses
// that lets anyone run it again. Its key set is open. Two keys protect the rest:
//
//	plat_hash  BLAKE3 of the canonical form, without plat_hash and sig
//	sig        an Ed25519 signature of the canonical form, without sig
//
// So layout and key order never matter, and every other change does.
//
// To produce one, start from [New], [Plat.Set] its members and finish with
// [Signing.Apply]. To consume one, [Parse] it and call [Plat.Check], which
// says who signed; [Verify] also decides whether that signer is trusted, and
// knows sealed plats and receipts. When two plats should be equal and are not,
// [FirstDifference] says where and [Compare] lists it all. [Drift] is for two
// that were recorded at different times, and lists only what the site changed.
package plat

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/receipts"
)

const (
	hashKey    = "plat_hash"
	sigKey     = "sig"
	lineageKey = "lineage"
)

// Plat holds the canonical bytes of each member, so that hashing, signing and
// writing never encode anything again.
type Plat struct {
	members receipts.Object
	room    []byte
}

// New gives a plat with no members.
func New() *Plat { return &Plat{members: receipts.Object{}} }

// Of takes an object for a plat, and shares its memory.
func Of(members receipts.Object) *Plat { return &Plat{members: members} }

// Parse reads any JSON object, and checks neither hash nor signature.
func Parse(data []byte) (*Plat, error) {
	members, err := receipts.ParseObject(data)
	if err != nil {
		return nil, err
	}
	return &Plat{members: members}, nil
}

// Set stores anything that encoding/json can encode. A json.RawMessage is the
// fastest, as it goes straight to the canonicalizer.
func (p *Plat) Set(key string, v any) error { return p.members.Set(key, v) }

// SetPieces stores a value that is canonical already.
func (p *Plat) SetPieces(key string, value receipts.Pieces) { p.members[key] = value.Join(nil) }

// Share takes those of the members that another plat has, without copying them.
func (p *Plat) Share(from *Plat, keys ...string) {
	for _, key := range keys {
		if from.Has(key) {
			p.members[key] = from.members[key]
		}
	}
}

// Get decodes a member, and leaves into alone if there is none.
func (p *Plat) Get(key string, into any) (found bool, err error) {
	raw, found := p.members[key]
	if !found {
		return false, nil
	}
	if err := json.Unmarshal(raw, into); err != nil {
		return true, fault.Input(receipts.Malformed, "the plat's `%s` is malformed: %v", key, err)
	}
	return true, nil
}

// Raw gives a member's canonical bytes, which must not be changed, or nil.
func (p *Plat) Raw(key string) json.RawMessage { return p.members[key] }

// Size is the length in bytes of the members' canonical forms.
func (p *Plat) Size() (size int64) {
	for key, value := range p.members {
		size += int64(len(key) + len(value))
	}
	return size
}

// Keys lists the members in order, but for those given.
func (p *Plat) Keys(except ...string) []string { return p.members.Keys(except...) }

// Has says whether the member exists, even as null.
func (p *Plat) Has(key string) bool { return p.members[key] != nil }

// Delete removes the members that exist.
func (p *Plat) Delete(keys ...string) {
	for _, key := range keys {
		delete(p.members, key)
	}
}

// Hash computes what plat_hash should be.
func (p *Plat) Hash() string { return p.members.Hash(hashKey, sigKey) }

// SameContent reports whether two plats have the same hash, without computing it.
func (p *Plat) SameContent(other *Plat) bool {
	return !slices.ContainsFunc(keysOfEither(p.members, other.members, hashKey, sigKey), func(key string) bool {
		return !bytes.Equal(p.members[key], other.members[key])
	})
}

// message gives what a signature covers. Ed25519 takes it in one piece, so this is a copy of the plat.
func (p *Plat) message(prefix string, without ...string) []byte {
	room := p.room
	p.room = nil
	return p.members.Prefixed(prefix, without...).Join(room)
}

// UseRoom gives the plat memory for the next signature that it makes or checks.
// The file that it was parsed from is large enough, and using that again costs less than new memory does.
func (p *Plat) UseRoom(room []byte) { p.room = room }

// StatedHash gives what plat_hash is, or "".
func (p *Plat) StatedHash() string {
	stated, _ := p.members.Text(hashKey)
	return stated
}

// SetHash brings plat_hash up to date.
func (p *Plat) SetHash() { p.members.SetText(hashKey, p.Hash()) }

// MarshalJSON gives the canonical form.
func (p *Plat) MarshalJSON() ([]byte, error) { return p.members.Canonical(""), nil }

// UnmarshalJSON is Parse.
func (p *Plat) UnmarshalJSON(data []byte) (err error) {
	p.members, err = receipts.ParseObject(data)
	return err
}
