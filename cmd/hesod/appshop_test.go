//go:build conformance

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html/template"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/examples/shop"
)

const (
	packagesFolder = "testdata/conformance/node_modules/"
	appsFolder     = "testdata/conformance/apps/"
)

// shopWith is the shop with an app as its front end, and the npm packages as they are published.
func shopWith(t *testing.T, folder string) http.Handler {
	api := shop.New(os.DirFS(appsFolder + folder))
	mux := http.NewServeMux()
	mux.Handle("/", api)
	mux.Handle("GET /api.js", http.FileServerFS(shop.Pages))
	mux.Handle("GET /npm/", http.StripPrefix("/npm", http.FileServer(http.Dir(packagesFolder))))
	if own, _ := filepath.Glob(appsFolder + folder + "/*.tmpl"); len(own) > 0 {
		dollars := func(cents int) string { return fmt.Sprintf("$%.2f", float64(cents)/100) }
		pages, err := template.New("").Funcs(template.FuncMap{"dollars": dollars}).ParseFiles(append(own, appsFolder+"shared.tmpl")...)
		check(t, err)
		rendered := renderedShop{t, api, pages}
		mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { rendered.show(w, http.StatusOK, "login.tmpl", "") })
		mux.HandleFunc("POST /login", rendered.logIn)
		mux.HandleFunc("GET /orders", rendered.listOrders)
	}
	return mux
}

// renderedShop puts forms and HTML before the shop's API, for apps whose server makes the markup.
type renderedShop struct {
	t     *testing.T
	api   http.Handler
	pages *template.Template
}

func (s renderedShop) logIn(w http.ResponseWriter, r *http.Request) {
	account, _ := json.Marshal(map[string]string{"username": r.FormValue("username"), "password": r.FormValue("password")})
	if answer, ok := s.ask(w, httptest.NewRequest(http.MethodPost, "/api/login", bytes.NewReader(account))); ok {
		w.Header().Set("Set-Cookie", answer.Header().Get("Set-Cookie"))
		http.Redirect(w, r, "/orders", http.StatusSeeOther)
	}
}

func (s renderedShop) listOrders(w http.ResponseWriter, r *http.Request) {
	type order struct {
		ID, Quantity, Cents int
		Item                string
	}
	request := httptest.NewRequest(http.MethodGet, "/api/orders", nil)
	request.Header = r.Header
	if answer, ok := s.ask(w, request); ok {
		var orders []order
		s.report(json.NewDecoder(answer.Body).Decode(&orders))
		s.show(w, http.StatusOK, "orders.tmpl", slices.DeleteFunc(orders, func(o order) bool { return !strings.Contains(o.Item, r.FormValue("item")) }))
	}
}

// ask calls the API, and shows a refusal on the sign-in page.
func (s renderedShop) ask(w http.ResponseWriter, request *http.Request) (answer *httptest.ResponseRecorder, ok bool) {
	answer = httptest.NewRecorder()
	s.api.ServeHTTP(answer, request)
	if answer.Code < http.StatusBadRequest {
		return answer, true
	}
	var refusal struct{ Error string }
	s.report(json.NewDecoder(answer.Body).Decode(&refusal))
	s.show(w, http.StatusUnprocessableEntity, "login.tmpl", refusal.Error)
	return nil, false
}

func (s renderedShop) show(w http.ResponseWriter, status int, page string, data any) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	s.report(s.pages.ExecuteTemplate(w, page, data))
}

// report is check for a handler, which may not end the test from its goroutine.
func (s renderedShop) report(err error) {
	if err != nil {
		s.t.Error(err)
	}
}
