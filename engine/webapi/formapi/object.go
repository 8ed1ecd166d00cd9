package formapi

import "github.com/hesod/hesod/engine/bind"

func init() { bind.Extend("HTMLObjectElement", listedMembers) }
