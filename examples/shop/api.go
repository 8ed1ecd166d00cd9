package shop

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"sync"
)

const (
	sessionCookie = "shop_session"
	maxLoginBytes = 4096
)

type order struct {
	ID       int    `json:"id"`
	Item     string `json:"item"`
	Quantity int    `json:"quantity"`
	Cents    int    `json:"cents"`
}

var orders = []order{
	{1001, "Enamel mug", 2, 2400},
	{1002, "Café press", 1, 3850},
	{1003, "Tent pegs <steel> & mallet", 12, 1799},
}

type refusal struct {
	Error string `json:"error"`
}

type api struct {
	sessions sync.Map // the set of cookie values given out
}

func (a *api) logIn(w http.ResponseWriter, r *http.Request) {
	var given struct{ Username, Password string }
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxLoginBytes)).Decode(&given); err != nil {
		reply(w, http.StatusBadRequest, refusal{"Send a username and a password as JSON."})
		return
	}
	if given.Username != Username || given.Password != Password {
		reply(w, http.StatusUnauthorized, refusal{"Wrong username or password."})
		return
	}
	session := rand.Text()
	a.sessions.Store(session, nil)
	http.SetCookie(w, &http.Cookie{Name: sessionCookie, Value: session, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	w.WriteHeader(http.StatusNoContent)
}

func (a *api) listOrders(w http.ResponseWriter, r *http.Request) {
	if !a.isSignedIn(r) {
		reply(w, http.StatusUnauthorized, refusal{"Sign in first."})
		return
	}
	reply(w, http.StatusOK, orders)
}

func (a *api) isSignedIn(r *http.Request) bool {
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return false
	}
	_, known := a.sessions.Load(cookie.Value)
	return known
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only when the client has left
}
