package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/wrapped"
)

type validityState struct {
	wrapped.Value
	control *dom.Node
}

// constraintNames are in the order of the bits of [forms.Validity].
var constraintNames = [...]string{
	"valueMissing", "typeMismatch", "patternMismatch", "tooLong", "tooShort",
	"rangeUnderflow", "rangeOverflow", "stepMismatch", "badInput", "customError",
}

func init() {
	bind.DefineFor[*validityState](bind.Interface{Name: "ValidityState", Members: func() (members []bind.Member) {
		for bit, name := range constraintNames {
			members = append(members, bind.Getter(name, func(_ bind.Call, v *validityState) any { return forms.ValidityOf(v.control)&(1<<bit) != 0 }))
		}
		return append(members, bind.Getter("valid", func(_ bind.Call, v *validityState) any { return forms.ValidityOf(v.control) == 0 }))
	}})
}
