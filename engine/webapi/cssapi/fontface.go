package cssapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// fontFace is a FontFace that script made. No text is drawn, so like an image it loads without being fetched.
type fontFace struct {
	wrapped.Value
	descriptors map[string]string
	loaded      *webidl.Deferred
}

// fontDescriptors has each one's name and default.
var fontDescriptors = [][2]string{
	{"family", ""}, {"style", "normal"}, {"weight", "normal"}, {"stretch", "normal"},
	{"unicodeRange", "U+0-10FFFF"}, {"featureSettings", "normal"}, {"display", "auto"},
}

func init() {
	bind.DefineFor[*fontFace](bind.Interface{Name: "FontFace", Members: fontFaceMembers, Construct: func(c bind.Call) any {
		webidl.NeedArgs(c, 2)
		f := &fontFace{descriptors: map[string]string{}, loaded: webidl.NewDeferred(c.Realm)}
		for _, descriptor := range fontDescriptors {
			f.descriptors[descriptor[0]] = webidl.TextOption(c, 2, descriptor[0], descriptor[1])
		}
		f.descriptors["family"] = c.String(0)
		return f
	}})
}

func (f *fontFace) load() goja.Value {
	if f.loaded.Pending() {
		f.loaded.Resolve(f)
	}
	return f.loaded.Promise
}

func fontFaceMembers() []bind.Member {
	members := []bind.Member{
		bind.Method("load", 0, func(_ bind.Call, f *fontFace) any { return f.load() }),
		bind.Getter("loaded", func(_ bind.Call, f *fontFace) any { return f.loaded.Promise }),
		bind.Getter("status", func(_ bind.Call, f *fontFace) any {
			if f.loaded.Pending() {
				return "unloaded"
			}
			return "loaded"
		}),
	}
	for _, descriptor := range fontDescriptors {
		members = append(members, bind.Accessor(descriptor[0],
			func(_ bind.Call, f *fontFace) any { return f.descriptors[descriptor[0]] },
			func(c bind.Call, f *fontFace) { f.descriptors[descriptor[0]] = c.String(0) }))
	}
	return members
}
