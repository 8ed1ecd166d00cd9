package window

import (
	"fmt"
	"strings"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/style"
	"github.com/hesod/hesod/internal/weburl"
)

// link is what a link element last asked for.
type link struct{ rel, href string }

var linkSlot dom.Slot[link]

func (w *Window) linkChanged(element *dom.Node) {
	want, last := link{dom.Lower(element.Attr("rel")), element.Attr("href")}, linkSlot.Ensure(element)
	if want == *last || want.href == "" || w.Group.InlineScriptsOnly {
		return
	}
	*last = want
	switch {
	case dom.HasToken(want.rel, "stylesheet"):
		if url, err := w.Doc.ResolveURL(want.href); err == nil {
			w.fetchLinkedSheet(element, url, func() bool { return *last == want })
		}
	case dom.HasToken(want.rel, "modulepreload") && w.scripting():
		if url, err := w.Doc.ResolveURL(want.href); err == nil {
			w.startPreload(resourceRequest(url, "script", "", true))
		}
		fallthrough
	case dom.HasToken(want.rel, "preload"), dom.HasToken(want.rel, "prefetch"):
		// Pages wait for this event before they use the resource, which is fetched then.
		w.Scope.Queue(func() { dom.Fire(element, "load", 0) })
	}
}

func (w *Window) fetchLinkedSheet(element *dom.Node, url *weburl.URL, stillWanted func() bool) {
	w.fetchSheet(elementRequest(element, url, "style"), func(response *fetch.Response, err error) {
		switch {
		case !stillWanted():
		case err != nil:
			w.Log("error", "Failed to load a style sheet: "+err.Error())
			dom.Fire(element, "error", 0)
		default:
			styles := style.Of(w.Doc)
			styles.SetLinked(element, w.textOf(response), response.URL)
			styles.Imports(element)
			dom.Fire(element, "load", 0)
		}
	})
}

// styleChanged fetches what a style element imports.
func (w *Window) styleChanged(element *dom.Node) {
	if last := element.LastChild; last != nil && strings.Contains(last.Data, "@import") && !w.Group.InlineScriptsOnly {
		style.Of(w.Doc).Imports(element)
	}
}

func (w *Window) fetchImportedSheet(url *weburl.URL, done func(source string)) {
	w.fetchSheet(resourceRequest(url, "style", "", false), func(response *fetch.Response, err error) {
		if err == nil {
			done(w.textOf(response))
		}
	})
}

// fetchSheet loads a sheet. One that is asked for while the document loads holds back its scripts.
func (w *Window) fetchSheet(request fetch.Request, done func(*fetch.Response, error)) {
	release, blocks := w.delayLoad(), w.parser != nil || w.blockingSheets > 0
	if blocks {
		w.blockingSheets++
	}
	w.loadResource(request, func(response *fetch.Response, err error) {
		if err == nil && w.Doc.Mode != dom.Quirks && response.MIME() != "" && response.MIME() != "text/css" {
			err = fmt.Errorf("the MIME type of %s is %q", response.URL, response.MIME())
		}
		done(response, err)
		if blocks {
			w.blockingSheets--
		}
		release()
	})
}
