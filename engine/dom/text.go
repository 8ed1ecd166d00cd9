package dom

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Script counts text in UTF-16 code units; Data is UTF-8.

// CountUnits is the length of s as script counts it.
func CountUnits(s string) int {
	units := 0
	for _, r := range s {
		units += utf16.RuneLen(r)
	}
	return units
}

// cutUnits splits s after so many code units, which it counts from a known place. Each half of a split surrogate pair becomes U+FFFD.
func cutUnits(s string, at textPlace, units int) (before, after string) {
	if units >= len(s) {
		return s, ""
	}
	at.seek(s, units)
	if before, after = s[:at.bytes], s[at.bytes:]; at.units < units && after != "" {
		return before + "\uFFFD", "\uFFFD" + after[utf8.UTFMax:]
	}
	return before, after
}

// Length is the number of code units in character data, and of children in any other node.
func (n *Node) Length() int {
	if n.IsCharacterData() {
		return n.dataLength()
	}
	return n.ChildNodes().Len()
}

// CheckOffset fails if offset is past n's Length.
func (n *Node) CheckOffset(offset int) error {
	const mostBytesPerUnit = 3
	if n.IsCharacterData() && offset <= len(n.Data)/mostBytesPerUnit {
		return nil
	}
	if length := n.Length(); offset > length {
		return Throw("IndexSizeError", "The offset %d is greater than the node's length (%d).", offset, length)
	}
	return nil
}

// Substring is at most count code units of n's data, from offset.
func (n *Node) Substring(offset, count int) string {
	_, rest := n.cut(offset)
	middle, _ := cutUnits(rest, textPlace{}, count)
	return middle
}

// ReplaceData puts data in the place of at most count code units from offset, which is within n's Length.
func (n *Node) ReplaceData(offset, count int, data string) {
	before, rest := n.cut(offset)
	_, after := cutUnits(rest, textPlace{}, count)
	n.shiftDataBoundaries(offset, count, CountUnits(data))
	if rest == "" {
		n.AppendData(data)
	} else {
		n.storeData(before + data + after)
	}
}

func (n *Node) shiftDataBoundaries(offset, removed, added int) {
	for b := range n.boundaries().All() {
		if b.Offset > offset+removed {
			b.Offset += added - removed
		} else if b.Offset > offset {
			b.Offset = offset
		}
	}
}

// SetData changes the content of character data.
func (n *Node) SetData(data string) {
	for b := range n.boundaries().All() {
		b.Offset = 0
	}
	n.storeData(data)
}

// AppendData adds to the end of character data.
func (n *Node) AppendData(data string) { n.storeData(n.Joined(data)) }

func (n *Node) storeData(data string) {
	old := n.Data
	n.Data = data
	if units := exactUnits.Get(n); units != nil {
		*units = nil
	}
	if long := longTexts.Get(n); long != nil {
		long.change(old, data)
	}
	n.Doc.Version++
	for _, w := range n.Doc.watchers {
		if w.DataChanged != nil {
			w.DataChanged(n, old)
		}
	}
}

// SplitText moves the text after offset, which is within n's Length, to a new node after n.
func (n *Node) SplitText(offset int) *Node {
	_, after := n.cut(offset)
	tail := n.Doc.CreateData(n.Type, "", after)
	if parent := n.Parent; parent != nil {
		parent.Insert(tail, n.NextSibling)
	}
	// Inserting into a script element runs it, and it may have moved either half.
	if parent := n.Parent; parent != nil && n.NextSibling == tail {
		n.moveBoundaries(func(p Point) Point {
			if p.Offset > offset {
				return Point{tail, p.Offset - offset}
			}
			return p
		})
		if boundaries := parent.boundaries(); len(boundaries) > 0 {
			between := tail.Index()
			for b := range boundaries.All() {
				if b.Offset == between {
					b.Offset++
				}
			}
		}
	}
	n.ReplaceData(offset, len(after), "")
	return tail
}

// WholeText joins the text node n and the text nodes that adjoin it.
func (n *Node) WholeText() string {
	for n.PrevSibling != nil && n.PrevSibling.IsText() {
		n = n.PrevSibling
	}
	var text strings.Builder
	for ; n != nil && n.IsText(); n = n.NextSibling {
		text.WriteString(n.Data)
	}
	return text.String()
}

// Normalize removes the empty text nodes below n and joins those that adjoin.
func (n *Node) Normalize() {
	for d := n.FirstChild; d != nil; {
		if d.Type == TextNode && d.Data == "" {
			empty := d
			d = d.Next(n)
			empty.Remove()
			continue
		}
		if d.Type == TextNode {
			d.absorbFollowingText()
		}
		d = d.Next(n)
	}
}

func (n *Node) absorbFollowingText() {
	var following []*Node
	var text strings.Builder
	for s := n.NextSibling; s != nil && s.Type == TextNode; s = s.NextSibling {
		following = append(following, s)
		text.WriteString(s.Data)
	}
	if following == nil {
		return
	}
	length := n.Length()
	if text.Len() > 0 {
		n.AppendData(text.String())
	}
	for _, s := range following {
		s.moveBoundaries(func(p Point) Point { return Point{n, length + p.Offset} })
		n.Parent.moveBoundaries(func(p Point) Point {
			if p == s.Before() {
				return Point{n, length}
			}
			return p
		})
		length += s.Length()
		s.Remove()
	}
}
