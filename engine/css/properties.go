package css

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/hesod/hesod/engine/dom"
)

// propertyTable has a line for each property that Chromium knows:
// name|inherited|initial value|longhands. An alias has one longhand.
//
//go:embed properties.txt
var propertyTable string

// Definition is what CSS says about a property.
type Definition struct {
	Inherited bool
	// Initial is the computed form of the initial value.
	Initial string
	// Longhands lists what a shorthand sets, and Shorthands what sets a longhand.
	Longhands, Shorthands []string
}

var properties = sync.OnceValues(func() (names []string, definitions map[string]*Definition) {
	definitions = make(map[string]*Definition, strings.Count(propertyTable, "\n"))
	for line := range strings.Lines(propertyTable) {
		name, rest, _ := strings.Cut(dom.TrimSpace(line), "|")
		inherited, rest, _ := strings.Cut(rest, "|")
		initial, longhands, _ := strings.Cut(rest, "|")
		names = append(names, name)
		definitions[name] = &Definition{Inherited: inherited != "", Initial: initial, Longhands: strings.Fields(longhands)}
	}
	for _, name := range names {
		for _, longhand := range definitions[name].Longhands {
			if d := definitions[longhand]; d != nil {
				d.Shorthands = append(d.Shorthands, name)
			}
		}
	}
	return names, definitions
})

// KnownProperties lists the names of all properties, sorted. The caller must not change the list.
func KnownProperties() []string {
	names, _ := properties()
	return names
}

var customProperty = Definition{Inherited: true}

// Define describes a property; nil if there is none of that name. The caller must not change it.
func Define(property string) *Definition {
	if IsCustom(property) {
		return &customProperty
	}
	_, definitions := properties()
	return definitions[property]
}

// IsCustom reports whether name is that of a custom property.
func IsCustom(name string) bool { return strings.HasPrefix(name, "--") }

// PropertyName is a name as script gave it, as it is kept.
func PropertyName(name string) string {
	if IsCustom(name) {
		return name
	}
	name = dom.Lower(name)
	if strings.HasPrefix(name, "-webkit-") {
		if d := Define(name); d != nil && len(d.Longhands) == 1 {
			return d.Longhands[0] // an alias
		}
	}
	return name
}
