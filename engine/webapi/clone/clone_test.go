package clone_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestCloneKeepsShapeAndSharing(t *testing.T) {
	p := enginetest.Load(t, ``)
	p.Want(`const a = {list: [1, , 3], big: 1n}; a.self = a; a.again = a.list; const b = structuredClone(a);
		[b !== a, b.self === b, b.again === b.list, 1 in b.list, b.list.length, typeof b.big]`, `[true,true,true,false,3,"bigint"]`)
	p.Want(`const [map, set, date, pattern, error, boxed, exception] = structuredClone([
			new Map([[1, {}]]), new Set("ab"), new Date(5), /a/gi, new RangeError("m", {cause: 1}), Object("s"), new DOMException("m", "AbortError")]);
		[map instanceof Map, map, set instanceof Set, set, +date, "" + pattern, error instanceof RangeError, error.message, error.cause, typeof boxed, exception.code]`,
		`[true,[[1,{}]],true,["a","b"],5,"/a/gi",true,"m",1,"object",20]`)
	p.Want(`const bytes = new Uint8Array([1, 2, 3]), [tail, view] = structuredClone([bytes.subarray(1), new DataView(bytes.buffer)]);
		bytes[1] = 9; [[...tail], tail.buffer === view.buffer]`, `[[2,3],true]`)
}

func TestTransferDetaches(t *testing.T) {
	enginetest.Load(t, ``).Want(`const buffer = new ArrayBuffer(4), moved = structuredClone(buffer, {transfer: [buffer]});
		[buffer.byteLength, moved.byteLength]`, `[0,4]`)
}

func TestWhatCannotBeCloned(t *testing.T) {
	p := enginetest.Load(t, ``)
	for _, value := range []string{
		`() => {}`, `Symbol()`, `Object(Symbol())`, `document`, `new WeakMap`, `Promise.resolve()`, `new Proxy({}, {})`,
		`new MessageChannel().port1`, `{}, {transfer: [{}]}`,
	} {
		p.Want(`try { structuredClone(`+value+`) } catch (e) { e.name }`, `"DataCloneError"`)
	}
	p.Want(`let deep = []; for (let i = 0; i < 1e4; i++) deep = [deep]; try { structuredClone(deep) } catch (e) { e.name }`, `"RangeError"`)
}
