package elementapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestEveryMemberCanBeReadAndWritten(t *testing.T) {
	enginetest.Load(t, ``).Want(`const failed = []
		const html = "a area audio base body br canvas caption col div embed frameset iframe img li link map meta object ol pre script " +
			"slot source style table tbody td template title tr track video"
		const made = html.split(" ").map(tag => document.createElement(tag))
		for (const tag of ["svg", "a", "path", "tspan", "style"]) made.push(document.createElementNS("http://www.w3.org/2000/svg", tag))
		for (const el of made) {
			if (/^(HTMLUnknown|SVG)Element$/.test(el.constructor.name)) failed.push(el.localName)
			for (const name in el) {
				try { el[name] = el[name] } catch (e) { if (!/^outer|^duration/.test(name)) failed.push(el.localName + "." + name) }
			}
		}
		failed`, `[]`)
}

func TestSharedMembers(t *testing.T) {
	p := enginetest.Load(t, `<div id=d data-user-id=7 contenteditable><p id=p>a <b hidden>b</b></p></div>`)
	p.Want(`d.dataset.fooBar = 1; delete d.dataset.userId; [{...d.dataset}, d.getAttribute("data-foo-bar"), "userId" in d.dataset]`, `[{"fooBar":"1"},"1",false]`)
	p.Want(`[d.contentEditable, p.contentEditable, p.isContentEditable, d.tabIndex, p.tabIndex, p.innerText]`, `["true","inherit",true,0,-1,"a"]`)
	p.Want(`p.innerText = "x\r\ny"; p.innerHTML`, `"x<br>y"`)
	p.Want(`p.querySelector("br").outerText = "-"; [p.childNodes.length, p.innerHTML]`, `[1,"x-y"]`)
}

func TestLinkParts(t *testing.T) {
	p := enginetest.Load(t, `<base href=/dir/><a id=a href="x?q#h"></a><a id=b></a>`)
	p.Want(`[a.pathname, a.search, a.origin, b.protocol, "" + b]`, `["/dir/x","?q","http://localhost",":",""]`)
	p.Want(`a.port = 81; "" + a`, `"http://localhost:81/dir/x?q#h"`)
}

func TestImagesLoadOncePerSource(t *testing.T) {
	p := enginetest.Load(t, `<script>var log = []
		const image = new Image(3); image.onload = () => log.push(image.naturalWidth); image.src = "a"; image.src = "b"; log.push(image.complete)
		</script><img src=c onload="log.push('parsed')"><img src="" onerror="log.push('empty')">`)
	p.Want(`[log, image instanceof HTMLImageElement]`, `[[false,3,"parsed","empty"],true]`)
}

func TestTableEditing(t *testing.T) {
	p := enginetest.Load(t, `<table id=t></table>`)
	p.Want(`t.insertRow().insertCell().append("b"); t.createTHead().insertRow().insertCell(0).append("h");
		t.insertRow(1).insertCell().append("a"); t.createCaption(); t.insertRow(); t.deleteRow(-1); t.innerHTML`,
		`"<caption></caption><thead><tr><td>h</td></tr></thead><tbody><tr><td>a</td></tr><tr><td>b</td></tr></tbody>"`)
	p.Want(`const row = t.rows[2]; [row.rowIndex, row.sectionRowIndex, row.cells[0].cellIndex]`, `[2,1,0]`)
	p.Want(`try { t.insertRow(9) } catch (e) { e.name }`, `"IndexSizeError"`)
}

func TestSlotsFlatten(t *testing.T) {
	enginetest.Load(t, `<div id=d><b></b>text</div>`).Want(`const root = d.attachShadow({mode: "open"})
		root.innerHTML = "<slot name=outer><i></i><slot></slot></slot>"
		const outer = root.firstChild;
		[outer.assignedNodes().length, outer.assignedElements({flatten: true}).map(e => e.localName)]`, `[0,["i","b"]]`)
}

func TestMediaCannotPlay(t *testing.T) {
	enginetest.Load(t, ``).Want(`const audio = new Audio("a.mp3"); audio.volume = 0
		audio.play().catch(e => [e.name, audio.paused, audio.volume, audio.canPlayType("audio/mpeg")])`, `["NotSupportedError",true,0,""]`)
}
