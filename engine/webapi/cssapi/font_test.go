package cssapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestFonts(t *testing.T) {
	enginetest.Load(t, ``).Want(`const face = new FontFace("Ink", "url(ink.woff2)"), before = document.fonts.add(face).check("1em Ink")
document.fonts.ready.then(fonts => fonts.load("bold 1em 'ink', serif")).then(faces => [before, faces.length, face.status])`, `[false,1,"loaded"]`)
}
