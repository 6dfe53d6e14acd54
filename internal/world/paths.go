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
	"github.com/throng/throng/internal/walk"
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

// walkPath is the way of a routed walker, as it is stored. The walker is held until it is planned.
type walkPath struct {
	Entity   components.EntityID
	Level    bool              `json:",omitzero"` // the goal's height says which storey
	Planned  bool              `json:",omitzero"`
	Via      []components.Vec3 `json:",omitempty"`
	Reroutes int               `json:",omitzero"` // that are left

	walker    ecs.Entity
	doorsUsed int
	stuck     []components.EntityID // doors that did not open
}

type paths struct {
	byID map[components.EntityID]*walkPath
	// planning may also hold journeys that have since ended or been planned. Only a player's first has a search.
	planning  schedule.Turns[components.PlayerID, *walkPath]
	routes    []pathSearch
	searching bool // a tick's searching is scheduled
	atDoors   map[components.EntityID][]*walkPath
}

type pathSearch struct {
	*route.Search
	walkPath *walkPath
	doors    *doorways
	toBarred []components.Vec3 // a way through a door that the walker cannot open
}

func (w *World) newSearch(j *walkPath, trip route.Trip, onlyOwn bool) pathSearch {
	doors := &doorways{world: w, journey: j, onlyOwn: onlyOwn}
	trip.Doors = doors
	return pathSearch{Search: route.New(w.Ground, trip), walkPath: j, doors: doors}
}

// SendRound starts a walker towards a goal by a way that is yet to be found.
func (w *World) SendRound(e ecs.Entity, goal components.Vec3, level bool) {
	w.endOrders(e)
	j := &walkPath{Entity: w.Identities.Get(e).ID, Level: level, Reroutes: maxReroutes}
	w.paths.byID[j.Entity] = j
	w.plan(e, j, w.now)
	w.restrain(e, w.now)
	w.Walkers.Send(e, goal, walk.Routed, w.now)
}

// Send starts a walker straight towards a goal.
func (w *World) Send(e ecs.Entity, goal components.Vec3, gait walk.Gait) {
	w.endOrders(e)
	w.restrain(e, w.now)
	w.Walkers.Send(e, goal, gait, w.now)
	w.steerRiders(e)
}

// Halt stops a walker where it is.
func (w *World) Halt(e ecs.Entity) { w.halt(e, w.Walkers.Halt) }

// HaltAll stops many walkers where they are, within the tick's budget whatever they stand on.
func (w *World) HaltAll(walkers []ecs.Entity) {
	for _, e := range walkers {
		w.halt(e, w.Walkers.HaltSoon)
	}
}

func (w *World) halt(e ecs.Entity, stop func(ecs.Entity, components.Ticks)) {
	w.endOrders(e)
	stop(e, w.now)
	delete(w.orders.paused, e)
	w.restrain(e, w.now)
	w.steerRiders(e)
}

// Planning returns how many of a player's walkers, but for one, wait for a way to be found.
func (w *World) Planning(player components.PlayerID, except ecs.Entity) (count int) {
	for _, j := range w.paths.planning.Line(player) {
		if j.walker != except && w.awaitsWay(j) {
			count++
		}
	}
	return count
}

// resumeRoute goes on looking for the way of a walker that has come into memory without one.
func (w *World) resumeRoute(_ engine.View, e ecs.Entity) {
	if len(w.paths.byID) == 0 || !w.Movements.Get(e).Routed {
		return
	}
	if j := w.paths.byID[w.Identities.Get(e).ID]; j != nil && !j.Planned {
		w.plan(e, j, w.now)
		w.restrain(e, w.now)
	}
}

func (w *World) awaitsWay(j *walkPath) bool {
	return !j.Planned && w.paths.byID[j.Entity] == j && w.entities.Alive(j.walker)
}

func (w *World) plan(e ecs.Entity, j *walkPath, at components.Ticks) {
	j.walker, j.Planned, j.Via = e, false, nil
	w.paths.planning.Add(w.OwningPlayer(w.Identities.Get(e).Owner), j)
	if !w.paths.searching {
		w.paths.searching = true
		w.At(at+1, w.searchSome)
	}
}

func (w *World) endPath(id components.EntityID) {
	if j := w.paths.byID[id]; j != nil {
		delete(w.paths.byID, id)

		w.writes.batch.Delete(pathRows.key(id[:]))
	}
}

// writePath keeps a walker's way in step with its row.
func (w *World) writePath(id components.EntityID, routed bool) {
	if j := w.paths.byID[id]; j != nil && routed {
		w.writes.batch.Set(pathRows.key(id[:]), codec.Append(nil, j))
	} else if j != nil {
		w.endPath(id)
	}
}

// searchSome is a tick's searching. Players take turns, each with their oldest search.
func (w *World) searchSome() {
	for began := w.Work(); w.paths.planning.Len() > 0 && w.Work()-began < searchWorkPerTick; {
		w.paths.planning.Serve(w.searchFor)
	}
	places := 0
	for _, s := range w.paths.routes {
		places += s.Places()
	}
	if places > maxSearchedPlaces {
		slices.MaxFunc(w.paths.routes, func(a, b pathSearch) int { return cmp.Compare(a.Places(), b.Places()) }).GiveUp()
	}
	if w.paths.searching = w.paths.planning.Len() > 0; w.paths.searching {
		w.At(w.now+1, w.searchSome)
	}
}

// searchFor gives a journey a turn, and reports whether it needs no more.
func (w *World) searchFor(j *walkPath) (done bool) {
	w.budget.worked += legWork
	at := slices.IndexFunc(w.paths.routes, func(s pathSearch) bool { return s.walkPath == j })
	if w.awaitsWay(j) {
		e := j.walker
		trip := route.Trip{
			From: w.Position(e), To: w.Movements.Get(e).Goal.Value, Level: j.Level, Who: w.Identities.Get(e).Owner,
		}
		if w.Need(trip.Area(), nil) == ErrWait || w.gravity.Falling(e) { //nolint:errorlint // never wrapped
			w.budget.worked += searchWorkPerTurn / 10
			return false
		}
		if at < 0 {
			at, w.paths.routes = len(w.paths.routes), append(w.paths.routes, w.newSearch(j, trip, false))
		}
		if !w.searchOn(&w.paths.routes[at]) {
			return false
		}
		w.save(e)
		w.restrain(e, w.now)
	}
	if at >= 0 {
		w.paths.routes = slices.Delete(w.paths.routes, at, at+1)
	}
	return true
}

// searchOn gives a search a turn, and reports whether its journey now has a way.
func (w *World) searchOn(search *pathSearch) bool {
	j, own := search.walkPath, search.OwnWork
	via, over := search.Run(searchWorkPerTurn)
	if w.budget.worked += search.OwnWork - own; !over {
		return false
	}
	if search.doors.metBarred && !search.doors.onlyOwn {
		found := search.Found
		if *search = w.newSearch(j, search.Trip, true); found {
			search.toBarred = via
		}
		return false
	}
	if j.Via, j.Planned = via, true; !search.Found { // it goes as near as it can, and then says what stops it
		if j.Reroutes = 0; search.toBarred != nil {
			j.Via = search.toBarred
		}
	}
	return true
}

func (w host) Steer(e ecs.Entity) components.Vec3 {
	j, at := w.paths.byID[w.Identities.Get(e).ID], w.Transforms.Get(e).Position
	for j != nil && len(j.Via) > 0 {
		if next := j.Via[0]; next.X != at.X || next.Z != at.Z {
			return next
		}
		j.Via = j.Via[1:]
	}
	return w.Movements.Get(e).Goal.Value
}

func (w host) Reroute(e ecs.Entity, at components.Ticks) bool {
	j := w.paths.byID[w.Identities.Get(e).ID]
	if j == nil {
		return false
	}
	if j.walker = e; w.useDoor(j, w.Steer(e)) {
		return true
	}
	if j.Reroutes == 0 {
		return false
	}
	j.Reroutes--
	w.plan(e, j, at)
	return true
}
