package style

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/selector"
)

// churn changes a page in every way that style depends on.
type churn struct {
	*rand.Rand
	doc      *dom.Document
	styles   *Styles
	rules    map[*dom.Node]*Rules
	selector string
	// sheets says whether those change, which drops all that is remembered.
	sheets bool
}

func pick[T any](c *churn, among ...T) T { return among[c.IntN(len(among))] }

func (c *churn) word(words string) string { return pick(c, strings.Fields(words)...) }

// churnedSelectors have _ for a space. A page gets just one, since one that roams would cover for the rest.
const churnedSelectors = `.a div #x [hidden] .a_.b .a>p .a+* .b~p p:first-child .a:nth-child(2) :empty .a:has(.b) body:has(>.a)
 :hover :hover_p :hover+* :not(:hover)>*
	:focus :focus_p :focus-within :checked :disabled :invalid :is(.b_*) :not(.a+*) :host ::slotted(.a) :popover-open :dir(rtl) ::part(a)`

func (c *churn) rule() string {
	selectors := pick(c, c.selector, c.selector, ".c")
	rule := strings.ReplaceAll(selectors, "_", " ") + "{" + c.word(`order:N order:N!important z-index:N display:none display:flex
		visibility:hidden visibility:visible --v:Npx --d:none font-size:Nem width:var(--v) display:var(--d,block)`) + "}"
	if rule = strings.ReplaceAll(rule, "N", strconv.Itoa(1+c.IntN(9))); c.IntN(12) == 0 {
		return "@layer " + c.word("l m") + "{" + rule + "}"
	}
	return rule
}

func (c *churn) change(all []*dom.Node) {
	el, other := pick(c, all...), pick(c, all...)
	into := func(n *dom.Node) {
		if root := el.ShadowRoot(); root != nil && c.IntN(2) == 0 {
			el = root
		}
		_ = el.InsertBefore(n, pick(c, el.FirstChild, nil)) // some would make a cycle
	}
	switch c.IntN(16) {
	case 0, 1, 2:
		into(c.doc.CreateElement(dom.HTML, c.word("div div div p p input form fieldset details summary slot"), dom.Attr{Name: "class", Value: c.word("a b c")}))
	case 3, 4:
		if !c.sheets {
			into(other)
			break
		}
		sheet := c.doc.CreateElement(dom.HTML, "style")
		sheet.SetTextContent(c.rule())
		el = pick(c, el, c.doc.Head(), c.doc.Head())
		into(sheet)
	case 5:
		into(other)
	case 6:
		_ = el.MoveBefore(other, nil)
	case 7:
		if el.FirstChild == nil || el.Name == "style" || c.IntN(4) == 0 {
			el.Remove()
		}
	case 8, 9:
		name := c.word("class class id hidden open disabled required popover dir slot name part media")
		if el.HasAttr(name) && c.IntN(2) == 0 {
			el.RemoveAttr(name)
		} else {
			el.SetAttr(name, c.word("a b x auto"))
		}
	case 10:
		el.Append(c.doc.CreateText(pick(c, c.rule(), "שלום")))
	case 11:
		_, _ = el.AttachShadow(dom.ShadowInit{}) // not every element can have one
	case 12:
		*pick(c, &c.doc.Focused, &c.doc.Hovered) = el
	case 13:
		forms.SetChecked(el, true)
		selector.UpdateState(other, func(s *selector.State) { s.PopoverOpen = !s.PopoverOpen })
	case 14:
		c.styles.SetAnimated(el, []css.Declaration{{Name: "z-index", Value: c.word("11 12")}})
	default:
		if sheets := c.doc.Root.ElementsWhere(isOwner); len(sheets) > 0 && c.sheets {
			el = pick(c, sheets...)
			if c.rules[el] == nil {
				c.rules[el] = &Rules{}
			}
			at := c.IntN(c.rules[el].Len() + 1)
			c.rules[el].Replace(at, at, Rule{Text: c.rule()})
			c.styles.SetRules(el, c.rules[el])
		}
	}
}

func describe(s *Styles, el *dom.Node) string {
	description := fmt.Sprint(s.Rendered(el))
	for _, property := range []string{"display", "visibility", "order", "z-index", "font-size", "width", "direction"} {
		description += " " + s.Value(el, property)
	}
	return description
}

// afresh describes elements with nothing remembered, and leaves what is as it was.
func afresh(doc *dom.Document, elements []*dom.Node) (descriptions []string) {
	defer setAsideScope(doc.Root)()
	for el := range doc.Root.DeepElements() {
		if root := el.ShadowRoot(); root != nil {
			defer setAsideScope(root)()
		}
	}
	fresh := &Styles{doc: doc, Scripting: true, watching: true}
	for _, el := range elements {
		descriptions = append(descriptions, describe(fresh, el))
	}
	return descriptions
}

func setAsideScope(root *dom.Node) (restore func()) {
	kept := *scopes.Ensure(root)
	return func() { *scopes.Ensure(root) = kept }
}

func TestWhatIsRememberedIsWhatWouldBeComputed(t *testing.T) {
	for seed := range uint64(3 * len(strings.Fields(churnedSelectors))) {
		chosen := strings.Fields(churnedSelectors)[seed/3]
		sheet := "<style>" + strings.ReplaceAll(chosen, "_", " ") + "{order:7}</style>"
		doc, styles := parse(sheet + `<div class=a><p class=b><input type=checkbox></div><form><fieldset disabled><legend><input required></legend></fieldset></form>
			<details><summary></summary><summary></summary></details><p popover dir=auto></p>
			<div class=b><template shadowrootmode=open>` + sheet + `<slot class=a></slot><p part=a></template><p class=a><p slot=a></div>`)
		c := &churn{rand.New(rand.NewPCG(seed, 7)), doc, styles, map[*dom.Node]*Rules{}, chosen, seed%3 == 0}
		for step := range 100 {
			all := slices.Collect(doc.Body().DeepElements())
			if len(all) == 0 {
				break
			}
			if c.sheets {
				all = append(all, doc.Head().ElementsWhere(isOwner)...)
			}
			c.change(all)
			read := slices.DeleteFunc(all, func(*dom.Node) bool { return c.IntN(3) == 0 })
			for i, want := range afresh(doc, read) {
				if got := describe(styles, read[i]); got != want {
					t.Fatalf("seed %d, step %d: a %s is %q, want %q", seed, step, read[i].Name, got, want)
				}
			}
		}
	}
}

func TestStyleOutlivesChangesElsewhere(t *testing.T) {
	doc, styles := parse(`<style>:root,:host,:focus-visible,:disabled{order:1} ul li{order:2}</style><ul id=list><li id=row></ul>`)
	list, row := doc.Root.ElementByID("list"), doc.Root.ElementByID("row")
	describe(styles, row)
	*Derived[int](styles, list), *Derived[int](styles, row) = 1, 1
	row.SetAttr("class", "on")
	list.Append(doc.CreateElement(dom.HTML, "li"))
	if ofList, ofRow := *Derived[int](styles, list), *Derived[int](styles, row); ofList != 1 || ofRow != 0 {
		t.Errorf("the list kept %d and the row %d, want 1 and 0", ofList, ofRow)
	}
}

func TestOnlyWhatNothingBelowTakesUpIsContained(t *testing.T) {
	for _, c := range []struct {
		sheet, name, value string
		want               bool
	}{
		{"li{color:inherit}", "style", "color:red; height:2px; margin:0", true},
		{"", "style", "color:blue", false},
		{"", "style", "color:red; --gap:1px", false},
		{"", "style", "color:red; display:none", false},
		{"li{margin:inherit}", "style", "color:red; margin-top:1px", false},
		{"li{margin-top:inherit}", "style", "color:red; margin:1px", false},
		{"ul[style*=height]{li{opacity:0}}", "style", "color:red; height:2px", false},
		{"", "class", "on", false},
	} {
		doc, styles := parse("<style>" + c.sheet + "</style><ul style=color:red><li>")
		list := doc.Body().FirstChild
		former := slices.Clone(list.Attrs)
		if list.SetAttr(c.name, c.value); styles.Contained(list, former) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestWhatIsHeldGoesOnlyWithWhatItFollowsFrom(t *testing.T) {
	doc, styles := parse("<ul>" + strings.Repeat("<li><b></b>", 300) + "</ul><p>")
	list := doc.Body().FirstChild
	for el := range doc.Body().Elements() {
		Keep[int](styles, el)
	}
	styles.Hold(600)
	list.FirstChild.FirstChild.SetAttr("class", "on")
	list.LastChild.Append(doc.CreateText("a"))
	var gone []string
	for el := range doc.Body().Elements() {
		if Kept[int](styles, el) == nil {
			gone = append(gone, el.Name)
		}
	}
	if want := []string{"ul", "li", "b", "li"}; !slices.Equal(gone, want) {
		t.Errorf("%v have gone, want %v", gone, want)
	}
}

func TestManyVariablesAreWhatEachIsAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	const count = 400
	block := func() (text string) {
		for range count {
			text += fmt.Sprintf("--v%d:%s;", random.IntN(count), []string{"1", "2", "3!important", "revert-layer", "initial"}[random.IntN(5)])
		}
		return text
	}
	doc, styles := parse("<style>@layer a{p{" + block() + "}} p{" + block() + "} *{" + block() + "}</style><p style='" + block() + "'>")
	p := doc.Body().FirstChild
	var all []string
	for i := range count {
		all = append(all, styles.Value(p, fmt.Sprint("--v", i)))
	}
	if styles.cascadeOf(p).byName == nil {
		t.Error("the variables were never filed by name")
	}
	for i := range count {
		if p.SetAttr("title", ""); styles.Value(p, fmt.Sprint("--v", i)) != all[i] {
			t.Fatalf("--v%d was %s among the others", i, all[i])
		}
	}
}
