package input

import (
	"maps"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
)

// Activation gives what a click on n does, or nil if it does nothing. A
// document's View forwards its method of the same name here.
func Activation(n *dom.Node, click *dom.Event) dom.Activation {
	switch {
	case forms.IsCheckable(n):
		return tick(n)
	case forms.Is(n, "file"):
		return unlessCanceled(func() { openChooser(n) })
	case forms.IsButton(n) || n.Tag == atom.Input: // a listener may yet change its type
		return unlessCanceled(func() { activateButton(n) })
	case n.IsLink():
		return unlessCanceled(func() { followLink(n) })
	case n.Tag == atom.Label && !throughInteractive(click, n):
		if control := forms.LabeledControl(n); control != nil {
			return unlessCanceled(func() {
				Focus(control)
				fields := dom.Fields{}
				maps.Copy(fields, click.Fields)
				sendClick(control, click.Trusted, fields)
			})
		}
	case IsSummary(n) && !throughInteractive(click, n):
		details := n.Parent
		return unlessCanceled(func() { details.ToggleAttr("open", !details.HasAttr("open")) })
	}
	return nil
}

func unlessCanceled(action func()) dom.Activation {
	return func(canceled bool) {
		if !canceled {
			action()
		}
	}
}

// throughInteractive reports whether a click met a control of its own on its way up to n.
func throughInteractive(click *dom.Event, n *dom.Node) bool {
	for target := range click.Path() {
		at, ok := target.(*dom.Node)
		if !ok || at == n {
			break
		}
		if forms.Labelable(at) || tabbableByDefault(at) || at.Tag == atom.Details || at.Tag == atom.Embed ||
			at.Tag == atom.Label || at.Tag == atom.Img && at.HasAttr("usemap") {
			return true
		}
	}
	return false
}

// tick changes a checkbox or radio button at once, so that the click's listeners see the new state.
func tick(n *dom.Node) dom.Activation {
	was, wasIndeterminate := forms.Checked(n), forms.IndeterminateFlag(n)
	previous, radio := forms.CheckedRadio(n), forms.Is(n, "radio")
	forms.SetChecked(n, radio || !was)
	forms.SetIndeterminate(n, radio && wasIndeterminate)
	return func(canceled bool) {
		switch {
		case canceled:
			forms.SetChecked(n, was)
			forms.SetIndeterminate(n, wasIndeterminate)
			if previous != nil {
				forms.SetChecked(previous, true)
			}
		case forms.IsButton(n):
			activateButton(n)
		case n.Connected() && forms.Checked(n) != was:
			fireChanged(n)
		}
	}
}

func activateButton(button *dom.Node) {
	switch form := forms.Owner(button); {
	case forms.Disabled(button):
	case form != nil && forms.IsSubmitButton(button):
		RequestSubmit(form, button)
	case form != nil && forms.Is(button, "reset"):
		forms.Reset(form)
	case button.Tag == atom.Button && button.HasAttr("commandfor"):
		runCommand(button)
	case forms.IsButton(button) && button.HasAttr("popovertarget"):
		runPopoverAction(button)
	default:
		if link := closest(button, (*dom.Node).IsLink); link != nil {
			followLink(link)
		}
	}
}

func followLink(link *dom.Node) {
	address, linked := link.Href()
	if !linked || editingHost(link) != nil {
		return
	}
	if url, err := link.Doc.ResolveURL(address); err == nil {
		navigate(link, Navigation{URL: url, Method: "GET", Target: link.Attr("target"), Download: link.HasAttr("download"), Filename: link.Attr("download")})
	}
}
