package cassette

import "testing"

func TestJoinCopiesOnlyWhatWasNotCutFromOneBody(t *testing.T) {
	body := []byte("green tea")
	if joined := Join([][]byte{nil, body[:2], body[2:2], body[2:5]}); string(joined) != "green" || &joined[0] != &body[0] || cap(joined) != 5 {
		t.Errorf("neighbours gave %q, with room for %d", joined, cap(joined))
	}
	if joined := Join([][]byte{body[:2], body[6:], body[2:3]}); string(joined) != "grteae" || string(body) != "green tea" {
		t.Errorf("strangers gave %q, and left %q", joined, body)
	}
}
