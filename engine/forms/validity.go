package forms

import (
	"math"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/weburl"
)

// Validity is the set of constraints that a control fails; 0 is valid.
type Validity uint16

// The constraints, named as in ValidityState.
const (
	ValueMissing Validity = 1 << iota
	TypeMismatch
	PatternMismatch
	TooLong
	TooShort
	RangeUnderflow
	RangeOverflow
	StepMismatch
	BadInput
	CustomError
)

func (v Validity) when(failed bool) Validity {
	if failed {
		return v
	}
	return 0
}

// WillValidate reports whether n's constraints are checked when its form is submitted.
func WillValidate(n *dom.Node) bool {
	if !isSubmittable(n) || Is(n, "hidden", "reset", "button", "image") {
		return false
	}
	readOnly := n.HasAttr("readonly") && (n.Tag == atom.Input || n.Tag == atom.Textarea || IsCustom(n))
	return !readOnly && !Disabled(n) && n.Closest(atom.Datalist) == nil
}

// Blocks reports whether n is a control that will be validated, and is not valid.
func Blocks(n *dom.Node) bool { return WillValidate(n) && ValidityOf(n) != 0 }

// HasRange reports whether n matches one of :in-range and :out-of-range.
func HasRange(n *dom.Node) bool {
	s, numeric := stepsOf(Type(n), n)
	return numeric && WillValidate(n) && (!math.IsInf(s.min, 0) || !math.IsInf(s.max, 0))
}

// OutOfRange reports whether n matches :out-of-range.
func OutOfRange(n *dom.Node) bool {
	return WillValidate(n) && rangeValidity(n, Value(n))&(RangeUnderflow|RangeOverflow) != 0
}

// SetCustomValidity makes n invalid with a message, or lifts that with "".
func SetCustomValidity(n *dom.Node, message string) {
	change(n).customError = withNewlines(message, "\n")
}

// Validate fires invalid at a control that is not valid, or at each such control of a form, and lists them.
func Validate(n *dom.Node) []*dom.Node {
	candidates := []*dom.Node{n}
	if n.Tag == atom.Form {
		if knownValid(n) {
			return nil
		}
		candidates = slices.Clone(Elements(n))
	}
	var invalid []*dom.Node
	for _, candidate := range candidates {
		if Blocks(candidate) {
			invalid = append(invalid, candidate)
			dom.Fire(candidate, "invalid", dom.Cancelable)
		}
	}
	return invalid
}

// ValidityOf gives the constraints that n fails, whether or not it will be validated.
func ValidityOf(n *dom.Node) Validity {
	if IsCustom(n) {
		return customs.Get(n).validity
	}
	c := controls.Value(n)
	v := CustomError.when(c.customError != "") | ValueMissing.when(valueMissing(n))
	if n.Tag != atom.Input && n.Tag != atom.Textarea {
		return v
	}
	value := Value(n)
	if value == "" {
		return v | BadInput.when(c.typed && c.value != "" && Is(n, "number"))
	}
	if !hasLengthLimits(n) {
		return v | rangeValidity(n, value)
	}
	if c.typed {
		most, limited := MaxLength(n)
		least, _ := nonNegativeAttr(n, "minlength")
		v |= TooLong.when(limited && dom.CountUnits(value) > most) | TooShort.when(dom.CountUnits(value) < least)
	}
	for _, item := range addresses(n, value) {
		v |= TypeMismatch.when(Is(n, "email") && !isEmail(item) || Is(n, "url") && !isURL(item))
		v |= PatternMismatch.when(n.Tag == atom.Input && item != "" && !matchesPattern(n, item))
	}
	return v
}

func valueMissing(n *dom.Node) bool {
	switch {
	case Is(n, "radio"):
		key, named := groupOf(n)
		return named && CheckedRadio(n) == nil && (n.HasAttr("required") || len(grouped(n, requiredRadioButtons, key)) > 0)
	case !Required(n):
		return false
	case Is(n, "checkbox"):
		return !Checked(n)
	case Is(n, "file"):
		return len(Files(n)) == 0
	case n.Tag == atom.Select:
		selected := SelectedOptions(n)
		return len(selected) == 0 || isDropDown(n) && selected[0] == Options(n)[0] && selected[0].Parent == n && Value(n) == ""
	}
	return Writable(n) && Value(n) == ""
}

func rangeValidity(n *dom.Node, value string) Validity {
	s, numeric := stepsOf(Type(n), n)
	if !numeric {
		return 0
	}
	number, ok := s.parse(value)
	if !ok {
		return 0
	}
	under, over := number < s.min, number > s.max
	if Is(n, "time") && s.min > s.max {
		// The range runs through midnight.
		under = under && over
		over = under
	}
	return RangeUnderflow.when(under) | RangeOverflow.when(over) | StepMismatch.when(s.mismatch(number))
}

func isURL(value string) bool {
	_, err := weburl.Parse(value, nil)
	return err == nil
}
