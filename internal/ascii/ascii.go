// Package ascii changes the case of ASCII letters only, as the web's
// case-insensitive names need: Unicode would turn the Kelvin sign into "k".
package ascii

// LowerByte lowers one byte.
func LowerByte(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// Lower copies only a text that has something to lower.
func Lower(s string) string {
	for i := range len(s) {
		if LowerByte(s[i]) != s[i] {
			lower := []byte(s)
			for ; i < len(lower); i++ {
				lower[i] = LowerByte(lower[i])
			}
			return string(lower)
		}
	}
	return s
}
