package plat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"

	"github.com/hesod/hesod/internal/lazy"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/receipts"
)

// Absent is the side of a Difference that has no value at its path.
const Absent = "(absent)"

// How many bytes an excerpt shows on each side of the first that differs.
const excerptBefore, excerptAfter = 30, 50

// Difference is a place where two plats disagree.
type Difference struct {
	Path string `json:"path" help:"The innermost value that differs, such as steps[2].observed.text."`
	A    string `json:"a" help:"The first plat's JSON around the first character that differs."`
	B    string `json:"b" help:"The same of the second."`
}

// String describes the difference on one line.
func (d *Difference) String() string { return fmt.Sprintf("%s: %s versus %s", d.Path, d.A, d.B) }

var stepPath = lazy.Regexp(`^steps\[(\d+)\](?:\.(\w+))?`)

// Headline names the difference in the words that heso's run uses.
func (d *Difference) Headline() string {
	switch match := stepPath().FindStringSubmatch(d.Path); {
	case match == nil:
		return "mismatch"
	case match[2] == "":
		return "step-count mismatch"
	case match[2] == "error" || match[2] == "error_code":
		return "step " + match[1] + " status mismatch"
	default:
		return "step " + match[1] + " " + match[2] + " mismatch"
	}
}

// FirstDifference gives nil when a and b have the same hash. It looks at the
// steps first, since they show the cause and the other members only its effects.
func FirstDifference(a, b *Plat) *Difference {
	if d := valueDifference("steps", a.Raw("steps"), b.Raw("steps")); d != nil {
		return d
	}
	for _, key := range keysOfEither(a.members, b.members, hashKey, sigKey) {
		if d := valueDifference(memberPath("", key), a.Raw(key), b.Raw(key)); d != nil {
			return d
		}
	}
	return nil
}

func valueDifference(path string, a, b []byte) (first *Difference) {
	walkDifferences(path, a, b, func(d *Difference) bool {
		first = d
		return false
	})
	return first
}

// walkDifferences yields each innermost value that differs, in canonical order, until yield has had enough.
func walkDifferences(path string, a, b []byte, yield func(*Difference) bool) (more bool) {
	if bytes.Equal(a, b) {
		return true
	}
	if inA, inB := receipts.Members(a), receipts.Members(b); inA != nil && inB != nil {
		for _, key := range keysOfEither(inA, inB) {
			if !bytes.Equal(inA[key], inB[key]) && !walkDifferences(memberPath(path, key), inA[key], inB[key], yield) {
				return false
			}
		}
		return true
	}
	if isArray(a) && isArray(b) {
		inA, inB := elements(a), elements(b)
		for i := range max(len(inA), len(inB)) {
			if x, y := elementAt(inA, i), elementAt(inB, i); !bytes.Equal(x, y) && !walkDifferences(fmt.Sprintf("%s[%d]", path, i), x, y, yield) {
				return false
			}
		}
		return true
	}
	at := 0
	for at < len(a) && at < len(b) && a[at] == b[at] {
		at++
	}
	return yield(&Difference{path, excerpt(a, at), excerpt(b, at)})
}

func keysOfEither(a, b receipts.Object, ignored ...string) []string {
	either := receipts.Object{}
	maps.Copy(either, a)
	maps.Copy(either, b)
	return either.Keys(ignored...)
}

func isArray(value []byte) bool { return value != nil && rawjson.KindOf(value) == rawjson.Array }

func elementAt(elements []json.RawMessage, i int) []byte {
	if i < len(elements) {
		return elements[i]
	}
	return nil
}

var identifier = lazy.Regexp(`^[A-Za-z_]\w*$`)

func memberPath(path, key string) string {
	if !identifier().MatchString(key) {
		return fmt.Sprintf("%s[%.80q]", path, key)
	}
	return strings.TrimPrefix(path+"."+key, ".")
}

func excerpt(value []byte, at int) string {
	if value == nil {
		return Absent
	}
	start, end := max(at-excerptBefore, 0), min(at+excerptAfter, len(value))
	for !utf8.RuneStart(value[start]) {
		start--
	}
	for end < len(value) && !utf8.RuneStart(value[end]) {
		end++
	}
	text := string(value[start:end])
	if start > 0 {
		text = "…" + text
	}
	if end < len(value) {
		text += "…"
	}
	return text
}
