package storagestate

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzRead(f *testing.F) {
	fuzzseed.Add(f, []byte(`{"cookies":[{"name":"a","value":"b","domain":".a.test","path":"/","expires":1e10,"secure":true,"sameSite":"Lax"}],`+
		`"origins":[{"origin":"https://a.test","localStorage":[{"name":"c","value":"d"}]}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		imported, err := Read(text, time.Unix(1e9, 0))
		if err != nil {
			return
		}
		for _, write := range imported.Writes {
			if !json.Valid(text) || (write.Cookie == nil) == (write.Storage == nil) {
				t.Errorf("%s gave %+v", text, write)
			}
		}
	})
}
