package formapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
)

func init() {
	domapi.DefineElement(bind.Interface{Name: "HTMLDialogElement", Members: func() []bind.Member {
		return []bind.Member{
			reflected.Bool("open"),
			accessor("returnValue", input.ReturnValue, input.SetReturnValue, bind.Call.String),
			bind.Void("show", 0, func(c bind.Call, n *dom.Node) { c.Check(input.ShowDialog(n)) }),
			bind.Void("showModal", 0, func(c bind.Call, n *dom.Node) { c.Check(input.ShowModal(n)) }),
			bind.Void("close", 0, func(c bind.Call, n *dom.Node) { input.CloseDialog(n, dialogResult(c)) }),
			bind.Void("requestClose", 0, func(c bind.Call, n *dom.Node) { input.RequestClose(n, dialogResult(c)) }),
		}
	}}, "dialog")
}

func dialogResult(c bind.Call) *string {
	if !c.Has(0) {
		return nil
	}
	return new(c.String(0))
}
