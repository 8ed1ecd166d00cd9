package window

import (
	"slices"
)

// Tab is a top-level window as it lasts across navigations.
type Tab struct {
	Frame
	Group *Group
	ID    string
	// Inject holds the caller's scripts, which run before each document's own.
	Inject []string
	// Console holds the lines that nobody has read yet.
	Console []ConsoleLine

	// opened says that a page opened the tab, and imposed is the sandbox that came with it.
	opened  bool
	imposed sandbox
}

// NewTab opens a tab on about:blank.
func (g *Group) NewTab(id string) *Tab {
	t := &Tab{Group: g, ID: id}
	g.addTab(t, nil)
	return t
}

func (g *Group) addTab(t *Tab, creator *Window) {
	t.tab = t
	t.showBlank(creator)
	g.Tabs = append(g.Tabs, t)
}

// Loading reports whether the tab is between a navigation's start and its document being ready.
// Frames do not count, so one that hangs holds a call no longer than any other request.
func (t *Tab) Loading() bool { return t.navigation != nil || t.Window.loading() }

// Close unloads the tab's document and takes the tab from its group.
func (t *Tab) Close() {
	t.close()
	t.Group.Tabs = slices.DeleteFunc(slices.Clone(t.Group.Tabs), func(other *Tab) bool { return other == t })
}

// Close is window.close(), which closes only a tab that a page opened.
func (w *Window) Close() {
	if t := w.Tab; t.opened && t.Window == w && !t.Closed() {
		t.leaving = true
		t.cancelNavigation()
		w.Scope.Queue(t.Close)
	}
}
