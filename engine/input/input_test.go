package input_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/weburl"
)

// page is a window without script that notes what it is asked to do.
type page struct {
	dom.Target
	*testing.T
	doc   *dom.Document
	log   []string
	tasks []func()
	last  input.Navigation
}

func open(t *testing.T, source string) *page {
	p := &page{T: t, doc: markup.ParseDocument("<!doctype html>"+source, weburl.MustParse("http://shop.test/?q=1"), true)}
	p.doc.View = p
	return p
}

func (p *page) Timestamp() float64                                  { return 1 }
func (p *page) RunHandler(_ *dom.RawHandler, e *dom.Event)          { e.PreventDefault() }
func (p *page) Activation(n *dom.Node, e *dom.Event) dom.Activation { return input.Activation(n, e) }
func (p *page) Queue(task func())                                   { p.tasks = append(p.tasks, task) }
func (p *page) Boundary() string                                    { return "B" }
func (p *page) Submitted(r input.SubmitReport)                      { p.log = append(p.log, r.Outcome) }
func (p *page) el(id string) *dom.Node                              { return p.doc.Root.ElementByID(id) }

func (p *page) Navigate(n input.Navigation) {
	p.last = n
	p.log = append(p.log, strings.TrimSpace(fmt.Sprintf("%s %s%s %s", n.Method, n.URL.Pathname(), n.URL.Search(), n.Body)))
}

func (p *page) listen(types string) {
	for _, eventType := range strings.Fields(types) {
		p.Listeners().Add(&dom.Listener{Type: eventType, Capture: true, Handle: func(e *dom.Event) {
			p.log = append(p.log, e.Type+":"+e.Target.(*dom.Node).Attr("id"))
		}})
	}
}

// saw runs the queued tasks, and checks and clears the log.
func (p *page) saw(want string) {
	p.Helper()
	for _, task := range p.tasks {
		task()
	}
	p.equal(strings.Join(p.log, " "), want)
	p.log, p.tasks = nil, nil
}

func (p *page) equal(got, want any) {
	p.Helper()
	if got != want {
		p.Errorf("got %#v, want %#v", got, want)
	}
}

func (p *page) press(id string, keys ...string) {
	p.Helper()
	for _, key := range keys {
		_, err := input.Press(p.el(id), key)
		p.equal(err, nil)
	}
}

func code(err error) string {
	if err == nil {
		return ""
	}
	return fault.From(err).Code
}

func TestClickOrder(t *testing.T) {
	p := open(t, `<input id=a><label id=l for=b>x</label><input type=checkbox id=b>`)
	input.Focus(p.el("a"))
	p.listen("pointerover mouseover pointerdown mousedown blur focus pointerup mouseup click input change")
	input.Click(p.el("l"))
	p.saw("pointerover:l mouseover:l pointerdown:l mousedown:l blur:a pointerup:l mouseup:l click:l focus:b click:b input:b change:b")
	p.equal(forms.Checked(p.el("b")), true)
}

func TestCanceledClickIsUndone(t *testing.T) {
	p := open(t, `<input type=radio name=r id=a checked><input type=radio name=r id=b onclick=cancel><a id=c href=/x onclick=cancel>x</a>`)
	p.listen("change")
	p.equal(input.Click(p.el("b")), true)
	p.equal(input.Click(p.el("c")), true)
	p.equal(forms.CheckedRadio(p.el("b")), p.el("a"))
	p.saw("")
}

func TestLinks(t *testing.T) {
	p := open(t, `<base target=_blank><a href=/a><button id=a type=button>x</button></a>
		<svg><a xlink:href=/b target=_self><text id=b>x</text></a></svg>`)
	input.Click(p.el("a"))
	p.equal(p.last.NoOpener, true)
	input.Click(p.el("b"))
	p.equal(p.last.Target, "_self")
	p.saw("GET /a GET /b")
}

func TestFillChangesOnce(t *testing.T) {
	p := open(t, `<form><input id=a name=a value=old maxlength=3></form>`)
	p.listen("focus keydown beforeinput input keyup change")
	p.equal(input.Fill(p.el("a"), "words"), nil)
	p.saw("focus:a keydown:a beforeinput:a input:a keyup:a change:a")
	p.press("a", "Enter")
	input.Blur(p.el("a"))
	p.saw("keydown:a beforeinput:a submitted GET /?a=wor keyup:a")
}

func TestFill(t *testing.T) {
	for _, c := range [][4]string{
		{`<select id=x><option value=1>2<option value=2>1</select>`, "2", "", "2"},
		{`<select id=x><option>a<option value=b> Big  one</select>`, "Big one", "", "b"},
		{`<select id=x><option>a</select>`, "b", "option_not_found", "a"},
		{`<select id=x><option>a<option disabled>b</select>`, "b", "element_disabled", "a"},
		{`<input id=x type=number>`, "ten", "invalid_value", ""},
		{`<input id=x type=date>`, "31/03/2024", "invalid_value", ""},
		{`<input id=x type=date>`, "2024-03-31", "", "2024-03-31"},
		{`<input id=x type=range>`, "101", "invalid_value", "50"},
		{`<input id=x value=a>`, "", "", ""},
		{`<input id=x readonly>`, "a", "element_readonly", ""},
		{`<input id=x type=file>`, "a", "not_fillable", ""},
		{`<input id=x type=checkbox>`, "maybe", "invalid_value", "on"},
		{`<textarea id=x></textarea>`, "a\r\nb", "", "a\nb"},
		{`<p id=x>`, "a", "not_fillable", ""},
	} {
		t.Run(c[0], func(t *testing.T) {
			p := open(t, c[0])
			p.equal(code(input.Fill(p.el("x"), c[1])), c[2])
			p.equal(forms.Value(p.el("x")), c[3])
		})
	}
}

func TestEditableContent(t *testing.T) {
	p := open(t, `<div id=x contenteditable><b>old</b></div>`)
	p.equal(input.Fill(p.el("x"), "one\ntwo"), nil)
	p.press("x", "Backspace", "!")
	p.equal(markup.InnerHTML(p.el("x")), "one<br>tw!")
}

func TestTyping(t *testing.T) {
	for keys, want := range map[string]string{
		"End Backspace +":                    "ab c+",
		"Delete Shift+KeyX":                  "Xb c😀",
		"Control+a z":                        "z",
		"End Shift+ArrowLeft Shift+Home é":   "é",
		"ArrowRight Enter ArrowUp Space":     " a\nb c😀",
		"End Control+Backspace Control+KeyB": "ab ",
	} {
		t.Run(keys, func(t *testing.T) {
			p := open(t, `<textarea id=x>ab c😀</textarea>`)
			p.press("x", strings.Fields(keys)...)
			p.equal(forms.Value(p.el("x")), want)
		})
	}
}

func TestUnknownKeys(t *testing.T) {
	p := open(t, `<input id=x>`)
	for _, key := range []string{"", "enter", "Control+", "a+bc", "\x00"} {
		_, err := input.Press(p.el("x"), key)
		p.equal(code(err), "invalid_key")
	}
}

func TestTabOrder(t *testing.T) {
	p := open(t, `<body id=body><a id=a href=/>x</a><input disabled><input hidden><input tabindex=-1>
		<input type=radio name=r><input type=radio name=r id=r checked><p id=p tabindex=1>x</p>`)
	p.listen("focus")
	p.press("body", "Tab", "Tab", "Tab", "Shift+Tab")
	p.saw("focus:p focus:a focus:r focus:a")
}

func TestSubmit(t *testing.T) {
	for _, c := range [][3]string{
		{`<form id=f method=post><input name=a value=1><button name=go formaction=/b></button><button name=no>`, "", "submitted POST /b a=1&go="},
		{`<form id=f method=post enctype=text/plain><input name=a value="1 2">`, "", "submitted POST /?q=1 a=1 2"},
		{`<form id=f><input required><button>`, "", "invalid"},
		{`<form id=f><input required><button formnovalidate>`, "", "submitted GET /"},
		{`<form id=f onsubmit=cancel>`, "", "default_prevented"},
		{`<form id=f><button onclick=cancel>`, "", "default_prevented"},
		{`<form id=f><button disabled>`, "element_disabled", ""},
	} {
		t.Run(c[0], func(t *testing.T) {
			p := open(t, c[0])
			p.equal(code(input.Submit(p.el("f"))), c[1])
			p.saw(c[2])
		})
	}
}

func TestEnterNeedsAButtonAmongSeveralFields(t *testing.T) {
	p := open(t, `<form><input id=a><input></form>`)
	p.press("a", "Enter")
	p.saw("")
}

func TestModalDialog(t *testing.T) {
	p := open(t, `<button id=o commandfor=d command=show-modal>x</button>
		<dialog id=d><form method=dialog><button id=ok value=yes>x</button></form></dialog>`)
	p.listen("cancel close")
	input.Click(p.el("o"))
	p.equal(p.doc.Focused, p.el("ok"))
	p.equal(code(input.CheckActionable(p.el("o"))), "element_disabled")
	p.press("ok", "Escape")
	p.saw("cancel:d close:d")
	p.equal(p.doc.Focused, p.el("o"))
	p.press("o", "Space")
	p.press("ok", "Enter")
	p.saw("submitted close:d")
	p.equal(input.ReturnValue(p.el("d")), "yes")
}

func TestDetailsOfOneNameCloseEachOther(t *testing.T) {
	p := open(t, `<details id=a name=n open></details><details id=b name=n><summary id=s>x</summary></details>`)
	p.listen("toggle")
	input.Click(p.el("s"))
	p.saw("toggle:b toggle:a")
	p.equal(p.el("a").HasAttr("open"), false)
}

func TestCheckActionable(t *testing.T) {
	for source, want := range map[string]string{
		`<button disabled><b id=x>x</b></button>`: "element_disabled",
		`<div inert><a id=x>x</a></div>`:          "element_disabled",
		`<fieldset disabled><a id=x>x</a>`:        "",
		`<div hidden><a id=x>x</a></div>`:         "element_not_visible",
		`<style>a{display:none}</style><a id=x>`:  "element_not_visible",
		`<details><a id=x>x</a></details>`:        "element_not_visible",
		`<map><area id=x href=/></map>`:           "",
		`<input id=x type=hidden>`:                "element_not_visible",
		`<input id=x style="opacity:0">`:          "",
		`<select><option>a<option id=x>b`:         "",
	} {
		t.Run(source, func(t *testing.T) {
			p := open(t, source)
			p.equal(code(input.CheckActionable(p.el("x"))), want)
		})
	}
}

func TestSetFields(t *testing.T) {
	p := open(t, `<form id=f><input type=hidden name=h><input type=hidden name=c value=0><input type=checkbox name=c value=1>
		<input type=radio name=r value=a checked><input type=radio name=r value=b>
		<select name=s multiple><option>x<option>y</select><input type=file name=file></form>`)
	var fields []forms.Entry
	for _, pair := range weburl.ParseForm("h=1&c=true&r=b&s=x&s=y&file=x&none=x") {
		fields = append(fields, forms.Entry{Name: pair.Name, Value: pair.Value})
	}
	p.equal(fmt.Sprint(input.SetFields(p.el("f"), fields)), "[h c r s] [{file file_input} {none no_match}]")
	input.SubmitDirectly(p.el("f"))
	p.saw("submitted GET /?h=1&c=0&c=1&r=b&s=x&s=y&file=")
}
