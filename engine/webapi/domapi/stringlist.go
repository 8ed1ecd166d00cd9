package domapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
)

// StringList is a DOMStringList.
type StringList struct{ Items []string }

func init() {
	bind.DefineFor[*StringList](bind.Interface{Name: "DOMStringList", Members: func() []bind.Member {
		length := func(l *StringList) int { return len(l.Items) }
		item := func(_ bind.Call, l *StringList, i int) any {
			if i < len(l.Items) {
				return l.Items[i]
			}
			return nil
		}
		return []bind.Member{
			bind.Properties[*StringList]{Length: length, Item: item}.Member(),
			bind.ArrayLike(),
			getter("length", length),
			bind.Method("item", 1, func(c bind.Call, l *StringList) any { return item(c, l, c.Uint(0)) }),
			bind.Method("contains", 1, func(c bind.Call, l *StringList) any { return slices.Contains(l.Items, c.String(0)) }),
		}
	}})
}
