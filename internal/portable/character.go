package portable

import (
	"crypto/sha256"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
)

// Character is all that travels. It holds no id of any realm. Its fields are written in this order.
type Character struct {
	FormatVersion uint64      `json:"formatVersion"`
	ID            CharacterID `json:"id"`
	Name          string      `json:"name"`
	Ruleset       string      `json:"ruleset"`
	Looks         Ref         `json:"body"`
	Health        float64     `json:"health"`
	Items         []Item      `json:"items"`
	Pets          []Pet       `json:"pets"`
	Designs       []Design    `json:"designs"`
	Extensions    Extensions  `json:"extensions"`
}

// Item is a stack, in a slot of the character or of one of its pets.
type Item struct {
	ID        ItemID `json:"id"`
	Container PetID  `json:"container,omitzero"`
	Slot      int    `json:"slot"`
	Name      string `json:"name"`
	Count     int    `json:"count"`
}

// Pet is an agent.
type Pet struct {
	ID     PetID     `json:"id"`
	Name   string    `json:"name"`
	Brain  string    `json:"brain"`
	Health float64   `json:"health"`
	Files  []PetFile `json:"files"`
	Memory []Memory  `json:"memory"`
}

// PetFile is a file or a folder on a pet's computer.
type PetFile struct {
	Path   string `json:"path"`
	Folder bool   `json:"folder,omitzero"`
	Data   []byte `json:"data,omitempty"`
}

// Memory is one thing that a pet remembers. Both are bytes, as Lua's strings are; the value is JSON.
type Memory struct {
	Key   []byte `json:"key"`
	Value []byte `json:"value"`
}

// Ref names a design: a shipped one by its [ContentID], and one that the character carries by its Key.
type Ref string

const carriedPrefix = "sha256:"

// Carried reports whether the design is one of the character's.
func (r Ref) Carried() bool { return strings.HasPrefix(string(r), carriedPrefix) }

// Design is a player's design, whole. Its Key is the hash of the rest of it, so no design can include itself.
type Design struct {
	Key  Ref    `json:"key,omitzero"`
	Name string `json:"name"`
	// Author is the pet that wrote it, or zero for the character.
	Author PetID `json:"author,omitzero"`
	// Borrowed marks somebody else's design, or a superseded one, that is carried because it is worn or included.
	Borrowed bool      `json:"borrowed,omitzero"`
	Includes []Include `json:"includes"` // in their author's order
	// Definition is the rest, in the socket's spelling. Only a realm judges it.
	Definition jsontext.Value `json:"definition"`
}

// Include is a design that is built as a piece of another.
type Include struct {
	Design   Ref             `json:"design"`
	Offset   components.Vec3 `json:"offset"`
	Rotation components.Vec3 `json:"rotation"`
	Tag      string          `json:"tag,omitzero"`
}

// Keyed returns the design with its definition in canonical form, and with the Key that it then has.
func (d Design) Keyed() (Design, error) {
	if err := MaxDesignBytes.Check(len(d.Definition)); err != nil {
		return d, err
	}
	d.Key, d.Definition = "", d.Definition.Clone()
	if d.Definition.Canonicalize(jsontext.AllowDuplicateNames(false)) != nil || d.Definition.Kind() != '{' {
		return d, Malformed.Because("the definition of the design %s is not a JSON object", components.Quote(d.Name))
	}
	text, err := json.Marshal(d)
	if err != nil {
		return d, Malformed.Because("the design %s: %.200v", components.Quote(d.Name), err)
	}
	d.Key = Ref(carriedPrefix + Hash(sha256.Sum256(text)).String())
	return d, nil
}

// Extensions is what modules keep with a character, by namespace: mod:<module>.
type Extensions map[string]Extension

// Extension is one module's data. Nothing here looks inside the payload.
type Extension struct {
	ModuleVersion string `json:"moduleVersion"`
	FormatVersion uint64 `json:"formatVersion"` // of this container
	ContentHash   Hash   `json:"contentHash"`
	Payload       []byte `json:"payload"`
}

// NewExtension wraps a module's bytes.
func NewExtension(moduleVersion string, payload []byte) Extension {
	return Extension{moduleVersion, ExtensionFormatVersion, sha256.Sum256(payload), payload}
}
