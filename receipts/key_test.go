package receipts

import (
	"crypto/ed25519"
	"crypto/sha512"
	"encoding/base64"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"filippo.io/edwards25519"
)

func TestTheZeroSeedHasHesosFingerprint(t *testing.T) {
	key := must(LoadKey(save(t, string(make([]byte, 32))))).Public()
	if key.String() != "O2onvM62pC1io6jQKm8Nc2UyFXcd4kOmOsBIoYtZ2ik=" || key.Fingerprint() != "heso:51f1365add907c3dcaead8fae90cfe55" {
		t.Errorf("got %s, %s", key, key.Fingerprint())
	}
}

func TestRacingCreatorsGetOneKey(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state", "identity.key")
	var racers sync.WaitGroup
	var creators atomic.Int32
	keys := make([]PublicKey, 16)
	for i := range keys {
		racers.Go(func() {
			key, created, err := LoadOrCreateKey(path)
			if keys[i] = *must(key, err).Public(); created {
				creators.Add(1)
			}
		})
	}
	racers.Wait()
	if keys = slices.Compact(keys); len(keys) != 1 || creators.Load() != 1 || keys[0] != *must(LoadKey(path)).Public() {
		t.Errorf("%d creators made %d keys, want one and the one on disk", creators.Load(), len(keys))
	}
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
		t.Errorf("temporary files remain: %v", files)
	}
	if mode := must(os.Stat(path)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the key's mode is %v", mode)
	}
}

func TestAFileIsNeverReplacedByAKey(t *testing.T) {
	for _, content := range []string{"", "short", strings.Repeat("x", 33)} {
		path := save(t, content)
		if _, err := CreateKey(path); !hasCode(err, KeyExists) {
			t.Errorf("CreateKey over %q: %v", content, err)
		}
		if _, _, err := LoadOrCreateKey(path); !hasCode(err, InvalidKey) {
			t.Errorf("LoadOrCreateKey of %q: %v", content, err)
		}
		if got := must(os.ReadFile(path)); string(got) != content {
			t.Errorf("%q became %q", content, got)
		}
	}
}

func TestSmallOrderPointsAreRefused(t *testing.T) {
	message, encode := []byte("message"), base64.StdEncoding.EncodeToString
	identity, base := edwards25519.NewIdentityPoint().Bytes(), edwards25519.NewGeneratorPoint().Bytes()
	one := append([]byte{1}, make([]byte, 31)...)
	// With the secret scalar 1 and R the identity, S is the challenge itself.
	digest := sha512.Sum512(slices.Concat(identity, base, message))
	challenge := must(edwards25519.NewScalar().SetUniformBytes(digest[:])).Bytes()
	for name, forged := range map[string]struct{ key, signature []byte }{
		"public key": {identity, slices.Concat(base, one)},
		"R":          {base, slices.Concat(identity, challenge)},
	} {
		if !ed25519.Verify(forged.key, message, forged.signature) {
			t.Fatalf("%s: a lax verifier should accept this", name)
		}
		_, err := Signature{encode(forged.key), encode(forged.signature)}.Verify(message)
		if err == nil || !strings.Contains(err.Error(), name+" is a point of small order") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestASignatureHasOneSpelling(t *testing.T) {
	good := alice.Sign(nil)
	if signer, err := good.Verify(nil); !alice.Public().equal(signer) {
		t.Fatalf("got %v, %v", signer, err)
	}
	text := good.Signature
	trailingBits := text[:85] + string(text[85]+1) + "=="
	for _, respelled := range []string{"", text + "\n", text[:40] + "\r\n" + text[40:], text[:86], trailingBits} {
		if _, err := (Signature{good.PublicKey, respelled}).Verify(nil); err == nil {
			t.Errorf("accepted %q", respelled)
		}
	}
}
