package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
)

// audit checks a claim without the site or the author's key.
func audit(ctx context.Context, say *log.Logger, auditor user, claimed claim) error {
	output, err := auditor.output(ctx, "run", claimed.Path)
	if err != nil {
		return err
	}
	var replayed claim
	if err := json.Unmarshal(output, &replayed); err != nil {
		return fmt.Errorf("hesod run: %w", err)
	}
	if replayed.PlatHash != claimed.PlatHash {
		return fmt.Errorf("the replay has another hash: %s", replayed.PlatHash)
	}
	say.Println("Replayed ", replayed.PlatHash, "(the same)")

	verdict, err := auditor.output(ctx, "verify", claimed.Path, "--expect-signer", claimed.Signer)
	if err != nil {
		return err
	}
	say.Printf("Verified  %s", verdict)
	return nil
}
