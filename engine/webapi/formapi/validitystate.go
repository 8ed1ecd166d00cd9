package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
)

type validityState struct{ control *dom.Node }

func init() {
	bind.DefineFor[*validityState](bind.Interface{Name: "ValidityState", Members: func() []bind.Member {
		failed := func(name string, constraint forms.Validity) bind.Member {
			return bind.Getter(name, func(_ bind.Call, v *validityState) any { return forms.ValidityOf(v.control)&constraint != 0 })
		}
		return []bind.Member{
			failed("valueMissing", forms.ValueMissing),
			failed("typeMismatch", forms.TypeMismatch),
			failed("patternMismatch", forms.PatternMismatch),
			failed("tooLong", forms.TooLong),
			failed("tooShort", forms.TooShort),
			failed("rangeUnderflow", forms.RangeUnderflow),
			failed("rangeOverflow", forms.RangeOverflow),
			failed("stepMismatch", forms.StepMismatch),
			failed("badInput", forms.BadInput),
			failed("customError", forms.CustomError),
			bind.Getter("valid", func(_ bind.Call, v *validityState) any { return forms.ValidityOf(v.control) == 0 }),
		}
	}})
}
