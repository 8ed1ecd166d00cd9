// Pack builds what hesod is installed from. It runs at the root of the
// repository, and needs only Go.
//
//	pack dist FOLDER [OS/ARCH...]  an archive, a wheel and an npm package for each platform; npm's main package; SHA256SUMS
//	pack wheel FOLDER              this machine's wheel, whose name it prints; pip's build hook runs it
//	pack binary FOLDER             this machine's binary and its notices; npm's build hook runs it
//	pack manifests                 writes the release number into the packages' manifests
//
// The same source and the same release of Go give the same bytes: nothing
// records a path, a time, an owner or the state of the checkout.
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "pack:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) >= 2 && args[0] == "dist":
		return dist(args[1], args[2:])
	case len(args) == 2 && args[0] == "wheel":
		return forThisMachine(args[1], func(b *build) ([]file, error) {
			packed, err := wheel(b)
			fmt.Println(packed.name)
			return []file{packed}, err
		})
	case len(args) == 2 && args[0] == "binary":
		return forThisMachine(args[1], func(b *build) ([]file, error) { return []file{b.binary, b.notices}, nil })
	case len(args) == 1 && args[0] == "manifests":
		files, err := manifests()
		if err != nil {
			return err
		}
		return save(".", files)
	}
	return errors.New("usage: pack dist FOLDER [OS/ARCH...] | wheel FOLDER | binary FOLDER | manifests")
}

func forThisMachine(folder string, pack func(*build) ([]file, error)) error {
	b, err := compile(platform{runtime.GOOS, runtime.GOARCH})
	if err != nil {
		return err
	}
	files, err := pack(b)
	if err != nil {
		return err
	}
	return save(folder, files)
}

func dist(folder string, names []string) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	var sums []string
	keep := func(packed file, err error) error {
		if err == nil {
			err = save(folder, []file{packed})
		}
		if err == nil {
			fmt.Println(filepath.Join(folder, packed.name))
			sums = append(sums, fmt.Sprintf("%x  %s\n", sha256.Sum256(packed.data), packed.name))
		}
		return err
	}
	for _, p := range chosen {
		b, err := compile(p)
		if err != nil {
			return err
		}
		for _, pack := range []func(*build) (file, error){archive, wheel, npmPackage} {
			if err := keep(pack(b)); err != nil {
				return err
			}
		}
	}
	if err := keep(npmMainPackage()); err != nil {
		return err
	}
	const nameAt = 2 * sha256.Size
	slices.SortFunc(sums, func(a, b string) int { return strings.Compare(a[nameAt:], b[nameAt:]) })
	return save(folder, []file{{name: "SHA256SUMS", data: []byte(strings.Join(sums, ""))}})
}
