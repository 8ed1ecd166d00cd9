package cli

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
)

func (a *App) printUsage(w io.Writer) {
	say(w, "%s is a browser for agents that signs replayable records.\n\nUsage: %[1]s VERB [ARGUMENTS] [FLAGS]\n", program)
	var rows []row
	for _, v := range a.Verbs {
		if v.Command != nil {
			rows = append(rows, row{v.Name, v.Summary})
		}
	}
	printTable(w, "Verbs", append(rows, row{"version", "Print the release number."}, row{"help", "Describe the verb that follows."}))
	printTable(w, "Flags of every verb", []row{{"--limit NAME=VALUE", "Change a limit, as HESOD_LIMIT_<NAME> does. May be repeated."}})
}

func (g *grammar) printHelp(w io.Writer) {
	say(w, "Usage: %s\n\n%s\n", g.synopsis(), g.verb.Summary)
	var positionals, flags []row
	for _, o := range g.options {
		if o.Positional {
			positionals = append(positionals, row{o.spellings(), o.description()})
		} else {
			flags = append(flags, row{o.spellings(), o.description()})
		}
	}
	printTable(w, "Arguments", positionals)
	printTable(w, "Flags", flags)
}

type row struct{ name, text string }

func printTable(w io.Writer, title string, rows []row) {
	if len(rows) == 0 {
		return
	}
	width := 0
	for _, r := range rows {
		width = max(width, len(r.name))
	}
	say(w, "\n%s:\n", title)
	for _, r := range rows {
		say(w, "%s\n", strings.TrimRight(fmt.Sprintf("  %-*s  %s", width, r.name, r.text), " "))
	}
}

func (g *grammar) synopsis() string {
	words := []string{program, g.verb.Name}
	for _, o := range g.positionals() {
		word := o.label()
		if repeats(o.Type) {
			word += "..."
		}
		if !o.Required {
			word = "[" + word + "]"
		}
		words = append(words, word)
	}
	if slices.ContainsFunc(g.options, func(o *option) bool { return !o.Positional }) {
		words = append(words, "[FLAGS]")
	}
	return strings.Join(words, " ")
}

func (o *option) spellings() string {
	names := make([]string, len(o.Flags))
	for i, name := range o.Flags {
		names[i] = dashed(name)
	}
	if o.Positional {
		names[0] = o.label()
		return strings.Join(names, ", ")
	}
	return strings.TrimSpace(strings.Join(names, ", ") + " " + placeholder(o.Type))
}

func placeholder(t reflect.Type) string {
	for formOf(t) == listForm {
		t = t.Elem()
	}
	return string(formOf(t))
}

func (o *option) description() string {
	text := o.Help
	if o.Required && !o.Positional {
		text += " Required."
	}
	if repeats(o.Type) && !o.Positional {
		text += " May be repeated."
	}
	if o.Stdin {
		text += " A - reads it from standard input."
	}
	return strings.TrimSpace(text)
}
