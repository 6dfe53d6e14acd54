package feed

import (
	"iter"
	"unique"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/access"
)

// circle is those who may inspect a thing: players' ids end to end, or anybody. Things with equal circles share
// their private pieces, as do all the watchers in a circle.
type circle struct{ members unique.Handle[string] }

var (
	nobody  = circle{unique.Make("")}
	anybody = circle{unique.Make("*")}
)

const idBytes = len(components.PlayerID{})

// players yields none for anybody.
func (c circle) players() iter.Seq[components.PlayerID] {
	return func(yield func(components.PlayerID) bool) {
		for rest := c.members.Value(); len(rest) >= idBytes; rest = rest[idBytes:] {
			var player components.PlayerID
			copy(player[:], rest)
			if !yield(player) {
				return
			}
		}
	}
}

func (c circle) holds(player components.PlayerID) bool {
	for member := range c.players() {
		if member == player {
			return true
		}
	}
	return c == anybody
}

func (f *Feed) circleOf(e ecs.Entity) circle {
	subject := f.world.Subject(e, &f.thing)
	may := func(actor access.Party) bool { return access.Rights(actor, subject).Has(components.PermitInspect) }
	var public bool
	f.inspectors, public = access.Inspectors(f.inspectors[:0], subject)
	if public && may(access.Party{}) {
		return anybody
	}
	f.members = f.members[:0]
	for _, player := range f.inspectors {
		if !player.IsZero() && may(f.world.Party(components.PlayerOwner(player))) {
			f.members = append(f.members, player[:]...)
		}
	}
	if string(f.members) != f.lastCircle.members.Value() {
		f.lastCircle = circle{unique.Make(string(f.members))}
	}
	return f.lastCircle
}

// watchersIn yields the watchers in a circle that have been sent a shard of a chunk.
func (f *Feed) watchersIn(c circle, chunk components.Chunk, shard int16) iter.Seq[*Watcher] {
	return func(yield func(*Watcher) bool) {
		each := func(watchers []*Watcher) bool {
			for _, w := range watchers {
				if w.has(chunk, shard) && !yield(w) {
					return false
				}
			}
			return true
		}
		if c == anybody {
			each(f.byChunk[chunk])
		}
		for player := range c.players() {
			if !each(f.byPlayer[player]) {
				return
			}
		}
	}
}
