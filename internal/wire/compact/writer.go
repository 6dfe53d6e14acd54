package compact

import (
	"encoding/binary"
	"hash/fnv"
	"math/bits"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
)

// The kinds of section.
const (
	kindTemplate = iota + 1
	kindLand
	kindUnload
	kindPage
	kindLegs
	kindCross
	kindRecords
	kindChat

	kindBits = 4
)

// What a page has for a slot, and how an entity is placed.
const (
	slotEmpty, slotMotion, slotEntity     = 0, 1, 2
	placedInText, placedAt, placedWalking = 0, 1, 2
	choiceBits                            = 2
)

// points is how many mesh points lie along a chunk's side.
const points = 17

// Grid is the world's settings that the encoding depends on.
type Grid struct{ ChunkSizeMeters, ViewRadiusChunks int }

// Handles returns how many chunks a view may hold.
func (g Grid) Handles() int { return (2*g.ViewRadiusChunks + 1) * (2*g.ViewRadiusChunks + 1) }

// Handle returns a chunk's short id, which no other in the same view has.
func (g Grid) Handle(c components.Chunk) int {
	side := int32(2*g.ViewRadiusChunks + 1)
	return int((c.Z%side+side)%side*side + (c.X%side+side)%side)
}

func (g Grid) handleBits() int { return bits.Len(uint(g.Handles() - 1)) }

// Plot is a chunk, with the height that others in it are counted from.
type Plot struct {
	components.Chunk
	BaseMm int64
}

func (g Grid) originOf(p Plot) point {
	half := int64(g.ChunkSizeMeters) * 500
	return point{(2*int64(p.X) + 1) * half, p.BaseMm, (2*int64(p.Z) + 1) * half}
}

// Sections is some whole sections.
type Sections struct {
	Bytes []byte
	// Needs is the templates that their reader must have been given.
	Needs []*Template
	// TextBytes is how many of the bytes are text. The rest would gain nothing from compression.
	TextBytes int
}

// Writer adds sections to a [Sections]. Those that hold a list are begun, added to, and ended with [Writer.End].
type Writer struct {
	Grid
	Templates *Templates
	bitWriter
	now    components.Ticks
	into   *Sections
	origin point
	spare  []byte
}

// AppendHead begins a message.
func AppendHead(b []byte, now components.Ticks) []byte { return binary.AppendUvarint(b, uint64(now)) }

// NextMessage says what time the messages that the next sections go in will have. Templates that earlier sections
// need may be replaced from now on.
func (w *Writer) NextMessage(now components.Ticks) {
	w.now = now
	w.Templates.round++
}

func (w *Writer) begin(into *Sections, kind uint64) {
	w.into, w.bitWriter = into, bitWriter{context: firstContext, out: into.Bytes, textBytes: into.TextBytes}
	w.bits(kind, kindBits)
}

func (w *Writer) beginIn(into *Sections, kind uint64, plot Plot) {
	w.begin(into, kind)
	w.bits(uint64(w.Handle(plot.Chunk)), w.handleBits())
	w.origin = w.originOf(plot)
}

func (w *Writer) finish() {
	w.align()
	w.into.Bytes, w.into.TextBytes, w.into, w.out = w.out, w.textBytes, nil, nil
}

func (w *Writer) need(template *Template) {
	if !slices.Contains(w.into.Needs, template) {
		w.into.Needs = append(w.into.Needs, template)
	}
}

// Len returns the size so far of what the open section is being added to.
func (w *Writer) Len() int { return len(w.out) }

// End ends a list.
func (w *Writer) End() {
	w.number(fieldGap, 0)
	w.finish()
}

func (w *Writer) listSlot(slot uint32) {
	w.number(fieldGap, uint64(int64(slot)-w.slot))
	w.slot = int64(slot)
}

// Template gives a template.
func (w *Writer) Template(into *Sections, template *Template) {
	w.begin(into, kindTemplate)
	w.bits(uint64(template.Number), templateBits)
	w.text(template.text)
	w.finish()
}

// BeginLand brings a chunk into view with its mesh and its claim, if any. A list of natural objects follows.
func (w *Writer) BeginLand(into *Sections, plot Plot, heightsMm []int32, biomes []components.BiomeType, claim []byte) {
	w.begin(into, kindLand)
	w.signed(fieldCount, int64(plot.X))
	w.signed(fieldCount, int64(plot.Z))
	w.signed(fieldCount, plot.BaseMm)
	w.origin = w.originOf(plot)
	if !w.flag(!slices.ContainsFunc(heightsMm, func(mm int32) bool { return int64(mm) != plot.BaseMm })) {
		for i, mm := range heightsMm {
			w.signed(fieldGround, int64(mm)-expectedHeight(heightsMm, i, plot.BaseMm))
		}
	}
	for len(biomes) > 0 {
		run := 1
		for run < len(biomes) && biomes[run] == biomes[0] {
			run++
		}
		w.number(fieldLength, uint64(biomes[0]))
		w.number(fieldKeep, uint64(run-1))
		biomes = biomes[run:]
	}
	w.text(claim)
}

// expectedHeight continues the plane through the three points before one.
func expectedHeight(heightsMm []int32, i int, baseMm int64) int64 {
	switch {
	case i == 0:
		return baseMm
	case i < points:
		return int64(heightsMm[i-1])
	case i%points == 0:
		return int64(heightsMm[i-points])
	}
	return int64(heightsMm[i-1]) + int64(heightsMm[i-points]) - int64(heightsMm[i-points-1])
}

// Natural adds an object to a chunk's land.
func (w *Writer) Natural(doc *components.Entity) {
	w.number(fieldGap, 1)
	w.entity(doc, Exact)
}

// Unload takes a chunk out of view.
func (w *Writer) Unload(into *Sections, chunk components.Chunk) {
	w.beginIn(into, kindUnload, Plot{Chunk: chunk})
	w.finish()
}

// BeginPage begins a list of what some of a chunk's slots hold, in rising order.
func (w *Writer) BeginPage(into *Sections, plot Plot) { w.beginIn(into, kindPage, plot) }

// Empty adds a slot that holds nothing to a page.
func (w *Writer) Empty(slot uint32) {
	w.listSlot(slot)
	w.bits(slotEmpty, choiceBits)
}

// Moved adds a walker to a page whose reader has it, but for a motion that [Fits].
func (w *Writer) Moved(slot uint32, t *components.Transform, m *components.Movement, precision Precision) {
	w.listSlot(slot)
	w.bits(slotMotion, choiceBits)
	w.motion(t, m, precision)
}

// Entity adds a whole entity to a page, with its public components.
func (w *Writer) Entity(slot uint32, doc *components.Entity, precision Precision) {
	w.listSlot(slot)
	w.bits(slotEntity, choiceBits)
	w.entity(doc, precision)
}

func (w *Writer) entity(doc *components.Entity, precision Precision) {
	head := binary.BigEndian.Uint32(doc.ID[:])
	w.signed(fieldID, int64(int32(head-w.idHead)))
	w.idHead = head
	rest, t, m := *doc, doc.Components.Transform, doc.Components.Movement
	clear(rest.ID[:4])
	var gait components.Movement
	switch {
	case !Fits(t, m, w.now):
		w.bits(placedInText, choiceBits)
	case m == nil:
		w.bits(placedAt, choiceBits)
		w.offset(fieldPlace, pointOf(t.Position).minus(w.origin))
		w.yaw(t.Yaw)
		rest.Components.Transform = nil
	default:
		w.bits(placedWalking, choiceBits)
		w.motion(t, m, precision)
		gait = Gait(*m)
		rest.Components.Transform, rest.Components.Movement = nil, &gait
	}
	w.spare = codec.AppendEntity(w.spare[:0], &rest, components.PublicKinds)
	w.edited(keyOf(&rest), w.spare)
}

// keyOf is equal for entities whose texts are likely to be nearly so.
func keyOf(doc *components.Entity) uint64 {
	var room [64]byte
	key := append(append(room[:0], doc.BlueprintID[:]...), doc.ID[4:12]...)
	key = append(key, byte(doc.Natural.Value.Kind), byte(doc.Natural.Value.Variant))
	hash := fnv.New64a()
	_, _ = hash.Write(binary.AppendUvarint(key, uint64(doc.Components.Kinds()))) // it never fails
	return hash.Sum64()
}

// BeginLegs begins a list of walkers' motions, in rising order of their slots.
func (w *Writer) BeginLegs(into *Sections, plot Plot) { w.beginIn(into, kindLegs, plot) }

// Leg adds a motion that [Fits].
func (w *Writer) Leg(slot uint32, t *components.Transform, m *components.Movement, precision Precision) {
	w.listSlot(slot)
	w.motion(t, m, precision)
}

// Crossing is an entity's move from a slot of one chunk to a slot of another.
type Crossing struct {
	From, To         Plot
	FromSlot, ToSlot uint32
}

// Cross writes a crossing, and with it a motion that [Fits] unless the movement is nil.
func (w *Writer) Cross(into *Sections, c Crossing, t *components.Transform, m *components.Movement, p Precision) {
	w.beginIn(into, kindCross, c.From)
	w.signed(fieldStep, int64(c.To.X)-int64(c.From.X))
	w.signed(fieldStep, int64(c.To.Z)-int64(c.From.Z))
	w.number(fieldSlot, uint64(c.FromSlot))
	w.number(fieldSlot, uint64(c.ToSlot))
	if w.flag(m != nil) {
		w.origin = w.originOf(c.To)
		w.motion(t, m, p)
	}
	w.finish()
}

// BeginRecords begins a section that the caller ends by adding some bytes: records of a world_update's Entities, with
// commas between them.
func (w *Writer) BeginRecords(into *Sections, bytes int) {
	w.begin(into, kindRecords)
	w.number(fieldCount, uint64(bytes))
	w.textBytes += bytes
	w.finish()
}

// Chat writes a line that everybody may hear.
func (w *Writer) Chat(into *Sections, line *wire.Chat) {
	w.begin(into, kindChat)
	rest := *line
	rest.Text, rest.Ticks = "", 0
	w.edited(kindChat, codec.Append(w.spare[:0], &rest))
	w.signed(fieldAge, int64(w.now-line.Ticks))
	w.text([]byte(line.Text))
	w.finish()
}
