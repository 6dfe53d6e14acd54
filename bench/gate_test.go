package bench

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/wire"
)

const (
	gateCrowd = 5000
	// The wall runs along X, through the middle, in panels as long as its gap is wide.
	gateX, gateZ, panelMeters, wallPanels = 256, 256, 4, 151
	// gateTicks is an hour and a half.
	gateTicks = 108_000
)

// gate is a long wall with one gap, and a player who owns it and the crowds.
type gate struct {
	*scene
	player components.PlayerID
	panel  components.BlueprintID
	panels map[int]components.EntityID
	times  []time.Duration
}

// BenchmarkGate sends 5,000 walkers through a gap of 4 m at once.
func BenchmarkGate(b *testing.B) {
	run := func(name string, play func(*gate)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				g := newGate(b)
				play(g)
				g.close()
			}
		})
	}
	run("one-way", func(g *gate) { g.finish(g.send(-1)) })
	run("head-on", func(g *gate) { g.finish(append(g.send(-1), g.send(1)...)) })
	run("moved", (*gate).moveTheGap)
}

func newGate(b *testing.B) *gate {
	g := &gate{scene: newScene(b, populate.Plan{}, "World.Terrain=Flat"), panels: map[int]components.EntityID{}}
	joined := make(chan error, 1)
	go func() {
		conn, err := client.Dial(b.Context(), g.URL, nil)
		if err == nil {
			_, err = conn.Hello("marshal", "")
			conn.Close()
		}
		joined <- err
	}()
	for len(joined) == 0 {
		g.tick()
	}
	must(b, <-joined)
	g.player = g.Loop.World.Accounts.ByName("marshal").ID
	g.panel = g.ask(&wire.CreateBlueprint{Design: fmt.Appendf(nil, `{"Name":"Panel","EntityType":"wall","Parts":[`+
		`{"Id":"wall","Position":{"X":0,"Y":1.5,"Z":0},"Scale":{"X":%d,"Y":3,"Z":1}}]}`, panelMeters)}).Design.ID
	for n := -wallPanels / 2; n <= wallPanels/2; n++ {
		if n != 0 {
			e := g.put(g.panel, geom.Vec2{X: float64(n * panelMeters)})
			g.panels[n] = g.Loop.World.Identities.Get(e).ID
		}
	}
	return g
}

// put makes one of the player's things, at a place from the gap.
func (g *gate) put(id components.BlueprintID, at geom.Vec2) ecs.Entity {
	w := g.Loop.World
	d, _ := w.Designs.Get(id)
	where := components.Transform{Position: w.Ground.Floor(gateX+at.X, gateZ+at.Z)}
	doc := w.Instance(d, components.PlayerOwner(g.player), where)
	doc.ID = w.NewGUID()
	return w.Create(&doc)
}

// ask has the player do something, at the tick's real pace.
func (g *gate) ask(asked wire.Action) wire.Result {
	answered := make(chan wire.Result, 1)
	g.Loop.Act(action.Caller{Player: g.player}, asked, func(result wire.Result) { answered <- result })
	for len(answered) == 0 {
		g.times = append(g.times, g.tick())
	}
	result := <-answered
	if !result.Success {
		g.b.Fatal(result.Error)
	}
	return result
}

// send forms up a crowd a metre apart on one side of the wall, and sends it to the other.
func (g *gate) send(side float64) (walkers []ecs.Entity) {
	const across = 100
	w, order := g.Loop.World, &wire.MoveGroup{Target: &wire.Place{X: gateX, Z: gateZ - side*120}}
	for i := range gateCrowd {
		e := g.put(shipped.Robot, geom.Vec2{X: float64(i%across) - (across-1)/2.0, Z: side * float64(20+i/across)})
		walkers, order.Entities = append(walkers, e), append(order.Entities, w.Identities.Get(e).ID)
	}
	g.pass()
	g.times = nil
	began, standing := w.Now(), slices.Clone(walkers)
	starts := map[ecs.Entity]components.Vec3{}
	for _, e := range walkers {
		starts[e] = w.Walkers.Over(e, began)
	}
	for g.ask(order); len(standing) > 0 && w.Now() < began+200; g.times = append(g.times, g.tick()) {
		standing = slices.DeleteFunc(standing, func(e ecs.Entity) bool {
			return w.Movements.Target(e).Set || w.Walkers.Over(e, w.Now()) != starts[e]
		})
	}
	if side < 0 {
		record(g.b, "all-under-way-s", (w.Now() - began).Seconds(), exactly(1))
		record(g.b, "slowest-starting-tick-ms", milliseconds(slices.Max(g.times)), guide(milliseconds(loop.Period)))
	}
	return walkers
}

func (g *gate) onTheWay(walkers []ecs.Entity) []ecs.Entity {
	movements := g.Loop.World.Movements
	return slices.DeleteFunc(slices.Clone(walkers), func(e ecs.Entity) bool { return !movements.Get(e).Goal.Set })
}

// finish runs until all have arrived. Its ticks are timed once the queue has formed.
func (g *gate) finish(walkers []ecs.Entity) {
	w, began := g.Loop.World, g.Loop.World.Now()
	var overlapping, samples float64
	for left := walkers; len(left) > 0 && w.Now() < began+gateTicks; left = g.onTheWay(left) {
		if overlapping, samples = overlapping+overlapShare(w, walkers), samples+1; samples == 10 {
			p50, p99, _ := g.run()
			record(g.b, "p50-ms", milliseconds(p50))
			record(g.b, "p99-ms", milliseconds(p99), guide(milliseconds(loop.Period)))
		}
		for range 100 {
			g.pass()
		}
	}
	short := slices.DeleteFunc(slices.Clone(walkers), func(e ecs.Entity) bool {
		m, at := w.Movements.Get(e), w.Position(e)
		return !m.Goal.Set && !m.Blocked.Set && (at.Z > gateZ) == (slices.Index(walkers, e) < gateCrowd)
	})
	record(g.b, "not-through", float64(len(short)), exactly(0))
	record(g.b, "all-arrived-s", (w.Now() - began).Seconds())
	record(g.b, "overlapping-%", 100*overlapping/samples)
}

// moveTheGap shuts the gap on a queue, and opens another far to one side. A walker has taken the new way once it is
// heading for that, though in the thick of the queue it may have to wait for room.
func (g *gate) moveTheGap() {
	const newGap = 40
	w, walkers := g.Loop.World, g.send(-1)
	for range 200 {
		g.pass()
	}
	g.ask(&wire.SpawnBlueprint{BlueprintID: g.panel, At: &wire.Place{X: gateX, Z: gateZ}})
	began, gap := w.Now(), geom.Vec2{X: gateX + newGap*panelMeters, Z: gateZ}
	g.ask(&wire.DemolishEntity{Entity: g.panels[newGap]})
	for left := slices.Clone(walkers); len(left) > 0 && w.Now() < began+gateTicks/100; g.pass() {
		left = slices.DeleteFunc(left, func(e ecs.Entity) bool {
			m, from := w.Movements.Get(e), geom.Flat(w.Transforms.Get(e).Position)
			var facing geom.Vec2
			facing.X, facing.Z = math.Sincos(w.Transforms.Get(e).Yaw * math.Pi / 180)
			return w.Walkers.Over(e, w.Now()).Z > gateZ-1 ||
				facing.Dot(gap.Sub(from).Unit()) > math.Cos(math.Pi/4+0.1) && m.Goal.Set
		})
	}
	record(g.b, "all-on-the-new-way-s", (w.Now() - began).Seconds(), exactly(2))
}
