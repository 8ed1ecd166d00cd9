package cassette

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type fataler interface{ Fatalf(string, ...any) }

func throughJSON(t fataler, c Cassette) (back Cassette) {
	data, err := json.Marshal(c)
	if err == nil {
		err = json.Unmarshal(data, &back)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	return back
}

// wantReplay checks that a GET's answer is the same after recording and playing.
func wantReplay(t fataler, url string, answer Answer) {
	var recorder Recorder
	recorder.Finish(recorder.Begin("GET", url, nil), answer)
	answer.Private = false
	if got := get(NewPlayer(throughJSON(t, recorder.Cassette())), url); !reflect.DeepEqual(got, answer) {
		t.Fatalf("replayed as %+v, want %+v", got, answer)
	}
}

func TestAnyBytesReplay(t *testing.T) {
	data := rapid.SliceOfN(rapid.Byte(), 1, 20)
	rapid.Check(t, func(t *rapid.T) {
		wantReplay(t, "http://a.test/", Answer{
			Status:     rapid.IntRange(200, 999).Draw(t, "status"),
			StatusText: string(data.Draw(t, "text")),
			Headers:    [][2]string{{"x", string(data.Draw(t, "bytes"))}, {"x", rapid.String().Draw(t, "UTF-8")}},
			Body:       data.Draw(t, "body"),
		})
	})
}

func TestUnansweredRecord(t *testing.T) {
	var recorder, again Recorder
	index := recorder.Begin("GET", "http://a.test/", nil)
	snapshot := recorder.Cassette()
	recorder.Finish(index, Answer{Status: 200, Body: []byte("late")})
	wantBody(t, get(NewPlayer(recorder.Cassette()), "http://a.test/"), "late")

	const want = `{"records":[{"method":"GET","url":"http://a.test/","final_url":"http://a.test/","request_body_b64":"",` +
		`"status":0,"response_headers":[],"response_body_b64":"",` +
		`"response_body_blake3":"af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262","unanswered":true}]}`
	if data, err := json.Marshal(snapshot); err != nil || string(data) != want {
		t.Errorf("%s, %v", data, err)
	}
	answer := get(NewPlayer(snapshot), "http://a.test/")
	wantCode(t, answer, Unanswered)
	again.Finish(again.Begin("GET", "http://a.test/", nil), answer)
	if again.Len() != 1 || !reflect.DeepEqual(again.Cassette(), snapshot) {
		t.Errorf("recorded again as %+v", again.Cassette())
	}
}

func record(method, url, sent, answered string) Record {
	return Record{Method: method, URL: url, RequestBody: Body(sent), Status: 200, ResponseBody: Body(answered), ResponseBodyBlake3: Body(answered).Hash()}
}

func TestPlayerUsesEachRecordOnce(t *testing.T) {
	player := NewPlayer(Cassette{[]Record{
		record("GET", "http://a.test/n?k=v&t=1", "", "first"),
		record("POST", "http://a.test/login", "pw=right", "welcome"),
		record("GET", "HTTP://a.test:80/n?k=v&t=1#top", "", "second"),
	}})
	wantBody(t, Exchange(player, newRequest(private, "POST", "http://a.test/login", "pw=right")), "welcome")
	wantBody(t, get(player, "http://a.test/n?k=v&t=1"), "first")
	wantBody(t, get(player, "http://a.test/n?k=v&t=1"), "second")
	for _, c := range [][4]string{
		{"GET", "http://a.test/n?k=v&t=1", "", "0, GET http://a.test/n?k=v&t=1: it is equal, but every such record has been used"},
		{"GET", "http://a.test/n?k=v&t=0", "", `0, GET http://a.test/n?k=v&t=1: the URL has "t=0" where the record has "t=1"`},
		{"POST", "http://a.test/login", "pw=wrong", "1, POST http://a.test/login: the body differs from byte 3"},
		{"PUT", "http://a.test/login", "pw=right", "1, POST http://a.test/login: the method differs"},
	} {
		want := fmt.Sprintf("cassette miss: %s %s not recorded (cassette has 3 entries); nearest is record %s", c[0], c[1], c[3])
		if err := Exchange(player, newRequest(private, c[0], c[1], c[2])).Err; err == nil || err.Code != Miss || err.Message != want {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
	wantCode(t, get(NewPlayer(Cassette{}), "http://a.test/"), Miss)
}

func TestBodyHashIsChecked(t *testing.T) {
	changed := record("GET", "http://a.test/", "", "original")
	changed.ResponseBody = Body("changed")
	unhashed := changed
	unhashed.ResponseBodyBlake3 = ""
	player := NewPlayer(Cassette{[]Record{changed, unhashed}})
	wantCode(t, get(player, changed.URL), Corrupt)
	wantBody(t, get(player, changed.URL), "changed")
}

func TestHesoPlayer(t *testing.T) {
	home, login := record("GET", "http://a.test/", "", "stranger"), record("POST", "http://a.test/login", "pw", "member")
	home.FinalURL, login.FinalURL = home.URL, home.URL
	login.ResponseHeaders = [][2]string{{"set-cookie", "name=é"}}
	player := NewHesoPlayer(Cassette{[]Record{home, login}})
	for range 2 {
		wantBody(t, get(player, home.URL), "stranger")
		hop := Exchange(player, newRequest(private, "POST", login.URL, "pw"))
		if hop.Status != 303 || !reflect.DeepEqual(hop.Headers, [][2]string{{"location", home.URL}}) {
			t.Fatalf("got %+v", hop)
		}
		landing := get(player, home.URL)
		wantBody(t, landing, "member")
		if !reflect.DeepEqual(landing.Headers, login.ResponseHeaders) {
			t.Errorf("headers %q", landing.Headers)
		}
	}
}

func BenchmarkPlay10000Records(b *testing.B) {
	var c Cassette
	for i := range 10000 {
		c.Records = append(c.Records, record("GET", fmt.Sprint("http://a.test/", i), "", strings.Repeat("x", 1000)))
	}
	for b.Loop() {
		player := NewPlayer(c)
		for _, record := range c.Records {
			if err := get(player, record.URL).Err; err != nil {
				b.Fatal(err)
			}
		}
	}
}
