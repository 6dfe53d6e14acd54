package portable_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/klauspost/compress/zstd"
	"pgregory.net/rapid"

	"github.com/throng/throng/internal/portable"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func minted[K any]() (id portable.ID[K]) {
	id.Mint()
	return id
}

const settler = "core:throng:design:1"

func sample() *portable.Character {
	pet := portable.Pet{
		ID: minted[portable.Pet](), Name: "Tin", Brain: "lua", Health: 100,
		Files:  []portable.PetFile{{Path: "/a", Data: []byte{0xff}}},
		Memory: []portable.Memory{{Key: []byte("k"), Value: []byte("1")}},
	}
	return &portable.Character{
		FormatVersion: 1, ID: minted[portable.Character](), Name: "ada", Ruleset: "standard", Looks: settler, Health: 100,
		Items: []portable.Item{
			{ID: minted[portable.Item](), Name: "wood", Count: 3},
			{ID: minted[portable.Item](), Container: pet.ID, Name: "wood", Count: 1},
		},
		Pets:       []portable.Pet{pet},
		Designs:    []portable.Design{must(portable.Design{Name: "Box", Definition: []byte(`{"Parts":[]}`)}.Keyed())},
		Extensions: portable.Extensions{"mod:weather": portable.NewExtension("1.0", []byte("rain"))},
	}
}

// envelope wraps any text as another writer might, with the right hash.
func envelope(text []byte, options ...zstd.EOption) portable.Snapshot {
	hash := sha256.Sum256(text)
	out := bytes.NewBuffer(append([]byte{1}, hash[:]...))
	w := must(zstd.NewWriter(out, append(options, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<17))...))
	must(w.Write(text))
	must(0, w.Close())
	return out.Bytes()
}

func anyCharacter(t *rapid.T) *portable.Character {
	c, word := sample(), rapid.StringMatching(`[a-z]{1,6}`)
	words := func(label string) []string { return rapid.SliceOfNDistinct(word, 0, 4, rapid.ID).Draw(t, label) }
	c.Items, c.Pets, c.Health = nil, nil, rapid.Float64Range(0.001, 100).Draw(t, "health")
	containers := []portable.PetID{{}}
	for _, name := range words("pets") {
		pet := portable.Pet{ID: minted[portable.Pet](), Name: name, Brain: "city", Health: 1}
		for _, path := range words("files") {
			pet.Files = append(pet.Files, portable.PetFile{Path: "/" + path, Data: rapid.SliceOf(rapid.Byte()).Draw(t, "data")})
			pet.Memory = append(pet.Memory, portable.Memory{Key: []byte(path + "\xff"), Value: []byte("true")})
		}
		c.Pets, containers = append(c.Pets, pet), append(containers, pet.ID)
	}
	for _, container := range containers {
		for slot, name := range words("items") {
			c.Items = append(c.Items, portable.Item{
				ID: minted[portable.Item](), Container: container, Slot: slot, Name: name, Count: slot + 1,
			})
		}
	}
	for _, name := range words("designs") {
		c.Designs = append(c.Designs, must(portable.Design{
			Name: name, Includes: []portable.Include{{Design: c.Designs[0].Key}}, Definition: []byte(`{"a":1,"b":[2.5]}`),
		}.Keyed()))
		c.Extensions["mod:"+name] = portable.NewExtension("2", []byte(name))
	}
	return c
}

func jumbled[T any](t *rapid.T, list []T) []T {
	list = slices.Concat(list, list[:rapid.IntRange(0, len(list)).Draw(t, "repeats")])
	return rapid.Permutation(list).Draw(t, "order")
}

func TestEqualCharactersHashEquallyWhateverTheirOrderOrCompressor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyCharacter(t)
		sealed, other := must(portable.Seal(c)), *c
		other.Items, other.Pets, other.Designs = jumbled(t, c.Items), jumbled(t, c.Pets), jumbled(t, c.Designs)
		for i, pet := range other.Pets {
			other.Pets[i].Files, other.Pets[i].Memory = jumbled(t, pet.Files), jumbled(t, pet.Memory)
		}
		for i, d := range other.Designs {
			if d.Name != "Box" {
				other.Designs[i].Definition = []byte(`{ "b": [25e-1], "\u0061": 1.0 }`)
			}
		}
		level := rapid.SampledFrom([]zstd.EncoderLevel{zstd.SpeedFastest, zstd.SpeedDefault}).Draw(t, "level")
		foreign := envelope(must(other.Canonical()), zstd.WithEncoderLevel(level), zstd.WithEncoderCRC(false),
			zstd.WithNoEntropyCompression(rapid.Bool().Draw(t, "raw")))
		if bytes.Equal(foreign, sealed) {
			t.Fatal("the other compressor is no other")
		}
		if again := must(portable.Seal(must(portable.Open(foreign)))); foreign.Hash() != sealed.Hash() ||
			again.Hash() != sealed.Hash() {
			t.Fatalf("the hashes are %v, %v and %v", sealed.Hash(), foreign.Hash(), again.Hash())
		}
		if other.Health /= 2; must(portable.Seal(&other)).Hash() == sealed.Hash() {
			t.Fatal("a character that differs has the same hash")
		}
	})
}

func refusedAs(t *testing.T, err error, fault portable.Fault, words string) {
	t.Helper()
	if !errors.Is(err, fault) || !strings.HasPrefix(err.Error(), string(fault)+": ") ||
		!strings.Contains(err.Error(), words) || len(err.Error()) > 500 {
		t.Errorf("got %.600v, want %s and %q", err, fault, words)
	}
}

func TestACharacterThatIsWrongIsNotWritten(t *testing.T) {
	type character = portable.Character
	for words, wrong := range map[string]struct {
		fault  portable.Fault
		change func(*character)
	}{
		"not a UUID of version 7":  {portable.ForeignID, func(c *character) { c.ID = portable.CharacterID(uuid.New()) }},
		"00000000-0000":            {portable.ForeignID, func(c *character) { c.Items[0].ID = portable.ItemID{} }},
		"not one of the character": {portable.BrokenContainer, func(c *character) { c.Items[1].Container.Mint() }},
		"which is not one": {portable.BrokenContainer, func(c *character) {
			c.Items[1].Container = portable.PetID(c.Items[0].ID)
		}},
		"two items are in slot 0": {portable.BrokenContainer, func(c *character) {
			c.Items[1].Container, c.Items[1].Name = portable.PetID{}, "stone"
		}},
		"two items have the id": {portable.BrokenContainer, func(c *character) { c.Items[1].ID = c.Items[0].ID }},
		"two stacks": {portable.BrokenContainer, func(c *character) {
			c.Items[1].Container, c.Items[1].Slot = portable.PetID{}, 1
		}},
		"in slot -1": {portable.BrokenContainer, func(c *character) { c.Items[0].Slot = -1 }},
		"two pets": {portable.BrokenContainer, func(c *character) {
			c.Pets = append(c.Pets, portable.Pet{ID: c.Pets[0].ID})
		}},
		"MaxSlots (1024)": {portable.OverLimit, func(c *character) { c.Items[0].Slot = 1024 }},
		"MaxStackCount":   {portable.OverLimit, func(c *character) { c.Items[0].Count = 1_000_001 }},
		"MaxHealth":       {portable.OverLimit, func(c *character) { c.Pets[0].Health = math.Inf(1) }},
		"MaxPetFileBytes": {portable.OverLimit, func(c *character) {
			c.Pets[0].Files[0].Data = make([]byte, 1<<20+1)
		}},
		"MaxMemoryKeyBytes": {portable.OverLimit, func(c *character) { c.Pets[0].Memory[0].Key = make([]byte, 1025) }},
		"MaxMemoryBytes": {portable.OverLimit, func(c *character) {
			c.Pets[0].Memory[0].Value = make([]byte, 65537)
		}},
		"MaxDesignBytes": {portable.OverLimit, func(c *character) {
			c.Designs[0].Definition = make([]byte, 2<<20+1)
		}},
		"MaxExtensionBytes": {portable.OverLimit, func(c *character) {
			c.Extensions["mod:a"] = portable.NewExtension("1", make([]byte, 1<<20+1))
		}},
		"MaxWordBytes": {portable.OverLimit, func(c *character) {
			c.Looks = portable.Ref(strings.Repeat("a:", 64) + "1")
		}},
		"does not match its key": {portable.HashMismatch, func(c *character) { c.Designs[0].Name = "Other" }},
		"does not carry it":      {portable.Malformed, func(c *character) { c.Looks = "sha256:00" }},
		"is not a content id":    {portable.Malformed, func(c *character) { c.Looks = portable.Ref(uuid.NewString()) }},
		"a count of 0":           {portable.Malformed, func(c *character) { c.Items[0].Count = 0 }},
		"control characters":     {portable.Malformed, func(c *character) { c.Name = "ada\x1b[2J" }},
		"is not a path":          {portable.Malformed, func(c *character) { c.Pets[0].Files[0].Path = "/../etc" }},
		"two files": {portable.Malformed, func(c *character) {
			c.Pets[0].Files = append(c.Pets[0].Files, portable.PetFile{Path: "/a"})
		}},
		"namespace of an ext": {portable.Malformed, func(c *character) {
			c.Extensions["weather"] = c.Extensions["mod:weather"]
		}},
	} {
		c := sample()
		wrong.change(c)
		_, err := portable.Seal(c)
		refusedAs(t, err, wrong.fault, words)
	}
}

func TestJSONThatIsWrongIsRefusedByName(t *testing.T) {
	c := sample()
	text, many := string(must(c.Canonical())), func(n int) string { return strings.Repeat("{},", n) }
	extensions := ""
	for i := range 65 {
		extensions += fmt.Sprintf(`"mod:%d":{},`, i)
	}
	for _, wrong := range []struct {
		old, new string
		fault    portable.Fault
		words    string
	}{
		{`{"formatVersion":1,`, `{"wings":[{"formatVersion":1}],"formatVersion":2,`, portable.NewerVersion, "the character has format 2"},
		{`{"formatVersion":1,`, `{`, portable.Malformed, "no format version"},
		{`"formatVersion":1,"contentHash"`, `"formatVersion":2,"contentHash"`, portable.NewerVersion, `"mod:weather" has format 2`},
		{`"cmFpbg=="`, `"c25vdw=="`, portable.HashMismatch, "mod:weather"},
		{c.ID.String(), uuid.NewString(), portable.ForeignID, "version 7"},
		{c.Items[0].ID.String(), uuid.Nil.String(), portable.ForeignID, "version 7"},
		{c.Pets[0].ID.String(), "7", portable.ForeignID, "not a GUID"},
		{`"container":"` + c.Pets[0].ID.String(), `"container":"` + c.ID.String(), portable.BrokenContainer, "not one of"},
		{`"name":"ada"`, `"name":"ada","money":5`, portable.Malformed, "not a known field"},
		{`"name":"ada"`, `"name":"eve","name":"ada"`, portable.Malformed, "canonical"},
		{`"name":"ada"`, `"name": "ada"`, portable.Malformed, "canonical"},
		{`"items":[`, `"items":[` + many(65_537), portable.OverLimit, "MaxItems"},
		{`"pets":[`, `"pets":[` + many(1025), portable.OverLimit, "MaxPets"},
		{`"files":[`, `"files":[` + many(65_537), portable.OverLimit, "MaxFiles"},
		{`"memory":[`, `"memory":[` + many(65_537), portable.OverLimit, "MaxMemories"},
		{`"designs":[`, `"designs":[` + many(4097), portable.OverLimit, "MaxDesigns"},
		{`"includes":[`, `"includes":[` + many(65_537) + "{}", portable.OverLimit, "MaxIncludes"},
		{`"extensions":{`, `"extensions":{` + extensions, portable.OverLimit, "MaxExtensions"},
		{`"Parts":[]`, `"Parts":` + strings.Repeat("[", 65) + strings.Repeat("]", 65), portable.OverLimit, "MaxNesting"},
	} {
		if !strings.Contains(text, wrong.old) {
			t.Fatalf("%s is not in %s", wrong.old, text)
		}
		_, err := portable.Open(envelope([]byte(strings.Replace(text, wrong.old, wrong.new, 1))))
		refusedAs(t, err, wrong.fault, wrong.words)
	}
}

func TestContentIDs(t *testing.T) {
	if id := must(portable.ParseContentID("mod:rail:core:item:7")); id != (portable.ContentID{Namespace: "mod:rail:core",
		Kind: "item", Number: 7}) {
		t.Errorf("got %+v", id)
	}
	for _, text := range []string{"design:3", "core:design:03", "core::design:3", "core:design:4294967296",
		"Core:design:3", "core:design:3\n"} {
		if _, err := portable.ParseContentID(text); !errors.Is(err, portable.Malformed) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
