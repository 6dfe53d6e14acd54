package scripting_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

const toggling = `local open
	events.on("use", function(who)
		open = not open
		world.setPart("door", {hidden = open})
		print("used", (world.ask(who, "Who goes there?", {"Me"})))
	end)`

// walledYard builds a wall 10 m square round a place, with a door in the middle of its side towards +Z.
func walledYard(p *testworld.Player, x, z float64, script string) components.EntityID {
	written := fmt.Sprintf(`{"name": "Yard at %v", "parts": [
		{"position": [0, 1.5, -5], "scale": [10, 3, 0.2]}, {"position": [5, 1.5, 0], "scale": [0.2, 3, 10]},
		{"position": [-5, 1.5, 0], "scale": [0.2, 3, 10]}, {"position": [3, 1.5, 5], "scale": [4, 3, 0.2]},
		{"position": [-3, 1.5, 5], "scale": [4, 3, 0.2]}, {"id": "door", "position": [0, 1.5, 5], "scale": [2, 3, 0.1]}],
		"capability": {"verb": "Open", "computer": true}}`, x)
	yard := p.Build(p.Must(&wire.CreateBlueprint{Design: []byte(written), Spelling: design.MCP}).Design.ID, x, z)
	p.Run(yard, script)
	return yard
}

func routeTo(p *testworld.Player, x, z float64) {
	p.Must(&wire.MoveEntity{Target: testworld.At(x, z), Route: true})
}

func endsAt(t *testing.T, p *testworld.Player, x, z float64, stoppedBy components.EntityID) {
	t.Helper()
	body := p.AtRest(p.Body).Components
	if blocked := body.Movement.Blocked.Value; blocked.Entity != stoppedBy ||
		world.Apart(body.Transform.Position, components.Vec3{X: x, Z: z}) > 1 {
		t.Errorf("it ended at %v, blocked by %v", body.Transform.Position, blocked)
	}
}

func TestARouteOpensADoorOnceForAllWhoWait(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	yard := walledYard(ada, 200, 200, toggling)
	for _, p := range []*testworld.Player{ada, bob} {
		p.Stand(200, 190) // behind it
	}
	r.SetSpeed(components.SpeedPaused)
	routeTo(ada, 200, 200)
	routeTo(bob, 200, 200)
	r.SetSpeed(1)
	endsAt(t, ada, 200, 200, components.EntityID{})
	endsAt(t, bob, 200, 200, components.EntityID{})
	r.Prints(yard, "used nil") // and it may not question a passer-by
}

func TestARouteLeadsToTheDoorThatKeepsItOut(t *testing.T) {
	for name, c := range map[string]struct {
		script  string
		public  components.Permission
		printed []string
	}{
		"not for them": {toggling, components.PermitNone, nil},
		"stuck":        {`events.on("use", function() print("used") end)`, components.PermitUse, []string{"used"}},
		"no script":    {"", components.PermitUse, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := testworld.New(t)
			ada, bob := r.Join("ada"), r.Join("bob")
			yard := walledYard(ada, 200, 200, c.script+" -- ")
			ada.Must(&wire.SetPublicAccess{AccessSubject: wire.AccessSubject{Entity: yard}, Permissions: c.public})
			bob.Stand(200, 190)
			routeTo(bob, 200, 198)
			endsAt(t, bob, 200, 205.5, yard)
			r.Prints(yard, c.printed...)
		})
	}
}

func TestARouteGoesRoundADoorThatItMayNotUse(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	door := ada.Build(shipped.Door, 200, 200)
	ada.Must(&wire.SetPublicAccess{AccessSubject: wire.AccessSubject{Entity: door}})
	bob.Stand(200, 204)
	routeTo(bob, 200, 196)
	endsAt(t, bob, 200, 196, components.EntityID{})
}

func TestARoutePassesASwingingDoorAcrossARestart(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ada.Build(shipped.House, 200, 200)
	house, _ := r.World.Designs.Get(shipped.House)
	way, _ := house.Model().Entrance()
	ada.Build(shipped.Door, 200+way.Outside.X, 200+way.Outside.Z-0.55)
	for passes := 10; passes < 50; passes += 3 {
		r.Seconds(11) // until it has shut again
		r.Sleep(time.Minute)
		ada.Stand(200+way.Outside.X, 200+way.Outside.Z+4)
		routeTo(ada, 200, 200)
		r.Step(passes)
		r.Restart()
		endsAt(t, ada, 200, 200, components.EntityID{})
	}
}
