package window

import (
	"slices"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/internal/weburl"
)

// mostTabs bounds the windows that a page may open.
const mostTabs = 32

// Navigate follows a link or submits a form.
func (w *Window) Navigate(to input.Navigation) {
	if !to.Form || !w.denies(noForms, "forms") {
		w.Open(to)
	}
}

// Open is window.open. It gives the window that the target names, or nil if
// there may be none. Without a URL, that window keeps its document.
func (w *Window) Open(to input.Navigation) *Window {
	if !w.active() {
		return nil
	}
	f := w.find(to.Target)
	if f == nil {
		if f = w.openTab(to); f == nil {
			return nil
		}
		if to.URL == nil || isBlank(to.URL) {
			f.visited(Visit{URL: aboutBlank.String()})
			return f.Window
		}
	} else if !w.mayNavigate(f) {
		w.Log("error", mayNotNavigate)
		return nil
	}
	if to.URL != nil {
		f.navigate(&navigation{Navigation: to, from: w})
	}
	return f.Window
}

const mayNotNavigate = "The document does not have permission to navigate the target frame."

// Relocate navigates a frame as its location does, for this window's script.
func (w *Window) Relocate(f *Frame, url *weburl.URL, replace bool) error {
	if !w.active() {
		return nil
	}
	if !w.mayNavigate(f) {
		return dom.Throw("SecurityError", mayNotNavigate)
	}
	// A page that leaves before it has loaded is a redirect, and going back skips it.
	f.navigate(&navigation{Navigation: input.Navigation{URL: url}, from: w, replace: replace || f.Window.Doc.ReadyState != "complete"})
	return nil
}

// find gives the frame that a target names, or nil if that calls for a new tab.
func (w *Window) find(target string) *Frame {
	switch dom.Lower(target) {
	case "", "_self":
		return w.Frame
	case "_parent":
		return w.Parent().Frame
	case "_top":
		return &w.Tab.Frame
	case "_blank":
		return nil
	}
	nearestFirst := slices.Concat(w.Frame.tree(), w.Tab.tree())
	for _, tab := range w.Group.Tabs {
		nearestFirst = append(nearestFirst, tab.tree()...)
	}
	for _, f := range nearestFirst {
		if f.Name == target && !f.Closed() && w.mayNavigate(f) {
			return f
		}
	}
	return nil
}

func (w *Window) openTab(to input.Navigation) *Frame {
	g := w.Group
	if len(g.Tabs) >= mostTabs || w.denies(noPopups, "new windows") {
		return nil
	}
	t := &Tab{Group: g, ID: g.Host.NewPageID(), Inject: w.Tab.Inject, opened: true}
	if dom.Lower(to.Target) != "_blank" {
		t.Name = to.Target
	}
	if w.sandbox&noEscape != 0 {
		t.imposed = w.sandbox
	}
	if to.NoOpener {
		g.addTab(t, nil)
		return &t.Frame
	}
	t.opener = w.Frame
	g.addTab(t, w)
	if w.opaque == nil {
		t.Window.SessionStorage().copyFrom(w.SessionStorage())
	}
	return &t.Frame
}

// Activate notes that the user is acting on the window, which lets it navigate its tab.
func (w *Window) Activate() { w.activated = true }

// mayNavigate follows Chromium, in which a third party cannot take the tab away until the user has acted on it.
func (w *Window) mayNavigate(f *Frame) bool {
	ownTab, above := f == &w.Tab.Frame, f.ancestors()
	switch {
	case f == w.Frame || f.opener == w.Frame || slices.Contains(above, w):
		return true
	case w.sandbox&noNavigation != 0 && ownTab:
		return w.sandbox&noTopNavigation == 0 || w.sandbox&noTopNavigationByUser == 0 && w.activated
	case w.sandbox&noNavigation != 0:
		return false
	case w.SameOrigin(f.Window) || slices.ContainsFunc(above, w.SameOrigin):
		return true
	case ownTab:
		return w.activated
	}
	return f.parent == nil && (w.Tab.opener != nil && w.Tab.opener.tab == f.tab || f.opener != nil && w.SameOrigin(f.opener.Window))
}
