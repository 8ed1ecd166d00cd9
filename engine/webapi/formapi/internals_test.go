package formapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestFormAssociatedCustomElement(t *testing.T) {
	p := enginetest.Load(t, `<script>var log = []
customElements.define("x-pin", class extends HTMLElement {
static formAssociated = true
internals = this.attachInternals()
formAssociatedCallback(form) { log.push(form && form.id) }
formDisabledCallback(disabled) { log.push(disabled) }
formResetCallback() { log.push("reset") }
})</script><form id=f><fieldset id=group><label>PIN <x-pin id=pin name=code></x-pin></label></fieldset></form>`)
	p.Want(`pin.internals.setFormValue("12"); [[...new FormData(f)], f.elements.code == pin, pin.internals.labels.length]`, `[[["code","12"]],true,1]`)
	p.Want(`pin.internals.setValidity({tooShort: true}, "More"); [f.checkValidity(), pin.matches(":invalid"), pin.internals.validationMessage]`, `[false,true,"More"]`)
	p.Want(`pin.internals.states.add("a").add("b").delete("a"); [pin.matches(":state(b)"), ...pin.internals.states]`, `[true,"b"]`)
	p.Want(`f.reset(); group.disabled = true; pin.remove(); log`, `["f","reset",true,null,false]`)
	p.Want(`try { f.attachInternals() } catch (e) { e.name }`, `"NotSupportedError"`)
}
