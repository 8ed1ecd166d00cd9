// Package engine is a browser without a screen, as an agent uses it.
//
// A [Browser] is one tab, and any that it opens, on one event loop. Each call
// starts with [Browser.Begin], which gives the [Page] to read or act on. The
// engine reaches the outside only through its [host.Host], so the same calls
// and the same answers give the same pages.
//
// The subpackages, from the bottom up: dom, markup, selector, css, style,
// transform, text and forms are the document; loop, fetch, eventstream and window
// load it; js, bind, wrapped and webapi show it to script; input acts on it, and
// animation moves it; model, outline, prose, extract and export describe it.
package engine

import (
	"slices"

	"github.com/hesod/hesod/engine/host"
	_ "github.com/hesod/hesod/engine/webapi" // declares the interfaces
	"github.com/hesod/hesod/engine/window"
)

// How far an action may move the page's clock, in milliseconds.
const (
	mostSkipped     = 2000
	mostSkippedHeso = 256 * 16
)

// Options are fixed for a browser's life.
type Options struct {
	window.Options
	// Heso makes pages behave as in heso, to replay its plats: only inline
	// scripts run, and refs are numbered afresh for every call.
	Heso bool
}

// Browser is a group of pages. It belongs to one goroutine, but for Interrupt.
type Browser struct {
	*window.Group
	heso  bool
	pages map[*window.Tab]*Page
}

// New makes a browser with one blank page.
func New(h host.Host, options Options, pageID string) *Browser {
	options.InlineScriptsOnly, options.SkipCORS = options.InlineScriptsOnly || options.Heso, options.Heso
	b := &Browser{Group: window.NewGroup(h, options.Options), heso: options.Heso, pages: map[*window.Tab]*Page{}}
	b.NewTab(pageID)
	return b
}

// Page gives the open page with this id, or nil.
func (b *Browser) Page(id string) *Page {
	if i := slices.IndexFunc(b.Tabs, func(tab *window.Tab) bool { return tab.ID == id }); i >= 0 {
		return b.pageOf(b.Tabs[i])
	}
	return nil
}

func (b *Browser) pageOf(tab *window.Tab) *Page {
	if b.pages[tab] == nil {
		b.pages[tab] = &Page{Tab: tab, browser: b}
	}
	return b.pages[tab]
}

// Begin starts a call: gap milliseconds pass, and what is due runs.
func (b *Browser) Begin(gap int64) error {
	b.Effects = window.Effects{}
	for tab, page := range b.pages {
		if !slices.Contains(b.Tabs, tab) {
			delete(b.pages, tab)
		} else if b.heso {
			page.Refs().Reset()
		}
	}
	return b.Loop.Begin(gap)
}
