package builtin

import (
	"encoding/json"
	"strconv"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/hesod/hesod/engine/js/native"
	"github.com/hesod/hesod/internal/rawjson"
)

// installJSON gives JSON.parse a short way for valid text. goja's reads each token through a json.Decoder, which
// is several times slower, and is left to word the errors and to call a reviver.
func (b *Builtins) installJSON() {
	object := b.global("JSON")
	parse := direct(object.Get("parse"))
	b.method(object, "parse", 2, func(call goja.FunctionCall) goja.Value {
		if goja.IsString(call.Argument(0)) && goja.IsUndefined(call.Argument(1)) {
			if text := []byte(call.Argument(0).String() + " "); json.Valid(text) {
				return (&jsonReader{vm: b.vm, rest: text}).value()
			}
		}
		return parse(call)
	})
}

type jsonReader struct {
	vm   *goja.Runtime
	rest []byte
	open []jsonMember // of the objects that have not ended
}

type jsonMember struct {
	name  unistring.String
	value goja.Value
}

func (r *jsonReader) token() (token []byte) {
	token, r.rest = rawjson.CutToken(r.rest)
	return token
}

// value gives nil at the end of an array.
func (r *jsonReader) value() goja.Value {
	token := r.token()
	switch token[0] {
	case ']':
		return nil
	case '[':
		var items []any
		for item := r.value(); item != nil; item = r.value() {
			items = append(items, item)
		}
		return r.vm.NewArray(items...)
	case '{':
		return r.object()
	case '"':
		return r.vm.ToValue(string(rawjson.Text(token)))
	case 'n':
		return goja.Null()
	case 't', 'f':
		return r.vm.ToValue(token[0] == 't')
	}
	number, _ := strconv.ParseFloat(string(token), 64) // one that is too large comes back as infinity
	return r.vm.ToValue(number)
}

func (r *jsonReader) object() goja.Value {
	first := len(r.open)
	for key := r.token(); key[0] != '}'; key = r.token() {
		member := jsonMember{unistring.NewFromString(string(rawjson.Text(key))), r.value()}
		r.open = append(r.open, member)
	}
	members := r.open[first:]
	r.open = r.open[:first]
	return native.ObjectOf(r.vm, len(members), func(i int) (unistring.String, goja.Value) { return members[i].name, members[i].value })
}
