package webidl

import "slices"

// Replace is the set operation of a list that allows repeated names: item takes
// the place of the first match, or the end, and the other matches go.
func Replace[T any](list []T, item T, matches func(T) bool) []T {
	i := slices.IndexFunc(list, matches)
	if i < 0 {
		return append(list, item)
	}
	return slices.Insert(slices.DeleteFunc(list, matches), i, item)
}
