package cryptoapi

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/buffers"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

// jwk is a JSON Web Key.
type jwk struct {
	// Members has those that are strings.
	Members map[string]string `json:"-"`
	// Operations and Extractable are nil if the key does not say.
	Operations  []string `json:"key_ops"`
	Extractable *bool    `json:"ext"`
}

func jwkArg(c bind.Call, i int) *jwk {
	_, isBuffer := buffers.Bytes(c.Realm, c.Arg(i))
	webidl.Require(c.Realm, !isBuffer, "Key data must be an object for JWK import")
	webidl.NeedDictionary(c, i)
	web := &jwk{Members: map[string]string{}}
	for name := range strings.FieldsSeq("alg crv d dp dq e ext k key_ops kty n p q qi use x y") {
		switch value := c.Option(i, name); {
		case value == nil:
		case name == "ext":
			web.Extractable = new(value.ToBoolean())
		case name == "key_ops":
			web.Operations = webidl.Strings(c.Realm, value)
		default:
			web.Members[name] = c.Text(value)
		}
	}
	return web
}

// UnmarshalJSON reads a key that was wrapped.
func (web *jwk) UnmarshalJSON(data []byte) error {
	var all map[string]any
	if err := json.Unmarshal(data, &all); err != nil {
		return err
	}
	web.Members = map[string]string{}
	for name, value := range all {
		if text, ok := value.(string); ok {
			web.Members[name] = text
		}
	}
	type fields jwk
	return json.Unmarshal(data, (*fields)(web))
}

func (web *jwk) all() map[string]any {
	all := map[string]any{"key_ops": append([]string{}, web.Operations...), "ext": *web.Extractable}
	for name, value := range web.Members {
		all[name] = value
	}
	return all
}

func (web *jwk) dictionary() (d bind.Dict) {
	all := web.all()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		d = append(d, name, all[name])
	}
	return d
}

func (web *jwk) text(c bind.Call) []byte {
	text, err := json.Marshal(web.all())
	c.Check(err)
	return text
}

func (web *jwk) has(name string) bool {
	_, has := web.Members[name]
	return has
}

func (web *jwk) bytes(r *request, name string) []byte {
	data, err := base64.RawURLEncoding.DecodeString(web.Members[name])
	r.need(web.has(name) && err == nil, "DataError", `The JWK member "`+name+`" is missing or is not base64url without padding.`)
	return data
}

func (web *jwk) set(name string, data []byte) {
	web.Members[name] = base64.RawURLEncoding.EncodeToString(data)
}

// mustPermit throws if what the key says of itself rules out k, which was made from it.
func (web *jwk) mustPermit(r *request, k *key) {
	consistent := func(ok bool, member string) {
		r.need(ok, "DataError", `The JWK "`+member+`" member is inconsistent with the call.`)
	}
	use := "enc"
	if r.sign != nil {
		use = "sig"
	}
	consistent(!web.has("use") || len(k.Usages) == 0 || web.Members["use"] == use, "use")
	consistent(web.Extractable == nil || *web.Extractable || !k.Extractable, "ext")
	if web.Operations != nil {
		distinct := slices.Compact(slices.Sorted(slices.Values(web.Operations)))
		lacking := slices.ContainsFunc(k.Usages, func(usage string) bool { return !slices.Contains(distinct, usage) })
		consistent(len(distinct) == len(web.Operations) && !lacking, "key_ops")
	}
	if name := web.Members["alg"]; web.has("alg") && r.jwkName != nil {
		consistent(name == r.jwkName(k) || name == "EdDSA" && r.name == "Ed25519", "alg")
	}
}

func (r *request) exportJWK(k *key) *jwk {
	web := &jwk{Members: map[string]string{"kty": "oct"}, Operations: k.Usages, Extractable: &k.Extractable}
	// An ECDSA key may be used with any hash, so its name is checked on import but never written.
	if r.jwkName != nil && k.Curve == "" {
		web.Members["alg"] = r.jwkName(k)
	}
	if r.pair == nil {
		web.set("k", k.Material)
		return web
	}
	web.Members["kty"] = r.pair.keyType
	r.pair.toJWK(r, parsed[any](r, k), web)
	return web
}
