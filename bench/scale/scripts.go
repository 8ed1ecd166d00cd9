//go:build linux

package main

import (
	"fmt"
	"net/http"
)

// A script does something n times, in a page whose `list` is an empty element, and gives n.
type script struct{ name, js string }

func scriptCases() group {
	const add = `const item = document.createElement('li'); item.id = 'i' + i; item.className = 'item'; item.textContent = 'Row ' + i; list.append(item);`
	each := func(name, js string) script {
		return script{name, `for (let i = 0; i < n; i++) {` + add + js + `} return list.children.length`}
	}
	filled := func(name, js string) script {
		return script{name, `for (let i = 0; i < n; i++) {` + add + `} let count = 0;` + js + `; return count`}
	}
	field := func(name, js string) script {
		return script{name, `const form = list.appendChild(document.createElement('form')); for (let i = 0; i < n; i++) {
			const field = form.appendChild(document.createElement('input')); field.id = 'f' + i;` + js + `} return form.length`}
	}
	text := func(name, js string) script {
		return script{name, `const text = list.appendChild(new Text), piece = 'thé vert '; let said = '';
			for (let i = 0; i < n; i++) {` + js + `} return list.textContent.length / piece.length`}
	}
	named := func(name string) script {
		return script{name, `const all = new ` + name + `; let count = 0;
			for (let i = 0; i < n; i++) { all.set('k' + i, 1); count += +all.get('k' + i) } return count`}
	}
	return group{"scripts", []benchmark{
		scriptCase("mutations", 1000, "mutations",
			each("append", ``),
			each("prepend", `list.prepend(item)`),
			each("read text", `item.innerText`),
			each("read style", `getComputedStyle(item).display`),
			each("read geometry", `item.getBoundingClientRect(); item.offsetHeight`),
			each("read by id", `document.getElementById('i' + i).id; document.querySelector('#i' + i).id`),
			each("read length", `list.children.length; list.childNodes[i].id`),
			each("write style", `item.style.width = i + 'px'; item.classList.add('on'); getComputedStyle(item).width`),
			each("insert rule", `document.styleSheets[0].insertRule('#i' + i + '{color:red}', i)`),
			script{"observed", `let seen = 0; new MutationObserver(records => seen += records.length).observe(list, {childList: true, subtree: true});
				for (let i = 0; i < n; i++) {` + add + `await null} return seen`},
			script{"options", `const select = list.appendChild(document.createElement('select'));
				for (let i = 0; i < n; i++) select.add(new Option('Option ' + i, i)); return select.length`},
			script{"rows", `const table = list.appendChild(document.createElement('table'));
				for (let i = 0; i < n; i++) table.insertRow().insertCell().append(i); return table.rows.length`},
			script{"nest", `let at = list; for (let i = 0; i < n; i++) at = at.appendChild(document.createElement('div')); return list.querySelectorAll('div').length`},
			filled("drain", `while (list.childNodes.length) { list.removeChild(list.childNodes[0]); count++ }`),
			filled("drain by class", `const items = list.getElementsByClassName('item'); while (items[0]) { items[0].className = ''; count++ }`),
			filled("walk and write", `const items = document.getElementsByTagName('li'); for (let i = 0; i < items.length; i++) { items[i].title = items[i].textContent = 'x'; count++ }`),
		),
		scriptCase("style", 1000, "reads",
			each("new sheet", `document.head.insertAdjacentHTML('beforeend', '<style>#i' + i + '{color:red}</style>'); getComputedStyle(item).color`),
			each("new rule", `document.styleSheets[0].insertRule('#i' + i + '{color:red}', i); getComputedStyle(item).color`),
			each("adopted rule", `if (!i) document.adoptedStyleSheets = [new CSSStyleSheet];
				document.adoptedStyleSheets[0].insertRule('#i' + i + '{color:red}', i); getComputedStyle(item).color`),
			each("shadow sheet", `const host = item.appendChild(document.createElement('p'));
				host.attachShadow({mode: 'open'}).innerHTML = '<style>:host{color:red}</style>'; getComputedStyle(host).color`),
			each("grow the list", `list.style.height = i + 'px'; item.offsetTop`),
			each("has", `if (!i) document.styleSheets[0].insertRule('body:has(.modal){overflow:hidden}'); item.offsetHeight`),
			each("transition", `item.style.transition = 'opacity 1s'; item.offsetHeight; item.style.opacity = 0`),
			script{"deepening", `let at = list; for (let i = 0; i < n; i++) { at = at.appendChild(document.createElement('div')); at.getBoundingClientRect() } return n`},
			filled("point", `for (let i = 0; i < n; i++) count += !!document.elementFromPoint(5, i % 700)`),
		),
		scriptCase("strings", 2000, "tokens",
			script{"global pattern", `const s = 'thé '.repeat(n), word = /\S+/g; let count = 0; while (word.exec(s)) count++; return count`},
			script{"sticky patterns", `const s = 'tea '.repeat(n), kinds = [/#/y, /\d+/y, /\w+ /y]; let count = 0;
				for (let at = 0; at < s.length; count++) at = kinds.find(kind => (kind.lastIndex = at, kind.test(s))).lastIndex; return count`},
			script{"shrinking input", `let s = 'tea '.repeat(n), count = 0; for (let m; m = s.match(/^\w+ /); count++) s = s.slice(m[0].length); return count`},
			script{"concat", `let s = ''; for (let i = 0; i < n; i++) s = ''.concat(s, 'thé vert,'); return s.split(',').length - 1`},
			script{"splice", `const all = []; for (let i = 0; i < n; i++) all.splice(i, 0, i); return all.length`},
		),
		scriptCase("look-ups", 1000, "look-ups",
			field("elements", `form.elements[i].value = form.length`),
			field("named", `form['f' + i].required = true`),
			field("labels", `form.insertAdjacentHTML('beforeend', '<label for=f' + i + '>Field</label>'); field.labels[0].className = 'on'`),
			each("forms", `item.innerHTML = '<form name=f' + i + '><input name=q></form>'; document['f' + i].q.value = i`),
			each("details", `item.innerHTML = '<details name=one></details>'; item.firstChild.open = true`),
			script{"option groups", `const select = list.appendChild(document.createElement('select')), group = select.appendChild(document.createElement('optgroup'));
				while (select.length < n) group.prepend(new Option('Option')); return select.length`},
			script{"slots", `const host = list.appendChild(document.createElement('div')), root = host.attachShadow({mode: 'open'}); let count = 0;
				for (let i = 0; i < n; i++) { host.insertAdjacentHTML('beforeend', '<b slot=s' + i + '></b>');
					count += root.appendChild(Object.assign(document.createElement('slot'), {name: 's' + i})).assignedNodes().length } return count`},
			filled("children by id", `for (let i = 0; i < n; i++) list.children['i' + i].title = count++`),
			filled("repeated id", `list.insertAdjacentHTML('afterend', '<p id=two><p id=two>'); while (count < n) document.getElementById('two').title = count++`),
			filled("xpath", `count = 1 + document.evaluate('count(//li[following-sibling::li]/following-sibling::*[@id][1])', document).numberValue`),
		),
		scriptCase("text", 2000, "edits",
			text("appendData", `text.appendData(piece)`),
			text("data +=", `text.data += piece`),
			text("textContent +=", `list.textContent += piece`),
			text("running total", `text.nodeValue = said += piece`),
			text("insert and read", `text.insertData(text.length, piece); text.substringData(i, 3)`),
		),
		scriptCase("lists", 2000, "items",
			named("FormData"), named("URLSearchParams"), named("Headers"),
			script{"marks", `let count = 0; for (let i = 0; i < n; i++) { performance.mark('m' + i); count += performance.getEntriesByName('m' + i).length } return count`},
			script{"event types", `let count = 0; for (let i = 0; i < n; i++) list.addEventListener('e' + i, () => count++);
				for (let i = 0; i < n; i++) list.dispatchEvent(new Event('e' + i)); return count`},
			script{"queue", `const queue = Array(n).fill(1); let count = 0; while (queue.length) count += queue.shift(); return count`},
		),
		scriptCase("state", 1000, "items",
			script{"cookies", `for (let i = 0; i < n; i++) { document.cookie = 'c' + i + '=1'; document.cookie } return n`},
			script{"storage", `for (let i = 0; i < n; i++) localStorage.setItem('k' + i, 'Row ' + i);
				let count = 0; for (let i = 0; i < localStorage.length; i++) count += localStorage.getItem(localStorage.key(i)).startsWith('Row'); return count`},
			script{"timers", `let count = 0; await Promise.all(Array.from({length: n}, (_, i) => new Promise(done => {
				clearTimeout(setTimeout(done, 1)); setTimeout(() => done(count++), i % 100) }))); return count`},
			script{"listeners", `let count = 0; for (let i = 0; i < n; i++) list.addEventListener('ping', () => count++, {once: true});
				list.dispatchEvent(new Event('ping')); return count`},
		),
		scriptCase("requests", 500, "requests",
			script{"in turn", `let count = 0; for (let i = 0; i < n; i++) count += +await (await fetch('/one?' + i)).text(); return count`},
			script{"at once", `return (await Promise.all(Array.from({length: n}, (_, i) => fetch('/one?' + i).then(r => r.json())))).reduce((a, b) => a + b)`},
		),
	}}
}

// scriptCase runs each script in a new page, and then saves the session that they leave.
func scriptCase(name string, usual int, unit string, scripts ...script) benchmark {
	return benchmark{name, usual, unit, func(t *trial, n int) {
		url := t.page("/", `<style>.item{display:block} .on{color:green}</style><ul id=list></ul>`)
		t.routes.HandleFunc("/one", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, 1) })
		for _, s := range scripts {
			t.measureCalls(s.name, func() error {
				if err := t.daemon.call("navigate", object{"url": url}, "Scale"); err != nil {
					return err
				}
				js := fmt.Sprintf("(async (n, list) => {%s})(%d, document.getElementById('list'))", s.js, n)
				return t.daemon.call("eval", object{"js": js}, value(n))
			})
		}
		t.measureCall("session.export", "session.export", nil, "cookies")
		t.measureCall("session.stamp", "session.stamp", object{"path": "script.plat"}, "plat_hash")
	}}
}
