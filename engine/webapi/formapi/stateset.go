package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// stateSet is a CustomStateSet: the names that :state() matches.
type stateSet struct {
	wrapped.Value
	names webidl.Set[string]
}

func newStateSet(element *dom.Node) *stateSet {
	s := &stateSet{}
	s.names.Changed = func() { selector.UpdateState(element, func(state *selector.State) { state.Custom = s.names.Items }) }
	return s
}

func init() {
	bind.DefineFor[*stateSet](bind.Interface{Name: "CustomStateSet", Members: func() []bind.Member {
		return webidl.Setlike(func(s *stateSet) *webidl.Set[string] { return &s.names }, func(c bind.Call) string { return c.String(0) })
	}})
}
