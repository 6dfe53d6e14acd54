package feed

import (
	"strconv"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/wire/compact"
)

// frameSender turns frames into messages, off the tick.
type frameSender struct {
	terrain *terrain.Terrain
	patches [keptPatches][keptPatches]keptPatch
	lifted  terrain.Patch
	joiner  joiner
	head    []byte // how every world_update of the frame begins
	spare   []byte
	traffic *traffic
	sent    [kinds]int64 // in this frame

	writer     compact.Writer
	binaryHead []byte
	batch      []int32 // the pieces of the binary message under way
	own        piece   // what is written for one watcher alone
}

// keptPatches is the side of the square of chunks whose terrain is kept. The views of a crowd slide over the same ones.
const keptPatches = 16

type keptPatch struct {
	chunk components.Optional[components.Chunk]
	terrain.Patch
}

// patchOf returns a chunk's mesh, which is good until the next call. Only the natural one is kept, so none goes stale.
func (c *frameSender) patchOf(chunk components.Chunk) *terrain.Patch {
	kept := &c.patches[uint32(chunk.Z)%keptPatches][uint32(chunk.X)%keptPatches]
	if kept.chunk != components.Some(chunk) {
		kept.chunk = components.Some(chunk)
		c.terrain.FillNatural(&kept.Patch, chunk)
	}
	c.lifted = kept.Patch
	c.terrain.Lift(&c.lifted, chunk)
	return &c.lifted
}

func newFrameSender(t *terrain.Terrain, grid compact.Grid, traffic *traffic) *frameSender {
	templates := compact.NewTemplates(tickTemplates, compact.TemplateCount-tickTemplates)
	return &frameSender{
		terrain: t, joiner: newJoiner(), traffic: traffic, writer: compact.Writer{Grid: grid, Templates: templates},
	}
}

func (c *frameSender) deliver(f *frame) {
	c.head = strconv.AppendInt(append(c.head[:0], `{"type":"world_update","Ticks":`...), int64(f.ticks), 10)
	c.head = append(c.head, `,"Entities":[`...)
	c.binaryHead = compact.AppendHead(c.binaryHead[:0], f.ticks)
	c.writer.NextMessage(f.ticks)
	// Snapshots are slow to make, so nobody's updates wait behind another's.
	for _, arriving := range [...]bool{false, true} {
		for i := range f.plans {
			if p := &f.plans[i]; arriving == p.arriving() {
				c.send(f, p)
			}
		}
	}
	for kind, bytes := range c.sent {
		c.traffic[kind].Add(bytes)
	}
	clear(c.sent[:])
	for _, buffer := range [...]*[]byte{&c.spare, &c.own.Bytes, &c.joiner.plain, &c.joiner.out} {
		if u := (usage{len(*buffer), cap(*buffer)}); u.wasteful() {
			*buffer = nil
		}
	}
}

func (c *frameSender) send(f *frame, p *plan) {
	if p.binary != nil {
		c.sendBinary(f, p)
	} else {
		c.sendJSON(f, p)
	}
	if p.expected > 0 {
		p.sink.Expect(-p.expected)
	}
	if !p.waits {
		p.sink.Flush()
	}
}

func (c *frameSender) sendJSON(f *frame, p *plan) {
	for _, index := range p.before {
		c.sendWhole(p.sink, &f.pieces[index], Notices)
	}
	p.entities = append(p.entities, p.private...)
	if p.tick || p.updates() {
		c.update(f, p.sink, p.entities, p.removed, Updates)
	}
	for _, index := range p.after {
		c.sendWhole(p.sink, &f.pieces[index], Notices)
	}
	for _, index := range p.snapshots {
		c.sendWhole(p.sink, c.complete(f, &f.snapshots[index]), Snapshots)
	}
	if len(p.rest) > 0 {
		c.update(f, p.sink, p.rest, nil, Snapshots)
	}
}

func (c *frameSender) sendWhole(sink Sink, p *piece, kind Kind) (bytes int) {
	message, deflated := c.joiner.whole(sink.Deflates(), p)
	c.sent[kind] += int64(len(message))
	sink.Queue(message, deflated)
	return len(message)
}

func (c *frameSender) update(f *frame, sink Sink, entities, removed []int32, kind Kind) {
	j := &c.joiner
	list := func(pieces []int32) {
		for i, index := range pieces {
			if i > 0 {
				j.text(",")
			}
			j.piece(&f.pieces[index])
		}
	}
	j.begin(sink.Deflates())
	j.plain = append(j.plain, c.head...)
	list(entities)
	j.text(`],"Removed":[`)
	list(removed)
	j.text("]}")
	message, deflated := j.end()
	c.sent[kind] += int64(len(message))
	sink.Queue(message, deflated)
}

// complete adds the terrain and the natural objects to a snapshot's entities and makes a message of them, once.
func (c *frameSender) complete(f *frame, s *snapshot) *piece {
	if s.whole {
		return &s.piece
	}
	b := codec.AppendChunk(append(c.spare[:0], `{"type":"chunk_snapshot","Chunk":`...), s.plot.Chunk)
	b = strconv.AppendInt(append(b, `,"Ticks":`...), int64(f.ticks), 10)
	patch := c.patchOf(s.plot.Chunk)
	b = append(b, `,"Terrain":{"Heights":[`...)
	for _, millimetres := range patch.HeightsMm {
		b = append(codec.AppendNumber(b, float64(millimetres)/1000), ',')
	}
	b = append(b[:len(b)-1], `],"Biomes":[`...)
	for _, biome := range patch.Biomes {
		b = append(strconv.AppendInt(b, int64(biome), 10), ',')
	}
	if b = append(b[:len(b)-1], "]}"...); s.claim != nil {
		b = append(append(b, `,"Claim":`...), s.claim...)
	}
	for thing := range s.overrides.In(c.terrain, s.area) {
		doc := thing.Entity(f.ticks)
		s.Bytes = codec.AppendEntity(s.next(), &doc, components.PublicKinds)
	}
	b = append(append(append(b, `,"Entities":[`...), s.Bytes...), "]}"...)
	s.Bytes, c.spare, s.whole = b, s.Bytes, true
	return &s.piece
}
