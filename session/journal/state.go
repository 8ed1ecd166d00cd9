package journal

import (
	"github.com/hesod/hesod/session/cookies"
	"github.com/hesod/hesod/session/pages"
)

// State is the small part of a session that each step records whole.
type State struct {
	Counters
	Groups []GroupState
}

// Counters is what a session knows apart from its groups.
type Counters struct {
	// Current is the default page, or "".
	Current                                string
	Steps, PagesMade, GroupsMade, Requests int
	// Now is the real time as the journal has it, in Unix milliseconds.
	Now int64
	// Named lists the origins that the caller has opened, if credentials go by that.
	Named   []string      `cbor:",omitempty"`
	Secrecy pages.Secrecy `cbor:",omitzero"`
	// Lent lists the private origins that a guest could reach, whose pages reach no new one from then on.
	Lent []string `cbor:",omitempty"`
	// Passwords are the latest that the caller typed as values.
	Passwords []string `cbor:",omitempty"`
}

// GroupState is what a session knows of a page and the windows that it opened.
type GroupState struct {
	// Ordinal counts the session's groups from 0.
	Ordinal int
	Pages   []pages.PageInfo
	// Loss says why the documents are gone, if they are.
	Loss string `cbor:",omitempty"`
	// LastSeen is the real time at the end of the group's last call.
	LastSeen int64
	// Lull is that of the still steps since the last that was not.
	Lull Lull `cbor:",omitzero"`
	// Flights are the requests whose answers its pages have not seen, in order.
	Flights []OpenRequest `cbor:",omitempty"`
}

// Lull is all that a run of still steps did to a group's pages.
type Lull struct {
	Gap            int64
	StorageChanged bool `cbor:",omitempty"`
}

// OpenRequest is a request in flight.
type OpenRequest struct {
	ID  int
	URL string
	// Begun says that the page has seen a part of the answer.
	Begun bool `cbor:",omitempty"`
}

// Origins is what a session's network policy has learned.
type Origins struct {
	// Private says of each origin that has answered whether it always did so from a private address.
	Private map[string]bool
	// Opened holds the origins that the caller asked for.
	Opened map[string]bool
}

// Snapshot is all that the steps so far add up to, so that none need be read but those of current documents.
type Snapshot struct {
	State
	Cookies []cookies.Cookie
	Storage map[string]map[string]string
	Origins Origins
	Entropy []byte
	// Trails gives, by group, the positions of the steps that make its pages again.
	Trails map[int][]int64
	Search Search `cbor:",omitzero"`
}

// Search is how far a session has been searched for secrets, so that a result could be signed.
type Search struct {
	// Release made the search. Another may know of more kinds, and starts again.
	Release string
	// Last is the position of the last step that was searched, and Next is where to go on.
	Last, Next int64
	// Kept is what package secrets kept of those steps. It is replaced, never changed.
	Kept []byte
	// Asked is the URL of the last navigation, if all steps since have only read the pages of Group.
	Asked string
	Group int
}
