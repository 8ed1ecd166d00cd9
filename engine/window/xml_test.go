package window_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
	"github.com/hesod/hesod/internal/weburl"
)

func openXML(t *testing.T, contentType, source string) *enginetest.Page {
	p := enginetest.Serve(t, "", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, source)
	}))
	p.Open(weburl.MustParse(enginetest.Origin+"/xml"), "")
	p.Settle()
	return p
}

func TestXHTMLScriptsSeeOnlyWhatPrecedesThem(t *testing.T) {
	p := openXML(t, "application/xhtml+xml", `<html xmlns="http://www.w3.org/1999/xhtml"><body><p/>
<script><![CDATA[ var seen = 1 < 2 && document.querySelectorAll("p").length ]]></script><p>&check;</p></body></html>`)
	p.Want(`[seen, document.body.tagName, document.body.lastChild.textContent]`, `[1,"body","✓"]`)
	p.Want(`try { document.open() } catch (e) { e.name }`, `"InvalidStateError"`)
}

func TestMalformedXMLKeepsItsStart(t *testing.T) {
	p := openXML(t, "image/svg+xml", `<svg xmlns="http://www.w3.org/2000/svg"><g/></wrong><rect/></svg>`)
	p.Want(`[...document.documentElement.children].map(e => e.localName)`, `["parsererror","g"]`)
}

func TestPlainXMLIsShownAsSource(t *testing.T) {
	p := openXML(t, "text/xml", "<?xml version='1.0' encoding='latin1'?><a>\xe9</a>")
	p.Want(`document.body.innerText.endsWith("<a>é</a>")`, `true`)
}

func TestObserversHearOfMarkupBeforeTheNextScript(t *testing.T) {
	p := enginetest.Load(t, `<body><script>var heard = []
new MutationObserver(list => list.forEach(r => heard.push(r.addedNodes[0].nodeName))).observe(document.body, {childList: true})
</script><p></p><script>var then = [...heard]</script>`)
	p.Want(`then`, `["P","SCRIPT"]`)
}

func TestEntitiesWithMarkup(t *testing.T) {
	p := openXML(t, "image/svg+xml", `<!DOCTYPE svg [<!ENTITY dot "<circle/>">]><svg xmlns="http://www.w3.org/2000/svg">&dot;<![CDATA[&dot;]]></svg>`)
	p.Want(`[...document.documentElement.childNodes].map(n => n.localName || n.data)`, `["circle","&dot;"]`)
}
