package cli

import (
	"io"
	"reflect"
	"slices"
	"strings"
	"text/tabwriter"
)

func (a *App) printUsage(w io.Writer) {
	say(w, "%s is a browser for agents that signs replayable records.\n\nUsage: %[1]s VERB [ARGUMENTS] [FLAGS]\n", program)
	var rows []string
	for _, v := range a.Verbs {
		if v.Command != nil {
			rows = append(rows, v.Name+"\t"+v.Summary)
		}
	}
	printTable(w, "Verbs", append(rows, "version\tPrint the release number.", "help\tDescribe a verb: "+program+" help VERB."))
}

func (g *grammar) printHelp(w io.Writer) {
	say(w, "Usage: %s\n\n%s\n", g.synopsis(), g.verb.Summary)
	var positionals, flags []string
	for _, o := range g.options {
		if o.Positional {
			positionals = append(positionals, o.label()+"\t"+o.description())
		} else {
			flags = append(flags, o.spellings()+"\t"+o.description())
		}
	}
	printTable(w, "Arguments", positionals)
	printTable(w, "Flags", flags)
}

func printTable(w io.Writer, title string, rows []string) {
	if len(rows) == 0 {
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	say(table, "\n%s:\n  %s\n", title, strings.Join(rows, "\n  "))
	_ = table.Flush() // as in say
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
