package world

import (
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/walk"
)

const (
	// StepOffMeters is how far below a vehicle a rider will step off it.
	StepOffMeters = 1
	rideTicks     = 10
)

// ride is a body on a vehicle. The body flies short legs that keep it on the seat, so to watchers and the store it
// is a walker like any other. The ride itself is not stored: after a restart the rider is on the ground below.
type ride struct {
	vehicle ecs.Entity
	due     components.Ticks
}

type rides struct {
	byRider map[ecs.Entity]*ride
	riders  map[ecs.Entity][]ecs.Entity
}

// Seat returns where a vehicle's riders stand at a tick of its present leg.
func (w *World) Seat(vehicle ecs.Entity, at components.Ticks) components.Vec3 {
	where, _ := w.Walkers.Present(vehicle, at)
	d, _ := w.Designs.Get(w.Identities.Get(vehicle).BlueprintID)
	box := BoxOf(d, where)
	low, high := box.Min, box.Max
	if i := slices.IndexFunc(d.Model().Parts, func(p design.Placed) bool { return p.Part.Tag == design.SeatTag }); i >= 0 {
		low, high = d.Model().Parts[i].Bounds.Min, d.Model().Parts[i].Bounds.Max
	}
	return box.ToWorld(components.Vec3{X: (low.X + high.X) / 2, Y: high.Y, Z: (low.Z + high.Z) / 2}).Rounded()
}

// Board puts a body on a thing that can move, until that stops where the body can step off.
func (w *World) Board(body, vehicle ecs.Entity) {
	w.Relocate(body, components.Transform{Position: w.Seat(vehicle, w.now), Yaw: w.Transforms.Get(vehicle).Yaw})
	w.rides.byRider[body], w.rides.riders[vehicle] = &ride{vehicle: vehicle}, append(w.rides.riders[vehicle], body)
	w.follow(body)
}

// follow flies a rider to where its seat will shortly be.
func (w *World) follow(body ecs.Entity) {
	r := w.rides.byRider[body]
	where, m := w.Walkers.Present(r.vehicle, w.now)
	ticks := components.Ticks(rideTicks)
	if m.Target.Set {
		line := m.Target.Value.Sub(where.Position)
		if !m.Flying {
			line.Y = 0
		}
		ticks = components.Ticks(max(1,
			min(rideTicks, math.Ceil(line.Length()/m.SpeedMetersPerSecond*components.TicksPerSecond-0.01))))
	}
	if seat := w.Seat(r.vehicle, w.now+ticks); seat != w.Position(body) {
		w.Walkers.Hold(body, true, w.now)
		w.setSpeed(body, components.Round(seat.Sub(w.Position(body)).Length()/ticks.Seconds()+0.001))
		w.Walkers.Hold(body, false, w.now)
		w.Walkers.Send(body, seat, walk.Flying, w.now)
	}
	r.due = w.now + ticks
	w.appoint(body, r.due, w.rideOn)
}

func (w *World) rideOn(body ecs.Entity) {
	r := w.rides.byRider[body]
	if r == nil || r.due > w.now {
		return
	}
	if w.Movements.Get(body).Blocked.Set { // by land that is closed to the rider
		w.dismount(body)
		return
	}
	if !w.Movements.Get(r.vehicle).Goal.Set {
		if spot, found := w.stepOff(body, r.vehicle); found {
			w.setDown(body, spot)
			return
		}
	}
	w.follow(body)
}

// stepOff finds room to stand beside a vehicle that is at rest, or else where it is.
func (w *World) stepOff(body, vehicle ecs.Entity) (spot components.Vec3, found bool) {
	box := w.Box(vehicle)
	for _, gap := range []float64{0.5, 1.5} {
		for _, side := range []components.Vec3{{X: box.Max.X + gap}, {X: box.Min.X - gap}, {Z: box.Max.Z + gap},
			{Z: box.Min.Z - gap}} {
			if spot, found = w.footingAt(body, box.ToWorld(side).Rounded()); found {
				return spot, true
			}
		}
	}
	return w.footingAt(body, box.At)
}

func (w *World) footingAt(body ecs.Entity, at components.Vec3) (components.Vec3, bool) {
	spot, free := w.Ground.Surface(at, w.Identities.Get(body).Owner)
	return spot, free && spot.Y >= at.Y-StepOffMeters && w.Bounds().Holds(at.X, at.Z) &&
		w.Loaded(w.Grid.ChunkAt(at.X, at.Z))
}

// dismount ends a body's ride, if it has one, on whatever is below. That is no fall: a ride never hurts.
func (w *World) dismount(body ecs.Entity) {
	if w.rides.byRider[body] != nil {
		w.land(body)
	}
}

// wasRiding reports whether a thing that has just been read is an agent's body, and was stored in the middle of a ride.
// Nothing else makes one fly, or changes its pace.
func (w *World) wasRiding(e ecs.Entity) bool {
	if w.Embodied(e) == nil {
		return false
	}
	m := w.Movements.Get(e)
	return m.Flying || m.SpeedMetersPerSecond != w.paceOf(w.Identities.Get(e))
}

func (w *World) land(body ecs.Entity) {
	spot, _ := w.Ground.Surface(w.Position(body), w.Identities.Get(body).Owner)
	w.setDown(body, spot)
}

func (w *World) setDown(body ecs.Entity, spot components.Vec3) {
	if r := w.rides.byRider[body]; r != nil {
		unlist(w.rides.riders, r.vehicle, body)
		delete(w.rides.byRider, body)
	}
	w.Walkers.Hold(body, true, w.now) // or halting it in the air would start a fall
	w.setSpeed(body, w.paceOf(w.Identities.Get(body)))
	w.Relocate(body, components.Transform{Position: spot, Yaw: w.Transforms.Get(body).Yaw})
}

func (w *World) paceOf(who components.Identity) float64 {
	d, _ := w.Designs.Get(who.BlueprintID)
	return speedOf(d)
}

// steerRiders has a vehicle's riders follow its new orders.
func (w *World) steerRiders(vehicle ecs.Entity) {
	for _, body := range w.rides.riders[vehicle] {
		w.follow(body)
	}
}

// unload ends the rides that a thing has or gives.
func (w *World) unload(e ecs.Entity) {
	for w.dismount(e); len(w.rides.riders[e]) > 0; {
		w.dismount(w.rides.riders[e][0])
	}
}
