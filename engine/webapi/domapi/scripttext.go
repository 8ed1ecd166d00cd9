package domapi

import (
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/js/native"
)

// scriptText is a node's long text both as script has it and as the document does. With
// it, neither reading the text again nor adding to it, as with +=, converts all of it.
type scriptText struct {
	value  goja.String // has no half of a surrogate pair
	text   string
	joiner dom.Joiner
}

var scriptTexts dom.Slot[*scriptText]

// longTextIn gives the node whose data is all of n's text content, if there is one and that is long.
func longTextIn(n *dom.Node) *dom.Node {
	if only := n.FirstChild; only != nil && only == n.LastChild && only.IsText() {
		n = only
	}
	if len(n.Data) < dom.LongText || !n.IsCharacterData() || n.Units() != nil {
		return nil
	}
	return n
}

// knownText gives the scriptText of a node, which may be nil, if that is up to date.
func knownText(n *dom.Node) *scriptText {
	if n != nil {
		if known := scriptTexts.Value(n); known != nil && known.text == n.Data {
			return known
		}
	}
	return nil
}

// growTo makes t stand for value, if that only adds to it.
func (t *scriptText) growTo(value goja.String) bool {
	rest, found := native.CutPrefix(value, t.value)
	if !found {
		return false
	}
	more := rest.String()
	if mayHaveLostUnits(more) {
		return false
	}
	t.value, t.text = value, t.joiner.Join(t.text, more)
	return true
}

// textOf is a node's text content, with any half of a surrogate pair that script left in it.
func textOf(c bind.Call, n *dom.Node) any {
	if units := n.Units(); units != nil {
		return goja.StringFromUTF16(units)
	}
	long := longTextIn(n)
	if known := knownText(long); known != nil {
		return known.value
	}
	value := c.VM.ToValue(n.TextContent())
	// An element's text, such as the data in a script, is mostly read once.
	if long == n {
		*scriptTexts.Ensure(n) = &scriptText{value: value.(goja.String), text: n.Data}
	}
	return value
}

// assignText gives a node argument 0 as its text content. An argument that is no string is left to convert.
func assignText(c bind.Call, n *dom.Node, convert func(c bind.Call, i int) string) {
	value, isString := c.Arg(0).(goja.String)
	long := longTextIn(n)
	if !isString || long == nil {
		setText(c, n, convert(c, 0))
		return
	}
	known := knownText(long)
	if known != nil && known.growTo(value) {
		n.SetTextContent(known.text)
	} else {
		known = &scriptText{value: value, text: value.String()}
		if setText(c, n, known.text); mayHaveLostUnits(known.text) {
			known = nil
		}
	}
	*scriptTexts.Ensure(long) = nil
	if long = longTextIn(n); long != nil {
		*scriptTexts.Ensure(long) = known
	}
}

// setText gives a node the text content that argument 0 was converted to.
func setText(c bind.Call, n *dom.Node, text string) {
	if n.IsCharacterData() && mayHaveLostUnits(text) {
		n.ReplaceUnits(0, n.Length(), unitsOf(c.Arg(0), text))
	} else {
		n.SetTextContent(text)
	}
}

func mayHaveLostUnits(text string) bool { return strings.Contains(text, "\uFFFD") }

// unitsOf gives the code units of a value, which was converted to text.
func unitsOf(value goja.Value, text string) []uint16 {
	units := utf16.Encode([]rune(text))
	if exact, ok := value.(goja.String); ok && exact.Length() == len(units) {
		for i := range units {
			units[i] = exact.CharAt(i)
		}
	}
	return units
}
