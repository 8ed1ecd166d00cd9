package cldr

// RelativeTime is how a locale counts one unit from now.
type RelativeTime struct {
	Past, Future Forms[Pattern] // around an amount, {0}
	Phrases      map[int]string // such as "yesterday"
}

// RelativeTimes returns the long, short or narrow wordings by unit.
func (l Locale) RelativeTimes(width string) map[string]RelativeTime {
	return section[map[string]map[string]RelativeTime](l, "relative")[width]
}

// List is what goes between two items, and between those of a longer list.
type List struct{ Pair, Start, Middle, End string }

// List returns the separators of a conjunction, a disjunction or a list of units.
func (l Locale) List(kind, width string) List {
	return section[map[string]map[string]List](l, "lists")[kind][width]
}

// Names is what a locale calls languages, regions and the like.
type Names struct {
	// Open, Separator and Close punctuate "Finnish (Cyrillic, Japan)".
	Open, Separator, Close string
	// Types has names by type, width and code. The shorter widths have only those that differ.
	Types map[string]map[string]map[string]string
}

// Names returns the locale's display names.
func (l Locale) Names() *Names { return section[*Names](l, "names") }
