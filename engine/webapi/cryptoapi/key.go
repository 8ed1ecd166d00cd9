package cryptoapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/buffers"
	"github.com/hesod/hesod/engine/webapi/clone"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// key is a CryptoKey.
type key struct {
	wrapped.Value
	Type        string
	Algorithm   string
	Extractable bool
	Usages      []string
	Hash        string `json:",omitempty"`
	Curve       string `json:",omitempty"`
	// Bits is the length of a secret, or of an RSA modulus.
	Bits     int    `json:",omitempty"`
	Exponent []byte `json:",omitempty"`
	// Material is the secret, a private key in PKCS #8, or a public key's SubjectPublicKeyInfo.
	Material []byte
}

var allUsages = []string{"encrypt", "decrypt", "sign", "verify", "deriveKey", "deriveBits", "wrapKey", "unwrapKey"}

func init() {
	clone.Serializable[key]("CryptoKey")
	bind.DefineFor[*key](bind.Interface{Name: "CryptoKey", Members: func() []bind.Member {
		return []bind.Member{
			bind.Getter("type", func(_ bind.Call, k *key) any { return k.Type }),
			bind.Getter("extractable", func(_ bind.Call, k *key) any { return k.Extractable }),
			webidl.Same("algorithm", func(c bind.Call, k *key) any { return k.describe(c.Realm) }),
			webidl.Same("usages", func(_ bind.Call, k *key) any { return k.Usages }),
		}
	}})
}

func (k *key) algorithm() *algorithm { return algorithms[dom.Lower(k.Algorithm)] }

// UnmarshalJSON refuses a stored key that names what does not exist.
func (k *key) UnmarshalJSON(data []byte) error {
	type fields key
	if err := json.Unmarshal(data, (*fields)(k)); err != nil {
		return err
	}
	if a := k.algorithm(); a == nil || a.usages[k.Type] == "" && k.Type != "public" || strings.Contains(a.operations["importKey"], "hash") && hashes[k.Hash] == 0 {
		return errors.New("cryptoapi: the stored key is damaged")
	}
	return nil
}

func (k *key) describe(r *bind.Realm) bind.Dict {
	described := bind.Dict{"name", k.Algorithm}
	if k.Hash != "" {
		described = append(described, "hash", bind.Dict{"name", k.Hash})
	}
	switch {
	case k.Exponent != nil:
		return append(described, "modulusLength", k.Bits, "publicExponent", buffers.Uint8Array(r, bytes.Clone(k.Exponent)))
	case k.Curve != "":
		return append(described, "namedCurve", k.Curve)
	case k.Bits != 0:
		return append(described, "length", k.Bits)
	}
	return described
}

func keyArg(c bind.Call, i int) *key { return bind.Arg[*key](c, i, "CryptoKey") }

// grant is what script asks of a new key.
type grant struct {
	extractable bool
	usages      []string
}

// grantArgs reads arguments i and i+1.
func grantArgs(c bind.Call, i int) grant {
	var asked []string
	webidl.Sequence(c.Realm, c.Arg(i+1), func(v goja.Value) {
		usage := c.Text(v)
		webidl.Require(c.Realm, slices.Contains(allUsages, usage), "'%s' is not a valid key usage.", usage)
		asked = append(asked, usage)
	})
	return grant{c.Bool(i), slices.DeleteFunc(slices.Clone(allUsages), func(usage string) bool { return !slices.Contains(asked, usage) })}
}

// allow throws unless each usage suits a key of one of these types.
func (r *request) allow(g grant, types ...string) {
	for _, usage := range g.usages {
		suits := slices.ContainsFunc(types, func(keyType string) bool { return dom.HasToken(r.usages[keyType], usage) })
		r.need(suits, "SyntaxError", "Cannot create a key using the specified key usages.")
	}
}

// newKey makes a key with those of the usages that suit its type.
func (r *request) newKey(keyType string, g grant) *key {
	usages := slices.DeleteFunc(slices.Clone(g.usages), func(usage string) bool { return !dom.HasToken(r.usages[keyType], usage) })
	return &key{Type: keyType, Algorithm: r.name, Extractable: g.extractable, Usages: usages, Hash: r.hash, Curve: r.curve}
}

func (r *request) needUsages(k *key) *key {
	r.need(k.Type == "public" || len(k.Usages) > 0, "SyntaxError", "Usages cannot be empty when creating a key.")
	return k
}

// use throws unless the key is for this algorithm and usage.
func (r *request) use(k *key, usage string) {
	r.need(k.Algorithm == r.name, "InvalidAccessError", "key.algorithm does not match that of operation")
	r.need(slices.Contains(k.Usages, usage), "InvalidAccessError", "key.usages does not permit this operation")
}
