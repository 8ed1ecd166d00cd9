package hesodtest

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
)

// stampForReplay queues a stamp behind the session's calls. Its reply is read
// only at the end of the test, so that the test's own calls do not wait for it.
func (c *Client) stampForReplay(sessionParams ...any) {
	c.daemon.t.Helper()
	c.daemon.stamps = append(c.daemon.stamps, c.Send("session.stamp", slices.Concat(sessionParams, []any{"no_sign", true})...))
}

func (c *Client) stampAllForReplay() {
	c.daemon.t.Helper()
	for _, session := range c.Call("session.list").List("sessions") {
		c.stampForReplay("session_id", session.Text("session_id"))
	}
}

func (d *Daemon) replayStamps() {
	for _, stamp := range d.stamps {
		plat := stamp.Wait()
		if code := plat.ErrorCode(); code == "nothing_to_stamp" || code == "session_not_found" {
			continue
		}
		if err := d.Replay(plat); err != nil {
			d.t.Errorf("a session does not replay: %v\nits plan: %.2000s", err, plat.JSON("plan"))
		}
	}
}

// Replay has another process run a plat, and says why that did not give the
// same hash, if it did not. The entries of env are added to its environment.
func (d *Daemon) Replay(plat Reply, env ...string) error {
	d.t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(programName, "run", "-")
	cmd.Dir, cmd.Env = d.Dir, append(Environ(d.Home), env...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(plat.JSON("")), &stderr
	output, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("%w: %s", err, &stderr)
	}
	var replayed struct {
		Hash string `json:"plat_hash"`
	}
	if err := json.Unmarshal(output, &replayed); err != nil {
		return err
	}
	if stamped := plat.Text("plat_hash"); replayed.Hash != stamped {
		return fmt.Errorf("stamped %s, replayed %s", stamped, replayed.Hash)
	}
	return nil
}
