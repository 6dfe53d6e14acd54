package scripting_test

import (
	"fmt"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

const (
	usable  = `"interactable":{"Verb":"Press"}`
	mobile  = `"movement":{"SpeedMetersPerSecond":4}`
	stocked = `"inventory":{"Slots":4,"Stacks":[{"Slot":0,"Item":"cake","Count":5}]}`
)

// yard is a machine at (1008, 1008), with its owner and a visitor standing by.
type yard struct {
	*testworld.Harness
	t        *testing.T
	ada, bob *testworld.Player
	machine  components.EntityID
}

func newYard(t *testing.T, more string, sets ...string) *yard {
	t.Helper()
	r := testworld.New(t, sets...)
	y := &yard{Harness: r, t: t, ada: r.Join("ada"), bob: r.Join("bob")}
	y.machine = y.ada.Machine(1008, 1008, more)
	y.ada.Stand(1010, 1008)
	y.bob.Stand(1008, 1011)
	return y
}

// run starts a script, in which BOB and ADA are the players' owner ids, and gives it a few passes.
func (y *yard) run(source string) {
	y.t.Helper()
	y.ada.Run(y.machine, fmt.Sprintf("local ADA, BOB = %q, %q; %s", y.ada.Owner(), y.bob.Owner(), source))
	y.Step(3)
}

func (y *yard) prints(want ...string) {
	y.t.Helper()
	y.Prints(y.machine, want...)
}

func (y *yard) last() wire.Process {
	y.t.Helper()
	processes := y.ada.Must(&wire.ReadMachine{Entity: y.machine}).Machine.Processes
	return processes[len(processes)-1]
}

func (y *yard) use(p *testworld.Player) {
	y.t.Helper()
	p.Must(&wire.UseEntity{Entity: y.machine})
}

func place(p *testworld.Player, id components.EntityID) components.Vec3 {
	return p.Inspect(id).Components.Transform.Position
}
