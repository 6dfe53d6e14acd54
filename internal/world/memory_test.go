package world_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

const (
	budgetBytes = 10_000_000
	// Each crowd is in a region of its own, and takes a twentieth of the budget.
	crowds, crowdSize, thingBytes = 6, 1000, 500
)

// crowded is a world that is kept awake, in a process that needs a share of its budget besides what the things take.
type crowded struct {
	*testworld.Harness
	ada     *testworld.Player
	firsts  []components.EntityID
	percent int
}

func newCrowded(t *testing.T) *crowded {
	c := &crowded{Harness: testworld.New(t, "World.KeepAwake=true", fmt.Sprint("World.MemoryBudgetBytes=", budgetBytes))}
	c.ada = c.Join("ada")
	for i := range crowds {
		c.firsts = append(c.firsts, c.Populate(crowdSize, components.Vec3{X: 5320 + 1024*float64(i), Z: 200}, 100))
	}
	c.Ticked = func() {
		c.World.SetMemoryNeeded(int64(budgetBytes/100*c.percent + c.World.Census().Entities*thingBytes))
	}
	return c
}

func (c *crowded) inMemory() int { return c.World.Census().Entities / crowdSize }

func TestNearItsBudgetAWorldEvictsWhatNobodyHoldsAndWakesItWhenThereIsRoom(t *testing.T) {
	c := newCrowded(t)
	w := watchAt(t, c.Harness, 5370, 250)
	c.percent = 68
	c.Seconds(15)
	if c.inMemory() != 2 && c.inMemory() != 1 || c.World.MemoryLow() != nil || len(w.View().Entities) != crowdSize {
		t.Fatalf("%d crowds are in memory, and %d things are seen: %v", c.inMemory(), len(w.View().Entities),
			c.World.MemoryLow())
	}
	c.percent = 10
	c.Seconds(10)
	if census := c.World.Census(); census.Unloaded > 0 || census.Walkers < crowds*crowdSize*9/10 {
		t.Errorf("with room again there is %+v", census)
	}
}

func TestARegionThatIsAskedForTakesThePlaceOfOneThatIsNot(t *testing.T) {
	c := newCrowded(t)
	c.percent = 68
	c.Seconds(15)
	for _, id := range c.firsts {
		c.Seconds(7)
		if c.ada.Inspect(id).ID != id || c.inMemory() > 2 {
			t.Fatalf("%d crowds are in memory", c.inMemory())
		}
	}
}

func TestWanderersWhoCrossItsBorderBringNoEvictedRegionBack(t *testing.T) {
	c := newCrowded(t)
	c.Populate(4*crowdSize, components.Vec3{X: -5130, Z: -10}, 20)
	c.Seconds(5)
	c.Log.Take()
	c.percent = 85
	c.Seconds(5)
	if log := c.Log.Take(); c.inMemory() > 0 || strings.Contains(log, "reason=Touched") {
		t.Errorf("%d crowds are in memory, after %s", c.inMemory(), log)
	}
}

func TestWithNothingToEvictNewWorkIsRefusedByNameAndTheRestGoesOn(t *testing.T) {
	c := newCrowded(t)
	crate := c.ada.Build(shipped.Crate, 100, 100)
	c.percent = 85
	c.Seconds(15)
	for name, asked := range map[string]wire.Action{
		"building":        &wire.SpawnBlueprint{BlueprintID: shipped.Crate, At: &wire.Place{X: 104, Z: 100}},
		"an agent":        &wire.CreateAgent{Name: "Pet", Script: "function think() end"},
		"sleeping ground": &wire.InspectEntity{Entity: c.firsts[0]},
	} {
		result := c.ada.Try(asked)
		if !strings.Contains(result.Error, "World.MemoryBudgetBytes (10000000)") || result.RetryAfterSeconds == 0 {
			t.Errorf("%s is answered %+v", name, result)
		}
	}
	for _, asked := range []wire.Action{&wire.DemolishEntity{Entity: crate}, &wire.StopEntity{}} {
		if result := c.ada.Try(asked); !result.Success {
			t.Errorf("%s is answered %+v", asked.ActionName(), result)
		}
	}
	c.percent = 10
	c.Seconds(1)
	c.ada.Inspect(c.firsts[0])
	c.ada.Build(shipped.Crate, 104, 100)
}

func TestNoWalkerThatIsRunningLateCrossesIntoAnEvictedRegion(t *testing.T) {
	const count, lateTicks = 1000, 60
	r := testworld.New(t, "World.KeepAwake=true", fmt.Sprint("World.MemoryBudgetBytes=", budgetBytes))
	ada, w := r.Join("ada"), r.World
	r.Populate(count, components.Vec3{X: 5617, Z: 200}, 30) // astride a border
	for e := range w.All() {
		w.HandOver(e, ada.Owner())
	}
	r.Ticked = func() { _ = w.Need(geom.Around(components.Vec3{X: 5376, Z: 256}, 0), nil) }
	r.Seconds(15)
	w.OweTicks(ada.ID, lateTicks+6)
	r.Step(lateTicks)
	w.SetMemoryNeeded(budgetBytes / 100 * 85)
	r.Seconds(6)
	evicted := count + 1 - w.Census().Entities
	w.SetMemoryNeeded(budgetBytes / 10)
	r.Seconds(4)
	if evicted < count/4 || w.Census().Entities != count+1 {
		t.Errorf("%d were evicted, and then %d things are in memory", evicted, w.Census().Entities)
	}
}

func TestWalksThatWaitTheirTurnGoOnThoughMemoryIsShort(t *testing.T) {
	r := testworld.New(t, append(drowsy, "Limits.MaxWalkingRegionsPerPlayer=1", "World.MemoryBudgetBytes=1000000000")...)
	ada := r.Join("ada")
	send := func(x float64) {
		ada.Must(&wire.MoveEntity{Entity: ada.Build(shipped.Robot, x, 256), Target: testworld.At(x, 316)})
	}
	for i := range 3 {
		send(5376 + 1024*float64(i))
	}
	r.Seconds(6)
	r.World.SetMemoryNeeded(700_000_000)
	r.Seconds(120)
	send(20_000)
	r.Seconds(3)
	if r.World.Census().Walkers != 1 {
		t.Error("a new walk waits behind others that have never gone on")
	}
}

func TestAskingForARegionThatWaitsForRoomCountsAsWakingIt(t *testing.T) {
	c := newCrowded(t)
	c.percent = 85
	c.Seconds(10)
	c.percent = 68
	c.Seconds(1)
	refused := errors.New("too many")
	err := c.World.Need(geom.Around(components.Vec3{X: 5370, Z: 250}, 0), func() error { return refused })
	if c.Seconds(1); !errors.Is(err, refused) || c.inMemory() > 0 {
		t.Errorf("%d crowds are in memory, after %v", c.inMemory(), err)
	}
}
