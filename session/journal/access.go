package journal

import "github.com/hesod/hesod/cassette"

// Access is how a session's requests reach servers and prove who sends them. It
// is applied below the journal, so no step and no plat holds any of it.
type Access struct {
	cassette.Route
	// Headers go with every request, and Credentials only to CredentialOrigins.
	Headers, Credentials map[string]string `cbor:",omitempty"`
	// CredentialOrigins, if empty, are those that the caller opens.
	CredentialOrigins []string `cbor:",omitempty"`
	// Basic is the Authorization that answers a challenge from BasicOrigin, or if that is empty, from CredentialOrigins.
	Basic, BasicOrigin string `cbor:",omitempty"`
}
