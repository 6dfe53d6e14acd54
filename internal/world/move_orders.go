package world

import (
	"maps"
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

// moveOrders is the walkers that have a goal. Each keeps the ground under it in memory, so one player's go on in at
// most MaxWalkingRegionsPerPlayer regions that nobody watches. The rest pause with their goals, and may leave memory
// with their ground. Their regions have a turn as others' walkers arrive. None of this is stored.
type moveOrders struct {
	underWay map[ecs.Entity]struct{} // in memory, paused or not
	paused   map[ecs.Entity]bool
	walkedIn map[components.PlayerID]*walkedRegions
}

// walkedRegions is where one player's walkers have goals.
type walkedRegions struct {
	going, waiting []Region // longest first
}

func (r *walkedRegions) admit(at Region, limit int) (going bool) {
	switch {
	case slices.Contains(r.going, at):
	case len(r.going) < limit:
		r.going = append(r.going, at)
		r.waiting = slices.DeleteFunc(r.waiting, func(other Region) bool { return other == at })
	default:
		if !slices.Contains(r.waiting, at) {
			r.waiting = append(r.waiting, at)
		}
		return false
	}
	return true
}

func (w *World) regionsWalkedBy(player components.PlayerID) *walkedRegions {
	if w.orders.walkedIn[player] == nil {
		w.orders.walkedIn[player] = new(walkedRegions)
	}
	return w.orders.walkedIn[player]
}

// orderPayer returns the player whose limit a walker counts against: nobody for a body, or for one of the world's own.
func (w *World) orderPayer(who components.Identity) components.PlayerID {
	if who.Persistence == components.PersistenceCritical {
		return components.PlayerID{}
	}
	return w.OwningPlayer(who.Owner)
}

// readMoveOrders returns the regions to wake at start-up.
func (w *World) readMoveOrders() (waking []Region, err error) {
	err = w.store.Scan(moveOrderIndex.key(), func(key, region []byte) error {
		at := readRegion(region)
		// A row that cannot be read is left for its region's loading to report.
		row, _ := w.store.Get(walkerRows.key(region, key[1:]))
		doc, _ := codec.DecodeEntity(row)
		player := w.orderPayer(doc.Identity)
		if player.IsZero() || w.regionsWalkedBy(player).admit(at, w.Config.Limits.MaxWalkingRegionsPerPlayer) {
			waking = append(waking, at)
		}
		return nil
	})
	return waking, err
}

// orderGroup is one player's walkers in one region.
type orderGroup struct {
	player components.PlayerID
	at     Region
}

// holdMoveOrders keeps in memory the ground under the walkers whose turn it is, and pauses the others.
func (w *World) holdMoveOrders() {
	groups := map[orderGroup][]ecs.Entity{}
	for e := range w.orders.underWay {
		g := orderGroup{w.orderPayer(w.Identities.Get(e)), w.regionUnder(e)}
		if r := w.regions.known[g.at]; r.active && r.watched {
			g.player = components.PlayerID{}
		}
		groups[g] = append(groups[g], e)
	}
	going, held := w.takeTurns(groups), map[components.Chunk]bool{}
	var changing []ecs.Entity
	for g, walkers := range groups {
		for _, e := range walkers {
			if w.orders.paused[e] == going[g] {
				changing = append(changing, e)
			}
			if chunk, _ := w.Grid.ChunkOf(e); going[g] && !held[chunk] {
				held[chunk] = true
				w.holdUnder(e)
			}
		}
	}
	slices.SortFunc(changing, func(a, b ecs.Entity) int { return w.Identities.Get(a).ID.Compare(w.Identities.Get(b).ID) })
	for began := w.Work(); len(changing) > 0 && w.Work()-began < TickWork/2; changing = changing[1:] {
		if e := changing[0]; w.orders.paused[e] {
			delete(w.orders.paused, e)
		} else {
			w.orders.paused[e] = true
		}
		w.restrain(changing[0], w.now)
		w.budget.worked += legWork
	}
}

// takeTurns decides which groups go on: those that were going, then those that have just come into a region, and then
// those that have waited longest, whose ground it has read back.
func (w *World) takeTurns(groups map[orderGroup][]ecs.Entity) (going map[orderGroup]bool) {
	going = map[orderGroup]bool{}
	limit := w.Config.Limits.MaxWalkingRegionsPerPlayer
	for player, r := range w.orders.walkedIn {
		r.going = slices.DeleteFunc(r.going, func(at Region) bool {
			return groups[orderGroup{player, at}] == nil && w.loaded(at)
		})
	}
	for _, g := range slices.SortedFunc(maps.Keys(groups), func(a, b orderGroup) int { return a.at.Compare(b.at) }) {
		moving := slices.ContainsFunc(groups[g], func(e ecs.Entity) bool { return !w.orders.paused[e] })
		if g.player.IsZero() {
			going[g] = true
		} else if r := w.regionsWalkedBy(g.player); moving || !slices.Contains(r.waiting, g.at) {
			going[g] = r.admit(g.at, limit)
		}
	}
	for _, player := range slices.SortedFunc(maps.Keys(w.orders.walkedIn), components.PlayerID.Compare) {
		r := w.orders.walkedIn[player]
		for len(r.waiting) > 0 && len(r.going) < limit {
			going[orderGroup{player, r.waiting[0]}] = true
			r.admit(r.waiting[0], limit)
		}
		for _, at := range r.going {
			w.holdRegion(at, components.TransitionTouched)
		}
		if len(r.going) == 0 {
			delete(w.orders.walkedIn, player)
		}
	}
	return going
}

// endMoveOrder forgets that a walker had a goal.
func (w *World) endMoveOrder(e ecs.Entity) {
	delete(w.orders.underWay, e)
	delete(w.orders.paused, e)
}
