package domapi

import (
	"strings"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/reflected"
)

// ARIAMembers makes the members that mirror role and the aria-… attributes.
func ARIAMembers() []bind.Member {
	const states = `Atomic AutoComplete BrailleLabel BrailleRoleDescription Busy Checked ColCount ColIndex ColIndexText
		ColSpan Current Description Disabled Expanded HasPopup Hidden Invalid KeyShortcuts Label Level Live Modal
		MultiLine MultiSelectable Orientation Placeholder PosInSet Pressed ReadOnly Relevant Required RoleDescription
		RowCount RowIndex RowIndexText RowSpan Selected SetSize Sort ValueMax ValueMin ValueNow ValueText`
	members := []bind.Member{reflected.NullableString("role")}
	for state := range strings.FieldsSeq(states) {
		members = append(members, reflected.NullableString("aria"+state, "aria-"+dom.Lower(state)))
	}
	for relation := range strings.FieldsSeq("Controls DescribedBy Details ErrorMessage FlowTo LabelledBy Owns") {
		members = append(members, reflected.Elements("aria"+relation+"Elements", "aria-"+dom.Lower(relation)))
	}
	return append(members, reflected.Element("ariaActiveDescendantElement", "aria-activedescendant"))
}
