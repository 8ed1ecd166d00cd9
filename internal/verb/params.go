package verb

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
)

// Decode reads a call's params. Keys match in their exact case, null is the
// same as absent, and unknown keys are ignored, as heso ignores them. An error
// names the parameter but never quotes its value, which may be a secret.
func (v *Verb) Decode(raw json.RawMessage) (any, error) {
	return decoder{onPage: v.Command != nil && v.Command.OnPage}.params(v, raw)
}

// DecodeStrict is Decode for a plan's step: it refuses unknown keys, at any depth.
func (v *Verb) DecodeStrict(raw json.RawMessage) (any, error) {
	return decoder{strict: true}.params(v, raw)
}

// DecodeValue reads any valid JSON by Decode's rules. Its errors call the value path.
func DecodeValue(raw json.RawMessage, into any, path string) error {
	return decoder{}.value(raw, reflect.ValueOf(into), path)
}

type decoder struct {
	strict bool
	// onPage refuses a url. The verb's command takes one, so a caller may well
	// send it, and would get the result of another page if it were ignored.
	onPage bool
}

func (d decoder) params(v *Verb, raw json.RawMessage) (any, error) {
	if len(raw) > 0 && !json.Valid(raw) {
		return nil, badParams("they are not valid JSON")
	}
	if isAbsent(raw) {
		raw = json.RawMessage("{}")
	}
	if kind := rawjson.KindOf(raw); kind != rawjson.Object {
		return nil, badParams("they must be an object of named parameters, not %s", kind)
	}
	params, decode := reflect.New(v.Params), d.object
	if v.Params.Kind() != reflect.Struct {
		decode = d.value
	}
	if err := decode(raw, params.Elem(), ""); err != nil {
		return nil, err
	}
	return params.Interface(), nil
}

// isAbsent knows the ways in which clients say "no params".
func isAbsent(raw json.RawMessage) bool {
	kind := rawjson.KindOf(raw)
	if kind == rawjson.Array {
		for range rawjson.Elements(raw) {
			return false
		}
		return true
	}
	return kind == rawjson.Null || kind == rawjson.Absent
}

func (d decoder) object(raw json.RawMessage, into reflect.Value, path string) error {
	fields := Fields(into.Type())
	given := make([]bool, len(fields))
	for key, value := range rawjson.Members(raw) {
		i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == string(key) && f.Name != "" })
		switch {
		case i < 0 && d.strict:
			return badParams("unknown parameter `%s`", join(path, string(key)))
		case i < 0 && d.onPage && path == "" && string(key) == "url" && rawjson.KindOf(value) != rawjson.Null:
			return badParams("this method acts on the current page and takes no `url`: call `open` or `navigate` first")
		case i < 0 || rawjson.KindOf(value) == rawjson.Null:
			continue
		}
		if err := d.value(value, fields[i].In(into), join(path, fields[i].Name)); err != nil {
			return err
		}
		given[i] = true
	}
	for i := range fields {
		if f := &fields[i]; f.Required && !given[i] && f.Name != "" {
			return fault.Input(fault.MissingArg, "bad params: `%s` is required", join(path, f.Name))
		}
	}
	return nil
}

// value walks structs, arrays and maps itself, so that the rules for keys hold
// at every depth and an error has its whole path.
func (d decoder) value(raw json.RawMessage, into reflect.Value, path string) error {
	kind := rawjson.KindOf(raw)
	if kind == rawjson.Null && into.Type() != reflect.TypeFor[json.RawMessage]() {
		return nil
	}
	into = Allocate(into)
	switch target := into.Addr().Interface().(type) {
	case *json.RawMessage:
		*target = bytes.Clone(raw)
		return nil
	case json.Unmarshaler, encoding.TextUnmarshaler:
		return unmarshal(raw, into, path)
	}
	switch t := into.Type(); {
	case kind == rawjson.String && t.Kind() == reflect.String:
		into.SetString(string(rawjson.Text(raw)))
	case kind == rawjson.Object && t.Kind() == reflect.Struct:
		return d.object(raw, into, path)
	case kind == rawjson.Object && t.Kind() == reflect.Map && t.Key() == reflect.TypeFor[string]():
		into.Set(reflect.MakeMap(t))
		for key, member := range rawjson.Members(raw) {
			value := reflect.New(t.Elem()).Elem()
			if err := d.value(member, value, join(path, string(key))); err != nil {
				return err
			}
			into.SetMapIndex(reflect.ValueOf(string(key)), value)
		}
	case kind == rawjson.Array && t.Kind() == reflect.Slice:
		elements := slices.Collect(rawjson.Elements(raw))
		into.Set(reflect.MakeSlice(t, len(elements), len(elements)))
		for i, element := range elements {
			if err := d.value(element, into.Index(i), path+"["+strconv.Itoa(i)+"]"); err != nil {
				return err
			}
		}
	case kind == rawjson.Number && (into.CanInt() || into.CanUint()):
		return unmarshal(asInteger(raw), into, path)
	default:
		return unmarshal(raw, into, path)
	}
	return nil
}

// asInteger respells 3.0 and 1e3, which are integers in JSON but not to encoding/json.
func asInteger(number []byte) []byte {
	if !bytes.ContainsAny(number, ".eE") {
		return number
	}
	if f, err := strconv.ParseFloat(string(number), 64); err == nil && f == math.Trunc(f) && math.Abs(f) < 1<<53 {
		return strconv.AppendInt(nil, int64(f), 10)
	}
	return number
}

func unmarshal(raw json.RawMessage, into reflect.Value, path string) error {
	err := json.Unmarshal(raw, into.Addr().Interface())
	if err == nil {
		return nil
	}
	if own, ok := errors.AsType[*fault.Error](err); ok {
		return own
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return badParams("`%s`: %v", path, err)
	}
	path = join(path, mismatch.Field)
	if kind := rawjson.KindOf(raw); mismatch.Field == "" && (kind != rawjson.Number || !into.CanInt() && !into.CanUint()) {
		return badParams("`%s` must be %s, not %s", path, Wanted(mismatch.Type), kind)
	}
	return badParams("`%s` must be %s", path, Wanted(mismatch.Type))
}

// Wanted says in JSON's words what a parameter of type t takes.
func Wanted(t reflect.Type) string {
	t = pointee(t)
	switch zero := reflect.Zero(t); {
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return string(rawjson.String)
	case zero.CanInt() && t.Bits() < 64:
		return fmt.Sprintf("an integer from %d to %d", -1<<(t.Bits()-1), 1<<(t.Bits()-1)-1)
	case zero.CanInt():
		return "an integer"
	case zero.CanUint():
		return fmt.Sprintf("an integer from 0 to %d", uint64(math.MaxUint64)>>(64-t.Bits()))
	case zero.CanFloat():
		return string(rawjson.Number)
	case t.Kind() == reflect.Bool:
		return string(rawjson.Boolean)
	case t.Kind() == reflect.String, t == reflect.TypeFor[[]byte]():
		return string(rawjson.String)
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		return string(rawjson.Array)
	}
	return string(rawjson.Object)
}

func join(path, key string) string {
	if path == "" || key == "" {
		return path + key
	}
	return path + "." + key
}

func badParams(format string, args ...any) error {
	return fault.Input(fault.InvalidArgument, "bad params: "+format, args...)
}
