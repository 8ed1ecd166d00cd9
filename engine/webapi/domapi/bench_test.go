package domapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

// BenchmarkRender builds, walks and clears a list of 100 rows, as a framework would.
func BenchmarkRender(b *testing.B) {
	realm := enginetest.Load(b, fixture+`<script>function render() {
		for (let i = 0; i < 100; i++) {
			const row = document.createElement("li"), label = document.createElement("label")
			row.setAttribute("data-id", "row"); row.className = "row"
			label.appendChild(document.createTextNode("text")); label.addEventListener("click", render)
			row.appendChild(label); box.appendChild(row)
		}
		for (let row = box.firstChild; row; row = row.nextSibling) row.querySelector("label")
		while (box.lastChild) box.removeChild(box.lastChild)
	}</script>`).Window.Realm()
	render := realm.VM.Get("render")
	b.ReportAllocs()
	for b.Loop() {
		realm.Invoke(render, nil)
	}
}

// BenchmarkFirstScript loads a page whose script needs a realm and the largest prototypes.
func BenchmarkFirstScript(b *testing.B) {
	for _, script := range []string{"0", "document.body.firstChild.id"} {
		b.Run(script, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				enginetest.Load(b, "<div></div><script>"+script+"</script>")
			}
		})
	}
}
