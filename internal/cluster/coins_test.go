package cluster_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/testworld/linked"
	"github.com/throng/throng/internal/wire"
)

// mint builds and demolishes a chest, which leaves the builder with whatever they may have of its stock.
func mint(t *testing.T, s *linked.Session, item string, count int) {
	t.Helper()
	chest := s.Must(t, &wire.CreateBlueprint{Design: fmt.Appendf(nil,
		`{"Name":"Till","Parts":[{}],"Components":{"inventory":{"Slots":1,"Stacks":[{"Item":%q,"Count":%d}]}}}`,
		item, count)}).Design.ID
	built := s.Must(t, &wire.SpawnBlueprint{BlueprintID: chest, At: &wire.Place{X: 80}})
	s.Must(t, &wire.DemolishEntity{Entity: linked.Entity(t, built).ID})
}

func coins(t *testing.T) {
	nodes := linked.Nodes(t, 1)
	north, south := newRealm(t, "north", nodes), newRealm(t, "south", nodes)
	east := newRealm(t, "east", nodes)
	linked.Link(t, north, south, east)
	_, s := linked.Born(t, north, "ada")
	linked.Born(t, south, "ada")
	linked.Born(t, east, "ada-2")
	holds := func(body components.EntityID, want goods.Bundle) {
		t.Helper()
		got := goods.Bundle{}
		got.Collect(linked.Entity(t, s.Must(t, &wire.InspectEntity{Entity: body})).Components.Inventory)
		if delete(got, "ada"); got.String() != want.String() {
			t.Fatalf("it holds %v, want %v", got, want)
		}
	}
	long := "ada:" + strings.Repeat("g", components.MaxItemNameLength-len("ada:"))
	ofNorth, ofSouth := goods.TagOf(north.World().Planet).Qualify, goods.TagOf(south.World().Planet).Qualify
	mint(t, s, "ada:gold", 1000)
	mint(t, s, long, 9)

	s = travel(t, s, "south")
	mint(t, s, "ada-2:gold", 5)
	mint(t, s, "ada:gold", 1)
	mint(t, s, ofNorth("ada:gold"), 1)
	holds(s.Body, goods.Bundle{ofNorth("ada:gold"): 1000, ofNorth(long): 9, "ada-2:gold": 5})
	pet := pets(t, s)[0].Body
	at := linked.Entity(t, s.Must(t, &wire.InspectEntity{Entity: pet})).Components.Transform.Position
	s.Must(t, &wire.MoveEntity{Target: &wire.Place{X: at.X, Z: at.Z}}) // each lands at its own spot on the common
	linked.Until(t, "the agent is in reach", func() bool {
		here := linked.Entity(t, s.Must(t, &wire.InspectEntity{Entity: s.Body})).Components.Transform.Position
		return math.Hypot(here.X-at.X, here.Z-at.Z) < 7
	})
	s.Must(t, &wire.TransferItems{To: pet, Items: wire.Items{ofNorth(long): 1}})
	has(t, tool(t, south, &linked.Traveller{Name: s.LoginName, Token: s.Token}, "world_transfer_items",
		fmt.Sprintf(`{"to":"%v","items":{%q:2}}`, pet, ofNorth(long))), "Moved.", "6 "+ofNorth(long))

	s = travel(t, s, "east") // where the traveller is ada, and yet is not the minter
	mint(t, s, "ada:gold", 7)
	holds(s.Body, goods.Bundle{ofNorth("ada:gold"): 1000, ofNorth(long): 6, ofSouth("ada-2:gold"): 5, "ada:gold": 7})
	holds(pets(t, s)[0].Body, goods.Bundle{ofNorth(long): 3})

	s = travel(t, s, "north")
	ofEast := goods.TagOf(east.World().Planet).Qualify
	holds(s.Body, goods.Bundle{"ada:gold": 1000, long: 6, ofSouth("ada-2:gold"): 5, ofEast("ada:gold"): 7})
	holds(pets(t, s)[0].Body, goods.Bundle{long: 3})
}
