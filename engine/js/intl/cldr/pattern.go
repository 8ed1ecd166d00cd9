package cldr

import (
	"iter"
	"strings"
)

// Literal is the type of a part that is only text.
const Literal = "literal"

// The ends of a range that a part can belong to.
const (
	StartRange = "startRange"
	EndRange   = "endRange"
	Shared     = "shared"
)

// Part is a piece of formatted text, as formatToParts returns it.
type Part struct {
	Type, Value string
	Source      string // set in a range
}

// Parts is formatted text.
type Parts []Part

// Add appends parts, joining adjacent literals and leaving out what is empty.
func (p *Parts) Add(parts ...Part) {
	for _, part := range parts {
		switch last := len(*p) - 1; {
		case part.Value == "":
		case part.Type == Literal && last >= 0 && (*p)[last].Type == Literal && (*p)[last].Source == part.Source:
			(*p)[last].Value += part.Value
		default:
			*p = append(*p, part)
		}
	}
}

func (p Parts) String() string {
	var text strings.Builder
	for _, part := range p {
		text.WriteString(part.Value)
	}
	return text.String()
}

// Pattern is literal text with fields in it, each written {type} or {type:value}.
type Pattern string

// Parts yields the literals and the fields in order.
func (p Pattern) Parts() iter.Seq[Part] {
	return func(yield func(Part) bool) {
		for rest := string(p); rest != ""; {
			var text, field string
			text, rest, _ = strings.Cut(rest, "{")
			field, rest, _ = strings.Cut(rest, "}")
			name, value, _ := strings.Cut(field, ":")
			if text != "" && !yield(Part{Type: Literal, Value: text}) || field != "" && !yield(Part{Type: name, Value: value}) {
				return
			}
		}
	}
}

// With puts inner in place of a field.
func (p Pattern) With(field string, inner Pattern) Pattern {
	return Pattern(strings.ReplaceAll(string(p), "{"+field+"}", string(inner)))
}

// Forms has a value for "other" and for each plural category that differs from it.
type Forms[T any] map[string]T

// For returns the value for a plural category.
func (f Forms[T]) For(category string) T {
	if value, ok := f[category]; ok {
		return value
	}
	return f["other"]
}
