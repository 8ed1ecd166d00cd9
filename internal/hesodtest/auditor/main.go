// Auditor stands in for `hesod serve` under a runner that knows nothing of plats.
//
// It passes every line on to the binary that $AUDITED names. Before a
// session.close it stamps that session and runs the plat, and answers with an
// error unless the hash is the same and nothing in it is unconfirmed.
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"sync"
)

// ownID marks the auditor's calls, of which one at a time is under way.
const ownID = `"audit"`

type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  json.RawMessage `json:"error"`
}

type auditor struct {
	daemon  io.Writer
	replies chan message
	output  sync.Mutex
}

func main() {
	cmd := exec.Command(os.Getenv("AUDITED"), os.Args[1:]...)
	cmd.Stderr = os.Stderr
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, cmd.Start()); err != nil {
		log.Fatal(err)
	}
	a := &auditor{daemon: input, replies: make(chan message)}
	go func() {
		eachMessage(os.Stdin, a.fromRunner)
		_ = input.Close() // the daemon may have gone already
	}()
	eachMessage(output, a.fromDaemon)
	if err := cmd.Wait(); err != nil {
		log.Fatal(err)
	}
}

func eachMessage(from io.Reader, handle func(line []byte, m message)) {
	lines := bufio.NewScanner(from)
	lines.Buffer(nil, 1<<30)
	for lines.Scan() {
		var m message
		if err := json.Unmarshal(lines.Bytes(), &m); err != nil {
			log.Fatal(err)
		}
		handle(lines.Bytes(), m)
	}
}

func (a *auditor) write(to io.Writer, format string, args ...any) {
	if to == os.Stdout {
		a.output.Lock()
		defer a.output.Unlock()
	}
	if _, err := fmt.Fprintf(to, format+"\n", args...); err != nil {
		log.Fatal(err)
	}
}

func (a *auditor) fromDaemon(line []byte, m message) {
	if string(m.ID) == ownID {
		a.replies <- m
	} else {
		a.write(os.Stdout, "%s", line)
	}
}

func (a *auditor) fromRunner(line []byte, m message) {
	if m.Method == "session.close" {
		if failure := a.audit(m.Params); failure != nil {
			a.write(os.Stdout, `{"jsonrpc":"2.0","id":%s,"error":%s}`, m.ID, failure)
			return
		}
	}
	a.write(a.daemon, "%s", line)
}

func (a *auditor) call(method string, params []byte) message {
	a.write(a.daemon, `{"jsonrpc":"2.0","id":%s,"method":%q,"params":%s}`, ownID, method, params)
	return <-a.replies
}

// audit gives a JSON-RPC error object, or nil. A replay to another hash is an error of run's.
func (a *auditor) audit(session json.RawMessage) json.RawMessage {
	stamped := a.call("session.stamp", session)
	if stamped.Error != nil {
		return stamped.Error
	}
	var plat struct{ Unconfirmed json.RawMessage }
	if err := json.Unmarshal(stamped.Result, &plat); err != nil || plat.Unconfirmed != nil {
		return fmt.Appendf(nil, `{"code":-32603,"message":%q}`, "unconfirmed: "+string(plat.Unconfirmed))
	}
	return a.call("run", fmt.Appendf(nil, `{"plat":%s}`, stamped.Result)).Error
}
