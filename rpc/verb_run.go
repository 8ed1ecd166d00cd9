package rpc

import (
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/receipts"
	"github.com/hesod/hesod/rpc/transcript"
	"github.com/hesod/hesod/session"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/secrets"
)

const replayMismatch = "replay_mismatch"

type runParams struct {
	source
	Seed          *uint64 `json:"seed,omitempty" help:"Replay under this seed instead of the recorded one."`
	NoVerifyInput bool    `json:"no_verify_input,omitempty" help:"Replay a plat whose hash or signature is wrong."`
	NoSign        bool    `json:"no_sign,omitempty" help:"Leave the signature out."`
	Lineage       string  `json:"lineage,omitempty" help:"Give the output this lineage, and sign it if the replay agrees."`
	Key           string  `json:"key,omitempty" file:"" help:"Sign the output with the key at this path, whatever the outcome."`
}

// foreignOrigin is the "replayed_from" member of a replay of another engine's plat.
type foreignOrigin struct {
	PlatHash string `json:"plat_hash"`
	Note     string `json:"note"`
}

func runVerb(sessions *session.Manager) *verb.Verb {
	return verb.Define(verb.Spec{
		Name:     "run",
		Summary:  "Carry out a plat's plan again from its cassette, offline, and check that the hash is the same.",
		Topic:    verb.Plats,
		Examples: []string{"hesod run orders.plat > replayed.plat"},
		Command:  &verb.Command{Print: printPlat},
	}, func(ctx context.Context, p *runParams) (*plat.Plat, error) {
		input, name, err := parseSource(ctx, p.source, func(data []byte) (*plat.Plat, error) {
			input, err := unsealing(data)
			if err == nil && p.Path != "" && input.Has("sig") { // without a path, the bytes are the request's
				input.UseRoom(data)
			}
			return input, err
		})
		if err != nil {
			return nil, err
		}
		output, judge, err := p.replay(ctx, sessions, input)
		if err != nil {
			return nil, inSource(name, err)
		}
		mismatch := judge(input, output, verb.Notes(ctx))
		if err := p.sign(output, mismatch == nil, verb.Notes(ctx)); err != nil {
			return nil, err
		}
		noteUnconfirmed(output, verb.Notes(ctx))
		return output, mismatch
	})
}

// replay makes a plat again, and says how the two are to be compared.
func (p *runParams) replay(ctx context.Context, sessions *session.Manager, input *plat.Plat) (output *plat.Plat, judge func(input, output *plat.Plat, notes io.Writer) error, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// The hash is checked while the plat is decoded, and before anything runs. The signature is checked
	// meanwhile: it only decides whether there is an output, since the same plat would run without one.
	wrongHash := begin(input.CheckHash)
	damage := begin(func() error {
		err := wrongHash()
		if err == nil {
			_, err = input.CheckSignature()
			receipts.Reclaim(int(input.Size()))
		}
		if err != nil && !p.NoVerifyInput {
			stop()
		}
		return err
	})
	judge = func(input, output *plat.Plat, notes io.Writer) error {
		return judgeOwn(input, output, damage() == nil, notes)
	}
	var recording *journal.Recording
	if input.Has(transcript.Key) && !input.Has("plan") { // the agent used no browser
		output = plat.New()
		output.Share(input, "engine")
	} else if recording, err = p.recording(input); err == nil && (p.NoVerifyInput || wrongHash() == nil) {
		if recording.FromHeso {
			judge = judgeForeign
		}
		output, err = sessions.Replay(ctx, recording)
	}
	if damage() != nil && !p.NoVerifyInput {
		return nil, nil, damage()
	}
	return output, judge, err
}

// begin starts a check on another core, and gives a function that waits for its outcome.
func begin(check func() error) (outcome func() error) {
	outcome = sync.OnceValue(check)
	go func() {
		defer func() { _ = recover() }() // OnceValue repeats a panic to whoever asks for the outcome
		_ = outcome()
	}()
	return outcome
}

func (p *runParams) recording(input *plat.Plat) (*journal.Recording, error) {
	recording, err := journal.Read(input)
	if err != nil {
		return nil, err
	}
	if recording.Source = input; p.Seed != nil {
		recording.Seed = *p.Seed
	}
	if recording.Seed > journal.LargestSeed && !recording.FromHeso {
		return nil, fault.Input(fault.InvalidArgument, "`seed` must be below 2^53")
	}
	return recording, nil
}

// sign signs only on request: a replay is no ground to vouch for what a plat says happened.
func (p *runParams) sign(output *plat.Plat, agreed bool, notes io.Writer) error {
	if p.Key == "" && p.Lineage == "" && !p.NoSign {
		return nil
	}
	output.Delete("sig")
	return plat.Signing{NoSign: p.NoSign || !agreed && p.Key == "", Lineage: p.Lineage, Key: p.Key}.Apply(output, notes)
}

// judgeOwn hashes the replay of this engine's plat, and gives it the input's signature if that was intact and the two agree.
func judgeOwn(input, output *plat.Plat, intact bool, notes io.Writer) error {
	output.Share(input, "lineage", "replayed_from", secrets.UnconfirmedKey)
	if err := confirmTranscript(input, output, notes); err != nil {
		return err
	}
	if intact && output.SameContent(input) {
		output.Share(input, "plat_hash", "sig")
		return nil
	}
	output.SetHash()
	if difference := plat.FirstDifference(input, output); difference != nil {
		return mismatch(input, output, difference)
	}
	if output.StatedHash() != input.StatedHash() {
		return mismatch(input, output, &plat.Difference{Path: "plat_hash", A: input.StatedHash(), B: output.StatedHash()})
	}
	return nil
}

// judgeForeign holds the replay of heso's plat to what two engines can agree on.
func judgeForeign(input, output *plat.Plat, notes io.Writer) error {
	origin := foreignOrigin{input.StatedHash(), "another engine (heso) made this plat_hash, so the replay has a hash of its own"}
	_, _ = fmt.Fprintf(notes, "note: %s; compared each step's status and URL, and the final title, headings and actions\n", origin.Note)
	output.Share(input, "lineage")
	if err := output.Set("replayed_from", origin); err != nil {
		return err
	}
	output.SetHash()
	difference, err := plat.OutlineDifference(input, output)
	if difference != nil {
		return mismatch(input, output, difference)
	}
	return err
}

func mismatch(input, output *plat.Plat, d *plat.Difference) error {
	message := fmt.Sprintf("run: %s at %s: recorded %s, replayed %s", d.Headline(), d.Path, d.A, d.B)
	if abort := abortOf(output); abort != nil {
		message += "\nrun: " + abort.Error()
	}
	return fault.New(replayMismatch, "%s", message).
		With("difference", map[string]string{"path": d.Path, "recorded": d.A, "replayed": d.B}).
		With("input_plat_hash", input.StatedHash()).With("replayed_plat_hash", output.StatedHash())
}
