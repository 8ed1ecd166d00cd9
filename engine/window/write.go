package window

import (
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
)

// deepestWrite bounds scripts that write scripts, as Chromium does.
const deepestWrite = 21

// Write is document.write.
func (w *Window) Write(text string) {
	if w.inParserScript == 0 && !w.openedByScript {
		if w.inExternalScript > 0 {
			w.Log("warn", "A call to document.write() from an asynchronously-loaded external script was ignored.")
			return
		}
		w.OpenDocument()
	}
	if w.parser == nil || w.inParserScript >= deepestWrite {
		return
	}
	w.parser.Write(text)
	for w.blocking == nil && w.parser != nil {
		element := w.parser.RunWritten()
		if element == nil {
			return
		}
		w.forParser(func() { w.prepare(element) })
	}
}

// OpenDocument is document.open: the document starts again, empty.
func (w *Window) OpenDocument() {
	if w.inParserScript > 0 || !w.active() {
		return
	}
	if f := w.Frame; f.parent != nil || f.opener != nil {
		f.cancelNavigation()
		f.stopDelayingParent()
	}
	w.Frame.history[w.Frame.position].initial = false
	w.listeners, *w.Doc.Root.Listeners(), w.Doc.Mode = dom.Listeners{}, dom.Listeners{}, dom.NoQuirks
	w.Doc.Root.ReplaceAll(nil)
	w.parser = markup.NewOpenParser(w.Doc, w.parserOptions())
	w.openedByScript, w.contentLoaded, w.blocking, w.deferred = true, false, nil, nil
	w.Doc.ReadyState = "loading"
}

// CloseDocument is document.close.
func (w *Window) CloseDocument() {
	if w.openedByScript {
		w.openedByScript = false
		w.parser.Close()
		w.advance()
	}
}
