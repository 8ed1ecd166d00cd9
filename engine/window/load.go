package window

import (
	"html"
	"strings"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/internal/fifo"
)

// loader is the part of a window that follows its document's loading.
type loader struct {
	parser *markup.Parser
	// inParserScript counts the running scripts that the parser started, which may write to it.
	inParserScript int
	// inExternalScript counts the running external scripts, whose writes may not replace the document.
	inExternalScript int
	// openedByScript says that the parser is document.open's.
	openedByScript bool

	blocking          *script
	deferred, ordered []*script
	// blockingSheets counts the style sheets that scripts wait for, and delays all that the load event does.
	blockingSheets, delays int
	contentLoaded          bool
	// A window is unloading while it or one above it is being unloaded.
	loaded, unloading, unloaded bool
	refreshing, lookedAhead     bool
	// onLoad starts a refresh's timer.
	onLoad    func()
	postponed []func()
	preloads  map[preloadKey]*preload
}

func (w *Window) loadBlank() {
	w.identity, w.contentLoaded, w.loaded = &identity{}, true, true
	root := w.Doc.CreateElement(dom.HTML, "html")
	root.Append(w.Doc.CreateElement(dom.HTML, "head"))
	root.Append(w.Doc.CreateElement(dom.HTML, "body"))
	w.Doc.Root.Append(root)
	w.watch()
}

// load makes the document from the response, as far as it can without waiting.
func (w *Window) load() {
	response, source := w.Response, ""
	contentType := response.Headers.Get("content-type")
	switch kindOf(response) {
	case htmlDocument:
		w.Source, w.Doc.Encoding = markup.Decode(response.Body, contentType)
		source = w.Source
	case xmlDocument:
		w.Source, w.Doc.Encoding = markup.DecodeXML(response.Body, contentType)
		source, w.Doc.XML = w.Source, w.rendersXML()
		if !w.Doc.XML {
			source = asText(source)
		}
	case textDocument:
		w.Source = markup.DecodeText(response.Body, contentType, "UTF-8")
		source = asText(w.Source)
	case opaqueDocument:
	}
	w.Doc.ContentType, w.Doc.ReadyState = mimeOf(response), "loading"
	w.watch()
	w.refreshAfter(response.Headers.Get("refresh"))
	if w.Doc.XML {
		w.parser = markup.NewXMLParser(w.Doc, source, w.parserOptions())
	} else {
		w.parser = markup.NewParser(w.Doc, source, w.parserOptions())
	}
	if w.Frame.parent == nil {
		for _, source := range w.Tab.Inject {
			w.Inject(source)
		}
	}
	w.advance()
}

func asText(source string) string { return "<pre>\n" + html.EscapeString(source) }

// rendersXML reports whether an XML source is a page. Plain data, such as a feed, fills a tab as its source, as in Chromium.
func (w *Window) rendersXML() bool {
	return w.Frame.parent != nil || strings.Contains(w.Source, string(dom.HTML)) || strings.Contains(w.Source, string(dom.SVG))
}

func (w *Window) parserOptions() markup.Options {
	return markup.Options{Scripting: w.scripting(), Created: func(element *dom.Node) {
		if element.IsScript() {
			scriptSlot.Ensure(element).fromParser = true
		}
	}}
}

// loading reports whether the document is not yet fit to be read.
func (w *Window) loading() bool {
	return !w.openedByScript && (!w.contentLoaded || w.blockingSheets > 0)
}

// advance takes loading as far as it can go. It is called again whenever
// something that it may be waiting for has arrived.
func (w *Window) advance() {
	for len(w.ordered) > 0 && w.ordered[0].ready && w.active() {
		w.execute(fifo.Shift(&w.ordered))
	}
	if w.inParserScript > 0 || !w.parse() {
		return
	}
	for len(w.deferred) > 0 && w.deferred[0].ready && w.blockingSheets == 0 && w.active() {
		w.execute(fifo.Shift(&w.deferred))
	}
	if len(w.deferred) > 0 || !w.active() {
		return
	}
	if !w.contentLoaded {
		w.contentLoaded = true
		dom.Fire(w.Doc.Root, "DOMContentLoaded", dom.Bubbles)
		if top := w.Tab.Window; w == top || w.SameOrigin(top) && top.Doc.Focused == nil {
			input.Autofocus(w.Doc)
		}
	}
	if w.delays == 0 && w.Doc.ReadyState != "complete" {
		w.Scope.Queue(w.complete)
	}
}

// parse reports whether the parser has reached the end.
func (w *Window) parse() bool {
	for w.parser != nil && w.active() {
		if s := w.blocking; s != nil {
			if !s.ready || w.blockingSheets > 0 {
				w.preloadRest()
				return false
			}
			w.blocking = nil
			w.forParser(func() { w.execute(s) })
		} else if element := w.parser.Run(); element != nil {
			w.forParser(func() {
				w.runPostponed()
				w.prepare(element)
			})
		} else if w.openedByScript {
			return false
		} else {
			w.parser = nil
			w.runPostponed()
			w.setReadyState("interactive")
		}
	}
	return w.parser == nil
}

// forParser runs a script at the parser's insertion point.
func (w *Window) forParser(run func()) {
	parser := w.parser
	parser.EnterScript()
	w.inParserScript++
	if w.realm != nil {
		w.realm.Turn(func() {}) // observers hear of the markup so far
	}
	run()
	w.inParserScript--
	parser.LeaveScript()
}

func (w *Window) complete() {
	if w.delays > 0 || w.Doc.ReadyState != "interactive" {
		return
	}
	w.loaded = true
	w.setReadyState("complete")
	dom.DispatchAs(w, w.Doc.Root, dom.NewEvent("Event", "load", 0, nil))
	dom.DispatchAs(w, w.Doc.Root, dom.NewEvent("PageTransitionEvent", "pageshow", dom.Bubbles|dom.Cancelable, nil))
	if w.active() {
		w.Frame.fireLoad()
	}
	if start := w.onLoad; start != nil {
		w.onLoad = nil
		start()
	}
}

func (w *Window) setReadyState(state string) {
	w.Doc.ReadyState = state
	dom.Fire(w.Doc.Root, "readystatechange", 0)
}

// delayLoad holds the load event back until the function that it gives is called.
func (w *Window) delayLoad() (release func()) {
	w.delays++
	return func() {
		w.delays--
		w.advance()
	}
}
