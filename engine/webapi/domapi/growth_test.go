package domapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

// Each loop would make billions of steps if a turn of it passed over all that the others made.
func TestLongLoopsEnd(t *testing.T) {
	for name, script := range map[string]string{
		"filling a form": `const form = add(box, "form"); times(i => add(form, "input").name = "f" + i)
			return form.f7.name == "f7" && form.length`,
		"positions while appending": `let count = 0; times(i => count += add(box, "p").matches(i % 2 ? ":nth-child(even)" : ":nth-of-type(odd)")); return count`,
		"queries by id": `box.innerHTML = "<i></i>".repeat(4 * n); times(i => add(box, "p").id = "p" + i); let count = 0
			times(i => count += document.querySelectorAll("#p" + i).length + document.querySelectorAll("#p" + i + " b").length); return count`,
		"numbered rows": `const table = add(box, "table"); let count = 0
			times(i => { const row = table.insertRow(table.rows.length); count += row.rowIndex == i && row.sectionRowIndex == i })
			while (table.rows.length) table.deleteRow(0); return count`,
		"splitting a text": `let text = box.appendChild(new Text("thé vert ".repeat(4 * n))), count = 0
			times(i => { text = text.splitText(36); count += text.previousSibling.length == 36 }); return count`,
		"lengthening a text": `const text = box.appendChild(new Text); let said = ""
			times(i => text.data += "thé vert "); times(i => text.insertData(text.length, "thé vert ")); times(i => box.textContent += "thé vert ")
			times(i => box.firstChild.nodeValue = said += "thé vert "); return box.firstChild.length / 9`,
		"reading a text bit by bit": `const text = new Text("thé vert ".repeat(n)); let count = 0
			times(i => count += text.substringData(9 * i, 3) == "thé" && text.data[9 * i] == "t"); return count`,
		"sibling axes": `box.innerHTML = "<dt></dt><dd></dd>".repeat(n)
			const count = path => document.evaluate("count(" + path + ")", box).numberValue
			return Math.min(...["dt/following-sibling::dd[1]", "dd/preceding-sibling::*[1]", "dt/following-sibling::dd", "dd/preceding-sibling::dt", "dt/following::dd"].map(count))`,
		"style reads beside many sheets": `box.innerHTML = "<style media=print>p{display:none}</style>".repeat(n); let count = 0
			times(i => count += getComputedStyle(add(box, "p")).display == "block"); return count`,
		"defining elements": `let markup = "", count = 0; times(i => markup += i % 5 ? "" : "<x-" + i + "></x-" + i + ">"); box.innerHTML = markup.repeat(5) + "<p></p>".repeat(n)
			times(i => i % 5 || customElements.define("x-" + i, class extends HTMLElement { connectedCallback() { count++ } })); return count`,
		"clearing marks": `let count = 0; times(i => performance.mark("m" + i))
			times(i => { count += performance.getEntriesByName("m" + i).length; performance.clearMarks("m" + i) }); return count - performance.getEntriesByType("mark").length`,
		"emptying a select": `const select = add(box, "select"); select.innerHTML = "<option><b></b><b></b>x".repeat(n); let count = 0
			while (select.length) { select.remove(0); count++ } return count`,
	} {
		t.Run(name, func(t *testing.T) {
			enginetest.Load(t, `<!doctype html><div id=box></div>`).Want(`(async () => {
				const n = 50000, times = f => { for (let i = 0; i < n; i++) f(i) }
				const add = (parent, tag) => parent.appendChild(document.createElement(tag));`+script+`})()`, "50000")
		})
	}
}

func TestRowsFollowTheirSections(t *testing.T) {
	p := enginetest.Load(t, `<table id=t><tfoot><tr id=f><tbody><tr id=a><td><table><tr id=inner></table></table>`)
	p.Want(`const ids = () => [...t.rows].map(row => row.id + row.rowIndex).join(), seen = [ids()]
		t.createTHead().insertRow().id = "h"; seen.push(ids())
		t.appendChild(document.createElement("tr")).id = "b"; seen.push(ids())
		t.tHead.append(a); t.deleteTFoot(); seen.push(ids()); seen`, `["a0,f1","h0,a1,f2","h0,a1,b2,f3","h0,a1,b2"]`)
}

func TestQueriesByID(t *testing.T) {
	p := enginetest.Load(t, `<!doctype html><div id=a><p id=b><i></i></p><p><i></i></p></div><p id=twice><i></i></p><p id=twice><i></i></p>`)
	p.Want(`[[document, "#a i"], [b, "#a i"], [b, "#b"], [b, "#b > i"], [a, "#b + p i"], [a, "#twice"], [document, "#twice i"], [document, "#none i"], [document, "i#b"]]
		.map(([root, selector]) => root.querySelectorAll(selector).length)`, `[2,1,0,1,1,0,2,0,0]`)
}

// Every read of a long text is held against a string that had the same edits.
func TestLongTextAgreesWithAString(t *testing.T) {
	enginetest.Load(t, `<!doctype html><p id=box></p>`).Want(`(() => {
		let seed = 1, checks = 0
		const random = n => (seed = seed * 48271 % 2147483647) % n, pick = list => list[random(list.length)]
		for (const pieces of [["tea ", "", "a piece of more than sixteen bytes"], ["thé ", "茶", "tea ", "\uFFFD"], ["thé ", "🍵", "🍵🍵", "\uD83C", "\uDF75"]]) {
			for (let round = 0; round < 15; round++) {
				let want = (pieces[0] + pieces[1]).repeat(150 + random(500))
				box.textContent = want
				for (let step = 0; step < 40; step++) {
					const text = box.firstChild, piece = pick(pieces), at = pick([random(want.length + 1), want.length, want.length - random(4)]), count = random(6)
					pick([
						() => { text.data += piece; want += piece },
						() => { text.nodeValue = want = want + piece + pieces[0] },
						() => { text.data = want = piece + want.slice(count) },
						() => { box.textContent += pieces[0]; want = want.toWellFormed() + pieces[0] },
						() => { text.appendData(piece); want += piece },
						() => { text.replaceData(at, count, piece); want = want.slice(0, at) + piece + want.slice(at + count) },
					])()
					const now = box.firstChild, from = random(want.length + 1)
					if (!pick([
						() => now.data == want, () => now.length == want.length, () => box.textContent == want.toWellFormed(),
						() => box.innerHTML == want.toWellFormed(), () => now.substringData(from, count) == want.substr(from, count),
					])()) return "round " + round + ", step " + step + " with " + pieces[1]
					checks++
				}
			}
		}
		return checks
	})()`, "1800")
}

// Each list is searched often enough to have an index, and is then changed in a way that moves its items.
func TestLongListsFindWhatMoved(t *testing.T) {
	p := enginetest.Load(t, `<script>
		const fill = list => { for (let i = 99; i >= 0; i--) list.append("k" + i, i); return list }
		const agrees = list => [...list].length > 40 && [...list].every(([name, value]) => list.has(name) && list.get(name) == value)
	</script>`)
	p.Want(`[new FormData, new URLSearchParams, new Headers].map(fill).map(list => {
		const before = agrees(list)
		list.append("k70", "again"); list.set("k70", "once"); list.set("new", 1); list.delete("k80")
		return before && agrees(list) && [list.get("k70"), list.has("k80"), [...list].length].join()
	})`, `["once,false,100","once,false,100","once,false,100"]`)
	p.Want(`const url = new URL("http://a.test/"), params = fill(url.searchParams), seen = [agrees(params)]
		params.sort(); seen.push(agrees(params))
		url.search = fill(new URLSearchParams("first=1")); seen.push(agrees(params)); seen`, `[true,true,true]`)
	p.Want(`const count = (...args) => performance.getEntriesByName(...args).length
		for (let i = 0; i < 100; i++) { performance.mark("m" + i); performance.measure("m" + i); count("m" + i) }
		const counts = [count("m7"), count("m7", "mark"), count(location.href)]
		performance.clearMarks("m7"); for (let i = 0; i < 100; i++) count("m" + i)
		counts.push(count("m7")); performance.clearMeasures(); [...counts, count("m7"), count("m99")]`, `[2,1,1,1,0,1]`)
}
