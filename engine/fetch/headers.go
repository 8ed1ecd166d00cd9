package fetch

import (
	"iter"
	"slices"
	"strings"
)

// Headers is a header list. Names are kept in lower case and looked up in any; values are raw bytes.
type Headers [][2]string

// Values lists the values of a header, in order.
func (h Headers) Values(name string) (values []string) {
	for _, header := range h {
		if strings.EqualFold(header[0], name) {
			values = append(values, header[1])
		}
	}
	return values
}

// Get joins the values of a header with ", ".
func (h Headers) Get(name string) string { return strings.Join(h.Values(name), ", ") }

// Has reports whether the header is there, even if empty.
func (h Headers) Has(name string) bool { return slices.ContainsFunc(h, named(name)) }

// Append adds a value after any others.
func (h *Headers) Append(name, value string) {
	*h = append(*h, [2]string{strings.ToLower(name), value})
}

// Set makes value the header's only one, in the place of the first.
func (h *Headers) Set(name, value string) {
	i := slices.IndexFunc(*h, named(name))
	if i < 0 {
		i = len(*h)
	}
	h.Delete(name)
	*h = slices.Insert(*h, i, [2]string{strings.ToLower(name), value})
}

// SetDefault sets the header unless it is there, or value is empty.
func (h *Headers) SetDefault(name, value string) {
	if value != "" && !h.Has(name) {
		h.Append(name, value)
	}
}

// Delete removes every value of a header.
func (h *Headers) Delete(name string) { *h = slices.DeleteFunc(*h, named(name)) }

// Clone gives a copy that can be changed.
func (h Headers) Clone() Headers { return slices.Clone(h) }

// Sorted gives the list as script iterates it: by name, with repeats joined but for Set-Cookie.
func (h Headers) Sorted() Headers {
	sorted := h.Clone()
	slices.SortStableFunc(sorted, func(a, b [2]string) int { return strings.Compare(a[0], b[0]) })
	joined := make(Headers, 0, len(sorted))
	for start, end := 0, 1; start < len(sorted); start, end = end, end+1 {
		name := sorted[start][0]
		for end < len(sorted) && sorted[end][0] == name && name != "set-cookie" {
			end++
		}
		joined.Append(name, sorted[start:end].Get(name))
	}
	return joined
}

func named(name string) func([2]string) bool {
	return func(header [2]string) bool { return strings.EqualFold(header[0], name) }
}

// splitList gives the trimmed parts of a value between separators that are not in quotes.
func splitList(value string, separator byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, quoted := 0, false
		for i := 0; i < len(value); i++ {
			switch {
			case value[i] == '"':
				quoted = !quoted
			case value[i] == '\\' && quoted:
				i++
			case value[i] == separator && !quoted:
				if !yield(TrimValue(value[start:i])) {
					return
				}
				start = i + 1
			}
		}
		yield(TrimValue(value[start:]))
	}
}

// ContentType reads a Content-Type value: its lower-case type and subtype, and
// its charset. Of several types the last valid one counts.
func ContentType(value string) (essence, charset string) {
	for candidate := range splitList(value, ',') {
		next, parameters, _ := strings.Cut(candidate, ";")
		next = strings.ToLower(TrimValue(next))
		if kind, subtype, _ := strings.Cut(next, "/"); !IsToken(kind) || !IsToken(subtype) || next == "*/*" {
			continue
		}
		if label := charsetOf(parameters); label != "" || next != essence {
			essence, charset = next, label
		}
	}
	return essence, charset
}

func charsetOf(parameters string) string {
	for parameter := range splitList(parameters, ';') {
		if name, value, _ := strings.Cut(parameter, "="); strings.EqualFold(name, "charset") && value != "" {
			return strings.Trim(value, `"`)
		}
	}
	return ""
}
