package webidl

import (
	"slices"
	"unicode/utf16"

	"github.com/dop251/goja"
)

// CodeUnits gives a string exactly, with any lone surrogates.
func CodeUnits(s goja.String) []uint16 {
	units := make([]uint16, s.Length())
	for i := range units {
		units[i] = s.CharAt(i)
	}
	return units
}

// CompareUnits orders strings as script does, by their UTF-16 code units.
func CompareUnits(a, b string) int {
	return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
}
