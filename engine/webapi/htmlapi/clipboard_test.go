package htmlapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestClipboardKeepsText(t *testing.T) {
	enginetest.Load(t, ``).Want(`navigator.clipboard.writeText("key").then(() => navigator.clipboard.readText())`, `"key"`)
}
