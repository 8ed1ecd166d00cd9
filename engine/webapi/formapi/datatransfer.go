package formapi

import (
	"cmp"
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
)

// dataTransfer is a DataTransfer that script made, as it does to give a file input its files.
type dataTransfer struct {
	wrapped.Value
	items                     transferItems
	dropEffect, effectAllowed string
}

type transferItems struct {
	wrapped.Value
	list []*transferItem
	// files are those of the items in list.
	files []*forms.File
}

// transferItem is a file, or else text of some type.
type transferItem struct {
	wrapped.Value
	file       *forms.File
	mime, text string
}

func (l *transferItems) add(item *transferItem) {
	l.list = append(l.list, item)
	if item.file != nil {
		l.files = append(l.files, item.file)
	}
}

func (l *transferItems) replaceAll(items []*transferItem) {
	l.list, l.files = nil, nil
	for _, item := range items {
		l.add(item)
	}
}

func (l *transferItems) textIndex(mime string) int {
	return slices.IndexFunc(l.list, func(item *transferItem) bool { return item.file == nil && item.mime == mime })
}

// clearText removes the text of one type, or with "" of all.
func (l *transferItems) clearText(mime string) {
	l.list = slices.DeleteFunc(l.list, func(item *transferItem) bool { return item.file == nil && (mime == "" || item.mime == mime) })
}

func formatArg(c bind.Call) string {
	format := dom.Lower(c.StringOr(0, ""))
	return cmp.Or(map[string]string{"text": "text/plain", "url": "text/uri-list"}[format], format)
}

func init() {
	bind.DefineFor[*dataTransfer](bind.Interface{
		Name: "DataTransfer", Members: dataTransferMembers,
		Construct: func(bind.Call) any { return &dataTransfer{dropEffect: "none", effectAllowed: "none"} },
	})
	bind.DefineFor[*transferItems](bind.Interface{Name: "DataTransferItemList", Members: transferItemsMembers})
	bind.DefineFor[*transferItem](bind.Interface{Name: "DataTransferItem", Members: func() []bind.Member {
		return []bind.Member{
			bind.Getter("kind", func(_ bind.Call, item *transferItem) any {
				if item.file != nil {
					return "file"
				}
				return "string"
			}),
			bind.Getter("type", func(_ bind.Call, item *transferItem) any { return item.mime }),
			bind.Method("getAsFile", 0, func(_ bind.Call, item *transferItem) any { return item.file }),
			bind.Void("getAsString", 1, func(c bind.Call, item *transferItem) {
				if callback := c.Callback(0); item.file == nil {
					window.Of(c).Queue(func() { c.Invoke(callback, nil, item.text) })
				}
			}),
		}
	}})
}

func dataTransferMembers() []bind.Member {
	effect := func(name, allowed string, field func(*dataTransfer) *string) bind.Member {
		return bind.Accessor(name, func(_ bind.Call, d *dataTransfer) any { return *field(d) }, func(c bind.Call, d *dataTransfer) {
			if value := c.String(0); slices.Contains(dom.Tokens(allowed), value) {
				*field(d) = value
			}
		})
	}
	return []bind.Member{
		effect("dropEffect", "none copy link move", func(d *dataTransfer) *string { return &d.dropEffect }),
		effect("effectAllowed", "none copy copyLink copyMove link linkMove move all uninitialized", func(d *dataTransfer) *string { return &d.effectAllowed }),
		bind.Getter("items", func(_ bind.Call, d *dataTransfer) any { return &d.items }),
		webidl.Same("files", func(_ bind.Call, d *dataTransfer) any {
			return &fileList{files: func() []*forms.File { return d.items.files }}
		}),
		bind.Getter("types", func(_ bind.Call, d *dataTransfer) any {
			var types []string
			for _, item := range d.items.list {
				if item.file == nil {
					types = append(types, item.mime)
				}
			}
			if len(types) < len(d.items.list) {
				types = append(types, "Files")
			}
			return types
		}),
		bind.Method("getData", 1, func(c bind.Call, d *dataTransfer) any {
			if i := d.items.textIndex(formatArg(c)); i >= 0 {
				return d.items.list[i].text
			}
			return ""
		}),
		bind.Void("setData", 2, func(c bind.Call, d *dataTransfer) {
			item := &transferItem{mime: formatArg(c), text: c.String(1)}
			d.items.clearText(item.mime)
			d.items.add(item)
		}),
		bind.Void("clearData", 0, func(c bind.Call, d *dataTransfer) { d.items.clearText(formatArg(c)) }),
	}
}

func transferItemsMembers() []bind.Member {
	length := func(l *transferItems) int { return len(l.list) }
	return []bind.Member{
		bind.Properties[*transferItems]{Length: length, Item: func(_ bind.Call, l *transferItems, i int) any { return l.list[i] }}.Member(),
		bind.ArrayLike(),
		bind.Getter("length", func(_ bind.Call, l *transferItems) any { return length(l) }),
		bind.Method("add", 1, func(c bind.Call, l *transferItems) any {
			item := &transferItem{}
			if len(c.Args) == 1 {
				item.file = bind.Arg[*forms.File](c, 0, "File")
				item.mime = item.file.Type
			} else if item.text, item.mime = c.String(0), dom.Lower(c.String(1)); l.textIndex(item.mime) >= 0 {
				return dom.Throw("NotSupportedError", "An item already exists for type '%s'.", item.mime)
			}
			l.add(item)
			return item
		}),
		bind.Void("remove", 1, func(c bind.Call, l *transferItems) {
			if i := c.Uint(0); i < len(l.list) {
				l.replaceAll(slices.Delete(l.list, i, i+1))
			}
		}),
		bind.Void("clear", 0, func(_ bind.Call, l *transferItems) { l.replaceAll(nil) }),
	}
}
