package portable

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strconv"

	"github.com/google/uuid"

	"github.com/throng/throng/components"
)

// ID is a UUID of version 7. K only keeps one kind from being passed as another.
type ID[K any] [16]byte

type profile struct{}

// The kinds of id.
type (
	CharacterID = ID[Character]
	ItemID      = ID[Item]
	PetID       = ID[Pet]
	ProfileID   = ID[profile]
)

// Mint gives an id a value that has never been used.
func (id *ID[K]) Mint() { *id = ID[K](uuid.Must(uuid.NewV7())) }

// Derive gives an id the value that follows from a seed. It has the form of version 7, but tells no time.
func (id *ID[K]) Derive(seed []byte) { *id = ID[K](uuid.NewHash(sha256.New(), uuid.Nil, seed, 7)) }

// IsZero reports whether the id names nothing.
func (id ID[K]) IsZero() bool { return id == ID[K]{} }

// Compare orders ids by their bytes, and so by when they were minted.
func (id ID[K]) Compare(other ID[K]) int { return bytes.Compare(id[:], other[:]) }

func (id ID[K]) String() string { return uuid.UUID(id).String() }

// MarshalText writes the id in lower case, with hyphens.
func (id ID[K]) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads the hyphenated form, in either letter case, and refuses any version but 7.
func (id *ID[K]) UnmarshalText(text []byte) error {
	if err := (*components.GUID[K])(id).UnmarshalText(text); err != nil {
		return ForeignID.Because("%v", err)
	}
	return id.check()
}

func (id ID[K]) check() error {
	if u := uuid.UUID(id); u.Version() != 7 || u.Variant() != uuid.RFC4122 {
		return ForeignID.Because("%v is not a UUID of version 7", id)
	}
	return nil
}

// Hash is a SHA-256.
type Hash [sha256.Size]byte

func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// MarshalText writes the hash in hexadecimal.
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads a hash in hexadecimal.
func (h *Hash) UnmarshalText(text []byte) error {
	if len(text) == hex.EncodedLen(len(h)) {
		if _, err := hex.Decode(h[:], text); err == nil {
			return nil
		}
	}
	return Malformed.Because("%s is not a SHA-256 in hexadecimal", components.Quote(string(text)))
}

// ContentID names shipped content, as <namespace>:<kind>:<number>. A namespace may itself hold colons.
type ContentID struct {
	Namespace, Kind string
	Number          uint32
}

func (c ContentID) String() string {
	return c.Namespace + ":" + c.Kind + ":" + strconv.FormatUint(uint64(c.Number), 10)
}

const segment = `[a-z0-9_.-]+`

var (
	contentPattern   = regexp.MustCompile(`^(` + segment + `(?::` + segment + `)*):(` + segment + `):(0|[1-9][0-9]*)$`)
	extensionPattern = regexp.MustCompile(`^mod:` + segment + `$`)
	kindPattern      = regexp.MustCompile(`^` + segment + `(:` + segment + `)+$`)
	versionPattern   = regexp.MustCompile(`^[!-~]+$`)
)

func checkWord(text string, pattern *regexp.Regexp, what string) error {
	if err := MaxWordBytes.Check(len(text)); err != nil {
		return err
	}
	if !pattern.MatchString(text) {
		return Malformed.Because("%s is not %s", components.Quote(text), what)
	}
	return nil
}

// ParseContentID reads a content id. Each has exactly one spelling.
func ParseContentID(text string) (ContentID, error) {
	if err := checkWord(text, contentPattern, "a content id, such as core:throng:design:3"); err != nil {
		return ContentID{}, err
	}
	parts := contentPattern.FindStringSubmatch(text)
	number, err := strconv.ParseUint(parts[3], 10, 32)
	if err != nil {
		return ContentID{}, Malformed.Because("the number of %s does not fit in 32 bits", components.Quote(text))
	}
	return ContentID{parts[1], parts[2], uint32(number)}, nil
}

// CheckKind refuses a word that cannot name a collection.
func CheckKind(kind string) error {
	return checkWord(kind, kindPattern, "the kind of a collection, such as throng:biomes")
}
