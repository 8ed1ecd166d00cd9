// Package shop is a small site to try hesod on. Its pages are empty without
// JavaScript: they sign in and fetch their data through a JSON API.
//
//	POST /api/login   {username, password}; sets an HttpOnly session cookie
//	GET  /api/orders  the account's orders; 401 without that cookie
//
// Every other path is a file of the front end, which is [Pages] or any other
// that speaks this API.
package shop

import (
	"embed"
	"io/fs"
	"net/http"
)

// The shop's only account.
const (
	Username = "demo"
	Password = "open-sesame-2468"
)

//go:embed pages
var embedded embed.FS

// Pages is the shop's own front end, in plain JavaScript.
var Pages, _ = fs.Sub(embedded, "pages") // fails only on a malformed name

// New returns a shop that nobody is signed in to.
func New(frontEnd fs.FS) http.Handler {
	var backEnd api
	mux := http.NewServeMux()
	mux.HandleFunc("POST /api/login", backEnd.logIn)
	mux.HandleFunc("GET /api/orders", backEnd.listOrders)
	mux.Handle("GET /", http.FileServerFS(frontEnd))
	return mux
}
