package secrets

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hesod/hesod/engine"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/scrub"
	"github.com/hesod/hesod/session/pages"
)

// scriptKeys are the params that hold a caller's script.
var scriptKeys = map[string]bool{"js": true, "inject_scripts": true}

// given is text that an action holds: a fill's value, a key's character, or a field of submit.
type given struct {
	step               int
	field, text, about string
	// typed is nil if the text is not known to have reached an element.
	typed *pages.Typed
}

// texts lists what the plan's actions give.
func (s *Stamp) texts() []given { return s.textsFrom(0) }

func (s *Stamp) textsFrom(first int) (list []given) {
	for i := first; i < len(s.live.Plan); i++ {
		action := s.live.Plan[i]
		params, _ := pages.Find(action.Verb).Decode(rawjson.Without(action.JSON, "verb"))
		add := func(field, text, about string) {
			g := given{step: i, field: field, text: text, about: about}
			if i < len(s.live.Steps) {
				typed := s.live.Steps[i].Typed
				if at := slices.IndexFunc(typed, func(t pages.Typed) bool { return t.Field == field }); at >= 0 {
					g.typed = &typed[at]
				}
			}
			list = append(list, g)
		}
		switch p := params.(type) {
		case *pages.FillParams:
			if p.Secret == "" {
				add("", p.Text(), describe(p.Target))
			}
		case *pages.PressParams:
			add("", pages.KeyText(p.Key), describe(p.Target))
		case *pages.SubmitParams:
			fields, _ := p.Fields() // the plan has been checked
			for _, field := range fields {
				if p.SecretField[field.Name] == "" {
					add(field.Name, field.Value, field.Name)
				}
			}
		}
	}
	return list
}

func describe(t engine.Target) string {
	l := cmp.Or(t.Nested, &t.Locator)
	return strings.TrimSpace(strings.Join([]string{l.Text, l.Selector, l.AriaLabel, l.DashedAriaLabel, l.Label}, " "))
}

// password makes a value a secret that the caller gave, at a step.
func (s *Stamp) password(step int, value, standIn string, names ...string) *scrub.Secret {
	secret := s.table.Add(value, scrub.Password, names...)
	if secret == nil {
		return &scrub.Secret{StandIn: value} // white space
	}
	if secret.StandIn == "" {
		secret.StandIn = cmp.Or(standIn, scrub.Shape(value))
	}
	secret.Settle()
	s.firstPassword = min(s.firstPassword, step)
	return secret
}

// collectTyped finds what was typed into secret fields, whole or a character at a time.
func (s *Stamp) collectTyped() {
	for i, step := range s.live.Steps {
		for _, name := range slices.Sorted(maps.Keys(step.Secrets)) {
			value, standIn := step.Secrets[name].Value, ""
			if at := slices.IndexFunc(step.Typed, func(t pages.Typed) bool { return t.Text == value }); at >= 0 {
				standIn = step.Typed[at].StandIn
				s.table.Add(step.Typed[at].Value, scrub.Password)
			}
			s.password(i, value, standIn)
		}
	}
	var run []given
	for _, g := range s.texts() {
		if scrub.IsJSONObject(g.text) {
			s.collectDocument(g)
		}
		byKey := s.live.Plan[g.step].Verb == "press"
		if g.typed == nil || !g.typed.Secret || !byKey && utf8.RuneCountInString(g.text) != 1 {
			run = s.collectRun(run)
			if g.typed != nil && g.typed.Secret && strings.TrimSpace(g.text) != "" {
				s.substitute(g, s.password(g.step, g.text, g.typed.StandIn, g.field).StandIn, true)
				s.table.Add(g.typed.Value, scrub.Password) // a field may cut or reformat it
			}
			continue
		}
		if len(run) > 0 && utf8.RuneCountInString(g.typed.Value) == 1 && utf8.RuneCountInString(run[len(run)-1].typed.Value) > 1 {
			run = s.collectRun(run) // another field has begun
		}
		run = append(run, g)
	}
	s.collectRun(run)
}

// collectDocument finds the secrets in typed JSON, which the page may never send.
func (s *Stamp) collectDocument(g given) {
	s.table.CollectBody("", []byte(g.text), scrub.Sent)
	if len(s.table.Find([]byte(g.text), scrub.Strict)) > 0 {
		s.firstPassword = min(s.firstPassword, g.step)
	}
}

// collectRun takes characters that were typed one by one as one secret, and gives an empty run.
func (s *Stamp) collectRun(run []given) []given {
	if len(run) == 0 {
		return nil
	}
	var whole strings.Builder
	for _, g := range run {
		whole.WriteString(g.typed.Text)
	}
	last, fitted := run[len(run)-1].typed, ""
	if last.Value == whole.String() {
		fitted = last.StandIn
	} else if len(last.Value) > 1 {
		s.table.Add(last.Value, scrub.Password) // it was corrected on the way
	}
	standIn := []rune(s.password(run[0].step, whole.String(), fitted).StandIn)
	for _, g := range run {
		if g.typed.Text != "" {
			s.substitute(g, string(standIn[0]), false)
			standIn = standIn[1:]
		}
	}
	return nil
}

// collectRetyped judges the texts that no field called secret, now that the traffic is known.
func (s *Stamp) collectRetyped() {
	inSecretField := map[string]bool{}
	for _, step := range s.live.Steps {
		for _, typed := range step.Typed {
			inSecretField[typed.Text] = true
		}
	}
	for _, g := range s.texts() {
		known, byKey := s.table.Lookup(g.text), s.live.Plan[g.step].Verb == "press"
		isPassword := known != nil && known.Kind == scrub.Password && !byKey
		switch {
		case strings.TrimSpace(g.text) == "" || g.typed != nil && g.typed.Secret:
		case g.typed != nil && isPassword && !inSecretField[g.text]:
			s.substitute(g, s.password(g.step, g.text, "").StandIn, true)
		case g.typed != nil && known != nil && known.Kind == scrub.Incidental:
			known.Narrow() // a user name is no secret for being in a cookie
		case g.typed != nil:
		case isPassword && g.about == "", scrub.AsksForSecret(g.about, g.text) && !byKey:
			s.substitute(g, s.password(g.step, g.text, "").StandIn, true)
		case g.about == "" || byKey || scrub.LooksSecret(g.text):
			// Nothing says where it was meant to go, so it may be a password.
			standIn := scrub.Shape(g.text)
			if isPassword || g.step < len(s.live.Steps) && s.live.Steps[g.step].Cut != nil && !byKey {
				standIn = s.password(g.step, g.text, "").StandIn
			}
			s.substitute(g, standIn, !byKey && (isPassword || g.step >= len(s.live.Steps)))
		}
	}
	s.nameSubstitutes()
}
