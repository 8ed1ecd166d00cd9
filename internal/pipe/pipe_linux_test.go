package pipe

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func open(t *testing.T) (*Reader, *os.File) {
	from, to, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	r := NewReader(from)
	t.Cleanup(func() {
		r.Close()
		_, _ = from.Close(), to.Close()
	})
	return r, to
}

func TestTheTurnComesBackUntilThereIsInput(t *testing.T) {
	r, to := open(t)
	resume := r.Leave(func() { t.Error("a successor started after the turn was taken back") })
	if first, second := resume(), resume(); !first || !second {
		t.Fatalf("resume gave %v and %v with no input", first, second)
	}
	heard := make(chan string)
	resume = r.Leave(func() {
		text, _ := io.ReadAll(r)
		heard <- string(text)
	})
	if _, err := to.WriteString("more"); err != nil || to.Close() != nil {
		t.Fatal(err)
	}
	if text := <-heard; text != "more" || resume() {
		t.Errorf("the successor read %q, or the turn came back all the same", text)
	}
}

func TestTheEndOfInputStartsTheSuccessor(t *testing.T) {
	r, to := open(t)
	ended := make(chan error)
	r.Leave(func() {
		_, err := r.Read(make([]byte, 1))
		ended <- err
	})
	if err := to.Close(); err != nil {
		t.Fatal(err)
	}
	if err := <-ended; err != io.EOF {
		t.Errorf("the successor got %v", err)
	}
}

// Whether the turn comes back is a race, and either way exactly one goroutine must have it.
func TestEveryByteIsReadOnceAndInOrder(t *testing.T) {
	for _, name := range []string{"with one call", "with two"} {
		BeginCall()
		defer EndCall()
		t.Run(name, readByTurns)
	}
}

func readByTurns(t *testing.T) {
	r, to := open(t)
	const count = 2000
	read, done, asked := 0, make(chan struct{}), make(chan struct{}, 1)
	go func() {
		for i := range count {
			_, _ = to.Write([]byte{byte(i)})
			<-asked
		}
	}()
	var loop func()
	loop = func() {
		for one := make([]byte, 1); read < count; {
			if _, err := r.Read(one); err != nil || one[0] != byte(read) {
				t.Errorf("byte %d is %d: %v", read, one[0], err)
				break
			}
			if read++; read == count {
				asked <- struct{}{}
				break
			}
			resume := r.Leave(loop)
			if asked <- struct{}{}; !resume() {
				return
			}
		}
		close(done)
	}
	go loop()
	<-done
}

func TestOtherInputsAreReadAndCannotBeLeft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte("text"), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	for _, from := range []io.Reader{file, strings.NewReader("text")} {
		r := NewReader(from)
		left := r.Leave(func() {}) != nil
		if text, err := io.ReadAll(r); left || err != nil || string(text) != "text" {
			t.Errorf("%T: left %v, read %q, %v", from, left, text, err)
		}
	}
}

func TestAWriteThatHasRoomDoesNotWait(t *testing.T) {
	_, to := open(t)
	writes := 0
	for ; HasRoom(to, atomicWrite); writes++ {
		if _, err := to.Write(make([]byte, atomicWrite)); err != nil {
			t.Fatal(err)
		}
	}
	if writes == 0 || HasRoom(io.Discard, 1) {
		t.Errorf("an empty pipe took %d writes, or a writer that cannot be asked has room", writes)
	}
}
