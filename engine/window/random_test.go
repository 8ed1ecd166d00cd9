package window

import (
	"bytes"
	"testing"
)

func TestWhatMovesMathRandom(t *testing.T) {
	const hesosFirst = 0.514049295765024
	entropy, buffer := bytes.Repeat([]byte{1}, 32), make([]byte, 8)
	r := newRandom(Options{Seed: 42, Entropy: entropy})
	r.Name(buffer)
	r.Secret(buffer)
	if got := r.Float(); got != hesosFirst {
		t.Errorf("after a name and a secret: got %v", got)
	}
	if newRandom(Options{Seed: 42, Stream: 1}).Float() == hesosFirst {
		t.Error("a second group repeats the first")
	}
}

func TestSecretsFollowTheSeedOnlyWithoutEntropy(t *testing.T) {
	secret := func(options Options) (drawn [16]byte) {
		newRandom(options).Secret(drawn[:])
		return drawn
	}
	entropy := bytes.Repeat([]byte{1}, 32)
	if secret(Options{Seed: 1}) == secret(Options{Seed: 2}) || secret(Options{Seed: 1}) == secret(Options{Seed: 1, Entropy: entropy}) {
		t.Error("different sources gave the same secret")
	}
	if secret(Options{Seed: 1, Entropy: entropy}) != secret(Options{Seed: 2, Entropy: entropy}) {
		t.Error("the seed changed a secret that has entropy")
	}
}
