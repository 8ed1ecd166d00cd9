package fetch

import (
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"hash"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/fault"
)

// integrityAlgorithms has the strongest first, as only the strongest one listed counts.
var integrityAlgorithms = []struct {
	name    string
	newHash func() hash.Hash
}{{"sha512", sha512.New}, {"sha384", sha512.New384}, {"sha256", sha256.New}}

// checkIntegrity is Subresource Integrity. Metadata that names no known algorithm allows any body.
func checkIntegrity(metadata string, response *Response) *fault.Error {
	for _, algorithm := range integrityAlgorithms {
		expected := digests(metadata, algorithm.name)
		if len(expected) == 0 {
			continue
		}
		if response.Type == "opaque" {
			return fault.New(IntegrityMismatch, "the integrity of a response from %s cannot be checked without CORS", response.URL.Origin())
		}
		h := algorithm.newHash()
		h.Write(response.Body)
		if sum := h.Sum(nil); !slices.Contains(expected, base64.RawStdEncoding.EncodeToString(sum)) {
			return fault.New(IntegrityMismatch, "the response's integrity is %s-%s, which is not listed", algorithm.name, base64.StdEncoding.EncodeToString(sum))
		}
		break
	}
	return nil
}

// digests lists an algorithm's digests in metadata, as standard base64 without padding.
func digests(metadata, algorithm string) (found []string) {
	for item := range strings.FieldsSeq(metadata) {
		item, _, _ = strings.Cut(item, "?")
		if name, digest, _ := strings.Cut(item, "-"); strings.EqualFold(name, algorithm) && digest != "" {
			found = append(found, strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(digest))
		}
	}
	return found
}
