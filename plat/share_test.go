package plat_test

import (
	"bytes"
	"testing"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/plat"
)

func TestACassetteIsSharedOnlyIfItIsTheSameToTheByte(t *testing.T) {
	traffic := func(bodies ...string) (c cassette.Cassette) {
		for _, body := range bodies {
			c.Records = append(c.Records, cassette.Record{Method: "GET", ResponseBody: []byte(body)})
		}
		return c
	}
	source := plat.New()
	if err := source.SetCassette(traffic("green", "tea")); err != nil {
		t.Fatal(err)
	}
	if p := plat.New(); !p.ShareCassette(traffic("green", "tea"), source) || !p.SameContent(source) {
		t.Error("an equal cassette was not shared")
	}
	for _, other := range []cassette.Cassette{traffic(), traffic("green"), traffic("green", "sea"), traffic("green", "tea", "pot")} {
		if p := plat.New(); p.ShareCassette(other, source) || p.Has("cassette") {
			t.Errorf("%+v was taken for it", other)
		}
	}
	text, _ := source.MarshalJSON()
	annotated, err := plat.Parse(bytes.Replace(text, []byte(`"method"`), []byte(`"note":1,"method"`), 1))
	if err != nil || plat.New().ShareCassette(traffic("green", "tea"), annotated) {
		t.Errorf("a key that no replay makes was shared: %v", err)
	}
}
