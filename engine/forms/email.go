package forms

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/lazy"
)

const (
	emailLocalBytes = "-a-zA-Z0-9.!#$%&'*+/=?^_`{|}~"
	emailLabel      = `[a-zA-Z0-9]([a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?`
)

var emailSyntax = lazy.Regexp(`^[` + emailLocalBytes + `]+@` + emailLabel + `(\.` + emailLabel + `)*$`)

func isEmail(address string) bool { return emailSyntax().MatchString(address) }

func withASCIIDomain(address string) string {
	if local, domain, ok := strings.Cut(address, "@"); ok && dom.CountUnits(domain) != len(domain) {
		if ascii, err := idna.Lookup.ToASCII(domain); err == nil {
			return local + "@" + ascii
		}
	}
	return address
}

// addresses splits the value of an input that takes several. Any other value is one item.
func addresses(n *dom.Node, value string) []string {
	if Is(n, "email") && n.HasAttr("multiple") {
		return strings.Split(value, ",")
	}
	return []string{value}
}

var (
	notInLocalPart = lazy.Regexp(`[^` + emailLocalBytes + `]`)
	notInDomain    = lazy.Regexp(`[^-a-zA-Z0-9.]`)
)

func emailMessage(address string) string {
	local, domain, hasAt := strings.Cut(address, "@")
	switch {
	case address == "":
		return "Please enter a non-empty email address."
	case !hasAt:
		return fmt.Sprintf("Please include an '@' in the email address. '%s' is missing an '@'.", address)
	case local == "":
		return fmt.Sprintf("Please enter a part followed by '@'. '%s' is incomplete.", address)
	case domain == "":
		return fmt.Sprintf("Please enter a part following '@'. '%s' is incomplete.", address)
	case notInLocalPart().MatchString(local):
		return fmt.Sprintf("A part followed by '@' should not contain the symbol '%s'.", notInLocalPart().FindString(local))
	case notInDomain().MatchString(domain):
		return fmt.Sprintf("A part following '@' should not contain the symbol '%s'.", notInDomain().FindString(domain))
	case slices.Contains(strings.Split(domain, "."), ""):
		return fmt.Sprintf("'.' is used at a wrong position in '%s'.", domain)
	}
	return "Please enter an email address."
}
