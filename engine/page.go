package engine

import (
	"slices"

	"github.com/hesod/hesod/engine/model"
	"github.com/hesod/hesod/engine/webapi/geometryapi"
	"github.com/hesod/hesod/engine/window"
)

// Page is a tab, with what its caller knows of it.
type Page struct {
	*window.Tab
	browser *Browser
	// seen is the window that the caller's last result described.
	seen   *window.Window
	Memory Memory
}

// Ready waits for a navigation that is under way.
func (p *Page) Ready() error { return p.Group.Loop.Hold(p.Group.Loading) }

// Settle runs the page until what the call caused is done, within bounds.
func (p *Page) Settle() error {
	if p.browser.heso {
		return p.Group.Loop.Settle(mostSkippedHeso, p.Group.Loading)
	}
	return p.Group.Loop.Settle(mostSkipped, p.Group.Loading)
}

// Front is the page that the caller faces after acting on p: one that the call
// sent somewhere, else p, else (if p closed itself) the newest that is left.
func (p *Page) Front() *Page {
	tabs := p.Group.Tabs
	for _, visit := range slices.Backward(p.Group.Effects.Visits) {
		if slices.Contains(tabs, visit.Tab) {
			return p.browser.pageOf(visit.Tab)
		}
	}
	return p.Survivor()
}

// Survivor is p or, if p has closed, the newest page that is left. The caller was
// not facing that one, so none of its refs holds until the caller has seen it again.
func (p *Page) Survivor() *Page {
	tabs := p.Group.Tabs
	if len(tabs) == 0 || slices.Contains(tabs, p.Tab) {
		return p
	}
	next := p.browser.pageOf(tabs[len(tabs)-1])
	next.seen = nil
	return next
}

// ScrollToEnd brings into view whatever the page is waiting to see.
func (p *Page) ScrollToEnd() {
	if p.Window.IntersectionTargets > 0 {
		geometryapi.Reveal(p.Window)
	}
}

// MarkSeen notes that the caller has had a result about the current document, so that its refs mean that one.
func (p *Page) MarkSeen() { p.seen = p.Window }

// Refs is the current document's numbering.
func (p *Page) Refs() *model.Refs { return window.Part[model.Refs](p.Window) }
