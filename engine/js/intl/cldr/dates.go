package cldr

// Dates is how a locale writes dates in the Gregorian calendar.
//
// A pattern's key is "dateStyle/timeStyle", or a letter for each of weekday, era,
// year, month and day, a space, and a letter for each of dayPeriod, hour, minute,
// second, fractionalSecondDigits and timeZoneName. The letters are those of
// Numeric, 2-digit, narroW, Short and Long, and "-" is a field left out. With an
// hour, the key ends in 12 or 23. A date followed by " *" has a {time} in it.
//
// A field's type is its letter in Unicode's date patterns. Its value is the letter
// of its width and then, if it is a name, an index into Names.
type Dates struct {
	HourCycle string
	// Names are lists by weekday from Sunday, era, month, or hour with noon as the 25th.
	Names    [][]string
	Patterns map[string]Pattern
}

// Dates returns the locale's patterns for one date.
func (l Locale) Dates() *Dates { return section[*Dates](l, "dates") }

// DateRanges has the keys of Dates.Patterns. Under each are the patterns for two
// dates whose largest difference is the year, month, day, half of the day, hour,
// minute and second, as far as the key's fields go. {<}, {>} and {=} begin what
// belongs to the start, the end and both. Under a date with a {time}, the fourth
// is for one day and takes a range of times.
func (l Locale) DateRanges() map[string][]Pattern {
	return section[map[string][]Pattern](l, "dateRanges")
}

// Zones is what a locale calls time zones.
type Zones struct {
	// Instants are a day in January and one in July, in Unix milliseconds.
	Instants [2]int64
	// Offsets are short and long patterns for zero, +h, -h, +h:m and -h:m.
	Offsets map[string][5]Pattern
	// Names are by zone, then by the timeZoneName option, for each of Instants.
	// They are empty where the locale writes the offset.
	Names map[string]map[string][2]string
}

// Zones returns the locale's names of time zones.
func (l Locale) Zones() *Zones { return section[*Zones](l, "zones") }
