package feed

import (
	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/world"
)

const (
	// frameRegrantBytes bounds what one frame encodes because claims have changed.
	frameRegrantBytes = 1 << 20
	// inspectorBytes is what it counts for to ask whether one player may inspect one thing.
	inspectorBytes = 64
)

// disclosure is who has a thing's private components, of the watchers that have the thing. There is one for each thing
// that has any and is in somebody's view, however many watch.
type disclosure struct {
	to      circle
	overdue bool // the claim under it has changed since, and it is in Feed.regrants
}

// privateRoute is a route, with who could inspect its things before and who can now.
type privateRoute struct {
	route
	was, is circle
	altered bool // a private component changed
}

// privatePieces is where a private route's changes are written, or none.
type privatePieces struct {
	changed  int32 // for those who had them, and still may
	whole    int32 // for those to whom they are new
	withheld int32 // for those who had them, and no longer may
}

// routePrivate sends private components to those who may inspect an entity, and takes them back from those who no
// longer may. They follow everything shared.
func (f *Feed) routePrivate(c *world.Change, key route) {
	changed := c.Kinds & components.PrivateKinds
	switch {
	case key.went:
		delete(f.disclosed, c.ID)
	case changed != 0 || c.From != c.To || c.Whole:
		f.disclose(c.Entity, key, changed)
	case f.regrantBudget > 0:
		f.regrantBudget -= f.disclose(c.Entity, key, 0)
	default:
		id := f.idOf(c)
		if d, known := f.disclosed[id]; known && !d.overdue {
			f.disclosed[id], f.regrants = disclosure{d.to, true}, append(f.regrants, id)
		}
	}
}

// catchUpOnRegrants goes on with the things that earlier frames had no room for. It follows the frame's changes, so
// each thing is where its watchers believe it to be.
func (f *Feed) catchUpOnRegrants() {
	for ; len(f.regrants) > 0 && f.regrantBudget > 0; f.regrants = f.regrants[1:] {
		id := f.regrants[0]
		if e, here := f.world.Lookup(id); here && f.disclosed[id].overdue {
			chunk, _ := f.world.Grid.ChunkOf(e)
			still := world.Change{Entity: e, From: components.Some(chunk), To: components.Some(chunk)}
			f.regrantBudget -= f.disclose(e, f.routeOf(&still), 0)
			if b := f.boards[chunk]; b != nil {
				b.change(f.world.Slot(e), f.now)
			}
		}
	}
	if len(f.regrants) == 0 {
		f.regrants = nil
	}
	if len(f.byChunk) == 0 && len(f.disclosed) > 0 { // changes are no longer followed
		f.disclosed, f.regrants = map[components.EntityID]disclosure{}, nil
	}
}

// disclose brings an entity's watchers up to date, and returns the cost in bytes.
func (f *Feed) disclose(e ecs.Entity, along route, changed components.Kind) (cost int) {
	held := f.world.Kinds(e) & components.PrivateKinds
	if held|changed == 0 {
		return 0
	}
	id := f.world.Identities.Get(e).ID
	if f.byChunk[along.to] == nil {
		delete(f.disclosed, id)
		return 0
	}
	key := privateRoute{along, nobody, f.circleOf(e), changed != 0}
	cost = inspectorBytes * (1 + len(f.inspectors))
	if d, known := f.disclosed[id]; known {
		key.was = d.to
	}
	if held == 0 {
		delete(f.disclosed, id)
	} else {
		f.disclosed[id] = disclosure{to: key.is}
	}
	p, known := f.privateRoutes[key]
	if !known {
		p = f.openPrivate(key)
		f.privateRoutes[key] = p
	}
	cost += f.writePrivate(p.changed, e, changed) + f.writePrivate(p.whole, e, held|changed)
	if p.withheld != none {
		piece := &f.frame.pieces[p.withheld]
		before, b := len(piece.Bytes), append(appendID(piece.next(), id), `,"Components":`...)
		piece.Bytes = append(codec.AppendComponents(b, &components.Set{}, held|changed), '}')
		cost += len(piece.Bytes) - before
	}
	return cost
}

// openPrivate starts the pieces of a private route, and puts each in the plans of those who need it.
func (f *Feed) openPrivate(key privateRoute) privatePieces {
	p := privatePieces{none, none, none}
	owe := func(w *Watcher, piece *int32) {
		plan := f.plan(w)
		plan.private = append(plan.private, f.frame.start(piece))
	}
	for w := range f.watchersIn(key.is, key.to, key.shard) {
		if !key.knew(w) || !key.was.holds(w.Player) {
			owe(w, &p.whole)
		} else if key.altered {
			owe(w, &p.changed)
		}
	}
	if key.was != key.is {
		for w := range f.watchersIn(key.was, key.to, key.shard) {
			if key.knew(w) && !key.is.holds(w.Player) {
				owe(w, &p.withheld)
			}
		}
	}
	return p
}

// writePrivate adds some of an entity's components to a piece, if there is one, and returns their size.
func (f *Feed) writePrivate(index int32, e ecs.Entity, kinds components.Kind) (bytes int) {
	if index == none {
		return 0
	}
	piece := &f.frame.pieces[index]
	before := len(piece.Bytes)
	piece.Bytes = f.appendChanged(appendID(piece.next(), f.world.Identities.Get(e).ID), e, kinds)
	return len(piece.Bytes) - before
}

// guardedFor keys the private pieces of a part that are for a player, or with none for anybody.
type guardedFor struct {
	part   int
	player components.PlayerID
}

// guard encodes the private components of a thing in a part, if any watcher may have them, and returns their size.
func (f *Feed) guard(p part, e ecs.Entity) (bytes int) {
	held := f.world.Kinds(e) & components.PrivateKinds
	if held == 0 {
		return 0
	}
	id := f.world.Identities.Get(e).ID
	d := f.disclosed[id]
	if !d.overdue { // or else a newcomer starts as the others stand, and is put right with them
		d.to = f.circleOf(e)
		f.disclosed[id] = d
	}
	index, known := f.circlePieces[d.to]
	if !known {
		index = none
		list := func(player components.PlayerID) {
			key := guardedFor{p.number, player}
			f.guarded[key] = append(f.guarded[key], f.frame.start(&index))
		}
		if d.to == anybody {
			list(components.PlayerID{})
		}
		for player := range d.to.players() {
			if f.byPlayer[player] != nil {
				list(player)
			}
		}
		f.circlePieces[d.to] = index
	}
	return f.writePrivate(index, e, held)
}
