package window

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/fetch"
)

// sandbox is the set of things that a document is denied.
type sandbox uint16

const (
	// noNavigation keeps a document to its own frame and those inside it. No keyword lifts it.
	noNavigation sandbox = 1 << iota
	noOrigin
	noScripts
	noForms
	noPopups
	noEscape
	noModals
	noDownloads
	noTopNavigation
	noTopNavigationByUser
	everythingDenied = 1<<iota - 1
)

var sandboxKeywords = map[string]sandbox{
	"allow-same-origin":                       noOrigin,
	"allow-scripts":                           noScripts,
	"allow-forms":                             noForms,
	"allow-popups":                            noPopups,
	"allow-popups-to-escape-sandbox":          noEscape,
	"allow-modals":                            noModals,
	"allow-downloads":                         noDownloads,
	"allow-top-navigation":                    noTopNavigation,
	"allow-top-navigation-by-user-activation": noTopNavigationByUser,
}

func parseSandbox(keywords []string) sandbox {
	denied := sandbox(everythingDenied)
	for _, keyword := range keywords {
		denied &^= sandboxKeywords[dom.Lower(keyword)]
	}
	return denied
}

// sandbox is what the frame's next document is denied, whatever its response says.
func (f *Frame) sandbox() sandbox {
	if f.parent == nil {
		return f.tab.imposed
	}
	if keywords, ok := f.element.LookupAttr("sandbox"); ok && f.element.Tag == atom.Iframe {
		return f.parent.sandbox | parseSandbox(dom.Tokens(keywords))
	}
	return f.parent.sandbox
}

func policySandbox(headers fetch.Headers) (denied sandbox) {
	for _, keywords := range directives(headers, "sandbox") {
		denied |= parseSandbox(keywords)
	}
	return denied
}

// denies reports whether the sandbox forbids something, and if so tells the console.
func (w *Window) denies(flag sandbox, what string) bool {
	if w.sandbox&flag != 0 {
		w.Log("error", "The document's sandbox does not allow "+what+".")
	}
	return w.sandbox&flag != 0
}

func (w *Window) scripting() bool { return !w.Group.NoScripts && w.sandbox&noScripts == 0 }

// MayShowDialog reports whether alert, confirm and prompt work.
func (w *Window) MayShowDialog() bool { return !w.denies(noModals, "dialogs") }
