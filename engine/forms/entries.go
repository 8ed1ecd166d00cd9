package forms

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/wrapped"
	"github.com/hesod/hesod/internal/namelist"
)

// File is a file that a form can send.
type File struct {
	wrapped.Value
	Name, Type string
	Data       []byte
	// LastModified is in milliseconds since 1970.
	LastModified int64
}

// Entry is one name with its text or, if File is set, its file.
type Entry struct {
	Name, Value string
	File        *File
}

// EntryList is what a form sends, and what a FormData object wraps.
type EntryList struct {
	wrapped.Value
	Entries []Entry
	index   namelist.Index
}

// ByName searches and edits the entries.
func (l *EntryList) ByName() namelist.List[Entry] {
	return namelist.List[Entry]{Items: &l.Entries, Index: &l.index, NameOf: func(entry Entry) string { return entry.Name }}
}

// Append adds an entry at the end.
func (l *EntryList) Append(entry Entry) { l.Entries = append(l.Entries, entry) }

// NewEntryList collects what a form would send if submitter, which may be nil,
// submitted it, and lets listeners of the formdata event change that.
func NewEntryList(form, submitter *dom.Node) (*EntryList, error) {
	return NewEncodedEntryList(form, submitter, "UTF-8")
}

// NewEncodedEntryList is NewEntryList for a form that will be sent in an
// encoding, which a hidden field named _charset_ tells the server.
func NewEncodedEntryList(form, submitter *dom.Node, encoding string) (*EntryList, error) {
	state := formStates.Ensure(form)
	if state.listingEntries {
		return nil, dom.Throw("InvalidStateError", "The form is constructing its entry list.")
	}
	state.listingEntries = true
	defer func() { state.listingEntries = false }()
	list := &EntryList{}
	for _, n := range Controls(form) {
		if isSubmittable(n) && !Disabled(n) && (n == submitter || !IsButton(n)) {
			list.appendControl(n, encoding)
		}
	}
	dom.Dispatch(form, dom.NewEvent("FormDataEvent", "formdata", dom.Bubbles, dom.Fields{"formData": list}))
	// A listener may keep its list and change it later.
	return &EntryList{Entries: slices.Clone(list.Entries)}, nil
}

// CheckSubmitter refuses a submit button that belongs to another form, or to none.
func CheckSubmitter(form, submitter *dom.Node) error {
	if Owner(submitter) != form {
		return dom.Throw("NotFoundError", "The specified element is not owned by this form element.")
	}
	return nil
}

func isSubmittable(n *dom.Node) bool {
	return n.Tag == atom.Input || n.Tag == atom.Button || n.Tag == atom.Select || n.Tag == atom.Textarea || IsCustom(n)
}

func (l *EntryList) appendText(name, value string) { l.Append(Entry{Name: name, Value: value}) }

func (l *EntryList) appendControl(n *dom.Node, encoding string) {
	switch name, kind := n.Attr("name"), Type(n); {
	case IsCustom(n):
		l.appendCustom(n)
	case kind == "image":
		if name != "" {
			name += "."
		}
		l.appendText(name+"x", "0")
		l.appendText(name+"y", "0")
	case name == "" || IsCheckable(n) && !Checked(n):
	case n.Tag == atom.Select:
		for _, option := range SelectedOptions(n) {
			if !Disabled(option) {
				l.appendText(name, Value(option))
			}
		}
	case kind == "file":
		if len(Files(n)) == 0 {
			l.Append(Entry{Name: name, File: &File{Type: octetStream}})
		}
		for _, file := range Files(n) {
			l.Append(Entry{Name: name, File: file})
		}
	case kind == "hidden" && dom.Lower(name) == "_charset_":
		l.appendText(name, encoding)
	default:
		if kind == "submit" && n.Tag == atom.Input && !n.HasAttr("value") {
			l.appendText(name, "Submit")
		} else {
			l.appendText(name, hardWrapped(n))
		}
		if dirname := n.Attr("dirname"); dirname != "" && (hasLengthLimits(n) || kind == "hidden" || kind == "submit" && n.Tag == atom.Input) {
			l.appendText(dirname, direction(n))
		}
	}
}

// direction is "rtl" or "ltr", for a field's dirname.
func direction(field *dom.Node) string {
	for n := field; n != nil; n = n.ParentOrHost() {
		switch dir := dom.Lower(n.Attr("dir")); {
		case dir == "ltr" || dir == "rtl":
			return dir
		case dir == "auto" && n == field:
			return dom.TextDirection(Value(n))
		case dir == "auto":
			return dom.TextDirection(n.TextContent())
		}
	}
	return "ltr"
}

// hardWrapped is Value, with the line breaks that a textarea with wrap=hard adds at its cols.
func hardWrapped(n *dom.Node) string {
	if n.Tag != atom.Textarea || dom.Lower(n.Attr("wrap")) != "hard" {
		return Value(n)
	}
	const defaultCols = 20
	cols, _ := nonNegativeAttr(n, "cols")
	cols = cmp.Or(cols, defaultCols)
	var lines []string
	for line := range strings.SplitSeq(Value(n), "\n") {
		rest := []rune(line)
		for len(rest) > cols {
			end := cols
			for end > 0 && rest[end-1] != ' ' {
				end--
			}
			end = cmp.Or(end, cols)
			lines, rest = append(lines, string(rest[:end])), rest[end:]
		}
		lines = append(lines, string(rest))
	}
	return strings.Join(lines, "\n")
}
