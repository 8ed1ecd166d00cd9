package domapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
)

// orThrow is the result of a member that gives value unless it fails.
func orThrow(value any, err error) any {
	if err != nil {
		return err
	}
	return value
}

// Shown converts a value that script is handed rather than thrown, though it may be an error.
func Shown(r *bind.Realm, value any) goja.Value {
	if err, ok := value.(error); ok {
		return r.Thrown(err)
	}
	return r.Value(value)
}

func stringArgs(c bind.Call) []string {
	strings := make([]string, len(c.Args))
	for i := range strings {
		strings[i] = c.String(i)
	}
	return strings
}

// checkDictionary throws unless argument i can be a dictionary.
func checkDictionary(c bind.Call, i int) {
	if _, ok := c.Arg(i).(*goja.Object); !ok && !bind.IsNullish(c.Arg(i)) {
		c.Check(bind.TypeError("The provided value is not a dictionary."))
	}
}

// needArgs throws unless a constructor has count arguments.
func needArgs(c bind.Call, count int) {
	if len(c.Args) < count {
		panic(c.VM.NewTypeError("%d argument(s) required, but only %d present.", count, len(c.Args)))
	}
}

// constants declares names whose values are 0, 1, 2 and so on from first.
func constants(first int, names ...string) []bind.Member {
	members := make([]bind.Member, len(names))
	for i, name := range names {
		members[i] = bind.Constant(name, first+i)
	}
	return members
}
