package idbapi

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/fileapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

// keyPath says where in a value its key is. A nil one says that it is not in the value.
type keyPath struct {
	Paths  []string
	IsList bool `json:",omitempty"`
}

var validPath = sync.OnceValue(func() *regexp.Regexp {
	const identifier = `[\pL\p{Nl}$_][\pL\p{Nl}\p{Mn}\p{Mc}\p{Nd}\p{Pc}$\x{200c}\x{200d}]*`
	return regexp.MustCompile(`^(` + identifier + `(\.` + identifier + `)*)?$`)
})

func keyPathOf(r *bind.Realm, v goja.Value) *keyPath {
	if !webidl.IsIterable(v) {
		return &keyPath{Paths: []string{r.Text(v)}}
	}
	return &keyPath{Paths: webidl.Strings(r, v), IsList: true}
}

func (p *keyPath) mustBeValid(c bind.Call) {
	invalid := func(path string) bool { return !validPath().MatchString(path) }
	webidl.Need(c, p == nil || len(p.Paths) > 0 && !slices.ContainsFunc(p.Paths, invalid), "SyntaxError", "The keyPath is not a valid key path.")
}

// shown is the keyPath attribute of a handle.
func (p *keyPath) shown(c bind.Call, handle any) any {
	switch {
	case p == nil:
		return nil
	case p.IsList:
		return c.Kept(handle, "keyPath", func() any { return p.Paths })
	}
	return p.Paths[0]
}

// evaluate gives what the path leads to in a cloned value, or nil.
func (p *keyPath) evaluate(r *bind.Realm, value goja.Value) goja.Value {
	found := make([]goja.Value, len(p.Paths))
	for i, path := range p.Paths {
		found[i] = value
		for name := range strings.FieldsFuncSeq(path, func(char rune) bool { return char == '.' }) {
			if found[i] = step(r, found[i], name); found[i] == nil || goja.IsUndefined(found[i]) {
				return nil
			}
		}
	}
	if p.IsList {
		return r.Value(found)
	}
	return found[0]
}

func step(r *bind.Realm, value goja.Value, name string) goja.Value {
	if text, ok := value.(goja.String); ok && name == "length" {
		return r.Value(text.Length())
	}
	object, ok := value.(*goja.Object)
	if !ok {
		return nil
	}
	if _, isBlob := fileapi.Contents(r, object); isBlob && slices.Contains([]string{"size", "type", "name", "lastModified"}, name) {
		return object.Get(name)
	}
	return own(r, object, name)
}

// inject puts a key into a cloned value, and reports whether that can be done. With a nil key it only looks.
func (p *keyPath) inject(r *bind.Realm, value goja.Value, k *key) bool {
	names := strings.Split(p.Paths[0], ".")
	for i, name := range names {
		object, ok := value.(*goja.Object)
		if !ok {
			return false
		}
		last := i == len(names)-1
		if value = own(r, object, name); value != nil && !last {
			continue
		}
		if k == nil {
			break
		}
		value = r.VM.NewObject()
		if last {
			value = k.value(r)
		}
		r.Check(object.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
	}
	return true
}

// keysOf gives the distinct keys under which an index lists a cloned value.
func (s *indexSchema) keysOf(r *bind.Realm, value goja.Value) (keys []*key) {
	found := s.KeyPath.evaluate(r, value)
	if array, _ := found.(*goja.Object); s.MultiEntry && isArray(found) {
		// The array may be sparse and very long, so it is walked by what it has.
		for _, name := range array.Keys() {
			if _, err := strconv.ParseUint(name, 10, 32); err == nil {
				keys = append(keys, keyOf(r, array.Get(name), array))
			}
		}
	} else {
		keys = append(keys, keyOf(r, found))
	}
	keys = slices.DeleteFunc(keys, func(k *key) bool { return k == nil })
	slices.SortFunc(keys, (*key).compare)
	return slices.CompactFunc(keys, func(a, b *key) bool { return a.compare(b) == 0 })
}
