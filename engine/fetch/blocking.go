package fetch

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hesod/hesod/internal/fault"
)

// badPorts belong to protocols that could mistake an HTTP request for their own. They are in order.
var badPorts = []int{
	0, 1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95,
	101, 102, 103, 104, 109, 110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179,
	389, 427, 465, 512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601, 636,
	989, 990, 993, 995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566,
	6665, 6666, 6667, 6668, 6669, 6679, 6697, 10080,
}

// blocked says why the current URL must not be requested at all.
func (c *Call) blocked() *fault.Error {
	url := c.request.URL
	// A port that the caller typed stays open to the redirects and subresources of that origin.
	if port, err := strconv.Atoi(url.Port()); err == nil && c.from != "" && c.from != url.Origin() {
		if _, bad := slices.BinarySearch(badPorts, port); bad {
			return fault.New(UnsafePort, "port %d is kept for another protocol than HTTP", port)
		}
	}
	if strings.HasPrefix(c.client.Origin, "https:") && !url.Trustworthy() && !c.request.isTopLevel() {
		return fault.New(MixedContent, "a page loaded over HTTPS may not load from %s", url.Origin())
	}
	return nil
}
