// Package webapi gathers the web interfaces: importing it declares them all.
//
// Each subpackage covers one family, with one interface to a file, as a table
// of members on engine/bind. The logic behind them is in the engine's other
// packages, where it runs without JavaScript.
package webapi

import (
	_ "github.com/hesod/hesod/engine/webapi/animationapi"   // Web Animations
	_ "github.com/hesod/hesod/engine/webapi/clone"          // structuredClone
	_ "github.com/hesod/hesod/engine/webapi/consoleapi"     // console
	_ "github.com/hesod/hesod/engine/webapi/cryptoapi"      // crypto
	_ "github.com/hesod/hesod/engine/webapi/cssapi"         // styles and style sheets
	_ "github.com/hesod/hesod/engine/webapi/domapi"         // nodes and events
	_ "github.com/hesod/hesod/engine/webapi/elementapi"     // elements other than form controls
	_ "github.com/hesod/hesod/engine/webapi/formapi"        // form controls
	_ "github.com/hesod/hesod/engine/webapi/geometryapi"    // sizes and their observers
	_ "github.com/hesod/hesod/engine/webapi/htmlapi"        // the window, its timers, history and storage
	_ "github.com/hesod/hesod/engine/webapi/idbapi"         // IndexedDB
	_ "github.com/hesod/hesod/engine/webapi/messageapi"     // postMessage and channels
	_ "github.com/hesod/hesod/engine/webapi/netapi"         // requests, URLs, files, text codecs and streams
	_ "github.com/hesod/hesod/engine/webapi/performanceapi" // performance
	_ "github.com/hesod/hesod/engine/webapi/workerapi"      // dedicated workers
)
