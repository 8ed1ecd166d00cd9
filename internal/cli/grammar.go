package cli

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/verb"
)

// grammar is one command's flags and positionals, bound to the structs that they fill.
type grammar struct {
	verb    *verb.Verb
	options []*option
	// waiver is the struct, if any, whose first positional may be left out.
	waiver Waiver
}

// Waiver is a struct whose first positional is required unless its flags say otherwise.
type Waiver interface {
	// Waives reports whether the flags make it optional, and whether it could be this word.
	Waives(word string) (optional, fits bool)
}

// option is a flag or a positional.
type option struct {
	verb.Field
	// targets give the fields to set. They are functions so that an embedded
	// pointer stays nil until one of its fields is given.
	targets []func() reflect.Value
	given   bool
}

func newGrammar(v *verb.Verb, structs ...any) *grammar {
	g := &grammar{verb: v}
	for _, params := range structs {
		if params == nil {
			continue
		}
		if waiver, ok := params.(Waiver); ok {
			g.waiver = waiver
		}
		value := reflect.ValueOf(params)
		for _, field := range verb.Fields(value.Type()) {
			if len(field.Flags) > 0 {
				g.add(field, func() reflect.Value { return field.In(value) })
			}
		}
	}
	return g
}

// add makes a field an option, or joins it to the option that has its name.
func (g *grammar) add(field verb.Field, target func() reflect.Value) {
	for _, o := range g.options {
		if !slices.ContainsFunc(field.Flags, o.isNamed) {
			continue
		}
		o.Flags = slices.Concat(o.Flags, slices.DeleteFunc(slices.Clone(field.Flags), o.isNamed))
		o.Help = cmp.Or(field.Help, o.Help)
		o.Required = o.Required || field.Required
		o.Positional = o.Positional || field.Positional
		o.Stdin = o.Stdin || field.Stdin
		o.targets = append(o.targets, target)
		return
	}
	g.options = append(g.options, &option{Field: field, targets: []func() reflect.Value{target}})
}

func (g *grammar) flag(name string) *option {
	for _, o := range g.options {
		if o.isNamed(name) && (!o.Positional || name != o.Flags[0]) {
			return o
		}
	}
	return nil
}

func (g *grammar) positionals() []*option {
	return slices.DeleteFunc(slices.Clone(g.options), func(o *option) bool { return !o.Positional })
}

func (o *option) isNamed(name string) bool { return slices.Contains(o.Flags, name) }

// label is what messages and the help call an option.
func (o *option) label() string {
	if o.Positional {
		return strings.ToUpper(strings.ReplaceAll(o.Flags[0], "-", "_"))
	}
	return dashed(o.Flags[0])
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
