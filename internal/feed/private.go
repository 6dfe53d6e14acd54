package feed

import (
	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/world"
)

func (w *Watcher) mayInspect(subject access.Subject) bool {
	return access.Rights(w.actor, subject).Has(components.PermitInspect)
}

// routePrivate sends private components to those who may inspect an entity, and takes them back from those who no
// longer may. They follow everything shared.
func (f *Feed) routePrivate(c *world.Change, key route) {
	id, changed := c.ID, c.Kinds&components.PrivateKinds
	held := changed
	if !key.went {
		held |= f.world.Kinds(c.Entity) & components.PrivateKinds
	}
	if held == 0 {
		return
	}
	if !key.went {
		id = f.world.Identities.Get(c.Entity).ID
	}
	if !key.came && (key.went || key.from != key.to) {
		for _, w := range f.byChunk[key.from] {
			if key.went || !w.sees(key.to) {
				delete(w.privy, id)
			}
		}
	}
	if key.went {
		return
	}
	subject := f.world.Subject(c.Entity, &f.thing)
	for _, w := range f.byChunk[key.to] {
		switch _, had := w.privy[id]; {
		case w.mayInspect(subject):
			if w.privy[id] = key.to; had && key.knew(w) {
				f.sendPrivate(w, c.Entity, changed, true)
			} else {
				f.sendPrivate(w, c.Entity, held, true)
			}
		case had:
			delete(w.privy, id)
			f.sendPrivate(w, c.Entity, held, false)
		}
	}
}

// sendPrivate sends some of an entity's components, or nulls in their place.
func (f *Feed) sendPrivate(w *Watcher, e ecs.Entity, kinds components.Kind, shown bool) {
	if kinds == 0 {
		return
	}
	plan := f.plan(w)
	if plan.private == none {
		plan.private = f.frame.newPiece()
	}
	piece := &f.frame.pieces[plan.private]
	b := appendID(piece.next(), f.world.Identities.Get(e).ID)
	if shown {
		piece.raw = f.appendChanged(b, e, kinds)
	} else {
		piece.raw = append(codec.AppendComponents(append(b, `,"Components":`...), &components.Set{}, kinds), '}')
	}
}
