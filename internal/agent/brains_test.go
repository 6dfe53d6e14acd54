package agent_test

import (
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/agent"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func TestTheDummyWandersAndTheStarterGreets(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	dummy, starter := ada.Must(&wire.CreateAgent{Name: "D", Brain: "dummy", At: testworld.At(500, 0)}).Agent,
		ada.Must(&wire.CreateAgent{Name: "S", Brain: "lua"}).Agent
	watcher, places := ada.Watch(false), map[components.Vec3]bool{}
	ada.Must(&wire.UseEntity{Entity: starter.Body})
	for range 12 {
		ada.Seconds(5)
		places[ada.Inspect(dummy.Body).Components.Transform.Position] = true
	}
	if lines := testworld.News[*wire.Chat](watcher); len(places) < 5 || len(lines) != 1 || lines[0].FromName != "S" ||
		lines[0].OwnerName != "ada" {
		t.Errorf("the dummy was at %v, and the starter said %+v", places, lines)
	}
}

func TestTheCityBuildsHousesAlongJoinedStreets(t *testing.T) {
	for _, seed := range []string{"1", "7", "42"} {
		t.Run(seed, func(t *testing.T) {
			t.Parallel()
			r := testworld.New(t, "World.Terrain=Natural", "World.Seed="+seed)
			ada, bob := r.Join("ada"), r.Join("bob")
			city := ada.Must(&wire.CreateAgent{Name: "Mason", Brain: "city"}).Agent
			built := func(id components.BlueprintID) (boxes []geom.Box) {
				for e := range r.World.All() {
					if r.World.Identities.Get(e).BlueprintID == id {
						boxes = append(boxes, r.World.Box(e))
					}
				}
				return boxes
			}
			until := func(houses int) {
				r.SetSpeed(100)
				for passes := 0; len(built(shipped.House)) < houses; passes++ {
					if r.Step(1); passes > 1500 {
						t.Fatalf("it has built %d houses, and says %q", len(built(shipped.House)),
							r.World.Agents.ByOwner(city.Owner).Note)
					}
				}
			}
			until(1)
			first := built(shipped.House)[0].At
			bob.Claim(first.X+32, first.Z+32)
			until(9)
			r.Restart()
			until(24)
			houses, roads := built(shipped.House), built(shipped.Road)
			for i, house := range houses {
				for _, corner := range house.Corners(geom.Between(house.Min, house.Max)) {
					if r.World.Terrain.HeightAt(corner.X, corner.Z) < 0 ||
						r.World.Claims.At(r.World.Grid.ChunkAt(corner.X, corner.Z)).Owner != city.Owner {
						t.Errorf("the house at %v is in water, or off its builder's land", house.At)
					}
				}
				if slices.ContainsFunc(slices.Concat(houses[:i], roads), func(other geom.Box) bool {
					return house.Overlaps(&other)
				}) {
					t.Errorf("the house at %v overlaps something", house.At)
				}
				if !slices.ContainsFunc(roads, func(road geom.Box) bool { return world.Apart(road.At, house.At) < 10 }) {
					t.Errorf("the house at %v is on no street", house.At)
				}
			}
			joined := 1
			for i := 0; i < joined; i++ {
				for j := joined; j < len(roads); j++ {
					if world.Apart(roads[i].At, roads[j].At) < 1 {
						t.Errorf("the road at %v was laid twice", roads[i].At)
					}
					if roads[i].Footprint().Grown(0.01).Touches(roads[j].Footprint()) {
						roads[joined], roads[j] = roads[j], roads[joined]
						joined++
					}
				}
			}
			if joined != len(roads) || len(built(shipped.Townsfolk)) < 4 {
				t.Errorf("%d of %d roads are joined, with %d townsfolk", joined, len(roads), len(built(shipped.Townsfolk)))
			}
		})
	}
}

func TestTheManualsAgentKeepsAShopStocked(t *testing.T) {
	manual, err := os.ReadFile("../../docs/agents.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range agent.Kinds() {
		if !strings.Contains(string(manual), "`"+kind+"`") {
			t.Errorf("the manual leaves out %s", kind)
		}
	}
	r := testworld.New(t, "World.Terrain=Natural")
	ada, bush := r.Join("ada"), r.Wild(components.NaturalBush).At
	x, z := bush.X+math.Copysign(14, bush.X), bush.Z+math.Copysign(14, bush.Z)
	shop := ada.Build(shipped.Shop, x, z)
	ada.Stand(x, z+4)
	picker := ada.Must(&wire.CreateAgent{
		Name: "Picker", Script: regexp.MustCompile("(?s)```lua\n(.*?)```").FindStringSubmatch(string(manual))[1],
	}).Agent
	r.SetSpeed(100)
	state := r.World.Agents.ByOwner(picker.Owner)
	for passes := 0; !strings.Contains(state.Refusal, "needs Handle") || state.Note != "I cannot deliver"; passes++ {
		if r.Step(1); passes > 1000 {
			t.Fatalf("with no grant, the agent is %+v", state)
		}
	}
	ada.Must(&wire.GrantAccess{
		To: "Picker", Permissions: components.PermitHandle, AccessSubject: wire.AccessSubject{Entity: shop},
	})
	for range 3 {
		for passes := 0; !ada.Try(&wire.TransferItems{From: shop, Items: wire.Items{"berries": 12}}).Success; passes++ {
			if passes > 1000 {
				t.Fatalf("the shop holds %s, and the agent is %+v", r.Holds(shop), r.World.Agents.ByOwner(picker.Owner))
			}
		}
	}
	if state.Refusal != "" {
		t.Errorf("after delivering, it still shows %q", state.Refusal)
	}
}
