package fileapi

import (
	"fmt"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/window"
)

// objectURLs holds a document's blob: URLs, which end with it.
type objectURLs struct{ blobs map[string]*Blob }

// URLStatics is the static members that the File API gives URL.
func URLStatics() []bind.Member {
	return []bind.Member{
		bind.Static("createObjectURL", 1, createObjectURL),
		bind.Static("revokeObjectURL", 1, func(c bind.Call) any {
			delete(window.Part[objectURLs](window.Of(c)).blobs, c.String(0))
			return goja.Undefined()
		}),
	}
}

func createObjectURL(c bind.Call) any {
	blob, w := Arg(c, 0), window.Of(c)
	urls := window.Part[objectURLs](w)
	if urls.blobs == nil {
		urls.blobs, w.Blobs = map[string]*Blob{}, urls.resolve
	}
	var id [16]byte
	w.Random.Name(id[:])
	id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80 // a version 4 UUID
	url := fmt.Sprintf("blob:%s/%x-%x-%x-%x-%x", w.Origin, id[:4], id[4:6], id[6:8], id[8:10], id[10:])
	urls.blobs[url] = blob
	return url
}

func (u *objectURLs) resolve(url string) (mime string, body []byte, ok bool) {
	if blob := u.blobs[url]; blob != nil {
		return blob.Type, blob.Data, true
	}
	return "", nil, false
}
