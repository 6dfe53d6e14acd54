package feed

import (
	"sync/atomic"

	"github.com/throng/throng/internal/wire/compact"
)

// recipient is the frame sender's side of a binary view.
type recipient struct {
	sink      BinarySink
	templates [compact.TemplateCount]*compact.Template // that it has been given
	// The bytes that it has been sent since the tick last looked: within its budget, and ahead of that.
	spent, spentFirst atomic.Int64
}

// sendBinary joins each run of binary pieces into one message.
func (c *frameSender) sendBinary(f *frame, p *plan) {
	timed := false
	for _, list := range [...][]int32{p.before, p.entities, p.private, p.rest, p.after} {
		for _, index := range list {
			piece := &f.pieces[index]
			if piece.form == formLand {
				c.writeLand(f, piece)
			}
			if piece.form != formMessage {
				c.batch = append(c.batch, index)
				continue
			}
			if len(c.batch) > 0 {
				c.sendBatch(f, p.binary)
				timed = true
			}
			p.binary.spentFirst.Add(int64(c.sendWhole(p.sink, piece, Notices)))
		}
	}
	if len(c.batch) > 0 || p.tick && !timed {
		c.sendBatch(f, p.binary)
	}
}

func (c *frameSender) sendBatch(f *frame, to *recipient) {
	j := &c.joiner
	j.begin(to.sink.Deflates())
	j.plain = append(j.plain, c.binaryHead...)
	c.own = c.own.emptied()
	for _, index := range c.batch {
		for _, template := range f.pieces[index].Needs {
			if to.templates[template.Number] != template {
				to.templates[template.Number] = template
				c.writer.Template(&c.own.Sections, template)
			}
		}
	}
	var bytes [kinds]int
	first := 0
	templates := j.piece(&c.own)
	for _, index := range c.batch {
		piece := &f.pieces[index]
		if piece.form == formElements {
			c.own = c.own.emptied()
			c.writer.BeginRecords(&c.own.Sections, len(piece.Bytes))
			j.plain = append(j.plain, c.own.Bytes...)
		}
		size := j.piece(piece)
		if len(piece.Needs) > 0 { // the first that could have needed them pays for the templates
			size, templates = size+templates, 0
		}
		if bytes[piece.kind] += size; piece.pinned || piece.kind == Notices {
			first += size
		}
	}
	c.batch = c.batch[:0]
	message, deflated := j.end()
	to.sink.QueueBinary(message, deflated)
	bytes[Updates] = len(message) - bytes[Snapshots] - bytes[Motion] - bytes[Notices]
	for kind, size := range bytes {
		c.sent[kind] += int64(size)
	}
	to.spent.Add(int64(len(message) - bytes[Snapshots] - first))
	to.spentFirst.Add(int64(first))
}

func (c *frameSender) writeLand(f *frame, p *piece) {
	s := &f.snapshots[p.snapshot]
	patch := c.patchOf(s.plot.Chunk)
	c.writer.BeginLand(&p.Sections, s.plot, patch.HeightsMm[:], patch.Biomes[:], s.claim)
	for thing := range s.overrides.In(c.terrain, s.area) {
		c.writer.Natural(new(thing.Entity(f.ticks)))
	}
	c.writer.End()
	p.form = formSections
}
