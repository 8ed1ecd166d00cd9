package main

import (
	"context"
	"errors"
	"log"

	"github.com/hesod/hesod/examples/shop"
)

// claim is what the author of a plat hands to someone else.
type claim struct {
	Path     string `json:"path"`
	PlatHash string `json:"plat_hash"`
	Signer   string `json:"fingerprint"`
}

// record scrapes the shop in the connection's default session, and stamps that session.
func record(ctx context.Context, say *log.Logger, author user, shopURL, platPath string) (made claim, err error) {
	hesod, err := startDaemon(ctx, author)
	if err != nil {
		return made, err
	}
	defer func() { err = errors.Join(err, hesod.stop()) }()

	// Stamping would create the key too; this way tells its fingerprint.
	if err := hesod.call(ctx, "identity", params{"action": "init"}, &made); err != nil {
		return made, err
	}
	if err := logIn(ctx, hesod, shopURL); err != nil {
		return made, err
	}
	if err := printOrders(ctx, say, hesod); err != nil {
		return made, err
	}
	if err := hesod.call(ctx, "session.stamp", params{"path": platPath}, &made); err != nil {
		return made, err
	}
	say.Println("Stamped  ", made.PlatHash)
	say.Println("Signed by", made.Signer)
	return made, nil
}

func logIn(ctx context.Context, hesod *daemon, shopURL string) error {
	for _, step := range []struct {
		method string
		args   params
	}{
		{"open", params{"url": shopURL}},
		{"fill", params{"locator": params{"label": "Username"}, "value": shop.Username}},
		{"fill", params{"locator": params{"label": "Password"}, "value": shop.Password}},
		{"click", params{"locator": params{"text": "Sign in", "selector": "button"}}},
		{"wait", params{"selector_exists": "tbody tr", "timeout_ms": 10_000}},
	} {
		if err := hesod.call(ctx, step.method, step.args, nil); err != nil {
			return err
		}
	}
	return nil
}

const scrapeTable = `({
	title: document.title,
	rows: Array.from(document.querySelector('table').rows, (row) => Array.from(row.cells, (cell) => cell.innerText)),
})`

func printOrders(ctx context.Context, say *log.Logger, hesod *daemon) error {
	var page struct {
		URL   string
		Value struct {
			Title string
			Rows  [][4]string
		}
	}
	if err := hesod.call(ctx, "eval", params{"js": scrapeTable}, &page); err != nil {
		return err
	}
	say.Printf("Logged in as %s, and read %q at %s\n\n", shop.Username, page.Value.Title, page.URL)
	for _, cells := range page.Value.Rows {
		say.Printf("  %-6s %-27s %8s %7s", cells[0], cells[1], cells[2], cells[3])
	}
	say.Println()
	return nil
}
