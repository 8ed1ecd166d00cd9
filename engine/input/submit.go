package input

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/weburl"
)

// The ways in which an attempt to submit ends.
const (
	OutcomeSubmitted = "submitted"
	OutcomePrevented = "default_prevented"
	OutcomeInvalid   = "invalid"
)

// SubmitReport says how one attempt to submit a form ended. A listener that
// cancels an attempt and submits the form itself gives two reports.
type SubmitReport struct {
	Form    *dom.Node
	Outcome string
	// Method is "GET", "POST" or "DIALOG". Action is a whole URL without the form's fields.
	Method, Enctype, Action string
	Invalid                 []Invalid
}

// Invalid is a control that blocked a submission.
type Invalid struct {
	Element *dom.Node
	Message string
}

// Submit does what Enter does in a form: it clicks the default button or, without one, requests submission.
func Submit(form *dom.Node) error {
	if focused := form.Doc.Focused; focused != nil {
		commit(focused)
	}
	switch button := forms.DefaultButton(form); {
	case button == nil:
		RequestSubmit(form, nil)
	case forms.Disabled(button):
		return fault.New(ElementDisabled, "the form's submit button is disabled")
	case clickWithoutPointer(button, true):
		submission{form, button}.report(OutcomePrevented, nil)
	}
	return nil
}

// submitImplicitly is Submit for Enter in a field. A form without a button goes only if that is its one field.
func submitImplicitly(field *dom.Node) {
	commit(field)
	form := forms.Owner(field)
	if form == nil {
		return
	}
	takesEnter := func(n *dom.Node) bool { return n.Tag == atom.Input && (forms.IsTextField(n) || forms.IsDateField(n)) }
	another := func(n *dom.Node) bool { return n != field && takesEnter(n) }
	if forms.DefaultButton(form) != nil || takesEnter(field) && !slices.ContainsFunc(forms.Elements(form), another) {
		_ = Submit(form) // with a disabled button, Enter does nothing
	}
}

var (
	submitting dom.Slot[bool]
	// withdrawals holds the Withdrawn of a form's last navigation.
	withdrawals dom.Slot[*bool]
)

// RequestSubmit validates a form, fires submit and sends it. The submitter is one of its submit buttons, or nil.
func RequestSubmit(form, submitter *dom.Node) {
	s, busy := submission{form, submitter}, submitting.Ensure(form)
	if *busy || !form.Connected() {
		return
	}
	*busy = true
	defer func() { *busy = false }()
	if _, skip := s.attr("novalidate"); !skip {
		if invalid := ReportValidity(form); len(invalid) > 0 {
			s.report(OutcomeInvalid, invalid)
			return
		}
	}
	fields := dom.Fields{}
	if submitter != nil {
		fields["submitter"] = submitter
	}
	if dom.Dispatch(form, dom.NewEvent("SubmitEvent", "submit", dom.Bubbles|dom.Cancelable, fields)) {
		if earlier := withdrawals.Get(form); earlier != nil {
			**earlier = true
		}
		if s.send() {
			return
		}
	}
	s.report(OutcomePrevented, nil)
}

// SubmitDirectly does what form.submit() does: no validation and no submit event.
func SubmitDirectly(form *dom.Node) { submission{form: form}.send() }

// ReportValidity validates a control or a form, and focuses the first control that is invalid.
func ReportValidity(n *dom.Node) []Invalid {
	elements := forms.Validate(n)
	invalid := make([]Invalid, len(elements))
	for i, el := range elements {
		invalid[i] = Invalid{el, forms.ValidationMessage(el)}
	}
	for _, el := range elements {
		if anchor := forms.ValidationAnchor(el); Focusable(anchor) || delegatesFocus(anchor) {
			Focus(anchor)
			break
		}
	}
	return invalid
}

// submission is a form with the button, if any, whose form… attributes override its own.
type submission struct{ form, submitter *dom.Node }

func (s submission) attr(name string) (string, bool) {
	if s.submitter != nil && s.submitter.HasAttr("form"+name) {
		return s.submitter.LookupAttr("form" + name)
	}
	return s.form.LookupAttr(name)
}

// keyword reads an enumerated attribute whose default is the first keyword.
func (s submission) keyword(name string, keywords ...string) string {
	value, _ := s.attr(name)
	return keywords[max(0, slices.Index(keywords, dom.Lower(value)))]
}

func (s submission) method() string {
	return strings.ToUpper(s.keyword("method", "get", "post", "dialog"))
}

func (s submission) enctype() string {
	return s.keyword("enctype", forms.URLEncoded, forms.Multipart, forms.PlainText)
}

func (s submission) action() (*weburl.URL, error) {
	if action, _ := s.attr("action"); dom.TrimSpace(action) != "" {
		return s.form.Doc.ResolveURL(action)
	}
	return s.form.Doc.URL, nil
}

func (s submission) report(outcome string, invalid []Invalid) {
	page, ok := pageOf(s.form)
	if !ok {
		return
	}
	report := SubmitReport{Form: s.form, Outcome: outcome, Method: s.method(), Enctype: s.enctype(), Invalid: invalid}
	if action, err := s.action(); err == nil {
		report.Action = action.String()
	}
	page.Submitted(report)
}

// send submits the form, unless it has left its document or has nowhere to go.
func (s submission) send() (sent bool) {
	page, ok := pageOf(s.form)
	if !ok || !s.form.Connected() {
		return false
	}
	encoding := forms.Encoding(s.form)
	list, err := forms.NewEncodedEntryList(s.form, s.submitter, encoding)
	if err != nil || !s.form.Connected() {
		return false
	}
	if s.method() == "DIALOG" {
		return s.closeDialog()
	}
	action, err := s.action()
	if err != nil {
		return false
	}
	nav := s.navigation(page, action, forms.Transcode(list.Entries, encoding))
	nav.Withdrawn = new(bool)
	*withdrawals.Ensure(s.form) = nav.Withdrawn
	s.report(OutcomeSubmitted, nil)
	navigate(s.form, nav)
	return true
}

func (s submission) navigation(page Page, action *weburl.URL, entries []forms.Entry) Navigation {
	nav := Navigation{URL: action, Method: "GET", Form: true}
	nav.Target, _ = s.attr("target")
	if s.method() == "GET" && action.Scheme() != "javascript" {
		nav.URL = action.With("search", "?"+forms.EncodeURL(entries))
	}
	if s.method() == "GET" || !action.IsHTTP() {
		return nav
	}
	nav.Method, nav.ContentType = "POST", s.enctype()
	switch nav.ContentType {
	case forms.Multipart:
		boundary := page.Boundary()
		nav.ContentType += "; boundary=" + boundary
		nav.Body = forms.EncodeMultipart(entries, boundary)
	case forms.PlainText:
		nav.Body = forms.EncodePlain(entries)
	default:
		nav.Body = []byte(forms.EncodeURL(entries))
	}
	return nav
}

func (s submission) closeDialog() bool {
	dialog := s.form.Closest(atom.Dialog)
	if dialog == nil {
		return false
	}
	var result *string
	switch {
	case s.submitter == nil:
	case forms.Is(s.submitter, "image"):
		result = new("0,0")
	case s.submitter.HasAttr("value"):
		result = new(s.submitter.Attr("value"))
	}
	s.report(OutcomeSubmitted, nil)
	CloseDialog(dialog, result)
	return true
}
