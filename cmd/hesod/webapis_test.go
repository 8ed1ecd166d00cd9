package main

import (
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

// storeScript gives a page or a worker put and get on one object store.
const storeScript = `const done = request => new Promise((resolve, reject) => { request.onsuccess = () => resolve(request.result); request.onerror = () => reject(request.error) });
const opening = indexedDB.open('app');
opening.onupgradeneeded = () => opening.result.createObjectStore('s');
const opened = done(opening), store = async () => (await opened).transaction('s', 'readwrite').objectStore('s');
const put = async (key, value) => done((await store()).put(value, key)), get = async key => done((await store()).get(key));`

func databaseSite() hesodtest.Routes {
	return hesodtest.Routes{"/": `<script src=/store.js></script>`, "/store.js": storeScript}
}

func TestGeneratedKeysReplay(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, hesodtest.Routes{"/": ``, "/signed": ``})
	s.Eval(`(async () => {
		const s = crypto.subtle, data = new Uint8Array(1), common = {hash: 'SHA-256', saltLength: 32, modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1), namedCurve: 'P-256'}, verified = [];
		for (const name of ['RSA-PSS', 'ECDSA']) {
			const pair = await s.generateKey({name, ...common}, false, ['sign', 'verify']), signature = await s.sign({name, ...common}, pair.privateKey, data);
			await fetch('/signed', {method: 'POST', body: signature});
			verified.push(await s.verify({name, ...common}, pair.publicKey, signature, data), new Uint8Array(signature).join());
		}
		return verified;
	})()`).Want(`[true, "*,*", true, "*,*"]`)
	site.WantHits("/signed", 2)
}

func TestDatabasesAreSharedByPagesAndCopiedByForks(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, databaseSite())
	first := s.Call("open", "url", site.URL).Text("page_id")
	s.Eval(`put('a', {n: 1})`).Want(`"a"`)
	s.Call("open", "url", site.URL).OK()
	s.Eval(`get('a').then(a => put('a', {n: a.n + 1}))`).Want(`"a"`)
	s.Call("eval", "page_id", first, "js", `get('a')`).Want(`{"value": {"n": 2}}`)

	fork := &hesodtest.Session{Daemon: s.Daemon, ID: s.Call("session.fork").Text("session_id")}
	fork.Eval(`get('a').then(async a => (await put('a', 0), a))`).Want(`{"n": 2}`)
	s.Eval(`get('a')`).Want(`{"n": 2}`)
	s.Call("session.export").Want(`{"origins": []}`)

	s.Eval(`opened.then(db => { db.close(); return done(indexedDB.open('app', 2)) }).then(db => db.version)`).Want(`2`)
	s.Call("eval", "page_id", first, "js", `get('a').catch(e => e.name)`).Want(`{"value": "AbortError"}`)
}

func TestATokenInADatabaseStaysOutOfThePlat(t *testing.T) {
	t.Parallel()
	const other = "c4n4ry-refresh-90b17e44"
	routes := databaseSite()
	routes["/grant.json"] = `["` + canaryToken + `", "` + other + `"]`
	s, site := hesodtest.Open(t, routes)
	s.Eval(`fetch('/grant.json').then(r => r.json()).then(([a, b]) => Promise.all([put('access_token', a), put('user', {id: 1, refreshToken: b})]))`).OK()
	s.Call("navigate", "url", site.URL+"/?again").OK()
	s.Eval(`get('access_token').then(token => token.length)`).Want(`21`)
	stampConfirmed(t, s, canaryToken, other)
}

func TestAWebWorkerAnswersAClick(t *testing.T) {
	t.Parallel()
	routes := databaseSite()
	routes["/"] = `<button>Sum</button><p id=out></p><script>
		const worker = new Worker('/sum.js');
		worker.onmessage = e => out.textContent = 'Total ' + e.data;
		document.querySelector('button').onclick = () => worker.postMessage('/prices.json');
	</script>`
	routes["/prices.json"] = `[3, 4]`
	routes["/sum.js"] = `importScripts('/store.js'); onmessage = async e => {
		const total = (await (await fetch(e.data)).json()).reduce((a, b) => a + b, await get('total') ?? 0);
		await put('total', total);
		setTimeout(postMessage, 300, total + ' ' + crypto.randomUUID());
	}`
	s, _ := hesodtest.Open(t, routes)
	s.Call("click", "text", "Sum").OK()
	s.WantText("*Total 7 *")
	s.Call("reload").OK()
	s.Call("click", "text", "Sum").OK()
	s.WantText("*Total 14 *")
}
