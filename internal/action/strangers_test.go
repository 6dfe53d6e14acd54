package action_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// The claim is the chunk from 992 to 1024 along X and Z.
var claimed = geom.Rect{MinX: 992, MinZ: 992, MaxX: 1024, MaxZ: 1024}

const slideOut = `assert(world.setPart("box", {offset = {14, 0, 0}}))`

func TestEveryRuleOfLandSeesPartsThatHaveBeenMoved(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Claim(midX, midZ)
	wall := bob.Machine(2008, 2000, "") // its box is then in the next chunk, from 2016
	bob.Run(wall, slideOut)
	for range 2 {
		bob.Refused(&wire.PlaceEntity{Entity: wall, At: testworld.At(984, midZ)}, wire.Forbidden, "claimed by ada")
		ada.Refused(row(63, 62, 1), wire.Conflict, `"Machine", which belongs to bob`)
		r.Restart()
		ada.Inspect(wall)
		bob.Inspect(wall)
	}
	bob.Must(&wire.PlaceEntity{Entity: wall, At: testworld.At(984, midZ), Yaw: new(180.0)})
	ada.Must(row(63, 62, 1))
}

func TestAHolderReturnsWhatStrangersLeaveAndItsOwnerLosesNothing(t *testing.T) {
	r := testworld.New(t)
	ada, bob, cyd := r.Join("ada"), r.Join("bob"), r.Join("cyd")
	ada.Claim(midX, midZ)
	cyd.Claim(midX+32, midZ)
	ada.Must(&wire.GrantAccess{To: "bob", Permissions: components.PermitBuild, AccessSubject: land()})
	shop := bob.Build(shipped.Shop, midX, midZ)
	ada.Must(&wire.RevokeAccess{To: "bob", AccessSubject: land()})
	bob.Must(&wire.GrantAccess{To: "cyd", Permissions: components.PermitHandle, AccessSubject: thing(shop)})
	bob.Must(&wire.ProgramEntity{Entity: shop, Path: "/notes", Source: "kept"})
	block := bob.Build(bob.Design("Block", 30, `"Components":{"movement":{"SpeedMetersPerSecond":12}}`), midX-64, midZ)
	bob.Must(&wire.MoveEntity{Entity: block, Target: testworld.At(midX-20, midZ)}) // it only overhangs
	bob.AtRest(block)
	bob.Stand(midX, midZ+9)
	before, watcher := bob.Inspect(shop), bob.Watch(false)

	cyd.Refused(&wire.ReturnEntity{Entity: shop}, wire.Forbidden, "not on a claim of yours")
	ada.Refused(&wire.ReturnEntity{Entity: bob.Body}, wire.Forbidden, "never returned")
	ada.Refused(&wire.ReturnEntity{Entity: ada.Build(shipped.Crate, midX+9, midZ)}, wire.Invalid, "your own")
	for _, id := range []components.EntityID{shop, block} {
		offered := ada.Must(&wire.InspectEntity{Entity: id}).Affordances
		if !slices.ContainsFunc(offered, func(a wire.Affordance) bool { return a.Action == "return_entity" }) {
			t.Errorf("the holder is offered %+v", offered)
		}
		ada.Must(&wire.ReturnEntity{Entity: id})
		ada.Refused(&wire.ReturnEntity{Entity: id}, wire.Forbidden, "not on a claim of yours")
		cyd.Refused(&wire.ReturnEntity{Entity: id}, wire.Forbidden, "not on a claim of yours")
	}
	if told := testworld.News[*wire.Chat](watcher); len(told) != 2 ||
		told[0].Text != `ada moved your "Shop" off their land. It is at X 1008, Z 1040.` {
		t.Errorf("bob was told %+v", told)
	}
	r.Restart()
	after := bob.Inspect(shop)
	before.Components.Transform.Position.Z += 32
	if diff := cmp.Diff(before, after); diff != "" || bob.File(shop, "/notes") != "kept" ||
		len(r.World.Processes.On(shop)) != 1 {
		t.Errorf("the shop has changed: %s", diff)
	}
}

func TestACompositeIsReturnedWholeButAWalkerOfOneAlone(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Claim(midX, midZ)
	include := func(id components.BlueprintID, x int) string {
		return fmt.Sprintf(`"Includes":[{"BlueprintId":"%v","Offset":{"X":%d}}]`, id, x)
	}
	ada.Must(&wire.GrantAccess{To: "bob", Permissions: components.PermitBuild, AccessSubject: land()})
	for piece, rootMoves := range map[components.BlueprintID]bool{shipped.Robot: false, shipped.Hut: true} {
		root := bob.Inspect(bob.Build(bob.Design(piece.String(), 1, include(piece, 40)), midX-40, midZ))
		ada.Must(&wire.ReturnEntity{Entity: root.Components.Group.Pieces[0]})
		if moved := *bob.Inspect(root.ID).Components.Transform != *root.Components.Transform; moved != rootMoves {
			t.Errorf("returning %v moved the root: %v", piece, moved)
		}
	}
}

func TestWithNoFreeLandNothingIsReturned(t *testing.T) {
	r := testworld.New(t, "World.RadiusMeters=96")
	ada, bob := r.Join("ada"), r.Join("bob")
	robot, all := bob.Build(shipped.Robot, 80, 0), new(wire.ClaimLand)
	for chunk := range r.World.Chunks(r.World.Bounds().Grown(-1)) {
		if r.World.Claims.At(chunk) == nil {
			all.Chunks = append(all.Chunks, chunk)
		}
	}
	ada.Must(all)
	ada.Refused(&wire.ReturnEntity{Entity: robot}, wire.Conflict, "no free land")
}

func TestANewcomerJumpsOutOfARingOfClosedLand(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	bob.Claim(midX, midZ)
	ada.Refused(&wire.ReturnHome{At: mid}, wire.Forbidden, "claimed by bob")
	ada.Must(&wire.ReturnHome{At: testworld.At(midX+32, midZ)})
	if at := ada.Inspect(ada.Body).Components.Transform.Position; at.X != midX+32 {
		t.Errorf("she is at %v", at)
	}
}

// intruder is a stranger who tries things about the claim.
type intruder struct {
	*testworld.Player
	t       *rapid.T
	designs []components.BlueprintID
	things  []components.EntityID
}

func (in *intruder) meters(name string, most int) float64 {
	return float64(rapid.IntRange(-2*most, 2*most).Draw(in.t, name)) / 2
}

// place is on the claim or within a thing's reach of it.
func (in *intruder) place() *wire.Place {
	return testworld.At(midX+in.meters("x", 40), midZ+in.meters("z", 40))
}

func (in *intruder) yaw() float64 { return 45 * float64(rapid.IntRange(0, 7).Draw(in.t, "yaw")) }

func (in *intruder) build(at *wire.Place) {
	design := rapid.SampledFrom(in.designs).Draw(in.t, "design")
	if result := in.Try(&wire.SpawnBlueprint{BlueprintID: design, At: at, Yaw: in.yaw()}); result.Success {
		in.things = append(in.things, in.EntityOf(result).ID)
	}
}

func (in *intruder) script(id components.EntityID) {
	to := in.place()
	source := rapid.SampledFrom([]string{
		fmt.Sprintf(`world.setPart("box", {offset = {%v, 0, %v}})`, in.meters("dx", 14), in.meters("dz", 14)),
		fmt.Sprintf(`world.setPart("box", {offset = {14, 0, 0}, rotation = {0, %v, 0}})`, in.yaw()),
		`schedule.every(0.1, function() world.setPart("box", {offset = {math.random(-15, 15), 0, math.random(-15, 15)}}) end)`,
		`world.resetPart("box")`,
		fmt.Sprintf(`world.moveTo(%v, %v, 2)`, to.X, to.Z),
		fmt.Sprintf(`schedule.every(0.1, function() world.moveTo(%v, %v) end)`, to.X, to.Z),
	}).Draw(in.t, "script")
	in.Try(&wire.ProgramEntity{Entity: id, Path: "/main.lua", Source: source})
	in.Try(&wire.StartScript{Entity: id, Path: "/main.lua", Replace: true})
}

func (in *intruder) try() {
	id := rapid.SampledFrom(in.things).Draw(in.t, "thing")
	switch rapid.IntRange(0, 8).Draw(in.t, "deed") {
	case 0:
		in.build(in.place())
	case 1, 2:
		in.script(id)
	case 3, 4:
		in.script(id)
		in.Try(&wire.PlaceEntity{Entity: id, At: in.place(), Yaw: new(in.yaw())})
	case 5:
		in.Try(&wire.MoveEntity{Entity: id, Target: in.place(), Route: rapid.Bool().Draw(in.t, "route")})
	case 6:
		in.Try(&wire.CreateAgent{Name: "Squatter", Brain: "dummy", At: in.place()})
	case 7:
		at := in.place()
		in.Try(&wire.ClaimLand{Chunks: []components.Chunk{in.World.Grid.ChunkAt(at.X, at.Z)}})
	case 8:
		for _, id := range in.things {
			in.Try(&wire.MoveEntity{Entity: id, Target: mid})
		}
		in.Try(&wire.MoveEntity{Target: mid})
		in.World.Advance(2000)
	}
}

func TestWhateverAStrangerTriesAHolderCanBuildWalkAndClear(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := testworld.New(t, "Limits.MaxEntitiesPerChunk=3", "World.RegionSizeChunks=4")
		ada, in := r.Join("ada"), &intruder{Player: r.Join("bob"), t: t}
		ada.Claim(midX, midZ)
		const still, walks = `"Components":{"computer":{}}`, `"Components":{"computer":{},"movement":{"SpeedMetersPerSecond":12}}`
		post := in.Design("Post", 2, still)
		in.designs = []components.BlueprintID{
			post, post, in.Design("Slab", 12, still), in.Design("Cart", 1, walks), in.Design("Block", 30, walks),
			in.Design("Pair", 2, fmt.Sprintf(`%s,"Includes":[{"BlueprintId":"%v","Offset":{"X":20}}]`, still, post)),
		}
		for i := range 4 {
			in.build(testworld.At(midX-96, midZ+64*float64(i)))
		}
		for range rapid.IntRange(10, 30).Draw(t, "deeds") {
			in.try()
		}

		// A walker keeps its radius from a wall, and a neighbour may build right up to the border.
		inside := claimed.Grown(-2 * geom.WalkerRadius)
		for z := inside.MinZ; z <= inside.MaxZ; z++ {
			walk := geom.Walk{
				From: components.Vec3{X: inside.MinX, Y: 1, Z: z}, ToX: inside.MaxX, ToZ: z, MaxMeters: 32, Who: ada.Owner(),
			}
			if leg := r.World.Ground.Sweep(walk); leg.Blocked.Reason != components.BlockNone || leg.End.X != inside.MaxX {
				t.Fatalf("the holder's walk along Z %v ends with %+v", z, leg)
			}
		}
		for i := range 3 {
			ada.Build(shipped.Crate, midX+3*float64(i), midZ)
		}
		// Time stands still, so that what is cleared is not hidden by what walks in next.
		r.SetSpeed(components.SpeedPaused)
		intruders := func() (found []components.EntityID) {
			for e := range r.World.All() {
				who, box := r.World.Identities.Get(e), r.World.Box(e)
				if who.Owner != ada.Owner() && who.ID != in.Body && box.Covers(claimed) {
					found = append(found, who.ID)
				}
			}
			slices.SortFunc(found, components.EntityID.Compare)
			return found
		}
		for _, id := range intruders() {
			ada.Must(&wire.ReturnEntity{Entity: id})
		}
		if left := intruders(); left != nil {
			t.Fatalf("%v are still on the claim", left)
		}
		for _, id := range in.things {
			in.Inspect(id)
		}
	})
}
