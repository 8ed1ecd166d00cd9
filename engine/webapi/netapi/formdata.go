package netapi

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/fileapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

func init() {
	bind.DefineFor[*forms.EntryList](bind.Interface{Name: "FormData", Construct: constructFormData, Members: formDataMembers})
}

func constructFormData(c bind.Call) any {
	if !c.Has(0) {
		return &forms.EntryList{}
	}
	form := bind.Arg[*dom.Node](c, 0, "HTMLFormElement")
	webidl.Require(c.Realm, form.Tag == atom.Form, "parameter 1 is not of type 'HTMLFormElement'.")
	submitter := bind.NullableArg[*dom.Node](c, 1, "HTMLElement")
	if submitter != nil {
		webidl.Require(c.Realm, forms.IsSubmitButton(submitter), "The specified element is not a submit button.")
		c.Check(forms.CheckSubmitter(form, submitter))
	}
	list, err := forms.NewEntryList(form, submitter)
	c.Check(err)
	return list
}

func formDataMembers() []bind.Member {
	// Arguments are converted before the list is read, since converting may run script.
	return append(bind.PairIterable(entryAt),
		bind.Void("append", 2, func(c bind.Call, l *forms.EntryList) { l.Append(entryArgs(c)) }),
		bind.Void("delete", 1, func(c bind.Call, l *forms.EntryList) { l.ByName().Delete(c.String(0)) }),
		bind.Method("get", 1, func(c bind.Call, l *forms.EntryList) any {
			_, value, _ := entryAt(l, l.ByName().First(c.String(0)))
			return value
		}),
		bind.Method("getAll", 1, func(c bind.Call, l *forms.EntryList) any {
			values := []any{}
			for _, entry := range l.ByName().All(c.String(0)) {
				values = append(values, entryValue(entry))
			}
			return values
		}),
		bind.Method("has", 1, func(c bind.Call, l *forms.EntryList) any { return l.ByName().First(c.String(0)) >= 0 }),
		bind.Void("set", 2, func(c bind.Call, l *forms.EntryList) { l.ByName().Set(entryArgs(c)) }),
	)
}

// entryArgs reads a name and its text, or its blob and perhaps a file name.
func entryArgs(c bind.Call) forms.Entry {
	entry := forms.Entry{Name: c.String(0)}
	if _, isBlob := fileapi.Contents(c.Realm, c.Arg(1)); !isBlob && !c.Has(2) {
		entry.Value = c.String(1)
		return entry
	}
	var isFile bool
	if entry.File, isFile = bind.Unwrap[*forms.File](c.Realm, c.Arg(1)); !isFile {
		entry.File = fileapi.NewFile(c, fileapi.Arg(c, 1), "blob")
	}
	if c.Has(2) {
		renamed := *entry.File
		renamed.Name = c.String(2)
		entry.File = &renamed
	}
	return entry
}

func entryValue(entry forms.Entry) any {
	if entry.File != nil {
		return entry.File
	}
	return entry.Value
}

func entryAt(l *forms.EntryList, i int) (name, value any, ok bool) {
	if i < 0 || i >= len(l.Entries) {
		return nil, nil, false
	}
	return l.Entries[i].Name, entryValue(l.Entries[i]), true
}
