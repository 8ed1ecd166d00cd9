package model

import (
	"cmp"
	"encoding/hex"
	"slices"

	"lukechampine.com/blake3"
)

// ContentHash changes when what an agent reads of a page does.
func (s Snapshot) ContentHash() string {
	content := append(make([]byte, 0, 32*len(s.Actions)+64), "\x01actions\x00"...)
	named := slices.Clone(s.Actions)
	slices.SortFunc(named, func(a, b NamedRef) int { return cmp.Compare(a.Ref, b.Ref) })
	for _, action := range named {
		content = appendAll(content, action.Ref, "\x00", action.Name, "\x01")
	}
	return "blake3:" + hashOf(32, "title\x00", s.Title, "\x01text\x00", s.Text, string(appendForms(appendAll(content, "forms\x00"), s.Forms)))
}

// hashOf gives so many bytes of the hash of some texts, end to end, without a copy of a large one.
func hashOf(size int, parts ...string) string {
	const largestCopy = 256 << 10
	total := 0
	for _, part := range parts {
		total += len(part)
	}
	if total <= largestCopy {
		sum := blake3.Sum256(appendAll(make([]byte, 0, total), parts...))
		return hex.EncodeToString(sum[:size])
	}
	hasher, room := blake3.New(size, nil), make([]byte, largestCopy)
	for _, part := range parts {
		for part != "" {
			copied := copy(room, part)
			_, _ = hasher.Write(room[:copied]) // a hash cannot fail
			part = part[copied:]
		}
	}
	return hex.EncodeToString(hasher.Sum(nil))
}

func appendAll(content []byte, parts ...string) []byte {
	for _, part := range parts {
		content = append(content, part...)
	}
	return content
}

func appendForms(content []byte, forms []Form) []byte {
	byRef := func(a, b Form) int { return cmp.Compare(a.Ref, b.Ref) }
	byName := func(a, b Input) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Ref, b.Ref)) }
	for _, form := range slices.SortedFunc(slices.Values(forms), byRef) {
		content = appendAll(content, form.Ref, "\x00", form.Action, "\x00", form.Method, "\x00")
		for _, input := range slices.SortedFunc(slices.Values(form.Inputs), byName) {
			content = appendAll(content, input.Name, "\x00", input.Ref, "\x00")
		}
		content = appendAll(content, "\x01")
	}
	return content
}
