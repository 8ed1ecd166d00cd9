package cryptoapi

import (
	"crypto"
	_ "crypto/sha1"   // links crypto.SHA1
	_ "crypto/sha256" // links crypto.SHA256
	_ "crypto/sha512" // links crypto.SHA384 and crypto.SHA512
	"strings"
)

var hashes = map[string]crypto.Hash{"SHA-1": crypto.SHA1, "SHA-256": crypto.SHA256, "SHA-384": crypto.SHA384, "SHA-512": crypto.SHA512}

func init() {
	for name := range hashes {
		register(algorithm{name: name, operations: map[string]string{"digest": ""}})
	}
}

func sum(hash crypto.Hash, parts ...[]byte) []byte {
	state := hash.New()
	for _, part := range parts {
		state.Write(part)
	}
	return state.Sum(nil)
}

// namedByHash gives JSON Web Key names such as HS256.
func namedByHash(prefix string) func(*key) string {
	return func(k *key) string { return prefix + strings.TrimPrefix(k.Hash, "SHA-") }
}
