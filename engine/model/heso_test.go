package model

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/internal/sharedtest"
	"github.com/hesod/hesod/internal/weburl"
)

// sameJSON fails unless got encodes to the same value as the text want.
func sameJSON(t *testing.T, what string, got any, want string) {
	t.Helper()
	encoded := encodeJSON(got)
	var a, b any
	if err := json.Unmarshal(encoded, &a); err != nil {
		t.Fatalf("%s: %v", what, err)
	}
	if err := json.Unmarshal([]byte(want), &b); err != nil {
		t.Fatalf("%s: %v", what, err)
	}
	if !reflect.DeepEqual(a, b) {
		t.Errorf("%s is\n%s\nwant\n%s", what, encoded, want)
	}
}

func TestReproducesHesoPlats(t *testing.T) {
	for _, name := range []string{"example_com", "hacker_news", "httpbin_forms_post", "httpbin_html", "iana_reserved", "multi_cookie", "rust_lang"} {
		t.Run(name, func(t *testing.T) {
			var plat struct {
				URL      string
				Actions  []Action
				Cassette struct {
					Records []struct {
						Body []byte `json:"response_body_b64"`
					}
				}
			}
			parts := map[string]json.RawMessage{"inline_data": []byte("null"), "data_attrs": []byte("null")}
			for _, into := range []any{&plat, &parts} {
				if err := json.Unmarshal(sharedtest.Read(t, "vectors/heso/plats/"+name+".plat"), into); err != nil {
					t.Fatal(err)
				}
			}
			doc := markup.ParseDocument(string(plat.Cassette.Records[0].Body), weburl.MustParse(plat.URL), true)
			for key, got := range map[string]any{
				"title": Title(doc), "description": Description(doc), "tree": BuildTree(doc),
				"metadata": ReadMetadata(doc), "inline_data": InlineData(doc), "data_attrs": DataAttrs(doc),
			} {
				sameJSON(t, key, got, string(parts[key]))
			}
			var got, want [][4]string
			for _, a := range Actions(doc, &Refs{}) {
				if a.Heso {
					got = append(got, [4]string{a.Ref, a.Role, a.Tag, a.Section})
				}
			}
			for _, a := range plat.Actions {
				want = append(want, [4]string{a.Ref, a.Role, a.Tag, a.Section})
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("actions are\n%v\nwant\n%v", got, want)
			}
		})
	}
}
