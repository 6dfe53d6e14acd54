package portable

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
)

// Canonical checks a character and returns the one JSON text that it and all its equals have. It changes nothing.
func (c *Character) Canonical() ([]byte, error) {
	n, err := c.normal()
	if err == nil {
		err = n.check()
	}
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(n, json.Deterministic(true))
	if err != nil {
		return nil, Malformed.Because("%.200v", err)
	}
	if _, err := survey(text); err != nil { // what is written can always be read
		return nil, err
	}
	return text, nil
}

// normal returns a copy in which every set is sorted, and holds nothing twice.
func (c *Character) normal() (*Character, error) {
	n := *c
	n.Items = set(c.Items, func(a, b Item) int {
		return cmp.Or(a.Container.Compare(b.Container), cmp.Compare(a.Slot, b.Slot))
	})
	n.Pets = slices.Clone(c.Pets)
	for i := range n.Pets {
		p := &n.Pets[i]
		p.Files = set(p.Files, func(a, b PetFile) int { return cmp.Compare(a.Path, b.Path) })
		p.Memory = set(p.Memory, func(a, b Memory) int { return bytes.Compare(a.Key, b.Key) })
	}
	n.Pets = set(n.Pets, func(a, b Pet) int { return a.ID.Compare(b.ID) })
	n.Designs = slices.Clone(c.Designs)
	for i, d := range c.Designs {
		var err error
		if n.Designs[i], err = d.Keyed(); err != nil {
			return nil, err
		} else if n.Designs[i].Key != d.Key {
			return nil, HashMismatch.Because("the design %.64q does not match its key", d.Name)
		}
	}
	n.Designs = set(n.Designs, func(a, b Design) int { return cmp.Compare(a.Key, b.Key) })
	return &n, nil
}

// set sorts a copy of a list and drops exact repeats. Two that differ in the same place stay, for check to refuse.
func set[T any](list []T, place func(a, b T) int) []T {
	sorted := slices.SortedFunc(slices.Values(list), place)
	return slices.CompactFunc(sorted, func(a, b T) bool { return place(a, b) == 0 && reflect.DeepEqual(a, b) })
}

// Parse reads a character's canonical JSON, and refuses any other text.
func Parse(text []byte) (*Character, error) {
	version, err := survey(text)
	if err == nil {
		err = CheckVersion("the character", version, CharacterFormatVersion)
	}
	if err != nil {
		return nil, err
	}
	c := new(Character)
	// A name that is given twice is caught below, with no table of every name.
	err = json.Unmarshal(text, c, json.RejectUnknownMembers(true), jsontext.AllowDuplicateNames(true),
		json.WithUnmarshalers(json.JoinUnmarshalers(
			counted[Item](MaxItems), counted[Pet](MaxPets), counted[PetFile](MaxFiles), counted[Memory](MaxMemories),
			counted[Design](MaxDesigns), counted[Include](MaxIncludes), counted[Extension](MaxExtensions))))
	if named, ok := errors.AsType[*refusal](err); ok {
		return nil, named
	} else if err != nil {
		return nil, Malformed.Because("%.300v", codec.Explain(err))
	}
	again, err := c.Canonical()
	if err != nil {
		return nil, err
	}
	if !bytes.Equal(again, text) {
		return nil, Malformed.Because("the character's JSON is not in canonical form")
	}
	return c, nil
}

// counted stops the reading at the first value of a type that is over a limit, before it takes any memory.
func counted[T any](most Limit) *json.Unmarshalers {
	seen := 0
	return json.UnmarshalFromFunc(func(*jsontext.Decoder, *T) error {
		seen++
		return cmp.Or(most.Check(seen), errors.ErrUnsupported) // which has it read as usual
	})
}

// survey bounds a text's size and depth, and finds its version without regard to its shape.
func survey(text []byte) (version uint64, err error) {
	if err := MaxCanonicalBytes.Check(len(text)); err != nil {
		return 0, err
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
	for isVersion := false; version <= CharacterFormatVersion; {
		token, err := dec.ReadToken()
		switch {
		case err == io.EOF: //nolint:errorlint // a wrapped one is not the end
			return version, nil
		case err != nil:
			return 0, Malformed.Because("%.300v", codec.Explain(err))
		case dec.StackDepth() > MaxNesting.Value:
			return 0, MaxNesting.Exceeded()
		case isVersion && token.Kind() == '0':
			version, _ = token.Uint() // one that is not whole is refused with the shape
		}
		in, tokens := dec.StackIndex(dec.StackDepth())
		isVersion = dec.StackDepth() == 1 && in == '{' && tokens%2 == 1 && token.String() == "formatVersion"
	}
	return version, nil
}
