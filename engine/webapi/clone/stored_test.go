package clone_test

import (
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
	"github.com/hesod/hesod/engine/webapi/clone"
	"github.com/hesod/hesod/engine/window"
)

func TestStoredValueComesBackInAnotherRealm(t *testing.T) {
	from := enginetest.Load(t, ``).Window.Realm()
	original, err := from.Evaluate(`const v = {text: "a<b&é", lone: "x\ud800😀y", numbers: [-0, NaN, -Infinity, 2n ** 70n], holes: [, undefined, null],
		map: new Map([[1, new Set([true])]]), date: new Date(5), pattern: /a/g, boxed: Object(1), error: new TypeError("m"), view: new Uint16Array([1, 2]).subarray(1),
		empty: new ArrayBuffer(0), blob: new Blob(["hi"], {type: "a/b"}), file: new File(["x"], "n", {lastModified: 7}), exception: new DOMException("m", "AbortError"),
		rect: new DOMRect(1, NaN)}; v.self = v; v`, "test")
	if err != nil {
		t.Fatal(err)
	}
	data, err := clone.Serialize(from, original, nil).MarshalBinary()
	if err != nil || !strings.Contains(string(data), `"text":"a<b&é"`) || !strings.Contains(string(data), "😀y") {
		t.Fatalf("the strings are not readable in %s (%v)", data, err)
	}
	state, err := window.DecodeState(data)
	if err != nil {
		t.Fatal(err)
	}
	p := enginetest.Load(t, ``)
	to := p.Window.Realm()
	to.Check(to.VM.Set("v", state.Restore(to)))
	p.Want(`[v.self === v, v.lone === "x\ud800😀y", 1 / v.numbers[0] < 0, v.numbers.join(), Object.keys(v.holes), v.map.get(1).has(true), +v.date, "" + v.pattern,
		v.boxed instanceof Number, "" + v.error, [...v.view], v.empty.byteLength, v.blob.type, v.file.name, v.file.lastModified, v.exception.code, v.rect.x, "" + v.rect.y]`,
		`[true,true,true,"0,NaN,-Infinity,1180591620717411303424",["1","2"],true,5,"/a/g",true,"TypeError: m",[2],0,"a/b","n",7,20,1,"NaN"]`)
	p.Want(`v.blob.text()`, `"hi"`)
}

func TestDamagedValuesAreRefused(t *testing.T) {
	for _, data := range []string{
		`{`, `{"value":[0]}`, `{"value":[]}`, `{"value":{"bigint":"x"}}`, `{"objects":[{"kind":"Function"}]}`, `{"objects":[{"kind":"Object"}]}`,
		`{"objects":[{"kind":"Map","values":[1]}]}`, `{"objects":[{"members":{"a":1},"values":[1]}]}`, `{"objects":[{"kind":"DataView","args":[[0]]}]}`, `{"objects":[{"kind":"Blob"}]}`,
	} {
		if _, err := clone.Decode([]byte(data)); err == nil {
			t.Errorf("%s was accepted", data)
		}
	}
}
