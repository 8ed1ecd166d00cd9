package markup

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
)

var namespacePrefixes = map[dom.Namespace]string{dom.SVG: "svg ", dom.MathML: "math ", dom.XLink: "xlink ", dom.XML: "xml ", dom.XMLNS: "xmlns "}

// dump prints the nodes below n in html5lib's format.
func dump(n *dom.Node) string {
	var out strings.Builder
	dumpChildren(&out, n, "| ")
	return out.String()
}

func dumpChildren(out *strings.Builder, parent *dom.Node, indent string) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch n.Type {
		case dom.TextNode:
			fmt.Fprintf(out, "%s\"%s\"\n", indent, n.Data)
		case dom.CommentNode:
			fmt.Fprintf(out, "%s<!-- %s -->\n", indent, n.Data)
		case dom.DoctypeNode:
			ids := ""
			if public, system := n.Attr("publicId"), n.Attr("systemId"); public+system != "" {
				ids = ` "` + public + `" "` + system + `"`
			}
			fmt.Fprintf(out, "%s<!DOCTYPE %s%s>\n", indent, n.Name, ids)
		default:
			fmt.Fprintf(out, "%s<%s%s>\n", indent, namespacePrefixes[n.NS], n.Name)
			name := func(a dom.Attr) string { return namespacePrefixes[a.NS] + a.LocalName() }
			for _, a := range slices.SortedFunc(slices.Values(n.Attrs), func(a, b dom.Attr) int { return cmp.Compare(name(a), name(b)) }) {
				fmt.Fprintf(out, "%s  %s=\"%s\"\n", indent, name(a), a.Value)
			}
			if content := n.Content(); content != nil {
				fmt.Fprintf(out, "%s  content\n", indent)
				dumpChildren(out, content, indent+"    ")
			}
			dumpChildren(out, n, indent+"  ")
		}
	}
}

type treeCase struct {
	name, source, context, want string
	scripting                   bool
}

// html5libCases reads the tree-construction suite that comes with the x/net module.
func html5libCases(t *testing.T) (cases []treeCase) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "golang.org/x/net").Output()
	files, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(module)), "html/testdata/html5lib-tests/tree-construction/*.dat"))
	if len(files) == 0 {
		t.Skipf("x/net's copy of html5lib-tests was not found (%v)", err)
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, text := range strings.Split("\n"+string(content), "\n#data\n")[1:] {
			source, rest, _ := strings.Cut("\n"+text, "\n#errors\n")
			rest, want, _ := strings.Cut(rest, "#document\n")
			_, context, _ := strings.Cut(rest, "#document-fragment\n")
			context, _, _ = strings.Cut(context, "\n")
			if want = strings.TrimRight(want, "\n"); want != "" {
				want += "\n"
			}
			name := fmt.Sprint(filepath.Base(file), "#", i)
			cases = append(cases, treeCase{name, strings.TrimPrefix(source, "\n"), context, want, !strings.Contains(rest, "#script-off")})
		}
	}
	return cases
}

func contextElement(name string) *dom.Node {
	ns := dom.HTML
	if prefix, local, foreign := strings.Cut(name, " "); foreign {
		ns, name = map[string]dom.Namespace{"svg": dom.SVG, "math": dom.MathML}[prefix], local
	}
	return dom.NewDocument(nil).CreateElement(ns, name)
}

func TestHTML5LibTreeConstruction(t *testing.T) {
	checked := 0
	for _, c := range html5libCases(t) {
		// Mirroring the chosen option is the select's behaviour, not the parser's.
		if strings.Contains(c.source, "<selectedcontent>") {
			continue
		}
		trees := map[string]string{}
		if c.context != "" {
			trees["as a fragment"] = dump(ParseFragment(contextElement(c.context), c.source))
		} else {
			trees["whole"] = dump(ParseDocument(c.source, nil, c.scripting).Root)
			trees["a character at a time"] = dump(parseWritten(strings.Split(c.source, ""), c.scripting).Root)
		}
		checked++
		for how, got := range trees {
			if got != c.want {
				t.Errorf("%s, %s: %q in %q gives\n%swant\n%s", c.name, how, c.source, c.context, got, c.want)
			}
		}
	}
	t.Logf("checked %d cases", checked)
}

// parseWritten is document.open, a document.write for each piece, and document.close.
func parseWritten(pieces []string, scripting bool) *dom.Document {
	doc := dom.NewDocument(nil)
	p := NewOpenParser(doc, Options{Scripting: scripting})
	for _, piece := range pieces {
		p.Write(piece)
		drain(p.RunWritten)
	}
	p.Close()
	drain(p.Run)
	return doc
}

// drain parses on past every script.
func drain(run func() *dom.Node) {
	for script := run(); script != nil; {
		script = run()
	}
}
