package workerapi

import "github.com/hesod/hesod/engine/bind"

func init() {
	bind.Define(bind.Interface{Name: "WorkerNavigator", Members: func() []bind.Member {
		return bind.Borrow("Navigator", "appCodeName", "appName", "appVersion", "hardwareConcurrency", "language", "languages", "onLine", "platform", "product", "userAgent")
	}})
}
