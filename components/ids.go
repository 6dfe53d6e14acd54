package components

import (
	"bytes"
	"encoding/hex"
	"fmt"

	"github.com/google/uuid"
)

// GUID is an identifier of the kind K, which only keeps one kind from being passed as another.
// It travels in lower case with hyphens, and is never reused.
type GUID[K any] [16]byte

type (
	entity    struct{}
	blueprint struct{}
	player    struct{}
	agent     struct{}
	event     struct{}
	planet    struct{}
	claim     struct{}
	prompt    struct{}
	order     struct{}
	group     struct{}
)

// The kinds of GUID.
type (
	EntityID    = GUID[entity]
	BlueprintID = GUID[blueprint]
	PlayerID    = GUID[player]
	AgentID     = GUID[agent]
	EventID     = GUID[event]
	PlanetID    = GUID[planet]
	ClaimID     = GUID[claim]
	PromptID    = GUID[prompt]
	OrderID     = GUID[order]
	GroupID     = GUID[group] // of a group of players
)

const guidLength = 36

// IsZero reports whether the id names nothing.
func (id GUID[K]) IsZero() bool { return id == GUID[K]{} }

// Compare orders ids by their bytes.
func (id GUID[K]) Compare(other GUID[K]) int { return bytes.Compare(id[:], other[:]) }

func (id GUID[K]) String() string { return string(appendGUID(nil, id)) }

// AppendText appends the id as it travels. It never fails.
func (id GUID[K]) AppendText(b []byte) ([]byte, error) { return appendGUID(b, id), nil }

// MarshalText returns the id as it travels.
func (id GUID[K]) MarshalText() ([]byte, error) { return id.AppendText(nil) }

// UnmarshalText reads the hyphenated form, in either letter case.
func (id *GUID[K]) UnmarshalText(text []byte) error {
	parsed, err := uuid.ParseBytes(text)
	if err != nil || len(text) != guidLength {
		return fmt.Errorf("%s is not a GUID", Quote(string(text)))
	}
	*id = GUID[K](parsed)
	return nil
}

func appendGUID(b []byte, id [16]byte) []byte {
	b = append(hex.AppendEncode(b, id[:4]), '-')
	b = append(hex.AppendEncode(b, id[4:6]), '-')
	b = append(hex.AppendEncode(b, id[6:8]), '-')
	b = append(hex.AppendEncode(b, id[8:10]), '-')
	return hex.AppendEncode(b, id[10:])
}

// OwnerID names whoever owns or acts. The kind is part of the identity, and the zero value is the world.
type OwnerID struct {
	Kind OwnerKind
	ID   [16]byte
}

var ownerWords = [...]string{OwnerWorld: "world", OwnerPlayer: "player", OwnerAgent: "agent", OwnerGroup: "group"}

// PlayerOwner returns a player's identity as an owner.
func PlayerOwner(id PlayerID) OwnerID { return OwnerID{OwnerPlayer, id} }

// IsWorld reports whether o is the world itself.
func (o OwnerID) IsWorld() bool { return o.Kind == OwnerWorld }

func (o OwnerID) String() string {
	text, _ := o.AppendText(nil)
	return string(text)
}

// AppendText appends "world", or the kind, a colon and the GUID.
func (o OwnerID) AppendText(b []byte) ([]byte, error) {
	if int(o.Kind) >= len(ownerWords) {
		return b, fmt.Errorf("%d is not a member of OwnerKind", o.Kind)
	}
	b = append(b, ownerWords[o.Kind]...)
	if o.IsWorld() {
		return b, nil
	}
	return appendGUID(append(b, ':'), o.ID), nil
}

// MarshalText returns the owner as it travels.
func (o OwnerID) MarshalText() ([]byte, error) { return o.AppendText(nil) }

// UnmarshalText reads an owner. The world is the bare word, never with a GUID.
func (o *OwnerID) UnmarshalText(text []byte) error {
	word, rest, hasID := bytes.Cut(text, []byte{':'})
	for kind, known := range ownerWords {
		var id PlayerID
		if known == string(word) && hasID == (OwnerKind(kind) != OwnerWorld) && (!hasID || id.UnmarshalText(rest) == nil) {
			*o = OwnerID{OwnerKind(kind), id}
			return nil
		}
	}
	return fmt.Errorf("%s is not an owner (world, player:GUID, agent:GUID or group:GUID)", Quote(string(text)))
}
