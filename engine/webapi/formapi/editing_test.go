package formapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
	"github.com/hesod/hesod/engine/input"
)

func TestEditingAtTheCaret(t *testing.T) {
	p := enginetest.Load(t, `<div id=d contenteditable><p>one</p><p>two</p></div>`)
	press := func(keys ...string) {
		for _, key := range keys {
			if _, err := input.Press(p.Window.Doc.Root.ElementByID("d"), key); err != nil {
				t.Fatal(err)
			}
		}
	}
	p.Eval(`getSelection().collapse(d.firstChild.firstChild, 1)`)
	press("x", "ArrowRight", "Delete")
	p.Want(`d.innerHTML`, `"<p>oxn</p><p>two</p>"`)
	press("Delete", "y")
	p.Want(`d.innerHTML`, `"<p>oxnytwo</p>"`)
	p.Want(`document.execCommand("selectAll"); [document.execCommand("insertHTML", false, "<b>z</b>"), document.execCommand("bold"), d.innerHTML]`, `[true,false,"<b>z</b>"]`)
}

func TestSelectionChangesShareAnEvent(t *testing.T) {
	p := enginetest.Load(t, `<input id=field value=abc>`)
	p.Eval(`var count = 0; document.onselectionchange = () => count++; field.setSelectionRange(1, 2); field.selectionEnd = 3`)
	p.Want(`count`, `1`)
}

func TestFormProperties(t *testing.T) {
	p := enginetest.Load(t, `<form id=f><input name=a><img name=logo></form>`)
	p.Want(`var a = f.a; a.name = "b"; [f.a == a, f.logo.localName, "logo" in f.elements]`, `[true,"img",false]`)
	p.Want(`a.remove(); f.append(a); "a" in f`, `false`)
}

func TestControlValues(t *testing.T) {
	p := enginetest.Load(t, `<form id=f><textarea name=t wrap=hard cols=5>ab cd efghijk</textarea><input type=color name=c value=Teal><input type=file id=u></form>`)
	p.Want(`[...new FormData(f).values()]`, `["ab \ncd \nefghi\njk","#008080"]`)
	p.Want(`["Section-a  HOME tel", "home name", "off"].map(value => (u.autocomplete = value, u.autocomplete))`, `["section-a home tel","","off"]`)
	p.Want(`const d = new DataTransfer; d.items.add(new File([], "a.txt")); d.setData("Text", "x"); u.files = d.files; [u.files[0].name, d.types]`, `["a.txt",["text/plain","Files"]]`)
}

func TestLabelLeavesOtherControlsAlone(t *testing.T) {
	enginetest.Load(t, `<label id=l><input id=box type=checkbox><textarea id=note></textarea></label>`).Want(
		`note.click(); l.focus(); [box.checked, document.activeElement.id]`, `[false,"box"]`)
}

func TestDefaultActionSupersedesSubmit(t *testing.T) {
	p := enginetest.Load(t, `<iframe name=a></iframe><iframe name=b></iframe>
<form id=f action=/next target=a><input id=go onclick="f.submit(); f.target = 'b'; this.type = 'submit'"></form>`)
	p.Eval(`go.click()`)
	p.Want(`[a.location.pathname, b.location.pathname]`, `["blank","/next"]`)
}
