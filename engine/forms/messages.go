package forms

import (
	"fmt"
	"math"
	"slices"

	"github.com/hesod/hesod/engine/dom"
)

// ValidationMessage is what Chromium would say in English of an invalid control, or "".
func ValidationMessage(n *dom.Node) string {
	if IsCustom(n) {
		return customs.Get(n).message
	}
	if !WillValidate(n) {
		return ""
	}
	switch v := ValidityOf(n); {
	case v == 0:
		return ""
	case v&CustomError != 0:
		return controls.Value(n).customError
	case v&BadInput != 0:
		return "Please enter a number."
	case v&ValueMissing != 0:
		return missingMessage(n)
	case v&TypeMismatch != 0 && Is(n, "url"):
		return "Please enter a URL."
	case v&TypeMismatch != 0:
		return emailMessage(slices.DeleteFunc(addresses(n, Value(n)), isEmail)[0])
	case v&PatternMismatch != 0:
		return "Please match the requested format."
	case v&TooLong != 0:
		most, _ := MaxLength(n)
		return fmt.Sprintf("Please shorten this text to %s or less (you are currently using %s).", characters(most), characters(dom.CountUnits(Value(n))))
	case v&TooShort != 0:
		least, _ := nonNegativeAttr(n, "minlength")
		return fmt.Sprintf("Please lengthen this text to %s or more (you are currently using %s).", characters(least), characters(dom.CountUnits(Value(n))))
	default:
		return rangeMessage(n, v)
	}
}

func characters(count int) string {
	if count == 1 {
		return "1 character"
	}
	return fmt.Sprintf("%d characters", count)
}

func missingMessage(n *dom.Node) string {
	switch Type(n) {
	case "checkbox":
		return "Please check this box if you want to proceed."
	case "radio":
		return "Please select one of these options."
	case "select-one", "select-multiple":
		return "Please select an item in the list."
	case "file":
		if n.HasAttr("multiple") {
			return "Please select one or more files."
		}
		return "Please select a file."
	}
	return "Please fill out this field."
}

func rangeMessage(n *dom.Node, v Validity) string {
	s, _ := stepsOf(Type(n), n)
	show := func(number float64) string { return display(Type(n), number) }
	under, over := v&RangeUnderflow != 0, v&RangeOverflow != 0
	switch {
	case under && over && Is(n, "time"):
		return fmt.Sprintf("Value must be between %s and %s.", show(s.min), show(s.max))
	case (under || over) && IsDateField(n) && s.min > s.max:
		return fmt.Sprintf("Minimum date (%s) must come before Maximum date (%s).", show(s.min), show(s.max))
	case (under || over) && s.min > s.max:
		return fmt.Sprintf("Minimum value (%s) must be less than the maximum value (%s).", show(s.min), show(s.max))
	case (under || over) && s.min == s.max:
		return fmt.Sprintf("Value must be %s.", show(s.min))
	case under && IsDateField(n):
		return fmt.Sprintf("Value must be %s or later.", show(s.min))
	case over && IsDateField(n):
		return fmt.Sprintf("Value must be %s or earlier.", show(s.max))
	case under:
		return fmt.Sprintf("Value must be greater than or equal to %s.", show(s.min))
	case over:
		return fmt.Sprintf("Value must be less than or equal to %s.", show(s.max))
	}
	position := math.Floor(s.position(ValueAsNumber(n)))
	below, above := s.clamp(position), s.clamp(position+1)
	if below == above {
		return fmt.Sprintf("Please enter a valid value. The nearest valid value is %s.", show(below))
	}
	return fmt.Sprintf("Please enter a valid value. The two nearest valid values are %s and %s.", show(below), show(above))
}

// display writes a value as a field of that type shows it in the United States.
func display(kind string, number float64) string {
	switch kind {
	case "date":
		return instant(number).Format("01/02/2006")
	case "month":
		return monthStart(number).Format("January 2006")
	case "week":
		year, week := instant(number).ISOWeek()
		return fmt.Sprintf("Week %02d, %04d", week, year)
	case "time":
		if math.Mod(number, 60_000) != 0 {
			return instant(number).Format("3:04:05.999\u202fPM")
		}
		return instant(number).Format("3:04\u202fPM")
	case "datetime-local":
		return display("date", number) + ", " + display("time", number)
	}
	return formatNumber(number)
}
