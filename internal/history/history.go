// Package history is the log of what happened in a world, kept in its store and bounded in age and bytes.
// [Log] writes it, in the batch of the change that it records; [Read] pages through it on any goroutine.
//
// Events are numbered, and neither of an event's times is before those of the one before. So the rows are their own
// index by time. Each is also in two indexes of empty rows, which find an actor's events and those of a kind.
package history

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wild"
)

// Event is one entry, as it is stored.
type Event struct {
	ID       components.EventID `json:"Id"` // starts with its number
	Kind     components.WorldEventKind
	Ticks    components.Ticks
	Time     time.Time
	Actor    components.OwnerID
	Subject  string                               `json:",omitzero"` // the id of a thing, a claim, a design or a player
	Position components.Optional[components.Vec3] `json:",omitzero"`
	Summary  string
	Undo     *Undo `json:",omitzero"` // stays last, for decodeHead
}

// decodeHead reads all of an event but its Undo, which may be megabytes.
func decodeHead(row []byte) (*Event, error) {
	// Quotes within a string are escaped, so only the field's name can match.
	if head, _, found := bytes.Cut(row, []byte(`,"Undo":`)); found {
		row = append(slices.Clip(head), '}')
	}
	event := new(Event)
	return event, codec.Decode(row, event)
}

// roughBytes returns a little more than the size of an event's row, as a rule.
func (e *Event) roughBytes() int {
	const eventBytes, entryBytes = 1024, 64
	total := eventBytes
	if e.Undo == nil {
		return total
	}
	total += 4 * entryBytes * len(e.Undo.Overrides)
	if file := e.Undo.File; file != nil {
		total += base64.StdEncoding.EncodedLen(len(file.Text))
	}
	for _, piece := range e.Undo.Demolished {
		total += entryBytes + len(piece)
	}
	for _, m := range e.Undo.Machines {
		total += 2 * entryBytes
		for path, row := range m.Rows {
			total += entryBytes + len(path) + base64.StdEncoding.EncodedLen(len(row))
		}
	}
	return total
}

// Undo is what it would take to reverse a deed. It holds private components, so it is never served.
type Undo struct {
	Built      []components.EntityID `json:",omitempty"`
	Paid       map[string]int        `json:",omitempty"` // out of the builder's inventory
	Felled     []components.EntityID `json:",omitempty"` // natural objects
	Demolished []jsontext.Value      `json:",omitempty"` // each piece, whole
	Discarded  map[string]int        `json:",omitempty"` // what the pieces held and their owner did not receive
	Gained     map[string]int        `json:",omitempty"` // by whoever felled
	Machines   []Machine             `json:",omitempty"`
	Overrides  wild.NaturalOverrides `json:",omitempty"` // those that the felled had

	Stocked map[string]int         `json:",omitempty"` // what a building made from nothing
	Version string                 `json:",omitzero"`  // of the design of what was demolished
	Ground  *terrain.Change        `json:",omitzero"`
	From    *components.Transform  `json:",omitzero"` // where a thing was moved from
	Design  components.BlueprintID `json:",omitzero"` // what a thing was upgraded from

	// The rest is kept only of a deed on what is not its actor's. Such an upgrade also fills in Demolished, Discarded
	// and Machines, with the thing as it was and the files that it lost.
	Owner    *components.OwnerID    `json:",omitzero"` // of the thing, at the time
	Upgraded components.BlueprintID `json:",omitzero"` // to this
	Move     *Move                  `json:",omitzero"`
	Rename   *Rename                `json:",omitzero"`
	Items    *Items                 `json:",omitzero"`
	File     *File                  `json:",omitzero"`
	Scripts  *Scripts               `json:",omitzero"`
}

// Machine is the computer of a piece that was demolished.
type Machine struct {
	Entity  components.EntityID
	Rows    map[string][]byte `json:",omitempty"` // by path
	Running []string          `json:",omitempty"`
}

// Space is the first byte of every key of the history.
const Space = 'h'

// The second byte of a key. A number is 6 bytes, and an actor is its kind and its id.
const (
	extentRow  = 'x'
	eventRows  = 'e' // + number
	actorIndex = 'a' // + actor + number
	guestIndex = 'g' // as actorIndex, and in its place for guestKinds
	undoneRows = 'u' // + number: it has been rolled back
	kindIndex  = 'k' // + kind + number
)

const numberBytes = 6

type number uint64

func (n number) append(b []byte) []byte {
	var whole [8]byte
	binary.BigEndian.PutUint64(whole[:], uint64(n))
	return append(b, whole[8-numberBytes:]...)
}

func readNumber(b []byte) number {
	var whole [8]byte
	copy(whole[8-numberBytes:], b)
	return number(binary.BigEndian.Uint64(whole[:]))
}

func eventPrefix() []byte { return []byte{Space, eventRows} }

func undoneKey(n number) []byte { return n.append([]byte{Space, undoneRows}) }

// guestKinds are recorded only of what is done to another's things. They have an index of their own, so that however
// many there are, [LastDeed] reaches as far back.
var guestKinds = []components.WorldEventKind{
	components.EventItemsHandled, components.EventEntityRenamed, components.EventEntityProgrammed,
}

func actorPrefix(index byte, actor components.OwnerID) []byte {
	return append([]byte{Space, index, byte(actor.Kind)}, actor.ID[:]...)
}

func kindPrefix(kind components.WorldEventKind) []byte { return []byte{Space, kindIndex, byte(kind)} }

// keys returns the key of an event's row, and then those of its indexes.
func (e *Event) keys() [3][]byte {
	n, index := readNumber(e.ID[:]), byte(actorIndex)
	if slices.Contains(guestKinds, e.Kind) {
		index = guestIndex
	}
	return [3][]byte{n.append(eventPrefix()), n.append(actorPrefix(index, e.Actor)), n.append(kindPrefix(e.Kind))}
}

// size is what an event counts for against the bound in bytes.
func size(keys [3][]byte, row []byte) int64 {
	return int64(len(keys[0]) + len(keys[1]) + len(keys[2]) + len(row))
}

// extent is which events are kept.
type extent struct {
	First, Next number
	Bytes       int64
	Latest      time.Time
}
