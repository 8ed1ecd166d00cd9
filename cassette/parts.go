package cassette

import "slices"

// Join gives a body that came in parts. Parts that were cut from one body, as a replay's are, need no copy.
func Join(parts [][]byte) (body []byte) {
	for _, part := range parts {
		switch {
		case len(part) == 0:
		case len(body) == 0:
			body = part
		case cap(body)-len(body) >= len(part) && &body[:len(body)+1][len(body)] == &part[0]:
			body = body[:len(body)+len(part)]
		default:
			return slices.Concat(parts...)
		}
	}
	return slices.Clip(body)
}
