package secrets

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/session/journal"
)

const token = "Vb72kQx91mZ_Lr04.TtYw8sKd"

func maskerOf(cookies string) Masker {
	m, _, _ := NewMasker(journal.Options{Access: journal.Access{Credentials: map[string]string{"Cookie": cookies}}}, nil, nil)
	return m
}

func TestWhatIsLeftOfASecretIsMasked(t *testing.T) {
	m := maskerOf("sid=" + token + "; lang=en; id=8264019375502817")
	for result, want := range map[string]string{
		`{"text":"en route","lang":"en","n":1}`:        `{"text":"en route","lang":"en","n":1}`,
		`{"inline_data":{"` + token + `":[true]}}`:     `{"inline_data":{"[secret]":[true]}}`,
		`{"inline_data":{"n":8264019375502817}}`:       `{"inline_data":{"n":"[secret]"}}`,
		`{"name":"Key Vb72kQx9…"}`:                     `{"name":"Key [secret]…"}`,
		`{"description":"Key Vb72kQx91mZ_Lr04."}`:      `{"description":"Key [secret]"}`,
		`{"text":"Key Vb72kQx9","total_bytes":99}`:     `{"text":"Key [secret]","total_bytes":99}`,
		`{"text":"r04.TtYw8sKd é","total_bytes":99}`:   `{"text":"[secret] é","total_bytes":99}`,
		`{"path":"/key-vb72kqx91mz-lr04-ttyw8skd/en"}`: `{"path":"/key-[secret]/en"}`,
	} {
		if got := m.Result(json.RawMessage(result), ""); string(got) != want {
			t.Errorf("%s became %s, want %s", result, got, want)
		}
	}
}

func BenchmarkMask(b *testing.B) {
	result, _ := rawjson.Marshal(map[string]string{"text": strings.Repeat("The kettle (1.5 l) boils in 3 minutes; see https://shop.example/tea?page=2.\n", 10000)})
	m := maskerOf("sid=" + token)
	b.SetBytes(int64(len(result)))
	for b.Loop() {
		m.Result(result, "")
	}
}
