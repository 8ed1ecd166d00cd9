package idbapi_test

import (
	"net/http"
	"os"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
	"github.com/hesod/hesod/internal/weburl"
)

func TestScripts(t *testing.T) { enginetest.Cases(t, os.DirFS("testdata"), http.NotFoundHandler()) }

// load gives a tab in which every address has the page of the cases.
func load(t testing.TB) *enginetest.Page {
	page, err := os.ReadFile("testdata/page.html")
	if err != nil {
		t.Fatal(err)
	}
	return enginetest.Serve(t, string(page), http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) }))
}

func visit(p *enginetest.Page, address string) {
	p.Open(weburl.MustParse(address), "")
	p.Settle()
}

func TestRecordsOutliveTheirDocumentWithinTheirOrigin(t *testing.T) {
	p := load(t)
	const keys = `[-Infinity, 0, new Date(1), "\ud800<", Uint8Array.of(255).buffer, [[], "a"]]`
	p.Want(`(async () => {
		const key = await crypto.subtle.generateKey({name: "HMAC", hash: "SHA-1"}, false, ["sign"]);
		const s = storeOf(await open(db => db.createObjectStore("s", {autoIncrement: true}).createIndex("i", "k")), "readwrite");
		s.put("gone", 7); s.delete(7); s.put("replaced", -0);
		for (const k of `+keys+`) s.put({k, key, blob: new Blob(["hi"])}, k);
		return ended(s.transaction);
	})()`, `"complete"`)
	visit(p, "http://other.localhost/")
	p.Want(`indexedDB.databases()`, `[]`)
	visit(p, enginetest.Origin)
	p.Want(`(async () => {
		const s = storeOf(await open(), "readwrite"), same = keys => indexedDB.cmp(keys, `+keys+`) == 0, {key, blob} = await result(s.get(0));
		return [same(await result(s.getAllKeys())), same(await result(s.index("i").getAllKeys())), await result(s.put(0)), await blob.text(), (await crypto.subtle.sign("HMAC", key, new ArrayBuffer(0))).byteLength];
	})()`, `[true,true,8,"hi",20]`)
}

func TestUnfinishedWritesEndWithTheirDocument(t *testing.T) {
	p := load(t)
	p.Eval(`open(db => db.createObjectStore("s")).then(db => {
		const s = storeOf(db, "readwrite"), spin = () => { s.get(1).onsuccess = spin };
		s.put(1, 1); spin(); location.href = "/next";
	})`)
	p.Want(`open(() => {}, 2).then(db => result(storeOf(db).count())).then(count => [location.pathname, count])`, `["/next",0]`)
}

func BenchmarkPutAndWalk(b *testing.B) {
	for b.Loop() {
		load(b).Want(`(async () => {
			const s = storeOf(await open(db => db.createObjectStore("s").createIndex("i", "n")), "readwrite");
			for (let i = 0; i < 20000; i++) s.put({n: i % 100}, i * 7919 % 20000);
			return (await walk(s.index("i").openCursor())).split(" ").length;
		})()`, `20000`)
	}
}

func TestMisuseNeverPanics(t *testing.T) {
	load(t).Want(`(async () => {
		onerror = () => true;
		let returned = 0, version = 1;
		(await people()).close();
		const makers = [s => s.transaction.db, s => s.transaction, s => s, s => s.index("tags"), s => result(s.index("age").openCursor())];
		for (const make of makers) for (let n = 0, more = true; more; n++) await open(async (db, tx) => {
			const object = await make(tx.objectStore("s")), names = [];
			for (const name in object) if (!/^on|Event/.test(name)) names.push(name);
			more = n + 1 < names.length;
			for (const v of [undefined, null, -1, 2 ** 53, "", "age", {id: 1}, [], [[]], Symbol(), new Uint8Array(1), {get id() { tx.abort() }, toString() { tx.abort() }}])
				for (const args of [[v], [v, v, v], ["x", v]])
					try { typeof object[names[n]] == "function" ? object[names[n]](...args) : object[names[n]] = v; returned++ } catch {}
			throws(() => tx.objectStore(db.objectStoreNames[0]).count().onsuccess = () => tx.abort(), () => db.objectStoreNames.length || tx.abort());
		}, ++version).then(db => db.close(), () => {});
		return [returned > 0, await result(storeOf(await open()).index("tags").count())];
	})()`, `[true,10]`)
}
