package feed

import (
	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/world"
)

// route is where a change came from and went to. All changes with one route go to the same watchers in the same way.
type route struct {
	from, to   components.Chunk
	came, went bool // from nowhere; to nowhere
	whole      bool
	shard      int16 // none unless somebody has had only some shards of one of the chunks
}

// pieces is where a route's changes are written for each kind of watcher, or none if there is no such watcher.
type pieces struct {
	changed int32 // for those who knew the entity, and still see it
	whole   int32 // for those to whom it is new
	removed int32 // for those who no longer see it
}

const none = -1

// route writes a change into the pieces that somebody needs.
func (f *Feed) route(c *world.Change) {
	if len(f.byChunk) == 0 {
		return
	}
	f.routeBinary(c)
	key := f.routeOf(c)
	public := c.Kinds & components.PublicKinds
	if len(f.jsonByChunk) > 0 && (public != 0 || c.From != c.To || c.Whole) {
		p, known := f.routes[key]
		if !known {
			p = f.open(key)
			f.routes[key] = p
		}
		f.write(c, public, p)
	}
	if c.Kinds != public || c.From != c.To || c.Whole || c.Regranted {
		f.routePrivate(c, key)
	}
}

func (f *Feed) routeOf(c *world.Change) route {
	key := route{from: c.From.Value, to: c.To.Value, came: !c.From.Set, went: !c.To.Set, whole: c.Whole, shard: none}
	if f.crowds[key.from] != nil || f.crowds[key.to] != nil {
		key.shard = f.shardOf(f.idOf(c))
	}
	return key
}

func (f *Feed) idOf(c *world.Change) components.EntityID {
	if c.To.Set {
		return f.world.Identities.Get(c.Entity).ID
	}
	return c.ID
}

// knew reports whether a watcher that sees where a change went can be sent only what changed.
func (r *route) knew(w *Watcher) bool { return !r.came && !r.whole && w.has(r.from, r.shard) }

// open starts the pieces of a route, and puts each in the plans of the JSON views that need it.
func (f *Feed) open(key route) pieces {
	p := pieces{none, none, none}
	if !key.went {
		for _, w := range f.jsonByChunk[key.to] {
			if w.lacks(key.to, key.shard) {
				continue
			}
			piece := &p.whole
			if key.knew(w) {
				piece = &p.changed
			}
			plan := f.plan(w)
			plan.entities = append(plan.entities, f.frame.start(piece))
		}
	}
	if !key.came && (key.went || key.from != key.to) {
		for _, w := range f.jsonByChunk[key.from] {
			if !w.lacks(key.from, key.shard) && (key.went || !w.has(key.to, key.shard)) {
				plan := f.plan(w)
				plan.removed = append(plan.removed, f.frame.start(&p.removed))
			}
		}
	}
	return p
}

func (f *Feed) write(c *world.Change, public components.Kind, p pieces) {
	if p == (pieces{none, none, none}) {
		return
	}
	id := f.idOf(c)
	if p.changed != none {
		piece := &f.frame.pieces[p.changed]
		b := appendID(piece.next(), id)
		if c.From != c.To {
			b = codec.AppendChunk(append(b, `,"Chunk":`...), c.To.Value)
		}
		piece.Bytes = f.appendChanged(b, c.Entity, public)
	}
	if p.whole != none {
		f.writeWhole(&f.frame.pieces[p.whole], c.Entity, c.To.Value)
	}
	if p.removed != none {
		piece := &f.frame.pieces[p.removed]
		b, _ := id.AppendText(append(piece.next(), '"'))
		piece.Bytes = append(b, '"')
	}
}

func (f *Feed) writeWhole(p *piece, e ecs.Entity, in components.Chunk) {
	f.world.View(e, components.PublicKinds, &f.doc)
	b := codec.AppendEntity(p.next(), &f.doc.Entity, components.PublicKinds)
	// A walker's Position is where its leg began, so its chunk cannot be told from that.
	p.Bytes = append(codec.AppendChunk(append(b[:len(b)-1], `,"Chunk":`...), in), '}')
}

func appendID(b []byte, id components.EntityID) []byte {
	b, _ = id.AppendText(append(b, `{"Id":"`...))
	return append(b, '"')
}

// appendChanged ends a record that appendID began.
func (f *Feed) appendChanged(b []byte, e ecs.Entity, kinds components.Kind) []byte {
	if kinds != 0 {
		f.world.ViewComponents(e, kinds, &f.doc)
		b = codec.AppendComponents(append(b, `,"Components":`...), &f.doc.Components, kinds)
	}
	return append(b, '}')
}
