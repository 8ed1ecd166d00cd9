package shop_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hesod/hesod/examples/shop"
)

func send(site http.Handler, method, path, body string, cookies ...*http.Cookie) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, path, strings.NewReader(body))
	for _, cookie := range cookies {
		request.AddCookie(cookie)
	}
	response := httptest.NewRecorder()
	site.ServeHTTP(response, request)
	return response
}

func credentials(username, password string) string {
	return fmt.Sprintf(`{"username":%q,"password":%q}`, username, password)
}

func TestOrdersNeedTheLoginCookie(t *testing.T) {
	site := shop.New(shop.Pages)
	cookies := send(site, "POST", "/api/login", credentials(shop.Username, shop.Password)).Result().Cookies()
	if len(cookies) != 1 || !cookies[0].HttpOnly {
		t.Fatalf("want one HttpOnly cookie, got %v", cookies)
	}
	if got := send(site, "GET", "/api/orders", "", cookies...); !strings.Contains(got.Body.String(), "Enamel mug") {
		t.Errorf("signed in: got %d %s", got.Code, got.Body)
	}
	for _, others := range [][]*http.Cookie{nil, {{Name: cookies[0].Name, Value: "guessed"}}} {
		if got := send(site, "GET", "/api/orders", "", others...); got.Code != http.StatusUnauthorized {
			t.Errorf("with %v: got %d %s", others, got.Code, got.Body)
		}
	}
}

func TestBadLoginsGetNoCookie(t *testing.T) {
	for body, want := range map[string]int{
		credentials(shop.Username, "wrong"): http.StatusUnauthorized,
		credentials("other", shop.Password): http.StatusUnauthorized,
		"username=demo":                     http.StatusBadRequest,
	} {
		got := send(shop.New(shop.Pages), "POST", "/api/login", body)
		if got.Code != want || len(got.Result().Cookies()) > 0 {
			t.Errorf("%s: got %d %v, want %d", body, got.Code, got.Header(), want)
		}
	}
}

func TestServesAnotherFrontEnd(t *testing.T) {
	site := shop.New(fstest.MapFS{"index.html": {Data: []byte("another")}})
	if got := send(site, "GET", "/", "").Body.String(); got != "another" {
		t.Errorf("got %q", got)
	}
}
