// Demo does hesod's main job from end to end. It logs in to a shop through
// `hesod serve`, scrapes a table and stamps the session. Then, as someone else
// and with the shop switched off, it replays that plat and checks who signed it.
//
//	go run ./examples/demo -hesod bin/hesod
//
// All of its state is in a temporary folder, which it removes.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net/http/httptest"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/hesod/hesod/examples/shop"
)

func main() {
	binary := flag.String("hesod", "hesod", "the hesod `binary`")
	pages := flag.String("pages", "", "a `folder` to serve in place of the shop's own front end")
	flag.Parse()
	frontEnd := shop.Pages
	if *pages != "" {
		frontEnd = os.DirFS(*pages)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, *binary, frontEnd)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, binary string, frontEnd fs.FS) error {
	folder, err := os.MkdirTemp("", "hesod-demo-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	say := log.New(out, "", 0)

	site := httptest.NewServer(shop.New(frontEnd))
	say.Println("The shop is at", site.URL)
	author := user{binary, filepath.Join(folder, "author")}
	claim, err := record(ctx, say, author, site.URL, filepath.Join(folder, "orders.plat"))
	site.Close()
	if err != nil {
		return err
	}

	say.Println("\nThe shop is off. Someone else gets the plat:")
	auditor := user{binary, filepath.Join(folder, "auditor")}
	return audit(ctx, say, auditor, claim)
}
