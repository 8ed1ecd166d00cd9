package elementapi

import (
	"strings"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/wrapped"
)

type dataset struct {
	wrapped.Value
	element *dom.Node
}

func init() {
	bind.DefineFor[*dataset](bind.Interface{Name: "DOMStringMap", Members: func() []bind.Member {
		return []bind.Member{bind.Properties[*dataset]{
			Names: (*dataset).names,
			Named: func(_ bind.Call, d *dataset, name string) (any, bool) {
				attr, ok := dataAttribute(name)
				value, present := d.element.LookupAttr(attr)
				return value, ok && present
			},
			SetNamed: func(c bind.Call, d *dataset, name string) bool {
				attr, ok := dataAttribute(name)
				if !ok {
					c.Check(dom.Throw("SyntaxError", "'%s' is not a valid property name.", name))
				} else if !dom.IsAttrName(attr) {
					c.Check(dom.InvalidName(attr))
				}
				d.element.SetAttr(attr, c.String(0))
				return true
			},
			DeleteNamed: func(_ bind.Call, d *dataset, name string) {
				attr, _ := dataAttribute(name)
				d.element.RemoveAttr(attr)
			},
			NamedFirst: true, EnumerableNames: true,
		}.Member()}
	}})
}

// startsWord reports whether name[i] is a hyphen that the next letter's capital stands for.
func startsWord(name string, i int) bool {
	return name[i] == '-' && i+1 < len(name) && 'a' <= name[i+1] && name[i+1] <= 'z'
}

// dataAttribute gives "data-user-id" for "userId". It fails for a name that no attribute is shown as.
func dataAttribute(name string) (string, bool) {
	attr := []byte("data-")
	for i, b := range []byte(name) {
		if startsWord(name, i) {
			return "", false
		}
		if 'A' <= b && b <= 'Z' {
			attr, b = append(attr, '-'), b-'A'+'a'
		}
		attr = append(attr, b)
	}
	return string(attr), true
}

func (d *dataset) names() (names []string) {
	for _, attr := range d.element.Attrs {
		rest, isData := strings.CutPrefix(attr.Name, "data-")
		if !isData || rest != dom.Lower(rest) {
			continue
		}
		var name []byte
		for i := 0; i < len(rest); i++ {
			if startsWord(rest, i) {
				i++
				name = append(name, rest[i]-'a'+'A')
			} else {
				name = append(name, rest[i])
			}
		}
		names = append(names, string(name))
	}
	return names
}
