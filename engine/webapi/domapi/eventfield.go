package domapi

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
)

// Field describes an event's attribute where a default value alone cannot.
type Field struct {
	Default any
	// Convert makes the attribute's value from argument 0; nil goes by the type of Default.
	Convert func(bind.Call) any
	// Required says that the constructor's dictionary must have it.
	Required bool
}

// Nullable is a Field that holds the T behind a wrapper, or null.
func Nullable[T any](typeName string) Field {
	return Field{Convert: func(c bind.Call) any {
		if bind.IsNullish(c.Arg(0)) {
			return nil
		}
		return bind.Arg[T](c, 0, typeName)
	}}
}

func (f Field) convert(c bind.Call) any {
	if f.Convert != nil {
		return f.Convert(c)
	}
	switch f.Default.(type) {
	case bool:
		return c.Bool(0)
	case string:
		return c.String(0)
	case int:
		return c.Int(0)
	case uint32:
		return c.Uint(0)
	case float64:
		return c.Finite(c.Arg(0))
	}
	return c.Arg(0)
}

// eventClass is what DefineEvent was told.
type eventClass struct {
	parent   string
	defaults []any
}

var eventClasses = map[string]eventClass{}

func (class eventClass) fields() map[string]Field {
	fields := make(map[string]Field, len(class.defaults)/2)
	for pair := range slices.Chunk(class.defaults, 2) {
		field, described := pair[1].(Field)
		if !described {
			field.Default = pair[1]
		}
		fields[pair[0].(string)] = field
	}
	return fields
}

// DefineEvent declares an event interface whose attributes are kept in
// [dom.Event.Fields]. After its parent come names and default values in turn:
//
//	DefineEvent("CloseEvent", "Event", "wasClean", false, "code", 0, "reason", "")
//
// A default's type says how the constructor converts: bool, string, int (long),
// uint32 (unsigned long), float64, or nil for any value. A [Field] says more.
// Add methods with [bind.Extend].
func DefineEvent(name, parent string, defaults ...any) {
	class := eventClass{parent, defaults}
	eventClasses[name] = class
	bind.Define(bind.Interface{
		Name: name, Parent: parent, Members: class.members,
		Construct: func(c bind.Call) any { return constructEvent(c, name) },
	})
}

func (class eventClass) members() []bind.Member {
	var members []bind.Member
	fields := class.fields()
	for pair := range slices.Chunk(class.defaults, 2) {
		name := pair[0].(string)
		if isModifierOption(name) {
			continue
		}
		fallback := fields[name].Default
		members = append(members, bind.Getter(name, func(c bind.Call, e *dom.Event) any {
			if name == "relatedTarget" {
				return e.RelatedTarget
			}
			value, ok := e.Fields[name]
			if !ok {
				value = fallback
			}
			if reflect.ValueOf(value).Kind() == reflect.Slice {
				return c.Kept(e, name, func() any { return value })
			}
			return Shown(c.Realm, value)
		}))
	}
	return members
}

// newEvent makes an event for script, which is not trusted.
func newEvent(c bind.Call, iface string) *dom.Event {
	e := &dom.Event{Interface: iface}
	if view, ok := c.Global.(dom.View); ok {
		e.TimeStamp = view.Timestamp()
	}
	return e
}

func constructEvent(c bind.Call, iface string) *dom.Event {
	needArgs(c, 1)
	e := newEvent(c, iface)
	e.Type = c.String(0)
	checkDictionary(c, 1)
	for bit, option := range []string{"bubbles", "cancelable", "composed"} {
		if c.Flag(1, option) {
			e.Flags |= 1 << bit
		}
	}
	readFields(c, e, iface)
	return e
}

// readFields reads the dictionary in the order that Web IDL gives: inherited members first, each level by name.
func readFields(c bind.Call, e *dom.Event, iface string) {
	class, ok := eventClasses[iface]
	if !ok {
		return
	}
	readFields(c, e, class.parent)
	fields := class.fields()
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if value := c.Option(1, name); value != nil {
			setField(c, e, name, fields[name], value)
		} else if fields[name].Required {
			panic(c.VM.NewTypeError("Failed to construct '%s': Required member '%s' is undefined.", e.Interface, name))
		}
	}
}

func setField(c bind.Call, e *dom.Event, name string, field Field, value goja.Value) {
	converted := field.convert(c.With(value))
	if name == "relatedTarget" {
		e.RelatedTarget, _ = converted.(dom.EventTarget)
		return
	}
	if e.Fields == nil {
		e.Fields = dom.Fields{}
	}
	e.Fields[name] = converted
}

// isModifierOption reports whether a field is read only through getModifierState.
func isModifierOption(name string) bool { return strings.HasPrefix(name, "modifier") }
