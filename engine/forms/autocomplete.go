package forms

import (
	"strings"

	"github.com/hesod/hesod/engine/dom"
)

const (
	autofillFields = `name honorific-prefix given-name additional-name family-name honorific-suffix nickname
		organization-title username new-password current-password one-time-code organization street-address
		address-line1 address-line2 address-line3 address-level4 address-level3 address-level2 address-level1
		country country-name postal-code cc-name cc-given-name cc-additional-name cc-family-name cc-number cc-exp
		cc-exp-month cc-exp-year cc-csc cc-type transaction-currency transaction-amount language bday bday-day
		bday-month bday-year sex url photo`
	contactFields = `tel tel-country-code tel-national tel-area-code tel-local tel-local-prefix tel-local-suffix
		tel-extension email impp`
)

// Autocomplete is a control's autocomplete attribute in lower case, or "" if that is not valid.
func Autocomplete(n *dom.Node) string {
	tokens := dom.Tokens(dom.Lower(n.Attr("autocomplete")))
	rest := tokens
	// take drops the last token if it is one of these.
	take := func(allowed string) bool {
		found := len(rest) > 0 && dom.HasToken(allowed, rest[len(rest)-1])
		if found {
			rest = rest[:len(rest)-1]
		}
		return found
	}
	if len(tokens) == 1 && (take("webauthn") || !Is(n, "hidden") && take("on off")) {
		return tokens[0]
	}
	take("webauthn")
	if take(contactFields) {
		take("home work mobile fax pager")
	} else if !take(autofillFields) {
		return ""
	}
	take("shipping billing")
	if len(rest) > 1 || len(rest) == 1 && !strings.HasPrefix(rest[0], "section-") {
		return ""
	}
	return strings.Join(tokens, " ")
}
