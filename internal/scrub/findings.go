package scrub

import "maps"

// Findings is what a table has collected, without stand-ins, in a form that can be stored.
type Findings struct {
	Secrets []finding
	Hosts   map[string]bool
}

type finding struct {
	_              struct{} `cbor:",toarray"`
	Value          string
	Kind           Kind
	Reach          reach
	Names, Cookies map[string]bool
}

// Findings gives what the table holds. It holds until the table is next added to.
func (t *Table) Findings() Findings {
	f := Findings{make([]finding, len(t.secrets)), t.hosts}
	for i, s := range t.secrets {
		f.Secrets[i] = finding{Value: s.Value, Kind: s.Kind, Reach: s.reach, Names: s.names, Cookies: s.cookies}
	}
	return f
}

// Recall adds what another table found, as if this one had.
func (t *Table) Recall(f Findings) {
	for host := range f.Hosts {
		t.NoteHost(host)
	}
	for _, found := range f.Secrets {
		if s := t.Add(found.Value, found.Kind); s != nil {
			s.reach = max(s.reach, found.Reach)
			maps.Copy(s.names, found.Names)
			maps.Copy(s.cookies, found.Cookies)
		}
	}
}
