// Package bind shows Go values to JavaScript as web interfaces.
//
// An interface is declared once, from an init function, as a table of members:
//
//	bind.Define(bind.Interface{Name: "Comment", Parent: "CharacterData", Members: func() []bind.Member {
//		return []bind.Member{
//			bind.Getter("length", func(_ bind.Call, n *dom.Node) any { return len(n.Data) }),
//		}
//	}})
//
// Declarations belong to the process and hold no JavaScript. A [Realm] is one
// window's runtime: it makes each member when script first touches it, and
// makes one wrapper for each Go value. It keeps that wrapper for good, unless the
// value holds it: see package wrapped.
//
// goja's objects cannot leave their runtime, so windows of one origin see each
// other through a membrane of proxies that keeps identity both ways. A Go value
// has its wrapper in one realm, its home, and a member always runs in the home
// of its receiver. A global object is seen only through its [Place], which asks
// at every use whether the viewer is admitted.
//
// Members return plain Go values, which [Realm.Value] converts. They throw by
// returning an error or through [Realm.Check].
package bind

import (
	"reflect"
	"slices"
	"sync"
)

// Interface declares a web interface.
type Interface struct {
	Name string
	// Parent names the interface that this one inherits from, or "Error".
	Parent string
	// Construct makes the Go value for "new"; nil makes the constructor illegal.
	Construct func(Call) any
	// Members and Statics are called once, when some realm first needs them.
	Members, Statics func() []Member
	// Hidden keeps the constructor off the global object.
	Hidden bool
	// FactoryFor makes this only another constructor of the named interface, as Image is.
	FactoryFor string
}

// class is an Interface resolved against the other declarations.
type class struct {
	Interface
	once      sync.Once
	lineage   []*class // from the root interface down to this one
	members   []Member
	statics   []Member
	own, data []*Member
	exotic    *exotic
	home      func(any) *Realm
}

var (
	classes     []*class
	classByName = map[string]*class{}
	extensions  = map[string][]func() []Member{}
	classifiers = map[reflect.Type]func(any) string{}
)

// Define declares an interface.
func Define(i Interface) {
	if classByName[i.Name] != nil {
		panic("bind: " + i.Name + " is defined twice")
	}
	c := &class{Interface: i}
	classes, classByName[i.Name] = append(classes, c), c
}

// DefineFor declares the interface that shows every value of type T.
func DefineFor[T any](i Interface) {
	Define(i)
	Classify(func(T) string { return i.Name })
}

// Classify says which interface shows a value of type T, a pointer type.
func Classify[T any](name func(T) string) {
	classifiers[reflect.TypeFor[T]()] = func(v any) string { return name(v.(T)) }
}

// Extend adds members to an interface that another file declares, as a partial interface or mixin does.
func Extend(name string, members func() []Member) {
	extensions[name] = append(extensions[name], members)
}

func classNamed(name string) *class {
	c := classByName[name]
	if c == nil {
		panic("bind: no interface " + name)
	}
	c.once.Do(c.resolve)
	return c
}

func (c *class) resolve() {
	if c.Parent != "" && c.Parent != "Error" {
		parent := classNamed(c.Parent)
		c.lineage, c.exotic, c.home = slices.Clone(parent.lineage), parent.exotic, parent.home
	}
	if home := homes[c.Name]; home != nil {
		c.home = home
	}
	c.lineage = append(c.lineage, c)
	if c.Members != nil {
		c.members = c.Members()
	}
	for _, more := range extensions[c.Name] {
		c.members = append(c.members, more()...)
	}
	if c.Statics != nil {
		c.statics = c.Statics()
	}
	for i, m := range c.members {
		if m.own {
			c.own = append(c.own, &c.members[i])
		}
		if m.value != nil && !m.constant {
			c.data = append(c.data, &c.members[i])
		}
		if m.exotic != nil {
			c.exotic = m.exotic
		}
	}
}

func (c *class) inherits(from *class) bool {
	depth := len(from.lineage) - 1
	return depth < len(c.lineage) && c.lineage[depth] == from
}
