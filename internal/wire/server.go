package wire

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
)

// Bootstrap answers Hello.
type Bootstrap struct {
	ProtocolVersion int
	Ticks           components.Ticks
	World           WorldFacts
	Player          *Player
}

// WorldFacts is what a client must know of a world to draw it.
type WorldFacts struct {
	Seed             int64
	ChunkSizeMeters  int
	RegionSizeChunks int
	ViewRadiusChunks int
	Speed            int
	Name             string
	RadiusMeters     int
}

// Player is who a connection is. Token is sent once, on registering or for a ticket.
type Player struct {
	ID        components.PlayerID `json:"Id"`
	LoginName string
	Owner     components.OwnerID
	Body      components.EntityID
	Token     string `json:",omitzero"`
}

// ChunkSnapshot is a chunk that has come into view. The feed writes it piece by piece.
type ChunkSnapshot struct {
	Chunk    components.Chunk
	Ticks    components.Ticks
	Terrain  Terrain
	Claim    *Claim           `json:",omitzero"`
	Entities []jsontext.Value `shape:"list of Entity"`
}

// Terrain is a chunk's 17 by 17 points, X fastest.
type Terrain struct {
	Heights []float64
	Biomes  []int
}

// ChunkUnload is a chunk that has left the view, with all that is in it.
type ChunkUnload struct {
	Chunk components.Chunk
}

// WorldUpdate is what changed within the view. The feed writes it piece by piece.
type WorldUpdate struct {
	Ticks    components.Ticks
	Entities []jsontext.Value `shape:"list of Entity"`
	Removed  []components.EntityID
}

// Claim is what anyone may know of land that is held.
type Claim struct {
	ID        components.ClaimID `json:"Id"`
	Owner     components.OwnerID
	OwnerName string
	Chunks    []components.Chunk
	Public    components.Permission
	Grants    []components.Grant `json:",omitempty"` // only for its holder, in a result or on connecting
}

// Changed is an entity of a world_update that has only what has changed.
type Changed struct {
	ID         components.EntityID `json:"Id"`
	Components components.Set
}

// ClaimUpdate is a claim that is new or changed, or the id of one that has ended.
type ClaimUpdate struct {
	Claim    *Claim             `json:",omitzero"`
	Released components.ClaimID `json:",omitzero"`
}

// DesignUpdate names a design that has been replaced or deleted, so that a copy of it is out of date.
type DesignUpdate struct {
	ID components.BlueprintID `json:"Id"`
}

// Chat is a line that somebody said. A Direct one names who it was for, since its speaker is sent it too.
type Chat struct {
	ID       components.EventID `json:"Id"`
	Scope    components.ChatScope
	From     components.OwnerID
	FromName string
	ToName   string `json:",omitzero"`
	// Entity is the thing whose script spoke, and OwnerName who answers for a thing or an agent. Only they have one.
	Entity    components.EntityID `json:",omitzero"`
	OwnerName string              `json:",omitzero"`
	Text      string
	Ticks     components.Ticks
	Realm     string `json:",omitzero"` // where it was said, if that is another realm
}

// Prompt is a question that a thing puts to a player.
type Prompt struct {
	PromptID components.PromptID `json:"PromptId"`
	From     components.EntityID
	Question string
	Answers  []string
	Fields   []Field `json:",omitempty"`
	// Give and Take are what a yes would move. A script's own question has neither, whatever its words.
	Give, Take map[string]int `json:",omitempty"`
	// Holds is what is in a thing that is being handed over. A yes is refused if any of it has gone.
	Holds map[string]int `json:",omitempty"`
	// OfferedBy is the login name of the player whose offer this is. A script's question has none.
	OfferedBy string `json:",omitzero"`
	ExpiresAt components.Ticks
}

// PromptClosed tells both sides that a question is over. With no Option, it had no answer.
type PromptClosed struct {
	PromptID components.PromptID `json:"PromptId"`
	Option   int                 `json:",omitzero"`
}

// SimulationState tells everybody the world's speed.
type SimulationState struct {
	Speed int
	Ticks components.Ticks
}

// Pong answers Ping.
type Pong struct {
	Nonce jsontext.Value `json:",omitzero"`
	Ticks components.Ticks
}

// Error refuses a message that has no Result.
type Error struct {
	Message           string
	Code              Code
	RequestID         string    `json:"RequestId,omitzero"`
	RetryAfterSeconds float64   `json:",omitzero"`
	Exclusion         Exclusion `json:",omitzero"`
	Onward
}

// ErrorOf returns a refusal as a message.
func ErrorOf(refusal *Refusal) *Error {
	return &Error{
		Message: refusal.Sentence, Code: refusal.Code, RetryAfterSeconds: refusal.retrySeconds(),
		Exclusion: refusal.Exclusion, Onward: refusal.Onward,
	}
}

func (*Bootstrap) MessageType() string       { return "world_bootstrap" }
func (*ChunkSnapshot) MessageType() string   { return "chunk_snapshot" }
func (*ChunkUnload) MessageType() string     { return "chunk_unload" }
func (*WorldUpdate) MessageType() string     { return "world_update" }
func (*Result) MessageType() string          { return "action_result" }
func (*ClaimUpdate) MessageType() string     { return "claim_update" }
func (*DesignUpdate) MessageType() string    { return "design_update" }
func (*Chat) MessageType() string            { return "chat" }
func (*Prompt) MessageType() string          { return "prompt" }
func (*PromptClosed) MessageType() string    { return "prompt_closed" }
func (*SimulationState) MessageType() string { return "simulation_state" }
func (*Pong) MessageType() string            { return "pong" }
func (*Error) MessageType() string           { return "error" }

// ServerMessages returns an empty one of each message that a server may send.
func ServerMessages() []Message {
	return []Message{
		&Bootstrap{}, &ChunkSnapshot{}, &ChunkUnload{}, &WorldUpdate{}, &Result{}, &ClaimUpdate{}, &DesignUpdate{},
		&Chat{}, &Prompt{}, &PromptClosed{}, &ScriptOutput{}, &AgentList{}, &SimulationState{}, &Pong{}, &Error{},
		&TerrainUpdate{},
		&GroupUpdate{}, &MuteUpdate{},
	}
}

var newServerMessage = makerOf(ServerMessages())

// DecodeServer reads a server's message.
func DecodeServer(data []byte) (Message, error) {
	message, rest, err := untag(data, "type", newServerMessage)
	if err != nil {
		return nil, err
	}
	return message, codec.Decode(rest, &message)
}
