package journal

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/codec"
	"github.com/hesod/hesod/internal/fuzzseed"
	"github.com/hesod/hesod/plat"
)

func sampleStep() *Step {
	return &Step{URLAfter: "http://a.test/", Events: []Event{
		{Sent: &Sent{Request: host.Request{Method: "GET", URL: "http://a.test/"}}},
		{Wrote: &Write{Storage: &host.Change{Area: "local"}}},
	}}
}

// Whatever a file holds, opening it fails or mends it, so that it opens again unchanged.
func FuzzOpen(f *testing.F) {
	path := filepath.Join(f.TempDir(), "session")
	log, err := Create(path, Header{ID: "s1"})
	if err != nil {
		f.Fatal(err)
	}
	step := sampleStep()
	log.Append(step, false)
	log.Append(step, true)
	if err := log.Save(&Snapshot{}); err != nil {
		f.Fatal(err)
	}
	log.Append(sampleStep(), true)
	_ = log.Flush(false) // a shorter seed would do
	log.Close()
	seed, _ := os.ReadFile(path)
	fuzzseed.Add(f, seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		log, _, entries, err := Open(path)
		if err == nil {
			log.Close()
		}
		mended, _ := os.ReadFile(path)
		if !bytes.HasPrefix(data, mended) || err != nil && len(mended) < len(data) {
			t.Fatalf("opening gave %v, and changed more than a torn end", err)
		}
		if err != nil {
			return
		}
		log, _, again, err := Open(path)
		if err != nil || len(again) != len(entries) {
			t.Fatalf("%d entries, and then %d and %v", len(entries), len(again), err)
		}
		log.Close()
	})
}

// Checksums keep FuzzOpen from the content of frames, so here they are right.
func FuzzFrame(f *testing.F) {
	for _, seed := range []frame{{Step: sampleStep()}, {Step: &Step{}, Continues: true}, {Snapshot: &Snapshot{}, Continues: true}, {Unfinished: true}} {
		fuzzseed.Add(f, codec.Append(nil, seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		var decoded frame
		if codec.Decode(content, &decoded) != nil {
			return
		}
		var log Log
		log.Append(sampleStep(), false)
		log.tail = appendFrame(appendFrame(log.tail, decoded), frame{Step: &Step{}, Continues: true})
		for at := int64(0); at < log.Size(); {
			entry, next, err := log.read(at)
			if err != nil {
				return
			}
			if next <= at || (entry.Step == nil) == (entry.Snapshot == nil) {
				t.Fatalf("the entry from %d to %d is %+v", at, next, entry)
			}
			at = next
		}
	})
}

func FuzzRecording(f *testing.F) {
	fuzzseed.Add(f, `{"engine":{"name":"heso","version":"1"},"plan":[{"verb":"open","url":"http://a.test/"}],"seed":1,`+
		`"cassette":{"records":[{"method":"GET","url":"http://a.test/","status":200,"response_body_b64":"YQ=="}]},`+
		`"journal":{"limits":{"frames":1},"steps":[{"at":1,"wakes":[{"await":0,"record":0}]}]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := plat.Parse([]byte(text))
		if err != nil {
			return
		}
		if r, err := Read(p); err == nil && (r.Limits.CheckRecorded() != nil || !isKey(r.Entropy)) {
			t.Errorf("accepted the options %+v", r.Options)
		}
	})
}
