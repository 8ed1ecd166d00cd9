package htmlapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/window"
)

const (
	// longestDialog bounds the message that is noted of a dialog, in bytes.
	longestDialog = 10 << 10
	mostDialogs   = 100
)

type statusText string

func init() {
	bind.DefineFor[*window.Window](bind.Interface{Name: "Window", Parent: "EventTarget", Members: windowMembers})
}

func windowMembers() []bind.Member {
	itself := func(_ bind.Call, w *window.Window) any { return w }
	return slices.Concat([]bind.Member{
		bind.Getter("window", itself).Unforgeable(),
		bind.Getter("top", itself).Unforgeable(),
		bind.Getter("self", itself),
		bind.Getter("parent", itself),
		bind.Getter("frames", itself),
		bind.Getter("document", func(_ bind.Call, w *window.Window) any { return namesOf(w).document }).Unforgeable(),
		bind.Properties[*window.Window]{Named: namedOnWindow}.Member(),
		bind.Accessor("name",
			func(_ bind.Call, w *window.Window) any { return w.Tab.Name },
			func(c bind.Call, w *window.Window) { w.Tab.Name = c.String(0) }),
		bind.Accessor("status",
			func(_ bind.Call, w *window.Window) any { return *window.Part[statusText](w) },
			func(c bind.Call, w *window.Window) { *window.Part[statusText](w) = statusText(c.String(0)) }),
		bind.Getter("origin", func(_ bind.Call, w *window.Window) any { return w.Origin }),
		bind.Getter("isSecureContext", func(_ bind.Call, w *window.Window) any { return w.Doc.URL.Trustworthy() }),
		bind.Getter("closed", func(_ bind.Call, w *window.Window) any { return !slices.Contains(w.Group.Tabs, w.Tab) }),
		bind.Getter("event", func(_ bind.Call, w *window.Window) any {
			if w.Event == nil {
				return goja.Undefined()
			}
			return w.Event
		}),
		bind.Method("open", 0, openWindow),
		bind.Void("close", 0, func(_ bind.Call, w *window.Window) { w.Tab.CloseFromScript() }),
		bind.Void("alert", 0, func(c bind.Call, w *window.Window) { noteDialog(c, w, "alert") }),
		bind.Method("confirm", 0, func(c bind.Call, w *window.Window) any {
			noteDialog(c, w, "confirm")
			return true
		}),
		bind.Method("prompt", 0, func(c bind.Call, w *window.Window) any {
			noteDialog(c, w, "prompt")
			return c.StringOr(1, "")
		}),
		bind.Void("reportError", 1, func(c bind.Call, w *window.Window) { w.Report(c.Arg(0)) }),
	},
		fixed("length", 0, "opener", nil, "frameElement", nil, "crossOriginIsolated", false),
		withoutEffect("focus blur print moveTo moveBy resizeTo resizeBy"),
		domapi.GlobalEventHandlers(),
		domapi.Handlers(dom.WindowHandlers...),
	)
}

// withoutEffect makes the operations on a window's frame, which a browser may ignore too.
func withoutEffect(names string) (members []bind.Member) {
	for name := range strings.FieldsSeq(names) {
		members = append(members, bind.Void(name, 0, func(bind.Call, any) {}))
	}
	return members
}

// openWindow gives null for any window but the caller's, as it does with noopener.
func openWindow(c bind.Call, w *window.Window) any {
	address, target := c.StringOr(0, ""), cmp.Or(c.StringOr(1, ""), "_blank")
	if address != "" {
		url, err := w.Doc.ResolveURL(address)
		if err != nil {
			return dom.Throw("SyntaxError", "Unable to open a window with invalid URL '%s'.", address)
		}
		w.Navigate(input.Navigation{URL: url, Target: target, NoReferrer: strings.Contains(c.StringOr(2, ""), "noreferrer")})
	}
	if target == w.Tab.Name || dom.HasToken("_self _top _parent", target) {
		return w
	}
	return nil
}

func noteDialog(c bind.Call, w *window.Window, kind string) {
	message := c.StringOr(0, "")
	if dialogs := &w.Group.Effects.Dialogs; len(*dialogs) < mostDialogs {
		*dialogs = append(*dialogs, window.Dialog{Type: kind, Message: strings.ToValidUTF8(message[:min(len(message), longestDialog)], "")})
	}
}
