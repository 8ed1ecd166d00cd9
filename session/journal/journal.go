// Package journal is the record from which a session can be made again.
//
// A session is a function of its [Options] and its [Step]s. A step holds the
// call, the real time at which it began, and every [Event] that crossed the
// engine's host while it ran: what was sent, what came back and in which order,
// and what was read from and written to cookies and storage. A [Log] keeps the
// steps, in memory or on disk. A [Recording] is the same journal in the form
// that a plat holds.
package journal

import (
	"encoding/json"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/limits"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/pages"
)

// Options are what a session's pages know of it from the start.
type Options struct {
	Seed uint64 `json:"-" cbor:"seed"` // a plat has it at the top, as heso's do
	// Entropy is the key of the crypto interface; a session with a given seed has none.
	Entropy   []byte `json:"entropy,omitempty"`
	UserAgent string `json:"user_agent"`
	NoJS      bool   `json:"no_js,omitempty"`
	// NoJSFetch runs only inline scripts, and refuses the requests that they make.
	NoJSFetch bool `json:"no_js_fetch,omitempty"`
	// AllowScript lets the caller run script on an origin that is given a secret.
	AllowScript bool `json:"allow_script_with_secrets,omitempty"`
	// Heso says that pages behave as in heso.
	Heso bool `json:"heso,omitempty"`
	// Limits holds those that pages can see.
	Limits limits.Set `json:"limits,omitempty"`
	// Start holds the cookies and storage that the session was given.
	Start []Write `json:"start,omitempty"`

	// These are kept with a session, and never in a plat.
	Access      Access   `json:"-" cbor:"access"`
	DownloadDir string   `json:"-" cbor:"download_dir,omitempty"`
	Receipts    Receipts `json:"-" cbor:"receipts,omitempty"`
	// Given holds the options as the caller gave them, by flag.
	Given map[string]string `json:"-" cbor:"given,omitempty"`
}

// Receipts names the file of a session's receipts, and the key that signs them if it is not the default.
type Receipts struct{ Path, Key string }

// Step is one call on a session.
type Step struct {
	Action plat.Action
	// At is the real time at its start, in Unix milliseconds.
	At int64
	// Entropy is a new key for the crypto interface, after a fork or a restart.
	Entropy []byte `cbor:",omitempty"`
	// Secrets are those that the action names.
	Secrets map[string]pages.Secret `cbor:",omitempty"`

	// Call is what was asked of a group, if the step came as far as that.
	Call         *pages.Call `cbor:",omitempty"`
	Group        int         `cbor:",omitempty"`
	FirstRequest int         `cbor:",omitempty"`
	Events       []Event     `cbor:",omitempty"`
	// CookieReads is for adding to Events while the step is under way.
	CookieReads CookieReads `cbor:"-"`
	// Awaits counts the times that the engine waited for the outside.
	Awaits int `cbor:",omitempty"`
	// Still says that the pages can be made again without the step. If they cannot, Lull is what came just before it.
	Still bool `cbor:",omitempty"`
	Lull  Lull `cbor:",omitzero"`

	// Typed and DrewEntropy say what a stamp has to replace.
	Typed       []pages.Typed `cbor:",omitempty"`
	DrewEntropy bool          `cbor:",omitempty"`

	URLBefore, URLAfter string
	Result              json.RawMessage `cbor:",omitempty"`
	Err                 *fault.Error    `cbor:",omitempty"`
	// Shortfall says why a step that has a result failed all the same.
	Shortfall *fault.Error `cbor:",omitempty"`
	// Cut is set if script was cut off.
	Cut   *Cut `cbor:",omitempty"`
	After State
}

// Event is one thing that crossed the host. Exactly one field is set.
type Event struct {
	Sent       *Sent       `cbor:",omitempty"`
	Woke       *Woke       `cbor:",omitempty"`
	Wrote      *Write      `cbor:",omitempty"`
	Read       *Told       `cbor:",omitempty"`
	Checkpoint *Checkpoint `cbor:",omitempty"`
}

// Sent is a request. Its position among a session's requests is its id, and its record's index.
type Sent struct {
	host.Request
	Cookie string `cbor:",omitempty"`
}

// Woke is a wait that ended before its limit.
type Woke struct {
	Wake
	// Answer has only the wake's part of a body, and after the first part, nothing else.
	Answer cassette.Answer
	// Origin is who was asked, Typed says that the caller chose it, and Navigation that it was for a document.
	Origin            string `cbor:",omitempty"`
	Typed, Navigation bool   `cbor:",omitempty"`
}

// Told is what a page was told of cookies, of a storage area, or of a new window's id.
type Told struct {
	// Of is the URL or the area that it asked about.
	Of string
	// Cookies lacks those that Repeats stands for; a [CookieReads] gives them all.
	Cookies []host.Cookie `cbor:",omitempty"`
	Repeats []Repeat      `cbor:",omitempty"`
	Items   []host.Item   `cbor:",omitempty"`
	PageID  string        `cbor:",omitempty"`
}

// Checkpoint is a point from which the rest of a step can run without any step before it.
type Checkpoint struct {
	State []byte
	// Awaits and NextRequest say how far the step had come.
	Awaits, NextRequest int
}

// Wake is when and why a wait ended.
type Wake struct {
	// Await says which of the step's waits it was, from 0.
	Await int `json:"await"`
	// After is how long it took, in milliseconds.
	After int64 `json:"after,omitempty"`
	// Record is the request that was answered.
	Record *int `json:"record,omitempty"`
	Part
	// Stop says that the call was cancelled or ran out of time.
	Stop *cassette.Failure `json:"stop,omitempty"`
}

// Write is a change to the cookie jar or to storage.
type Write struct {
	Cookie  *CookieWrite `json:"cookie,omitempty"`
	Storage *host.Change `json:"storage,omitempty"`
}

// CookieWrite is a Set-Cookie line, or an assignment to document.cookie.
type CookieWrite struct {
	URL string `json:"url"`
	// Line is bytes, since a header need not be UTF-8.
	Line       []byte `json:"line_b64"`
	At         int64  `json:"at"`
	Script     bool   `json:"script,omitempty"`
	CrossSite  bool   `json:"cross_site,omitempty"`
	Navigation bool   `json:"navigation,omitempty"`
}

// Cut is what a step whose script was cut off left behind. Such a step cannot
// be run again to the same point, so a replay applies this in its place.
type Cut struct {
	Error cassette.Failure `json:"error"`
	// Pages are those that lost their documents, and PagesMade counts all of the session's so far.
	Pages     []pages.PageInfo `json:"pages"`
	PagesMade int              `json:"pages_made"`
	Requests  int              `json:"requests"`
	Writes    []Write          `json:"writes,omitempty"`
}
