package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
)

// Invocation is a command line as a library gives it: values keep their types, and none can be taken for a flag.
type Invocation struct {
	Name    string                     `json:"name" required:"" help:"The command."`
	Args    []json.RawMessage          `json:"args,omitempty" help:"Its positional arguments. A list of strings is several, and a document may stand in place of its path."`
	Options map[string]json.RawMessage `json:"options,omitempty" help:"Values by the name of a flag, with _ for -, or of a parameter. A list or an object repeats a flag that repeats."`
	Flags   []string                   `json:"flags,omitempty" help:"More of the command line, as a shell would pass it."`
}

// Outcome is how a command ended. Stdout and Stderr may be left out with an ExitCode of 0.
type Outcome struct {
	// Result is nil if the command has none to give, and then Err says why.
	Result         json.RawMessage
	Err            error
	ExitCode       int
	Stdout, Stderr string
}

// Invoke carries out a command as Run does, with no standard input. Notifications go to the listener in ctx.
func (a *App) Invoke(ctx context.Context, in Invocation) Outcome {
	var stdout strings.Builder
	var stderr lockedText
	result, show, err := a.invoke(verb.WithNotes(verb.WithStdin(ctx, nil), &stderr), in)
	outcome := Outcome{Err: err}
	tolerated, isTolerated := result.(Tolerated)
	switch raw, isRaw := result.(json.RawMessage); {
	case err != nil:
	case isTolerated:
		return Outcome{Result: json.RawMessage(tolerated)}
	case isRaw:
		outcome.Result = raw
	default:
		outcome.Result, outcome.Err = json.Marshal(result)
	}
	if show == nil {
		if outcome.Err == nil && exitCode(outcome.Result) == 0 {
			return outcome // and nobody pays for the indented form
		}
		show = Print
	}
	outcome.ExitCode = show(verb.Output{Stdout: &stdout, Stderr: &stderr}, result, outcome.Err)
	outcome.Stdout, outcome.Stderr = stdout.String(), stderr.String()
	return outcome
}

func (a *App) invoke(ctx context.Context, in Invocation) (result any, show func(verb.Output, any, error) int, err error) {
	v := a.command(in.Name)
	if v == nil {
		return nil, nil, fault.Input(fault.InvalidArgument, "unknown subcommand: %s", in.Name)
	}
	bound := a.bind(v)
	if slices.Contains(a.Offline, v.Name) {
		delete(in.Options, "no_private_networks")
	}
	if err := bound.fill(in, bound.params, bound.extra); err != nil {
		if _, isFault := errors.AsType[*fault.Error](err); !isFault {
			err = fault.Input(fault.InvalidArgument, "%v", err)
		}
		return nil, nil, err
	}
	verb.Anchor(ctx, bound.extra)
	verb.Anchor(ctx, bound.params)
	result, err = bound.call(ctx, bound.params)
	return result, v.Command.Print, err
}

// Fields describes all that an Invocation of the command may give. Positionals are in their order.
func (a *App) Fields(v *verb.Verb) (fields []verb.Field) {
	bound := a.bind(v)
	for _, o := range bound.options {
		fields = append(fields, o.Field)
	}
	for _, structure := range []any{bound.params, bound.extra} {
		if structure != nil {
			fields = append(fields, slices.DeleteFunc(slices.Clone(verb.Fields(reflect.TypeOf(structure))), func(f verb.Field) bool { return len(f.Flags) > 0 })...)
		}
	}
	return fields
}

func (g *grammar) fill(in Invocation, structs ...any) error {
	for _, name := range slices.Sorted(maps.Keys(in.Options)) {
		if err := g.fillOption(name, in.Options[name], structs); err != nil {
			return err
		}
	}
	words, positionals := append(slices.Clip(in.Flags), "--"), g.positionals()
	for i, arg := range in.Args {
		var list []string
		switch kind := rawjson.KindOf(arg); {
		case kind == rawjson.Null:
		case kind == rawjson.Array && json.Unmarshal(arg, &list) == nil:
			words = append(words, list...)
		case (kind == rawjson.Array || kind == rawjson.Object) && i < len(positionals) && positionals[i].File:
			// Each path has a twin that takes the document itself.
			positionals[i].given = true
			if err := g.fillOption(strings.TrimSuffix(positionals[i].Name, "path")+"plat", arg, structs); err != nil {
				return err
			}
		default:
			words = append(words, wordOf(arg))
		}
	}
	return g.parse(words, nil)
}

func (g *grammar) fillOption(name string, value json.RawMessage, structs []any) error {
	kind := rawjson.KindOf(value)
	if kind == rawjson.Null {
		return nil
	}
	o := g.flag(strings.ReplaceAll(name, "_", "-"))
	if at := slices.IndexFunc(g.options, func(o *option) bool { return o.Name == name }); o == nil && at >= 0 {
		o = g.options[at]
	}
	if o == nil || kind == rawjson.Object && formOf(o.Type) == textForm {
		if field, found := unflagged(name, structs); found {
			return verb.DecodeValue(value, field.Addr().Interface(), name)
		}
	}
	switch {
	case string(value) == "false" && (o == nil || formOf(o.Type) != switchForm):
		return nil
	case o == nil:
		return fault.Input(fault.InvalidArgument, "`%s` has no option `%s`", g.verb.Name, name)
	case g.waiver != nil && o == g.positionals()[0]:
		return fault.Input(fault.InvalidArgument, "`%s` is the first argument, not an option", name)
	case formOf(o.Type) == pairForm && kind != rawjson.String:
		return o.setPairs(value)
	case kind == rawjson.Object && formOf(o.Type) != jsonForm:
		return fault.Input(fault.InvalidArgument, "`%s` cannot be an object", name)
	case kind != rawjson.Array || formOf(o.Type) == jsonForm:
		return o.set(wordOf(value), nil)
	}
	var words []string
	for element := range rawjson.Elements(value) {
		words = append(words, wordOf(element))
	}
	if formOf(o.Type) != listForm {
		words = []string{strings.Join(words, ",")}
	}
	for _, word := range words {
		if err := o.set(word, nil); err != nil {
			return err
		}
	}
	return nil
}

// unflagged finds a parameter that the command line lacks.
func unflagged(name string, structs []any) (field reflect.Value, found bool) {
	for _, structure := range structs {
		if structure == nil {
			continue
		}
		for _, f := range verb.Fields(reflect.TypeOf(structure)) {
			if f.Name == name && name != "" && len(f.Flags) == 0 {
				return f.In(reflect.ValueOf(structure)), true
			}
		}
	}
	return reflect.Value{}, false
}

// setPairs takes an object, or a list of pairs, each a list of two or NAME=VALUE.
func (o *option) setPairs(value json.RawMessage) error {
	put := func(name string, value json.RawMessage) {
		for _, target := range o.targets {
			setPair(verb.Allocate(target()), name, wordOf(value))
		}
		o.given = true
	}
	if rawjson.KindOf(value) == rawjson.Object {
		for name, member := range rawjson.Members(value) {
			put(string(name), member)
		}
		return nil
	}
	var elements []json.RawMessage
	if json.Unmarshal(value, &elements) != nil {
		return fmt.Errorf("`%s` takes names and their values", cmp.Or(o.Name, o.label()))
	}
	for _, element := range elements {
		if pair := []json.RawMessage{}; json.Unmarshal(element, &pair) == nil && len(pair) == 2 {
			put(wordOf(pair[0]), pair[1])
		} else if err := o.set(wordOf(element), nil); err != nil {
			return err
		}
	}
	return nil
}

// wordOf is a string's text, and any other value's JSON.
func wordOf(value json.RawMessage) string {
	if rawjson.KindOf(value) == rawjson.String {
		return string(rawjson.Text(value))
	}
	return string(value)
}

// lockedText collects notes, which a command's goroutines may write at once.
type lockedText struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *lockedText) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *lockedText) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
