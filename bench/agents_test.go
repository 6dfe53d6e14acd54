package bench

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

const (
	agents, agentsPerPlayer = 500, 8
	// pacer thinks every 5 s: it looks at all that is near, remembers a count, and now and then takes a step.
	pacer = `function think(world)
		local trees, n = 0, (world.memory.n or 0) + 1
		for _, thing in ipairs(world.nearby) do if thing.natural then trees = trees + 1 end end
		if world.trigger == "timer" or world.trigger == "created" then
			local walk = { kind = "move_entity", x = world.self.x + (n % 2) * 4 - 2, z = world.self.z }
			return { memory = { n = n, trees = trees }, thinkAgainIn = 5, actions = math.random(4) == 1 and { walk } or nil }
		end
	end`
)

// BenchmarkAgents is what agents add to the tick of a town on natural terrain, at the crowd's density.
func BenchmarkAgents(b *testing.B) {
	for b.Loop() {
		s := newScene(b, populate.Plan{Walkers: 6000, Buildings: 1200, SideMeters: 256},
			"Transport.RegionWakesPerMinute=10000")
		s.warm()
		before, _, _ := s.run()
		s.hire(agents, wire.CreateAgent{Name: "Pacer", Script: pacer})
		for range 5 * world.PassesPerSecond {
			s.tick()
		}
		began := s.Loop.Stats()
		after, p99, spanned := s.run()
		ended, thoughts := s.Loop.Stats(), 0
		for _, a := range s.Loop.World.Agents.Living() {
			n, _ := strconv.Atoi(string(a.Memory["n"]))
			thoughts += n
		}
		if ended.Agents != agents || float64(thoughts) < agents*spanned.Seconds()/5 {
			b.Fatalf("%d agents have had %d thoughts", ended.Agents, thoughts)
		}
		recordAgents(b, began, ended, after-before, p99)
		s.close()
	}
}

// hire spreads some agents of one kind over the town, and returns their players.
func (s *scene) hire(count int, kind wire.CreateAgent) (players []action.Caller) {
	for i := range count {
		if i%agentsPerPlayer == 0 {
			players = append(players, s.join(fmt.Sprint("keeper", i)))
		}
		at, made := s.freeSpot(), kind
		made.At = &wire.Place{X: at.X, Z: at.Z}
		s.Loop.Act(players[len(players)-1], &made, func(wire.Result) {})
	}
	return players
}

func recordAgents(b *testing.B, began, ended loop.Stats, added, p99 time.Duration) {
	phase := ended.PhaseTime[loop.PhaseAgents] - began.PhaseTime[loop.PhaseAgents]
	record(b, "phase-mean-ms", milliseconds(phase)/float64(ended.Passes-began.Passes), guide(2))
	record(b, "added-p50-ms", milliseconds(added), guide(2))
	record(b, "p99-ms", milliseconds(p99))
}

func (s *scene) freeSpot() components.Vec3 {
	for w := s.Loop.World; ; {
		at := components.Vec3{
			X: (s.random.Float64() - 0.5) * s.sideMeters, Z: (s.random.Float64() - 0.5) * s.sideMeters,
		}.Rounded()
		at.Y = components.Round(w.Terrain.HeightAt(at.X, at.Z))
		if _, free := w.Ground.Surface(at, components.OwnerID{}); free {
			return at
		}
	}
}
