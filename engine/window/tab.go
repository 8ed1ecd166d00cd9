package window

import (
	"slices"

	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/internal/weburl"
)

// mostTabs bounds the windows that a page may open.
const mostTabs = 32

// Tab is a top-level window as it lasts across navigations.
type Tab struct {
	Group  *Group
	ID     string
	Name   string
	Window *Window
	// Inject holds the caller's scripts, which run before each document's own.
	Inject []string
	// Console holds the lines that nobody has read yet.
	Console []ConsoleLine

	history    []*entry
	position   int
	navigation *navigation
	opened     bool
}

// NewTab opens a tab on about:blank.
func (g *Group) NewTab(id string) *Tab {
	t := &Tab{Group: g, ID: id}
	blank := weburl.MustParse("about:blank")
	t.Window = newWindow(t, &fetch.Response{URL: blank, Status: 200}, g.Loop.Now())
	t.Window.loadBlank()
	t.history = []*entry{{url: blank, document: t.Window.identity, initial: true}}
	g.Tabs = append(g.Tabs, t)
	return t
}

// Loading reports whether the tab is between a navigation's start and its document being ready.
func (t *Tab) Loading() bool { return t.navigation != nil || t.Window.loading() }

// Close unloads the tab's document and takes the tab from its group.
func (t *Tab) Close() {
	t.cancelNavigation()
	t.Window.unload()
	t.Group.Tabs = slices.DeleteFunc(slices.Clone(t.Group.Tabs), func(other *Tab) bool { return other == t })
}

// CloseFromScript is window.close(), which closes only a tab that a page opened.
func (t *Tab) CloseFromScript() {
	if t.opened {
		t.Window.Scope.Queue(t.Close)
	}
}

// choose gives the tab that a link's target names, opening it if need be; nil if there are too many.
func (t *Tab) choose(target string) *Tab {
	g := t.Group
	switch target {
	case "", "_self", "_top", "_parent":
		return t
	case "_blank":
		target = ""
	default:
		if i := slices.IndexFunc(g.Tabs, func(other *Tab) bool { return other.Name == target }); i >= 0 {
			return g.Tabs[i]
		}
	}
	if len(g.Tabs) >= mostTabs {
		return nil
	}
	opened := g.NewTab(g.Host.NewPageID())
	opened.Name, opened.Inject, opened.opened = target, t.Inject, true
	return opened
}
