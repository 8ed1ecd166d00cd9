package forms_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/markup"
)

// parse gives a function that finds the elements of some markup by id.
func parse(source string) func(id string) *dom.Node {
	return markup.ParseDocument("<!doctype html>"+source, nil, true).Root.ElementByID
}

func first(source string) *dom.Node {
	return markup.ParseDocument("<body>"+source, nil, true).Body().FirstChild
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

func sent(t *testing.T, form, submitter *dom.Node) string {
	t.Helper()
	list, err := forms.NewEntryList(form, submitter)
	if err != nil {
		t.Fatal(err)
	}
	return forms.EncodeURL(list.Entries)
}

func TestValuesAreSanitized(t *testing.T) {
	for _, c := range [][3]string{
		{"", "a\r\nb", "ab"},
		{"type=url", " x ", "x"},
		{"type=email multiple", " a@b , c@d ", "a@b,c@d"},
		{"type=email", "a@bücher.example", "a@xn--bcher-kva.example"},
		{"type=number", "1e3", "1e3"},
		{"type=number", "1.", ""},
		{"type=number", "1e999", ""},
		{"type=range", "", "50"},
		{"type=range min=0 max=1 step=0.1", "0.26", "0.3"},
		{"type=range max=10 step=4", "10", "8"},
		{"type=color", "#FFAA00", "#ffaa00"},
		{"type=color", "#ffaa0", "#000000"},
		{"type=date", "2024-02-29", "2024-02-29"},
		{"type=date", "2023-02-29", ""},
		{"type=month", "2024-13", ""},
		{"type=week", "2020-W53", "2020-W53"},
		{"type=week", "2021-W53", ""},
		{"type=time", "24:00", ""},
		{"type=datetime-local", "2024-03-31 17:30:00", "2024-03-31T17:30"},
	} {
		n := first("<input " + c[0] + ">")
		forms.SetValue(n, c[1])
		equal(t, c[0]+" "+c[1], forms.Value(n), c[2])
	}
}

func TestValueFollowsItsAttributeUntilSet(t *testing.T) {
	byID := parse(`<form id=f><input id=i value=a></form>`)
	n := byID("i")
	n.SetAttr("value", "b")
	equal(t, "clean", forms.Value(n), "b")
	version := n.Doc.Version
	forms.SetValue(n, "c")
	equal(t, "version moved", n.Doc.Version > version, true)
	n.SetAttr("value", "d")
	equal(t, "dirty", forms.Value(n), "c")
	equal(t, "clone", forms.Value(n.Clone(n.Doc, false)), "c")
	forms.Reset(byID("f"))
	equal(t, "reset", forms.Value(n), "d")
	forms.SetValue(n, "e")
	n.SetAttr("type", "hidden")
	equal(t, "moved to the attribute", n.Attr("value"), "e")
}

func TestSteps(t *testing.T) {
	for _, c := range []struct {
		attrs string
		count int
		want  string
	}{
		{"type=number value=0.2 step=0.1", 1, "0.3"},
		{"type=number value=4 min=0 step=3", -1, "3"},
		{"type=number value=9 max=10", 5, "10"},
		{"type=number value=20 max=10", 1, "20"},
		{"type=date value=2024-02-28", 2, "2024-03-01"},
		{"type=month value=2024-12", 1, "2025-01"},
		{"type=week value=2020-W53", 1, "2021-W01"},
		{"type=time value=10:59", 1, "11:00"},
	} {
		n := first("<input " + c.attrs + ">")
		equal(t, c.attrs, forms.Step(n, c.count), nil)
		equal(t, c.attrs, forms.Value(n), c.want)
	}
}

func TestValidationMessages(t *testing.T) {
	for _, c := range [][2]string{
		{`<input required>`, "Please fill out this field."},
		{`<input required disabled>`, ""},
		{`<input required readonly>`, ""},
		{`<input type=radio name=r required>`, "Please select one of these options."},
		{`<select required><option value="">Pick<option>a</select>`, "Please select an item in the list."},
		{`<input type=email value=x>`, "Please include an '@' in the email address. 'x' is missing an '@'."},
		{`<input type=email value="a@bücher.example">`, ""},
		{`<input type=url value=x>`, "Please enter a URL."},
		{`<input pattern="a|b" value=ab>`, "Please match the requested format."},
		{`<input pattern="(?=.*\d)[a-z\d\-]+" value=a-1>`, ""},
		{`<input pattern="[a-z\-]+" value=1>`, "Please match the requested format."},
		{`<input pattern="[\w-]+" value="!">`, ""},
		{`<input pattern="a)(b" value=x>`, ""},
		{`<input maxlength=1 value=untyped>`, ""},
		{`<input type=number max=9 value=10>`, "Value must be less than or equal to 9."},
		{`<input type=number min=0 step=0.1 value=0.3>`, ""},
		{`<input type=number min=0 step=2 value=3>`, "Please enter a valid value. The two nearest valid values are 2 and 4."},
		{`<input type=date min=2024-03-01 value=2024-02-01>`, "Value must be 03/01/2024 or later."},
		{`<input type=time min=22:00 max=06:00 value=23:00>`, ""},
	} {
		equal(t, c[0], forms.ValidationMessage(first(c[0])), c[1])
	}
}

func TestRadioGroups(t *testing.T) {
	byID := parse(`<form id=f><input type=radio name=r id=a checked><input type=radio name=r id=b checked></form>
		<input type=radio name=r id=c checked>`)
	state := func() string {
		return fmt.Sprint(forms.Checked(byID("a")), forms.Checked(byID("b")), forms.Checked(byID("c")))
	}
	equal(t, "parsed", state(), "false true true")
	forms.SetChecked(byID("a"), true)
	equal(t, "set", state(), "true false true")
	forms.Reset(byID("f"))
	equal(t, "reset", state(), "false true true")
	byID("c").SetAttr("form", "f")
	equal(t, "joined", state(), "false false true")
}

func TestSelectedness(t *testing.T) {
	byID := parse(`<select id=s><option disabled>a<option id=b>b<optgroup><option id=c>c</optgroup></select>`)
	sel := byID("s")
	equal(t, "first enabled", forms.Value(sel), "b")
	byID("c").SetAttr("selected", "")
	equal(t, "attribute", forms.SelectedIndex(sel), 2)
	byID("c").Remove()
	equal(t, "removed", forms.Value(sel), "b")
	forms.SetValue(sel, "none")
	equal(t, "no match", forms.SelectedIndex(sel), -1)
	sel.ReplaceAll(markup.ParseFragment(sel, "<option>x<option selected>y<option>z"))
	equal(t, "replaced", forms.Value(sel), "y")
	equal(t, "options", len(forms.Options(sel)), 3)
}

func TestEntryList(t *testing.T) {
	byID := parse(`<input form=f name=before value=1><table><form id=f><tr><td>
		<input name=off disabled><input value=nameless><input type=checkbox name=box checked><input type=checkbox name=no>
		<fieldset disabled><legend><input name=legend></legend><input name=grouped></fieldset>
		<select name=many multiple><option selected> a  b <option>c<option selected disabled>d</select>
		<textarea name=text dirname=dir>x&#10;y</textarea><input type=hidden name=_charset_>
		<input type=image name=map id=map><button name=other>
		</td></tr></form></table>`)
	const fields = "before=1&box=on&legend=&many=a+b&text=x%0D%0Ay&dir=ltr&_charset_=UTF-8"
	form := byID("f")
	equal(t, "image button", sent(t, form, byID("map")), fields+"&map.x=0&map.y=0")
	form.Listeners().Add(&dom.Listener{Type: "formdata", Handle: func(e *dom.Event) {
		e.Fields["formData"].(*forms.EntryList).Append(forms.Entry{Name: "token", Value: "t"})
		_, err := forms.NewEntryList(form, nil)
		equal(t, "reentry is refused", err != nil, true)
	}})
	equal(t, "formdata", sent(t, form, nil), fields+"&token=t")
}

func TestLegacyEncoding(t *testing.T) {
	encoding := forms.Encoding(first(`<form accept-charset="nonsense,latin1">`))
	equal(t, "name", encoding, "windows-1252")
	entries := forms.Transcode([]forms.Entry{{Name: "dish", Value: "é € ☃"}}, encoding)
	equal(t, "body", forms.EncodeURL(entries), "dish=%E9+%80+%26%239731%3B")
}

func TestMultipartKeepsNamesOutOfHeaders(t *testing.T) {
	body := forms.EncodeMultipart([]forms.Entry{
		{Name: "a\"\nb", Value: "1\n2"},
		{Name: "f", File: &forms.File{Name: "x\r\nY: z", Type: "a/b\r\nY: z", Data: []byte("\n")}},
	}, "B")
	equal(t, "body", string(body), strings.Join([]string{
		"--B", `Content-Disposition: form-data; name="a%22%0D%0Ab"`, "", "1", "2",
		"--B", `Content-Disposition: form-data; name="f"; filename="x%0D%0AY: z"`, "Content-Type: application/octet-stream", "", "\n",
		"--B--", "",
	}, "\r\n"))
}

func TestLabels(t *testing.T) {
	byID := parse(`<label for=i id=a></label><label id=b><input type=hidden><input id=i></label><label for=a id=c></label>`)
	equal(t, "wrapped", forms.LabeledControl(byID("b")), byID("i"))
	equal(t, "not labelable", forms.LabeledControl(byID("c")), nil)
	equal(t, "both", len(forms.Labels(byID("i"))), 2)
	byID("a").RemoveAttr("for")
	equal(t, "after a change", len(forms.Labels(byID("i"))), 1)
}

func BenchmarkLargeForm(b *testing.B) {
	for _, size := range []int{1_000, 10_000} {
		var source strings.Builder
		source.WriteString("<form><select name=s>" + strings.Repeat("<option selected>x", size) + "</select>")
		for i := range size {
			fmt.Fprintf(&source, "<input type=radio name=r%d checked required>", i/2)
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if len(forms.Validate(first(source.String()))) > 0 {
					b.Fatal("the form is invalid")
				}
			}
		})
	}
}

func TestAShownPasswordStaysOneThroughAReset(t *testing.T) {
	byID := parse(`<form id=f><input id=p type=password></form>`)
	byID("p").SetAttr("type", "text")
	forms.Reset(byID("f"))
	equal(t, "was a password", forms.WasPassword(byID("p")), true)
}
