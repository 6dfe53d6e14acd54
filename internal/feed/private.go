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
	if key.went {
		for _, w := range f.byChunk[key.from] {
			f.distrust(w, id)
		}
		return
	}
	id = f.world.Identities.Get(c.Entity).ID
	subject := f.world.Subject(c.Entity, &f.thing)
	for _, w := range f.concerned(id, subject, key) {
		switch _, had := w.privy[id]; {
		case !w.sees(key.to):
			f.distrust(w, id)
		case w.mayInspect(subject):
			if f.entrust(w, id, key.to); had && key.knew(w) {
				f.sendPrivate(w, c.Entity, changed, true)
			} else {
				f.sendPrivate(w, c.Entity, held, true)
			}
		case had:
			f.distrust(w, id)
			f.sendPrivate(w, c.Entity, held, false)
		}
	}
}

// concerned lists the watchers who hold an entity's private components or may now be owed them. Those are nearly
// always its owner's alone, so in a crowd of players it does not ask each about each.
func (f *Feed) concerned(id components.EntityID, subject access.Subject, key route) []*Watcher {
	var anybody bool
	f.inspectors, anybody = access.Inspectors(f.inspectors[:0], subject)
	list, holders := f.spare[:0], 0
	for _, player := range f.inspectors {
		for _, w := range f.byPlayer[player] {
			if list = append(list, w); w.holds(id) {
				holders++
			}
		}
	}
	if anybody || holders < f.holders[id] {
		if list = append(list[:0], f.byChunk[key.to]...); !key.came && key.from != key.to {
			for _, w := range f.byChunk[key.from] {
				if !w.sees(key.to) {
					list = append(list, w)
				}
			}
		}
	}
	f.spare = list
	return list
}

func (w *Watcher) holds(id components.EntityID) bool {
	_, holds := w.privy[id]
	return holds
}

func (f *Feed) entrust(w *Watcher, id components.EntityID, in components.Chunk) {
	if !w.holds(id) {
		f.holders[id]++
	}
	w.privy[id] = in
}

func (f *Feed) distrust(w *Watcher, id components.EntityID) {
	if w.holds(id) {
		delete(w.privy, id)
		if f.holders[id]--; f.holders[id] == 0 {
			delete(f.holders, id)
		}
	}
}

// guardedFor keys the things in one of a frame's snapshots that a player, or with none anybody, could inspect.
type guardedFor struct {
	snapshot int32
	player   components.PlayerID
}

// guard notes that a thing in a snapshot has private components.
func (f *Feed) guard(snapshot int32, e ecs.Entity) {
	var anybody bool
	f.inspectors, anybody = access.Inspectors(f.inspectors[:0], f.world.Subject(e, &f.thing))
	if anybody {
		f.guarded[guardedFor{snapshot: snapshot}] = append(f.guarded[guardedFor{snapshot: snapshot}], e)
		return
	}
	for _, player := range f.inspectors {
		if key := (guardedFor{snapshot, player}); f.byPlayer[player] != nil {
			f.guarded[key] = append(f.guarded[key], e)
		}
	}
}

// sendGuarded sends a watcher what it may inspect in a snapshot.
func (f *Feed) sendGuarded(w *Watcher, snapshot int32, chunk components.Chunk) {
	lists := [2][]ecs.Entity{f.guarded[guardedFor{snapshot: snapshot}]}
	if !w.Player.IsZero() {
		lists[1] = f.guarded[guardedFor{snapshot, w.Player}]
	}
	for _, list := range lists {
		for _, e := range list {
			if w.mayInspect(f.world.Subject(e, &f.thing)) {
				f.entrust(w, f.world.Identities.Get(e).ID, chunk)
				f.sendPrivate(w, e, f.world.Kinds(e)&components.PrivateKinds, true)
			}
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
