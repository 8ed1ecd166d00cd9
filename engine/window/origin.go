package window

import (
	"slices"

	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/internal/weburl"
)

// opaqueOrigin is how every origin without a host is written.
const opaqueOrigin = "null"

// standing is who a document is, and so what it may do.
type standing struct {
	Origin string
	// opaque tells opaque origins apart.
	opaque  *identity
	sandbox sandbox
	// inherited is the creator's address, for a document that has none of its own.
	inherited *weburl.URL
}

// standingOf gives a response's standing in the frame. The creator is the window that asked for it, or nil.
func (f *Frame) standingOf(response *fetch.Response, creator *Window) standing {
	url := response.URL
	s := standing{Origin: url.Origin(), sandbox: f.sandbox() | policySandbox(response.Headers)}
	if creator != nil && inherits(url) {
		s.Origin, s.opaque, s.inherited = creator.Origin, creator.opaque, creator.Address()
	}
	if s.sandbox&noOrigin != 0 || s.Origin == opaqueOrigin && s.opaque == nil {
		s.Origin, s.opaque = opaqueOrigin, &identity{}
	}
	return s
}

// inherits reports whether a document at url has its creator's origin. Only a blob's own origin can load it.
func inherits(url *weburl.URL) bool { return url.Scheme() == "about" || url.Scheme() == "blob" }

func (s *standing) equals(other *standing) bool {
	return s.Origin == other.Origin && s.opaque == other.opaque
}

// SameOrigin reports whether two windows may see each other's objects.
func (w *Window) SameOrigin(other *Window) bool { return w.equals(&other.standing) }

// Admits is SameOrigin for any realm's global.
func (w *Window) Admits(visitor any) bool {
	other, ok := visitor.(*Window)
	return ok && w.SameOrigin(other)
}

// Address is the URL that the document's cookies and referrer go by: its own, or that of the document that made it.
func (w *Window) Address() *weburl.URL {
	if w.inherited != nil && !w.Doc.URL.IsHTTP() {
		return w.inherited
	}
	return w.Doc.URL
}

// AncestorOrigins lists the origins of the windows above the frame, nearest first.
func (f *Frame) AncestorOrigins() (origins []string) {
	for _, w := range f.ancestors() {
		origins = append(origins, w.Origin)
	}
	return origins
}

// ThirdParty reports whether the window is inside one of another site.
func (w *Window) ThirdParty() bool {
	return slices.ContainsFunc(w.Frame.ancestors(), func(above *Window) bool {
		return !w.SameOrigin(above) && (w.opaque != nil || weburl.SiteOf(above.Origin) != weburl.SiteOf(w.Origin))
	})
}

// SecureContext reports whether the document and all above it came by a trustworthy way.
func (w *Window) SecureContext() bool {
	return w.Address().Trustworthy() && (w.Frame.parent == nil || w.Frame.parent.SecureContext())
}

// partition keeps what a third party stores and broadcasts under one site from what it does under another.
func (w *Window) partition() string {
	if w.ThirdParty() {
		return "under " + weburl.SiteOf(w.Tab.Window.Origin) + " "
	}
	return ""
}

// Peers lists the windows and workers that share this one's storage and broadcast channels, itself among them.
func (w *Window) Peers() (peers []*Window) {
	for other := range w.Group.globals() {
		if w.SameOrigin(other) && w.partition() == other.partition() {
			peers = append(peers, other)
		}
	}
	return peers
}

// findBlob resolves a blob: URL that any window of this origin has made.
func (w *Window) findBlob(url string) (mime string, body []byte, ok bool) {
	for other := range w.Group.globals() {
		if other.Blobs != nil && w.SameOrigin(other) {
			if mime, body, ok = other.Blobs(url); ok {
				break
			}
		}
	}
	return mime, body, ok
}
