// Package ascii knows the letters and digits of ASCII only, as the web's
// names need: Unicode would lower the Kelvin sign to "k".
package ascii

// IsLetter reports whether c is one of either case.
func IsLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// IsDigit reports whether c is a decimal one.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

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
