package workerapi

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/window"
)

// everywhere names the interfaces that both windows and workers have, apart from whole families.
const everywhere = `AbortController AbortSignal Blob BroadcastChannel ByteLengthQueuingStrategy CloseEvent CountQueuingStrategy
	Crypto CryptoKey CustomEvent DOMException DOMRect DOMRectReadOnly DOMStringList ErrorEvent Event EventSource EventTarget
	File FileList FileReader FormData Headers MessageChannel MessageEvent MessagePort Performance PerformanceEntry PerformanceMark PerformanceMeasure
	PerformanceObserver PerformanceObserverEntryList ProgressEvent PromiseRejectionEvent Request Response SubtleCrypto URL URLSearchParams WebSocket Worker`

var families = []string{"IDB", "Readable", "TextDecoder", "TextEncoder", "TransformStream", "WritableStream", "XMLHttpRequest"}

func init() {
	bind.Conceal(isWorker, workersLack)
	bind.Conceal(func(global any) bool { return !isWorker(global) }, onlyForWorkers)
}

func isWorker(global any) bool {
	w, _ := global.(*window.Window)
	return w != nil && w.Worker != nil
}

func onlyForWorkers(iface, member string) bool {
	return member == "" && dom.HasToken("WorkerGlobalScope DedicatedWorkerGlobalScope WorkerLocation WorkerNavigator", iface)
}

func workersLack(iface, member string) bool {
	if member != "" {
		return iface == "XMLHttpRequest" && member == "responseXML" || iface == "Performance" && (member == "timing" || member == "navigation")
	}
	return !onlyForWorkers(iface, "") && !dom.HasToken(everywhere, iface) &&
		!slices.ContainsFunc(families, func(family string) bool { return strings.HasPrefix(iface, family) })
}
