package world

import (
	"slices"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/route"
	"github.com/throng/throng/systems"
)

const (
	// sweepsPerTick is the searching that one tick does, shared by up to maxSearches searches of different players.
	sweepsPerTick = 6000
	maxSearches   = 8
	// maxReroutes is how often one journey looks again after finding its way shut.
	maxReroutes = 3
)

// journey is the way of a routed walker, as it is stored. The walker is held until it is planned.
type journey struct {
	Entity   components.EntityID
	Level    bool              `json:",omitzero"` // the goal's height says which storey
	Planned  bool              `json:",omitzero"`
	Via      []components.Vec3 `json:",omitempty"`
	Reroutes int               `json:",omitzero"` // that are left

	walker  ecs.Entity
	steward components.PlayerID
	search  *route.Search
}

type journeying struct {
	journeys  map[components.EntityID]*journey
	planning  []*journey
	searching bool // a tick's searching is scheduled
}

// SendRound starts a walker towards a goal by a way that is yet to be found.
func (w *World) SendRound(e ecs.Entity, goal components.Vec3, level bool) {
	w.dismount(e)
	j := &journey{Entity: w.Identities.Get(e).ID, Level: level, Reroutes: maxReroutes}
	w.endJourney(j.Entity)
	w.journeys[j.Entity] = j
	w.plan(e, j, w.now)
	w.restrain(e, w.now)
	w.Walkers.SendBy(e, goal, systems.Routed, w.now)
}

// Send starts a walker straight towards a goal.
func (w *World) Send(e ecs.Entity, goal components.Vec3, gait systems.Gait) {
	w.dismount(e)
	w.endJourney(w.Identities.Get(e).ID)
	w.restrain(e, w.now)
	w.Walkers.SendBy(e, goal, gait, w.now)
	w.steerRiders(e)
}

// Halt stops a walker where it is.
func (w *World) Halt(e ecs.Entity) {
	w.dismount(e)
	w.endJourney(w.Identities.Get(e).ID)
	w.Walkers.Halt(e, w.now)
	w.restrain(e, w.now)
	w.steerRiders(e)
}

// Planning returns how many of a player's walkers, but for one, wait for a way to be found.
func (w *World) Planning(player components.PlayerID, except ecs.Entity) (count int) {
	for _, j := range w.planning {
		if j.steward == player && j.walker != except {
			count++
		}
	}
	return count
}

func (w *World) plan(e ecs.Entity, j *journey, at components.Ticks) {
	j.walker, j.steward, j.Planned, j.Via = e, w.Steward(w.Identities.Get(e).Owner), false, nil
	if w.planning = append(w.planning, j); !w.searching {
		w.searching = true
		w.At(at+1, w.searchSome)
	}
}

func (w *World) endJourney(id components.EntityID) {
	if j := w.journeys[id]; j != nil {
		delete(w.journeys, id)
		w.planning = slices.DeleteFunc(w.planning, func(other *journey) bool { return other == j })
		w.batch.Delete(journeyRows.key(id[:]))
	}
}

// writeJourney keeps a walker's way in step with its row.
func (w *World) writeJourney(id components.EntityID, routed bool) {
	if j := w.journeys[id]; j != nil && routed {
		w.batch.Set(journeyRows.key(id[:]), codec.Append(nil, j))
	} else if j != nil {
		w.endJourney(id)
	}
}

// searchSome is a tick's searching: the oldest search of each of the first few players.
func (w *World) searchSome() {
	w.planning = slices.DeleteFunc(w.planning, func(j *journey) bool { return !w.entities.Alive(j.walker) })
	var turns []*journey
	for _, j := range w.planning {
		if len(turns) < maxSearches && !slices.ContainsFunc(turns, func(other *journey) bool { return other.steward == j.steward }) {
			turns = append(turns, j)
		}
	}
	for _, j := range turns {
		w.searchFor(j, sweepsPerTick/len(turns))
	}
	w.planning = slices.DeleteFunc(w.planning, func(j *journey) bool { return j.Planned })
	if w.searching = len(w.planning) > 0; w.searching {
		w.At(w.now+1, w.searchSome)
	}
}

func (w *World) searchFor(j *journey, sweeps int) {
	e := j.walker
	trip := route.Trip{From: w.Position(e), To: w.Movements.Get(e).Goal.Value, Level: j.Level, Who: w.Identities.Get(e).Owner}
	if w.Need(trip.Area(), nil) == ErrWait || w.falling(e) { //nolint:errorlint // never wrapped
		return
	}
	if j.search == nil {
		j.search = route.New(w.Ground, trip)
	}
	if j.Via, j.Planned = j.search.Run(sweeps); j.Planned {
		if !j.search.Found { // it goes as near as it can, and then says what stops it
			j.Reroutes = 0
		}
		j.search = nil
		w.unsaved.Mark(e, everything)
		w.restrain(e, w.now)
	}
}

func (w host) Steer(e ecs.Entity) components.Vec3 {
	j, at := w.journeys[w.Identities.Get(e).ID], w.Transforms.Get(e).Position
	for j != nil && len(j.Via) > 0 {
		if next := j.Via[0]; next.X != at.X || next.Z != at.Z {
			return next
		}
		j.Via = j.Via[1:]
	}
	return w.Movements.Get(e).Goal.Value
}

func (w host) Reroute(e ecs.Entity, at components.Ticks) bool {
	j := w.journeys[w.Identities.Get(e).ID]
	if j == nil || j.Reroutes == 0 {
		return false
	}
	j.Reroutes--
	w.plan(e, j, at)
	return true
}
