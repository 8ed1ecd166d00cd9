package css

import (
	"slices"
	"strings"
)

// Declaration gives a property a value.
type Declaration struct {
	Name, Value string
	Important   bool
}

// Declaration reads an item's value and priority. It fails unless the item is a valid declaration.
func (item Item) Declaration() (Declaration, bool) {
	s := Scanner{Text: item.Body}
	value, ok := Normalize(item.Name, s.Until("!"))
	important := s.Eat("!")
	ok = ok && item.Kind == Property && (!important || s.Keyword() == "important" && s.AtEnd())
	return Declaration{item.Name, value, important}, ok
}

// Declarations is a declaration block that can be edited, as element.style is.
// Shorthands are kept as they were written, and taken apart when that is needed.
type Declarations struct {
	// List has each name once, in the order of serialization. Change it only through methods.
	List []Declaration
}

// ParseDeclarations reads a style attribute or the block of a rule, and drops what is invalid.
func ParseDeclarations(text string) *Declarations {
	var valid []Declaration
	winners := map[string]int{}
	for item := range Items(text) {
		if d, ok := item.Declaration(); ok {
			if earlier, repeated := winners[d.Name]; !repeated || d.Important || !valid[earlier].Important {
				winners[d.Name] = len(valid)
				valid = append(valid, d)
			}
		}
	}
	block := &Declarations{}
	for i, d := range valid {
		if winners[d.Name] == i {
			block.List = append(block.List, d)
		}
	}
	return block
}

// source is the declaration that gives property its value, or the zero one.
func (b *Declarations) source(property string) (found Declaration) {
	if definition := Define(property); definition != nil {
		for _, d := range b.List {
			if definition.Sets(d.Name, property) && (d.Important || !found.Important) {
				found = d
			}
		}
	}
	return found
}

// Get is a property's value, or "".
func (b *Declarations) Get(property string) string {
	property = PropertyName(property)
	d := b.source(property)
	if composed := Compose(property, b.Get); composed != "" && (d.Name == "" || isPositional(property)) {
		return composed
	}
	if d.Name == "" || d.Name != property && HasVariables(d.Value) {
		return ""
	}
	return Longhand(d.Name, d.Value, property)
}

// Priority is "important" or "".
func (b *Declarations) Priority(property string) string {
	if b.source(PropertyName(property)).Important {
		return "important"
	}
	return ""
}

// Set does what setProperty does: an empty value removes, and an invalid one
// is ignored. It reports whether the block changed.
func (b *Declarations) Set(property, value string, important bool) bool {
	property = PropertyName(property)
	before := slices.Clone(b.List)
	if value == "" {
		b.Remove(property)
	} else if normal, ok := Normalize(property, value); ok && isOneValue(value) {
		b.detach(property)
		if i := b.index(property); i >= 0 && b.source(property).Name == property {
			b.List[i] = Declaration{property, normal, important}
		} else {
			b.drop(property)
			b.List = append(b.List, Declaration{property, normal, important})
		}
	}
	return !slices.Equal(before, b.List)
}

// isOneValue reports whether value, once serialized, would end where it should.
func isOneValue(value string) bool {
	s := Scanner{Text: value + ";"}
	return s.Until(";!}") == value
}

// Remove removes a property and gives the value that it had.
func (b *Declarations) Remove(property string) string {
	property = PropertyName(property)
	old := b.Get(property)
	b.detach(property)
	b.drop(property)
	return old
}

func (b *Declarations) index(name string) int {
	return slices.IndexFunc(b.List, func(d Declaration) bool { return d.Name == name })
}

func (b *Declarations) drop(names ...string) {
	b.List = slices.DeleteFunc(b.List, func(d Declaration) bool { return slices.Contains(names, d.Name) })
}

// detach readies property to be replaced: its own longhands go, and the
// shorthands that set it are spelled out, where that loses nothing.
func (b *Declarations) detach(property string) {
	definition := Define(property)
	if definition == nil {
		return
	}
	b.drop(definition.Longhands...)
	for _, shorthand := range definition.Shorthands {
		i, longhands := b.index(shorthand), Define(shorthand).Longhands
		if i < 0 || len(longhands) > 1 && !isPositional(shorthand) || HasVariables(b.List[i].Value) {
			continue
		}
		var spelled []Declaration
		for _, longhand := range longhands {
			spelled = append(spelled, Declaration{longhand, b.Get(longhand), b.source(longhand).Important})
		}
		b.drop(longhands...)
		i = b.index(shorthand)
		b.List = slices.Replace(b.List, i, i+1, spelled...)
	}
}

// String is the block as cssText has it.
func (b *Declarations) String() string {
	size := 0
	for i := range b.List {
		size += len(b.List[i].Name) + len(b.List[i].Value) + len(": ; ")
	}
	var text strings.Builder
	text.Grow(size)
	for i, d := range b.List {
		if i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(d.Name)
		text.WriteString(": ")
		text.WriteString(d.Value)
		if d.Important {
			text.WriteString(" !important")
		}
		text.WriteByte(';')
	}
	return text.String()
}
