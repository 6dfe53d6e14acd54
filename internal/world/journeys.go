package world

import (
	"cmp"
	"slices"
	"time"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/route"
	"github.com/throng/throng/internal/schedule"
	"github.com/throng/throng/systems"
)

const (
	// searchWorkPerTick is the searching that one tick does, and searchWorkPerTurn what one player gets of it at a time.
	searchWorkPerTick = 4 * time.Millisecond
	searchWorkPerTurn = searchWorkPerTick / 8
	// maxSearchedPlaces bounds the memory of all searches together, at about 60 MB. Past it, the largest gives up.
	maxSearchedPlaces = 400_000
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

	walker ecs.Entity
}

type journeying struct {
	journeys map[components.EntityID]*journey
	// planning may also hold journeys that have since ended or been planned. Only a player's first has a search.
	planning  schedule.Turns[components.PlayerID, *journey]
	routes    []journeySearch
	searching bool // a tick's searching is scheduled
}

type journeySearch struct {
	*route.Search
	journey *journey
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
	delete(w.paused, e)
	w.restrain(e, w.now)
	w.steerRiders(e)
}

// Planning returns how many of a player's walkers, but for one, wait for a way to be found.
func (w *World) Planning(player components.PlayerID, except ecs.Entity) (count int) {
	for _, j := range w.planning.Line(player) {
		if j.walker != except && w.awaitsWay(j) {
			count++
		}
	}
	return count
}

// resumeRoute goes on looking for the way of a walker that has come into memory without one.
func (w *World) resumeRoute(_ engine.View, e ecs.Entity) {
	if !w.Movements.Get(e).Routed {
		return
	}
	if j := w.journeys[w.Identities.Get(e).ID]; j != nil && !j.Planned {
		w.plan(e, j, w.now)
		w.restrain(e, w.now)
	}
}

func (w *World) awaitsWay(j *journey) bool {
	return !j.Planned && w.journeys[j.Entity] == j && w.entities.Alive(j.walker)
}

func (w *World) plan(e ecs.Entity, j *journey, at components.Ticks) {
	j.walker, j.Planned, j.Via = e, false, nil
	w.planning.Add(w.Steward(w.Identities.Get(e).Owner), j)
	if !w.searching {
		w.searching = true
		w.At(at+1, w.searchSome)
	}
}

func (w *World) endJourney(id components.EntityID) {
	if j := w.journeys[id]; j != nil {
		delete(w.journeys, id)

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

// searchSome is a tick's searching. Players take turns, each with their oldest search.
func (w *World) searchSome() {
	for began := w.Work(); w.planning.Len() > 0 && w.Work()-began < searchWorkPerTick; {
		w.planning.Serve(w.searchFor)
	}
	places := 0
	for _, s := range w.routes {
		places += s.Places()
	}
	if places > maxSearchedPlaces {
		slices.MaxFunc(w.routes, func(a, b journeySearch) int { return cmp.Compare(a.Places(), b.Places()) }).GiveUp()
	}
	if w.searching = w.planning.Len() > 0; w.searching {
		w.At(w.now+1, w.searchSome)
	}
}

// searchFor gives a journey a turn, and reports whether it needs no more.
func (w *World) searchFor(j *journey) (done bool) {
	w.worked += legWork
	at := slices.IndexFunc(w.routes, func(s journeySearch) bool { return s.journey == j })
	if w.awaitsWay(j) {
		e := j.walker
		trip := route.Trip{From: w.Position(e), To: w.Movements.Get(e).Goal.Value, Level: j.Level, Who: w.Identities.Get(e).Owner}
		if w.Need(trip.Area(), nil) == ErrWait || w.gravity.Falling(e) { //nolint:errorlint // never wrapped
			w.worked += searchWorkPerTurn / 10
			return false
		}
		if at < 0 {
			at, w.routes = len(w.routes), append(w.routes, journeySearch{route.New(w.Ground, trip), j})
		}
		search := w.routes[at]
		own := search.OwnWork
		j.Via, j.Planned = search.Run(searchWorkPerTurn)
		if w.worked += search.OwnWork - own; !j.Planned {
			return false
		}
		if !search.Found { // it goes as near as it can, and then says what stops it
			j.Reroutes = 0
		}
		w.save(e)
		w.restrain(e, w.now)
	}
	if at >= 0 {
		w.routes = slices.Delete(w.routes, at, at+1)
	}
	return true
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
