package formapi_test

import (
	_ "embed"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
	"github.com/hesod/hesod/engine/input"
	_ "github.com/hesod/hesod/engine/webapi/formapi"
)

//go:embed testdata/controls.js
var controls string

func TestControls(t *testing.T) {
	enginetest.Load(t, "<!doctype html><body>").Want(controls, `""`)
}

// React shadows value on the element, and ignores an input event if its own setter saw that value go in.
func TestFillGoesPastAnOwnValueSetter(t *testing.T) {
	p := enginetest.Load(t, `<input id=field><script>
		const native = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value');
		var tracked = '', seen = [];
		Object.defineProperty(field, 'value', {
			get() { return native.get.call(this) },
			set(v) { tracked = v; native.set.call(this, v) },
		});
		addEventListener('input', () => { if (field.value !== tracked) field.value = field.value.toUpperCase() });
		addEventListener('change', () => seen.push(field.value));
	</script>`)
	if err := input.Fill(p.Window.Doc.Root.ElementByID("field"), "demo"); err != nil {
		t.Fatal(err)
	}
	p.Want(`[tracked, seen, field.getAttribute('value')]`, `["DEMO",["DEMO"],null]`)
}

func TestATransfersFilesFollowItsItems(t *testing.T) {
	enginetest.Load(t, ``).Want(`const {items, files} = new DataTransfer, seen = [], note = () => seen.push([...files].map(f => f.name).join(""))
		const a = new File([], "a"); items.add(a); items.add("text", "text/plain"); items.add(new File([], "b")); items.add(a); note()
		items.remove(3); note(); items.remove(1); note(); items.remove(0); note(); items.clear(); note(); seen`, `["aba","ab","ab","b",""]`)
}
