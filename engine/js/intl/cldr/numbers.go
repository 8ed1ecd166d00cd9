package cldr

// Numbers is how a locale writes numbers.
type Numbers struct {
	Decimal, Group, NaN, Approximately, Range string
	// MinimumGrouping is how many digits must come before the first separator.
	MinimumGrouping int
	// Scientific is for exponents that are not negative, then for those that are.
	Scientific [2]Pattern
	// Styles are decimal, percent, currency and accounting. The last two have a
	// variant ending in "-code", for a symbol that needs a space beside digits.
	Styles map[string]NumberStyle
	// Compact has an entry for each power of ten: short, long, currency and currency-code.
	Compact map[string][]Compact
}

// Signs are the patterns around a {number} with no sign, a minus and a plus.
type Signs [3]Pattern

// NumberStyle is one kind of number.
type NumberStyle struct {
	Signs Signs
	// OuterGroup is the size of each group of digits but the last.
	OuterGroup int
}

// Compact abbreviates a number that has been divided by ten to the Exponent.
type Compact struct {
	Exponent int
	Forms    Forms[Signs] // "1" is exactly one
}

// Numbers returns the symbols and patterns that go with a numbering system.
func (l Locale) Numbers(system string) *Numbers {
	if system == "arab" || system == "arabext" {
		return section[*Numbers](l, "numbers-"+system)
	}
	return section[*Numbers](l, "numbers")
}

// Plurals is what a locale has of plural categories.
type Plurals struct {
	Categories map[string][]string // cardinal and ordinal
	Ranges     map[string]string   // by those of both ends, with a space between
}

// Plurals returns the locale's plural categories.
func (l Locale) Plurals() *Plurals { return section[*Plurals](l, "plurals") }

// Currencies is what a locale calls money.
type Currencies struct {
	Wording Forms[Pattern] // joins an amount, {0}, to a name, {1}
	Codes   map[string]struct {
		Symbol, Narrow string // empty if the same as the code
		Names          Forms[string]
	}
}

// Currencies returns the locale's symbols and names of currencies.
func (l Locale) Currencies() *Currencies { return section[*Currencies](l, "currencies") }

// Units is what a locale calls measures.
type Units struct {
	Wordings map[string]Forms[Pattern] // around an amount, {0}
	Per      map[string]Pattern        // around a measure, {0}, by the unit that divides it
}

// Units returns the long, short or narrow names of units.
func (l Locale) Units(width string) Units { return section[map[string]Units](l, "units")[width] }
