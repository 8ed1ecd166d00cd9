package cssapi

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

// adopted is the array adoptedStyleSheets, which script may also change in place.
type adopted struct {
	realm *bind.Realm
	root  *dom.Node
	// sheets has gaps while an array method is moving its items.
	sheets []*sheet
	// followed has the sheets that tell it of their changes, which may include a few that it has dropped.
	followed map[*sheet]bool
}

var adoptedSlot dom.Slot[adopted]

func adoptedOf(c bind.Call, root *dom.Node) *adopted {
	a := adoptedSlot.Ensure(root)
	if a.root == nil {
		*a = adopted{realm: c.Realm, root: root, followed: map[*sheet]bool{}}
	}
	return a
}

func adoptedSheets(c bind.Call, root *dom.Node) any {
	return c.Kept(root, "adoptedStyleSheets", func() any { return c.VM.NewDynamicArray(adoptedOf(c, root)) })
}

func adoptSheets(c bind.Call, root *dom.Node) {
	a := adoptedOf(c, root)
	var sheets []*sheet
	webidl.Sequence(c.Realm, c.Arg(0), func(v goja.Value) { sheets = append(sheets, a.admit(v)) })
	a.sheets = sheets
	a.follow(sheets...)
	a.publish()
}

func (a *adopted) admit(v goja.Value) *sheet {
	s, ok := bind.Unwrap[*sheet](a.realm, v)
	switch {
	case !ok:
		a.realm.Check(bind.TypeError("Failed to convert value to 'CSSStyleSheet'."))
	case s.owner != nil:
		a.realm.Check(dom.Throw("NotAllowedError", "Only constructed sheets can be adopted."))
	}
	return s
}

// follow comes after each change to the array, with the sheets that have joined it.
func (a *adopted) follow(sheets ...*sheet) {
	for _, s := range sheets {
		if s != nil && !a.followed[s] {
			a.followed[s] = true
			s.adopters.Add(a)
		}
	}
	// Letting go only once most have been dropped keeps a loop of changes linear.
	const spare = 4
	if len(a.followed) <= 2*len(a.sheets)+spare {
		return
	}
	dropped := a.followed
	a.followed = map[*sheet]bool{}
	for _, s := range a.sheets {
		if s != nil {
			a.followed[s] = true
			delete(dropped, s)
		}
	}
	for s := range dropped {
		s.adopters.Remove(a)
	}
}

func (a *adopted) publish() { style.Of(a.root.Doc).SetAdopted(a.root, a.sources) }

func (a *adopted) sources() (sources []*style.Rules) {
	for _, s := range a.sheets {
		if s != nil && !s.disabled && css.MatchMedia(s.media) {
			sources = append(sources, &s.rules().texts)
		}
	}
	return sources
}

// Len implements goja.DynamicArray.
func (a *adopted) Len() int { return len(a.sheets) }

// Get implements goja.DynamicArray.
func (a *adopted) Get(i int) goja.Value {
	if i < 0 || i >= len(a.sheets) || a.sheets[i] == nil {
		return nil
	}
	return a.realm.Wrap(a.sheets[i])
}

// Set implements goja.DynamicArray, which deletes an item by setting it to undefined.
func (a *adopted) Set(i int, v goja.Value) bool {
	if i < 0 || i > len(a.sheets) {
		return false
	}
	var s *sheet
	if !goja.IsUndefined(v) {
		s = a.admit(v)
	}
	a.sheets = slices.Replace(a.sheets, i, min(i+1, len(a.sheets)), s)
	a.follow(s)
	a.publish()
	return true
}

// SetLen implements goja.DynamicArray. The array can only be cut short.
func (a *adopted) SetLen(length int) bool {
	if length < 0 || length > len(a.sheets) {
		return false
	}
	a.sheets = slices.Delete(a.sheets, length, len(a.sheets))
	a.follow()
	a.publish()
	return true
}
