package rpc

import "github.com/hesod/hesod/internal/verb"

// Verbs is everything that hesod can be asked to do.
func Verbs() verb.Table {
	return verb.Table{replayVerb(), verifyVerb(), identityVerb()}
}
