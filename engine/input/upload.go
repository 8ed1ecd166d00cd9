package input

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/internal/fault"
)

// chooser holds, for a document, the file input whose dialog a click last opened.
var chooser dom.Slot[*dom.Node]

func openChooser(fileInput *dom.Node) { *chooser.Ensure(fileInput.Doc.Root) = fileInput }

// TakesFiles reports whether el is a file input, or the label of one.
func TakesFiles(el *dom.Node) bool { return forms.Is(ControlFor(el), "file") }

// CheckUploadable is CheckActionable, but lets a file input be hidden, as most are behind a button.
func CheckUploadable(el *dom.Node) error {
	if TakesFiles(el) {
		return checkEnabled(ControlFor(el))
	}
	return CheckActionable(el)
}

// Upload gives files to a file input, or to the one whose dialog a click on el opens.
func Upload(el *dom.Node, files []*forms.File) error {
	if TakesFiles(el) {
		return chooseFiles(ControlFor(el), files)
	}
	// A click that is sure to do something else must not be tried.
	if el.IsLink() && !strings.HasPrefix(el.Attr("href"), "#") && !strings.HasPrefix(el.Attr("href"), "javascript:") ||
		el.Tag == atom.Input && !forms.Is(el, "button") || forms.IsSubmitButton(el) && forms.Owner(el) != nil {
		return fault.Input(NotFillable, "the %s element is not a file input", el.Name)
	}
	opened := chooser.Ensure(el.Doc.Root)
	*opened = nil
	Click(el)
	if *opened == nil {
		return fault.Input(NotFillable, "the %s element is not a file input, and a click on it opened no file dialog", el.Name)
	}
	return chooseFiles(*opened, files)
}

// chooseFiles gives a file input its files, as its dialog does.
func chooseFiles(el *dom.Node, files []*forms.File) error {
	switch {
	case !forms.Is(el, "file"):
		return fault.Input(NotFillable, "the %s element is not a file input", el.Name)
	case len(files) > 1 && !el.HasAttr("multiple"):
		return fault.Input(InvalidValue, "the input takes one file, not %d", len(files))
	}
	if err := checkEnabled(el); err != nil {
		return err
	}
	forms.SetFiles(el, files)
	fireChanged(el)
	return nil
}
