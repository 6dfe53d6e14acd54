package compact

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// Moves is walkers' motions. It is the one message that the JSON feed has no form of.
type Moves struct{ Moves []Move }

// MessageType names it.
func (*Moves) MessageType() string { return "moves" }

// Decoder reads the binary messages of one connection.
type Decoder struct {
	grid      Grid
	templates [TemplateCount + 1][]byte
	chunks    map[int]*heldChunk
	seats     map[components.EntityID]seat
}

type heldChunk struct {
	Plot
	slots map[int64]components.EntityID
}

type seat struct {
	chunk *heldChunk
	slot  int64
}

// NewDecoder returns a decoder with nothing in view.
func NewDecoder(grid Grid) *Decoder {
	return &Decoder{grid: grid, chunks: map[int]*heldChunk{}, seats: map[components.EntityID]seat{}}
}

// reader reads one message.
type reader struct {
	*Decoder
	bitReader
	now      components.Ticks
	origin   point
	messages []wire.Message
	unseated []components.EntityID // removed, unless the message seats them again
}

// Decode returns the messages that a binary one stands for. After an error the decoder is of no more use.
func (d *Decoder) Decode(message []byte) ([]wire.Message, error) {
	now, size := binary.Uvarint(message)
	if size <= 0 || now >= 1<<maxNumberBits {
		return nil, errors.New("a binary message has no time")
	}
	r := reader{Decoder: d, bitReader: bitReader{in: message[size:]}, now: components.Ticks(now)}
	for r.at < 8*len(r.in) {
		r.context = firstContext
		r.section()
		r.align()
	}
	if r.err != nil {
		return nil, fmt.Errorf("a binary message is malformed: %w", r.err)
	}
	r.remove()
	r.update()
	return r.messages, nil
}

func (r *reader) section() {
	switch kind := r.bits(kindBits); kind {
	case kindTemplate:
		number := r.bits(templateBits)
		if r.templates[number] = r.appendText([]byte{}); number == noTemplate || len(r.templates[number]) > maxTemplateBytes {
			r.fail(errors.New("a template is past the limits"))
		}
	case kindLand:
		r.land()
	case kindUnload:
		r.unload(r.chunk())
	case kindPage:
		r.page(r.chunk())
	case kindLegs:
		for chunk := r.chunk(); r.nextSlot(); {
			r.move(chunk.slots[r.slot])
		}
	case kindCross:
		r.cross(r.chunk())
	case kindRecords:
		var records []jsontext.Value
		r.fail(codec.Decode(slices.Concat([]byte("["), r.bytes(r.number(fieldCount)), []byte("]")), &records))
		r.update().Entities = append(r.update().Entities, records...)
	case kindChat:
		line := new(wire.Chat)
		r.fail(codec.Decode(r.edited(), line))
		line.Ticks, line.Text = r.now-components.Ticks(r.signed(fieldAge)), string(r.appendText(nil))
		r.messages = append(r.messages, line)
	default:
		r.fail(fmt.Errorf("there is no section of kind %d", kind))
	}
}

// latest returns the last message if it is of a type, or else adds one.
func latest[M any, P interface {
	*M
	wire.Message
}](r *reader) P {
	if len(r.messages) > 0 {
		if m, ok := r.messages[len(r.messages)-1].(P); ok {
			return m
		}
	}
	m := P(new(M))
	r.messages = append(r.messages, m)
	return m
}

func (r *reader) update() *wire.WorldUpdate {
	update := latest[wire.WorldUpdate](r)
	update.Ticks = r.now
	return update
}

func (r *reader) chunk() *heldChunk { return r.held(int(r.bits(r.grid.handleBits()))) }

func (r *reader) held(handle int) *heldChunk {
	chunk := r.chunks[handle]
	if chunk == nil {
		r.fail(errors.New("a chunk is not in view"))
		return &heldChunk{slots: map[int64]components.EntityID{}}
	}
	r.origin = r.grid.originOf(chunk.Plot)
	return chunk
}

func (r *reader) nextSlot() bool {
	gap := r.number(fieldGap)
	r.slot += int64(gap)
	return gap > 0
}

func (r *reader) land() {
	plot := Plot{components.Chunk{X: int32(r.signed(fieldCount)), Z: int32(r.signed(fieldCount))}, r.signed(fieldCount)}
	if r.chunks[r.grid.Handle(plot.Chunk)] != nil {
		r.fail(errors.New("two chunks have one handle"))
	}
	r.chunks[r.grid.Handle(plot.Chunk)] = &heldChunk{plot, map[int64]components.EntityID{}}
	r.origin = r.grid.originOf(plot)
	snapshot := &wire.ChunkSnapshot{Chunk: plot.Chunk, Ticks: r.now}
	var heightsMm [points * points]int32
	level := r.flag()
	for i := range heightsMm {
		mm := plot.BaseMm
		if !level {
			mm = expectedHeight(heightsMm[:], i, plot.BaseMm) + r.signed(fieldGround)
		}
		heightsMm[i], snapshot.Terrain.Heights = int32(mm), append(snapshot.Terrain.Heights, float64(mm)/1000)
	}
	for left := uint64(len(heightsMm)); left > 0; {
		biome, run := r.number(fieldLength), r.number(fieldKeep)+1
		if run > left {
			r.fail(errors.New("there are more biomes than points"))
			return
		}
		snapshot.Terrain.Biomes = append(snapshot.Terrain.Biomes, slices.Repeat([]int{int(biome)}, int(run))...)
		left -= run
	}
	if claim := r.appendText(nil); len(claim) > 0 {
		r.fail(codec.Decode(claim, &snapshot.Claim))
	}
	for r.nextSlot() {
		_, text := r.entity()
		snapshot.Entities = append(snapshot.Entities, text)
	}
	r.messages = append(r.messages, snapshot)
}

func (r *reader) unload(chunk *heldChunk) {
	r.remove()
	for _, id := range chunk.slots {
		delete(r.seats, id)
	}
	delete(r.chunks, r.grid.Handle(chunk.Chunk))
	r.messages = append(r.messages, &wire.ChunkUnload{Chunk: chunk.Chunk})
}

func (r *reader) page(chunk *heldChunk) {
	for r.nextSlot() {
		switch r.bits(choiceBits) {
		case slotEmpty:
			r.unseat(seat{chunk, r.slot})
		case slotMotion:
			r.move(chunk.slots[r.slot])
		case slotEntity:
			if id, text := r.entity(); r.err == nil {
				r.seat(id, seat{chunk, r.slot})
				r.record(text[:len(text)-1], chunk.Chunk)
			}
		default:
			r.fail(errors.New("a slot holds no known thing"))
		}
	}
}

// record ends an entity's record with its chunk.
func (r *reader) record(open []byte, chunk components.Chunk) {
	update := r.update()
	update.Entities = append(update.Entities, append(codec.AppendChunk(append(open, `,"Chunk":`...), chunk), '}'))
}

func (r *reader) entity() (components.EntityID, []byte) {
	r.idHead += uint32(r.signed(fieldID))
	var move Move
	placed := r.bits(choiceBits)
	switch placed {
	case placedInText:
	case placedAt:
		move.Position, move.Yaw = r.origin.plus(r.offset(fieldPlace)).vec(), r.yaw()
	case placedWalking:
		move = r.motion()
	default:
		r.fail(errors.New("an entity is placed in no known way"))
	}
	var doc components.Entity
	if r.fail(codec.Decode(r.edited(), &doc)); r.err != nil {
		return doc.ID, nil
	}
	switch binary.BigEndian.PutUint32(doc.ID[:], r.idHead); placed {
	case placedAt:
		doc.Components.Transform = &move.Transform
	case placedWalking:
		move.Apply(&doc.Components)
	}
	return doc.ID, codec.AppendEntity(nil, &doc, components.AllKinds)
}

func (r *reader) move(id components.EntityID) {
	move := r.motion()
	if move.ID = id; id.IsZero() {
		r.fail(errors.New("an empty slot moves"))
	}
	moves := latest[Moves](r)
	moves.Moves = append(moves.Moves, move)
}

func (r *reader) cross(from *heldChunk) {
	to := r.held(r.grid.Handle(components.Chunk{
		X: from.X + int32(r.signed(fieldStep)), Z: from.Z + int32(r.signed(fieldStep)),
	}))
	id := from.slots[int64(r.number(fieldSlot))]
	if id.IsZero() {
		r.fail(errors.New("an empty slot crosses"))
	}
	r.seat(id, seat{to, int64(r.number(fieldSlot))})
	if r.record(fmt.Appendf(nil, `{"Id":"%v"`, id), to.Chunk); r.flag() {
		r.move(id)
	}
}

func (r *reader) seat(id components.EntityID, at seat) {
	if old, seated := r.seats[id]; seated {
		delete(old.chunk.slots, old.slot)
	}
	r.unseat(at)
	at.chunk.slots[at.slot], r.seats[id] = id, at
}

func (r *reader) unseat(at seat) {
	if id, taken := at.chunk.slots[at.slot]; taken {
		delete(at.chunk.slots, at.slot)
		delete(r.seats, id)
		r.unseated = append(r.unseated, id)
	}
}

func (r *reader) remove() {
	slices.SortFunc(r.unseated, components.EntityID.Compare)
	for _, id := range slices.Compact(r.unseated) {
		if _, seated := r.seats[id]; !seated {
			r.update().Removed = append(r.update().Removed, id)
		}
	}
	r.unseated = nil
}
