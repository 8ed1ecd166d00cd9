package receipts

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"io/fs"

	"github.com/hesod/hesod/internal/fault"
)

// Key is a signing identity. Its file holds the 32 bytes of its seed.
type Key struct{ private ed25519.PrivateKey }

// NewKey gives the key of a seed.
func NewKey(seed [ed25519.SeedSize]byte) *Key { return &Key{ed25519.NewKeyFromSeed(seed[:])} }

// Public gives the half of the key that verifies.
func (k *Key) Public() *PublicKey { return (*PublicKey)(k.private.Public().(ed25519.PublicKey)) }

// Sign signs the whole message.
func (k *Key) Sign(message []byte) Signature {
	return Signature{
		PublicKey: k.Public().String(),
		Signature: base64.StdEncoding.EncodeToString(ed25519.Sign(k.private, message)),
	}
}

// LoadKey reads a key file. A missing one is the fault KeyNotFound.
func LoadKey(path string) (*Key, error) {
	// One byte more than a seed shows that a file is too long.
	seed, err := readAtMost(path, ed25519.SeedSize+1)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fault.New(KeyNotFound, "no identity key at %s; `hesod identity init` creates one", path)
	case err != nil:
		return nil, fault.New(InvalidKey, "cannot read the identity key: %v", err)
	case len(seed) != ed25519.SeedSize:
		return nil, fault.New(InvalidKey, "%s is not an identity key, which is exactly %d bytes", path, ed25519.SeedSize)
	}
	return NewKey([ed25519.SeedSize]byte(seed)), nil
}

// CreateKey writes a new key that only its owner can read. It never replaces
// a file: that is the fault KeyExists.
func CreateKey(path string) (*Key, error) {
	var seed [ed25519.SeedSize]byte
	_, _ = rand.Read(seed[:]) // documented never to fail
	switch err := createFile(path, seed[:]); {
	case errors.Is(err, fs.ErrExist):
		return nil, fault.New(KeyExists, "%s already exists, and an identity key is never overwritten", path)
	case err != nil:
		return nil, fault.New(Unwritable, "cannot create the identity key %s: %v", path, err)
	}
	return NewKey(seed), nil
}

// LoadOrCreateKey gives the key at path, and says whether it had to create it.
// Processes that race here all get the same key.
func LoadOrCreateKey(path string) (key *Key, created bool, err error) {
	if key, err = LoadKey(path); !hasCode(err, KeyNotFound) {
		return key, false, err
	}
	if key, err = CreateKey(path); !hasCode(err, KeyExists) {
		return key, err == nil, err
	}
	key, err = LoadKey(path)
	return key, false, err
}

func hasCode(err error, code string) bool { return err != nil && fault.From(err).Code == code }
