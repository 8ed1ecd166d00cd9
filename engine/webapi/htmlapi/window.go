package htmlapi

import (
	"cmp"
	"slices"
	"strconv"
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
	bind.Define(bind.Interface{Name: "Window", Parent: "EventTarget", Members: windowMembers})
	bind.Classify(func(w *window.Window) string {
		if w.Worker != nil {
			return "DedicatedWorkerGlobalScope"
		}
		return "Window"
	})
}

func windowMembers() []bind.Member {
	itself := func(_ bind.Call, w *window.Window) any { return w }
	return slices.Concat([]bind.Member{
		bind.Getter("window", itself).Unforgeable(),
		bind.Getter("top", func(_ bind.Call, w *window.Window) any { return w.Top() }).Unforgeable(),
		bind.Getter("self", itself),
		bind.Getter("parent", func(_ bind.Call, w *window.Window) any { return w.Parent() }),
		bind.Getter("length", func(_ bind.Call, w *window.Window) any { return len(w.Children()) }),
		bind.Getter("frameElement", func(_ bind.Call, w *window.Window) any { return w.FrameElement() }),
		bind.Accessor("opener", func(_ bind.Call, w *window.Window) any { return w.Opener() }, setOpener),
		bind.Getter("frames", itself),
		bind.Getter("document", func(_ bind.Call, w *window.Window) any { return namesOf(w).document }).Unforgeable(),
		bind.Properties[*window.Window]{Named: namedOnWindow}.Member(),
		bind.Accessor("name",
			func(_ bind.Call, w *window.Window) any { return w.Frame.Name },
			func(c bind.Call, w *window.Window) { w.Frame.Name = c.String(0) }),
		bind.Accessor("status",
			func(_ bind.Call, w *window.Window) any { return *window.Part[statusText](w) },
			func(c bind.Call, w *window.Window) { *window.Part[statusText](w) = statusText(c.String(0)) }),
		bind.Getter("origin", func(_ bind.Call, w *window.Window) any { return w.Origin }),
		bind.Getter("isSecureContext", func(_ bind.Call, w *window.Window) any { return w.SecureContext() }),
		bind.Getter("closed", func(_ bind.Call, w *window.Window) any { return w.Frame.Closed() }),
		bind.Getter("event", func(_ bind.Call, w *window.Window) any {
			if w.Event == nil {
				return goja.Undefined()
			}
			return w.Event
		}),
		bind.Method("open", 0, openWindow),
		bind.Void("close", 0, func(_ bind.Call, w *window.Window) { w.Close() }),
		bind.Void("alert", 0, func(c bind.Call, w *window.Window) { noteDialog(c, w, "alert") }),
		bind.Method("confirm", 0, func(c bind.Call, w *window.Window) any {
			return noteDialog(c, w, "confirm")
		}),
		bind.Method("prompt", 0, func(c bind.Call, w *window.Window) any {
			if !noteDialog(c, w, "prompt") {
				return nil
			}
			return c.StringOr(1, "")
		}),
		bind.Void("reportError", 1, func(c bind.Call, w *window.Window) { w.Report(c.Arg(0)) }),
	},
		fixed("crossOriginIsolated", false),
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

func setOpener(c bind.Call, w *window.Window) {
	if goja.IsNull(c.Arg(0)) {
		w.DisownOpener()
	} else {
		c.Check(c.Wrap(w).DefineDataProperty("opener", c.Arg(0), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
	}
}

func openWindow(c bind.Call, w *window.Window) any {
	address, target, features := c.StringOr(0, ""), cmp.Or(c.StringOr(1, ""), "_blank"), dom.Lower(c.StringOr(2, ""))
	to := input.Navigation{Target: target, NoReferrer: hasFeature(features, "noreferrer")}
	to.NoOpener = to.NoReferrer || hasFeature(features, "noopener")
	if address != "" {
		var err error
		if to.URL, err = window.Caller(c).Doc.ResolveURL(address); err != nil {
			return dom.Throw("SyntaxError", "Unable to open a window with invalid URL '%s'.", address)
		}
	}
	if opened := w.Open(to); !to.NoOpener || dom.HasToken("_self _top _parent", dom.Lower(target)) {
		return opened
	}
	return nil
}

// hasFeature reads a flag from a list such as "width=500, noopener=yes".
func hasFeature(features, name string) (on bool) {
	words := strings.Fields(strings.NewReplacer(",", " ", "=", " = ").Replace(features))
	for i, word := range words {
		if word == name {
			on = true
			if i+2 < len(words) && words[i+1] == "=" {
				number, _ := strconv.Atoi(words[i+2])
				on = number != 0 || words[i+2] == "yes" || words[i+2] == "true"
			}
		}
	}
	return on
}

// noteDialog reports whether the dialog was shown, and so accepted.
func noteDialog(c bind.Call, w *window.Window, kind string) bool {
	if !w.MayShowDialog() {
		return false
	}
	message := c.StringOr(0, "")
	if dialogs := &w.Group.Effects.Dialogs; len(*dialogs) < mostDialogs {
		*dialogs = append(*dialogs, window.Dialog{Type: kind, Message: strings.ToValidUTF8(message[:min(len(message), longestDialog)], "")})
	}
	return true
}
