package scripting

import (
	"errors"
	"fmt"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/world"
)

// What looking costs, in instructions: at the ground, at one thing, and passing over one.
const (
	groundCost  = 40
	sightCost   = 60
	glimpseCost = 8
)

// passingCost is the cost of considering some things. Those of a crowd are only sifted.
func passingCost(things int) int { return things + (glimpseCost-1)*min(things, world.CrowdThings) }

func (p *process) here() components.Vec3 { return p.world.Position(p.machine.Entity) }

func (p *process) self(call *sandbox.Call) (sandbox.Value, error) {
	e, err := p.pieceArg(call, 1)
	if err != nil {
		return nil, err
	}
	call.Charge(sightCost)
	sight := p.world.See(e, p.here())
	table := sight.Table()
	m := p.world.Movements.Get(e)
	table["yaw"], table["moving"] = sandbox.Number(p.world.Transforms.Get(e).Yaw), sandbox.Bool(m.Goal.Set)
	return table, nil
}

func (p *process) seconds() float64 { return p.world.Now().Seconds() }

func (p *process) time(*sandbox.Call) (sandbox.Value, error) {
	return sandbox.Number(p.seconds()), nil
}

func (p *process) get(call *sandbox.Call) (sandbox.Value, error) {
	id, err := entityArg(call, 1)
	if err != nil {
		return nil, err
	}
	call.Charge(3 * sightCost)
	w := p.world
	if o, natural := w.Terrain.Object(id); natural && world.Apart(o.At, p.here()) <= p.api.SightMeters() {
		if t, _ := w.FindWild(id, nil); t != nil {
			sight := world.SeeWild(t, p.here(), w.Now())
			return sight.Table(), nil
		}
	}
	e, err := p.api.InSight(id)
	if err != nil {
		return nil, err
	}
	sight := w.See(e, p.here())
	return sight.Table(), nil
}

func (p *process) query(call *sandbox.Call, most int) (things sandbox.List, err error) {
	o := optionsOf(call.Arg(1), &err, "radius", "type", "owner", "limit")
	sought := world.Sought{Type: o.text("type"), Not: p.machine.Entity}
	meters, limit := min(o.number("radius", p.api.SightMeters()), p.api.SightMeters()),
		min(o.number("limit", float64(most)), float64(most))
	if owner := o.text("owner"); owner != "" && err == nil {
		sought.Owner.Set, err = true, sought.Owner.Value.UnmarshalText([]byte(owner))
	}
	if meters < 0 || limit < 0 {
		o.refuse("radius and limit may not be under 0")
	}
	if err != nil {
		return nil, err
	}
	at := p.here()
	sought.Most = int(limit)
	around := p.world.Around(at, meters, sought)
	things = make(sandbox.List, min(len(around.Found), sought.Most))
	for i := range things {
		sight := p.world.Look(around.Found[i], at)
		things[i] = sight.Table()
	}
	call.Charge(sightCost + int(meters*meters))
	call.Delay(passingCost(around.Considered) + sightCost*len(things))
	return things, nil
}

func (p *process) nearby(call *sandbox.Call) (sandbox.Value, error) {
	return p.query(call, p.world.Config.Limits.MaxQueryResults)
}

func (p *process) nearest(call *sandbox.Call) (sandbox.Value, error) {
	things, err := p.query(call, 1)
	if len(things) == 0 {
		return nil, err
	}
	return things[0], nil
}

func (p *process) groundArgs(call *sandbox.Call) (x, z float64, err error) {
	call.Charge(groundCost)
	if x, z = call.Number(1), call.Number(2); !p.world.Bounds().Holds(x, z) {
		return 0, 0, fmt.Errorf("that is outside the world, which reaches World.RadiusMeters (%d)",
			p.world.Config.World.RadiusMeters)
	}
	return x, z, nil
}

func (p *process) heightAt(call *sandbox.Call) (sandbox.Value, error) {
	x, z, err := p.groundArgs(call)
	return sandbox.Number(components.Round(p.world.Terrain.HeightAt(x, z))), err
}

func (p *process) biomeAt(call *sandbox.Call) (sandbox.Value, error) {
	x, z, err := p.groundArgs(call)
	return sandbox.Word(p.world.Terrain.BiomeAt(x, z)), err
}

func (p *process) hasPermission(call *sandbox.Call) (sandbox.Value, error) {
	who, err := ownerArg(call, 1)
	id, noID := entityArg(call, 2)
	want, unknown := components.ParseFold[components.Permission](call.Text(3))
	if err := errors.Join(err, noID, unknown); err != nil {
		return nil, err
	}
	call.Charge(sightCost)
	e, err := p.api.InSight(id)
	if err != nil {
		return nil, err
	}
	return sandbox.Bool(p.api.RightsOf(who, e).Has(want)), nil
}

func (p *process) nameOf(call *sandbox.Call) (sandbox.Value, error) {
	call.Charge(glimpseCost)
	who, err := ownerArg(call, 1)
	return sandbox.String(p.world.NameOf(who)), err
}

func (p *process) inventory(call *sandbox.Call) (sandbox.Value, error) {
	e, err := p.pieceArg(call, 1)
	if err != nil {
		return nil, err
	}
	held := goods.Bundle{}
	if inventory := p.world.Inventories.Get(e); inventory != nil {
		held.Collect(inventory)
	}
	call.Charge(glimpseCost * len(held))
	return sandbox.Counts(held), nil
}

func (p *process) energy(call *sandbox.Call) (sandbox.Value, error) {
	e, err := p.pieceArg(call, 1)
	if err != nil {
		return nil, err
	}
	call.Charge(sightCost)
	var charge components.EnergyStorage
	if battery := p.world.Batteries.Get(e); battery != nil {
		charge = battery.At(p.world.Now())
	}
	return sandbox.Map{
		"powered": sandbox.Bool(p.world.Powered(e)), "joules": sandbox.Number(charge.Joules),
		"capacity": sandbox.Number(charge.CapacityJoules), "netWatts": sandbox.Number(charge.NetWatts),
	}, nil
}
