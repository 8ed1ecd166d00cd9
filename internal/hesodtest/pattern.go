package hesodtest

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// absence is the value of a key that is not there. No pattern but its own text matches it.
type absence string

const absent absence = "(absent)"

type difference struct {
	path      string
	got, want any
}

// differences lists where a decoded JSON value departs from a pattern.
func differences(path string, got, want any) (found []difference) {
	switch want := want.(type) {
	case map[string]any:
		if object, isObject := got.(map[string]any); isObject {
			for _, key := range slices.Sorted(maps.Keys(want)) {
				value, present := object[key]
				if !present {
					value = absent
				}
				found = append(found, differences(path+"."+key, value, want[key])...)
			}
			return found
		}
	case []any:
		if list, isList := got.([]any); isList && len(list) == len(want) {
			for i := range want {
				found = append(found, differences(path+"."+strconv.Itoa(i), list[i], want[i])...)
			}
			return found
		}
	case string:
		glob := regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(want), `\*`, `.*`) + `$`)
		if text, isText := got.(string); isText && glob.MatchString(text) || got == absent && want == string(absent) {
			return nil
		}
	default:
		if got == want {
			return nil
		}
	}
	return []difference{{path, got, want}}
}
