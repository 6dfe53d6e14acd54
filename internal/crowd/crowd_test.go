package crowd_test

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// squad puts down things that walk at 4 m/s, in a square, a metre apart.
func squad(p *testworld.Player, count int, x, z float64) (ids []components.EntityID) {
	return squadOf(p, p.Design(fmt.Sprint("Cart ", p.World.Now()), 0.5,
		`"Components":{"movement":{"SpeedMetersPerSecond":4}}`), count, x, z)
}

func squadOf(p *testworld.Player, design components.BlueprintID, count int, x, z float64) (ids []components.EntityID) {
	before, across := p.Entities(), int(math.Ceil(math.Sqrt(float64(count))))
	p.Crowd(count, func(i int) (float64, float64) { return x + float64(i%across), z + float64(i/across) }, design)
	for id, doc := range p.Entities() {
		if _, old := before[id]; !old && doc.BlueprintID == design {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, components.EntityID.Compare)
	return ids
}

func send(p *testworld.Player, ids []components.EntityID, to *wire.Place) components.OrderID {
	return p.Must(&wire.MoveGroup{Members: testworld.These(ids...), Target: to}).OrderID
}

// finish steps until nobody in memory follows an order, and calls back after each tick.
func finish(t *testing.T, r *testworld.Harness, seconds int, each func(), orders ...components.OrderID) {
	t.Helper()
	for tick := 0; ; tick++ {
		if tick%20 == 0 && !slices.ContainsFunc(orders, func(o components.OrderID) bool { return len(r.Following(o)) > 0 }) {
			return
		}
		if tick > seconds*components.TicksPerSecond {
			left := r.Following(orders[0])
			t.Fatalf("after %d s, %d are still on their way, at %v", seconds, len(left), places(r, left))
		}
		if r.Step(1); each != nil {
			each()
		}
	}
}

func places(r *testworld.Harness, ids []components.EntityID) (at []geom.Vec2) {
	for _, id := range ids {
		if e, inMemory := r.World.Lookup(id); inMemory {
			at = append(at, geom.Flat(r.World.Walkers.Over(e, r.World.Now())))
		}
	}
	return at
}

// overlapping counts those that have another within 0.45 m.
func overlapping(at []geom.Vec2) (count int) {
	for i, a := range at {
		for j, b := range at {
			if i != j && a.Sub(b).Length() < 0.45 {
				count++
				break
			}
		}
	}
	return count
}

func arrived(t *testing.T, p *testworld.Player, ids []components.EntityID, to components.Vec3, meters float64) {
	t.Helper()
	for _, id := range ids {
		set := p.Inspect(id).Components
		if m := set.Movement; m.Goal.Set || m.Blocked.Set || set.Transform.Position.Sub(to).Length() > meters {
			t.Fatalf("one is at %v with %+v, and not within %v m of %v", set.Transform.Position, *m, meters, to)
		}
	}
}

func blocked(t *testing.T, p *testworld.Player, ids []components.EntityID, want components.Blocked) {
	t.Helper()
	for _, id := range ids {
		if set := p.Inspect(id).Components; set.Movement.Blocked != components.Some(want) {
			t.Fatalf("one is at %v with %+v, want %+v", set.Transform.Position, *set.Movement, want)
		}
	}
}

func sound(t *testing.T, r *testworld.Harness) {
	t.Helper()
	if verdict, err := world.Check(context.Background(), r.Store, nil); err != nil || len(verdict.Problems) > 0 {
		t.Fatal(verdict, err)
	}
}

// wall builds panels of 4 m along X, and returns them by their numbers. Number 0 is left out, as a gap at x.
func wall(p *testworld.Player, x, z float64, each int) (panel components.BlueprintID,
	built map[int]components.EntityID) {
	panel, built = p.Must(&wire.CreateBlueprint{Design: []byte(`{"Name":"Panel","EntityType":"wall","Parts":[` +
		`{"Id":"wall","Position":{"X":0,"Y":1.5,"Z":0},"Scale":{"X":4,"Y":3,"Z":1}}]}`)}).Design.ID,
		map[int]components.EntityID{}
	for n := -each; n <= each; n++ {
		if n != 0 {
			built[n] = p.Build(panel, x+4*float64(n), z)
		}
	}
	return panel, built
}

func TestAGroupSpreadsOutWhereItArrivesAndOneAloneStandsOnTheSpot(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	many, one := squad(ada, 200, 200, 200), squad(ada, 1, 200, 100)
	overlaps, samples := 0, 0
	finish(t, r, 60, func() { overlaps, samples = overlaps+overlapping(places(r, many)), samples+len(many) },
		send(ada, many, testworld.At(300, 230)), send(ada, one, testworld.At(251.234, 77.7)))
	arrived(t, ada, many, components.Vec3{X: 300, Y: 1, Z: 230}, 12)
	arrived(t, ada, one, components.Vec3{X: 251.234, Y: 1, Z: 77.7}, 0)
	if atRest := overlapping(places(r, many)); atRest > 0 || overlaps*100 > samples {
		t.Errorf("%d overlap where they arrived, and %d of %d did on the way", atRest, overlaps, samples)
	}
	sound(t, r)
}

func TestAGroupGoesIntoAHouseByItsDoorWhicheverWayItFaces(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	for i := range 12 {
		x, yaw := 200+float64(i)*30.37, float64(i)*31
		ada.Must(&wire.SpawnBlueprint{BlueprintID: shipped.House, At: testworld.At(x, 0), Yaw: yaw})
		pose := geom.NewPose(components.Vec3{X: x}, yaw)
		from := pose.ToWorld(components.Vec3{Z: -12})
		ids := squad(ada, 9, from.X, from.Z)
		finish(t, r, 30, nil, send(ada, ids, testworld.At(x, 0)))
		arrived(t, ada, ids, components.Vec3{X: x, Y: 1.1}, 5)
		for _, id := range ids {
			if at := ada.Inspect(id).Components.Transform.Position; at.Y != 1.1 {
				t.Errorf("at yaw %v, one is not on the floor but at %v", yaw, at)
			}
		}
	}
}

// The deck crosses whole tiles, in which nothing leads up to it.
func TestAGroupTakesARampAndAWalkwayToAHeightThatIsNamed(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	parts := ""
	for i := range 10 {
		parts += fmt.Sprintf(`,{"Id":"s%d","Position":{"X":%d,"Y":%v,"Z":0},"Scale":{"X":1,"Y":%v,"Z":3}}`,
			i, i, 0.2*float64(i+1), 0.4*float64(i+1))
	}
	design := func(name, parts string) components.BlueprintID {
		return ada.Must(&wire.CreateBlueprint{
			Design: fmt.Appendf(nil, `{"Name":%q,"EntityType":"thing","Parts":[%s]}`, name, parts),
		}).Design.ID
	}
	ada.Build(design("Stairs", parts[1:]), 200, 16)
	deck := design("Deck", `{"Id":"deck","Position":{"X":0,"Y":3.9,"Z":0},"Scale":{"X":30,"Y":0.2,"Z":3}}`)
	for x := 224.5; x < 320; x += 30 {
		ada.Build(deck, x, 16)
	}
	ids := squad(ada, 6, 300, 22)
	finish(t, r, 120, nil, send(ada, ids, &wire.Place{X: 320, Y: new(5.0), Z: 16}))
	arrived(t, ada, ids, components.Vec3{X: 320, Y: 5, Z: 16}, 3)
	finish(t, r, 120, nil, send(ada, ids, testworld.At(300, 16)))
	arrived(t, ada, ids, components.Vec3{X: 300, Y: 1, Z: 16}, 3)
	finish(t, r, 60, nil, send(ada, ids, &wire.Place{X: 300, Y: new(30.0), Z: 30}))
	blocked(t, ada, ids, components.Blocked{Reason: components.BlockSlope})
}

func TestAGroupCrossesTwoKilometresOfWildCountryOrSaysThatWaterStopsIt(t *testing.T) {
	r := testworld.New(t, "World.Terrain=Natural")
	ada := r.Join("ada")
	home := r.World.Position(must(r.World.BodyOf(ada.ID)))
	find := func(meters float64, fit func(components.Vec3) bool) components.Vec3 {
		for turn := 0.0; turn < 2*math.Pi; turn += 0.01 {
			at := components.Vec3{X: meters * math.Sin(turn), Z: meters * math.Cos(turn)}.Rounded()
			if at.Y = r.World.Terrain.HeightAt(at.X, at.Z); fit(at) {
				return at
			}
		}
		t.Fatalf("there is no such place %v m away", meters)
		return home
	}
	far := find(1950, func(at components.Vec3) bool {
		_, free := r.World.Ground.Surface(at, ada.Owner())
		return free && at.Y > 2 && at.Y < 12
	})
	ids, swimmers := squad(ada, 9, home.X, home.Z), squad(ada, 4, home.X+4, home.Z)
	deep := find(600, func(at components.Vec3) bool { return at.Y < -4 })
	r.SetSpeed(components.SpeedFast)
	finish(t, r, 150, nil, send(ada, ids, testworld.At(far.X, far.Z)), send(ada, swimmers, testworld.At(deep.X, deep.Z)))
	arrived(t, ada, ids, far, 6)
	blocked(t, ada, swimmers, components.Blocked{Reason: components.BlockWater})
}

func must[T any](value T, _ bool) T { return value }

func TestAGroupThatCannotGetThereGoesNearAndSaysWhy(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	hut, ids := ada.Build(shipped.Hut, 400, 0), squad(ada, 20, 360, 0)
	finish(t, r, 40, nil, send(ada, ids, testworld.At(400, 0)))
	blocked(t, ada, ids, components.Blocked{Reason: components.BlockSolid, Entity: hut})
	bob.Claim(464, 16)
	bob.Must(&wire.SetPublicAccess{AccessSubject: wire.AccessSubject{At: testworld.At(464, 16)}})
	his := squad(bob, 5, 420, 30)
	finish(t, r, 40, nil, send(ada, ids, testworld.At(464, 16)), send(bob, his, testworld.At(464, 16)))
	blocked(t, ada, ids, components.Blocked{Reason: components.BlockClosedLand})
	arrived(t, bob, his, components.Vec3{X: 464, Y: 1, Z: 16}, 3)
	for _, at := range places(r, ids) {
		if at.X < 440 {
			t.Errorf("one stopped at %v, and could have gone nearer", at)
		}
	}
}

// The slit lets a straight walk through, and is too narrow to be on the map.
func TestAWalkerGivesUpAtASlitThoughNothingInLineStopsIt(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	parts := ""
	sides := [][4]float64{{-5, 0, 1, 11}, {5, 0, 1, 11}, {0, -5, 11, 1}, {-2.95, 5, 5, 1}, {2.95, 5, 5, 1}}
	for i, s := range sides {
		parts += fmt.Sprintf(`,{"Id":"s%d","Position":{"X":%v,"Y":1.5,"Z":%v},"Scale":{"X":%v,"Y":3,"Z":%v}}`,
			i, s[0], s[1], s[2], s[3])
	}
	pen := fmt.Appendf(nil, `{"Name":"Pen","EntityType":"wall","Parts":[%s]}`, parts[1:])
	ada.Build(ada.Must(&wire.CreateBlueprint{Design: pen}).Design.ID, 300.25, 300)
	ids := squad(ada, 1, 300, 300)
	finish(t, r, 30, nil, send(ada, ids, testworld.At(300.25, 450)))
	blocked(t, ada, ids, components.Blocked{Reason: components.BlockSolid})
}

func TestCrowdsQueueAtAGapAndGetThroughHeadOn(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	wall(ada, 300, 300, 30)
	north := squadOf(ada, shipped.Robot, 400, 290, 265)
	var overlaps, samples int
	finish(t, r, 200, func() {
		if r.World.Now()%20 == 0 {
			overlaps, samples = overlaps+overlapping(places(r, north)), samples+len(north)
		}
	}, send(ada, north, testworld.At(300, 340)))
	arrived(t, ada, north, components.Vec3{X: 300, Y: 1, Z: 340}, 18)
	if overlaps*50 > samples {
		t.Errorf("%d of %d overlapped", overlaps, samples)
	}
	south := squadOf(ada, shipped.Robot, 400, 290, 265)
	finish(t, r, 400, nil, send(ada, north, testworld.At(300, 260)), send(ada, south, testworld.At(300, 340)))
	arrived(t, ada, north, components.Vec3{X: 300, Y: 1, Z: 260}, 18)
	arrived(t, ada, south, components.Vec3{X: 300, Y: 1, Z: 340}, 18)
}

func TestWhenTheGapIsMovedAllTurnToTheNewOneWithinTwoSeconds(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	panel, panels := wall(ada, 300, 300, 40)
	ids := squadOf(ada, shipped.Robot, 100, 295, 240)
	order := send(ada, ids, testworld.At(300, 340))
	r.Seconds(5)
	ada.Build(panel, 300, 300)
	ada.Must(&wire.DemolishEntity{Entity: panels[25]})
	r.Seconds(2)
	for _, id := range ids {
		if yaw := r.World.Transforms.Get(must(r.World.Lookup(id))).Yaw; yaw < 5 || yaw > 150 {
			t.Errorf("one still faces %v degrees", yaw)
		}
	}
	finish(t, r, 300, nil, order)
	arrived(t, ada, ids, components.Vec3{X: 300, Y: 1, Z: 340}, 10)
}

func TestACrowdGivesWayToAPlayerWhoIsNeverHeldUp(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	ids := squadOf(ada, shipped.Robot, 150, 294, 240)
	bob.Stand(300, 290)
	send(ada, ids, testworld.At(300, 400))
	r.Seconds(6)
	bob.Must(&wire.MoveEntity{Target: testworld.At(300, 234)})
	body, began, nearest, passed := must(r.World.BodyOf(bob.ID)), r.World.Now(), math.Inf(1), 0
	for ; r.World.Movements.Get(body).Goal.Set; r.Step(1) {
		for _, at := range places(r, ids) {
			meters := at.Sub(geom.Flat(r.World.Walkers.Over(body, r.World.Now()))).Length()
			if nearest = min(nearest, meters); meters < 2 {
				passed++
			}
		}
	}
	if ticks := r.World.Now() - began; ticks > 280 || nearest < 0.4 || passed < 200 {
		t.Errorf("56 m took %d ticks, with walkers %d times within 2 m and once within %.2f", ticks, passed, nearest)
	}
}

func TestAVehicleDoesNotGiveWayToItsOwnRider(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ids := squad(ada, 1, 300, 300)
	ada.Stand(302, 300)
	order := send(ada, ids, testworld.At(400, 300))
	r.World.Board(must(r.World.BodyOf(ada.ID)), must(r.World.Lookup(ids[0])))
	finish(t, r, 28, nil, order)
	arrived(t, ada, ids, components.Vec3{X: 400, Y: 1, Z: 300}, 0)
}

func TestAPlayerInADoorwayHoldsNoCrowdForLong(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Build(shipped.House, 300, 0)
	bob.Stand(300, 3.85)
	ids := squad(ada, 6, 300, 14)
	finish(t, r, 60, nil, send(ada, ids, testworld.At(300, -1)))
	arrived(t, ada, ids, components.Vec3{X: 300, Y: 1.1, Z: -1}, 3)
}

func TestSomebodysCrawlersInADoorwayHoldNoCrowdForLong(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Build(shipped.House, 300, 0)
	crawler := bob.Design("Crawler", 0.5, `"Components":{"movement":{"SpeedMetersPerSecond":0.001}}`)
	for i := range 12 {
		send(bob, squadOf(bob, crawler, 1, 300, 3.6+0.7*float64(i)), testworld.At(300, -2))
	}
	ids := squad(ada, 20, 298, 16)
	finish(t, r, 90, nil, send(ada, ids, testworld.At(300, -1)))
	arrived(t, ada, ids, components.Vec3{X: 300, Y: 1.1, Z: -1}, 5)
}

func TestAnOrderGoesOnUnwatchedAcrossRegionsAndCrashes(t *testing.T) {
	r := testworld.New(t, "World.ChunkSizeMeters=8", "World.RegionSizeChunks=4", "World.RegionEvictSeconds=1")
	ada := r.Join("ada")
	for x := 320.0; x < 600; x += 20 {
		ada.Build(shipped.Hut, x, 302)
	}
	ids := squad(ada, 12, 300, 300)
	order := send(ada, append(slices.Clone(ids), ada.Body), testworld.At(620, 300))
	for range 3 {
		r.Seconds(15)
		r.Recover(r.Wreck(rand.New(rand.NewPCG(1, 2))))
		r.Step(1)
		sound(t, r)
	}
	r.Seconds(2)
	finish(t, r, 100, nil, order)
	arrived(t, ada, ids, components.Vec3{X: 620, Y: 1, Z: 300}, 4)
	m := ada.Inspect(ada.Body).Components.Movement
	if m.Goal.Set || !m.Order.IsZero() || r.World.OrdersWithout(ada.ID, nil) > 0 {
		t.Errorf("the order is not over: the body has %+v", m)
	}
	sound(t, r)
}

func TestAnyOtherOrderTakesAWalkerOutOfItsGroup(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ids := squad(ada, 6, 300, 300)
	order := send(ada, ids, testworld.At(800, 300))
	r.Seconds(1)
	for i, asked := range []wire.Action{
		&wire.StopEntity{Entity: ids[0]}, &wire.MoveEntity{Entity: ids[1], Target: testworld.At(300, 400)},
		&wire.MoveEntity{Entity: ids[2], Target: testworld.At(300, 400), Route: true}, &wire.DemolishEntity{Entity: ids[3]},
		&wire.PlaceEntity{Entity: ids[4], At: testworld.At(250, 250)}, &wire.StopGroup{Members: testworld.These(ids[5])},
	} {
		ada.Must(asked)
		r.Step(10)
		if left := r.Following(order); !slices.Equal(left, ids[i+1:]) {
			t.Errorf("after %s, %d follow the order", asked.ActionName(), len(left))
		}
		sound(t, r)
	}
	if orders := r.World.OrdersWithout(ada.ID, nil); orders != 0 {
		t.Errorf("%d orders are left", orders)
	}
}

// Past the tick's budget, a walker in mid-leg is not swept to where it is until its owner's turn.
func TestTheLargestGroupIsStoppedAndTurnedWithinATicksWorkAndStaysWhereItWas(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ids := squad(ada, 3000, 300, 300)
	send(ada, ids, testworld.At(900, 330))
	r.Seconds(4)
	order := send(ada, ids, testworld.At(300, 900))
	r.Seconds(4)
	if following := len(r.Following(order)); following != len(ids) || r.World.Census().Walkers < len(ids)/2 {
		t.Fatalf("%d follow the second order, and %d walk", following, r.World.Census().Walkers)
	}
	before := places(r, ids)
	ada.Must(&wire.StopGroup{Members: testworld.These(ids...)})
	r.Seconds(3)
	for i, at := range places(r, ids) {
		if at.Sub(before[i]).Length() > 0.25 {
			t.Fatalf("one that was stopped at %v is at %v", before[i], at)
		}
	}
	if walking := r.World.Census().Walkers; walking > 0 {
		t.Errorf("%d are still on a leg", walking)
	}
	sound(t, r)
}

func TestACrowdGoesTheSameWayOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	ends := map[string][]int{}
	for _, cores := range []int{1, 2, 8} {
		runtime.GOMAXPROCS(cores)
		r := testworld.New(t)
		ada := r.Join("ada")
		wall(ada, 300, 300, 10)
		var ids []components.EntityID
		for i := range 12 {
			ids = append(ids, squad(ada, 50, 200+40*float64(i%6), 240+120*float64(i/6))...)
		}
		ada.Must(&wire.SetRoutine{
			Members: testworld.These(ids...), Random: true,
			Places: round(1, geom.Vec2{X: 300, Z: 250}, geom.Vec2{X: 300, Z: 350}, geom.Vec2{X: 200, Z: 300}),
		})
		r.Seconds(25)
		if walking := r.World.Census().Walkers; walking < len(ids)/2 {
			t.Fatalf("only %d are walking", walking)
		}
		end := fmt.Sprint(places(r, ids))
		ends[end] = append(ends[end], cores)
	}
	if len(ends) > 1 {
		t.Errorf("the ends, by cores, are %v", slices.Collect(maps.Values(ends)))
	}
}
