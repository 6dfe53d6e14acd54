package crowd_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// A random town stands on a corner of four regions, so that walks cross them.
const (
	townX, townZ    = 512, 512
	townMeters      = 40 // from its middle to the last thing in it
	plotMeters      = 32
	wallHalfMeters  = 0.15
	overlapSlack    = 0.06 // a corner may cut in this far between a sweep's samples
	doorHalfMeters  = 0.7
	oracleStepMeter = 0.25
)

// block is a rectangle that stops walkers: a wall, or a plot of closed land.
type block struct {
	geom.Pose
	half   geom.Vec2
	owner  components.EntityID // zero for land
	inside map[int]bool        // the walkers that it was built on, until they have left it
}

// beyond returns how far outside a block a point is, along each of its axes.
func (b *block) beyond(at geom.Vec2) (x, z float64) {
	ahead := geom.Flat(b.ToWorld(components.Vec3{Z: 1}).Sub(b.At))
	off := at.Sub(geom.Flat(b.At))
	return math.Abs(off.LeftOf(ahead)) - b.half.X, math.Abs(off.Dot(ahead)) - b.half.Z
}

func (b *block) radius() float64 {
	if b.owner.IsZero() {
		return 0
	}
	return geom.WalkerRadius
}

// overlaps is true only of a walker that is surely in it, and touches of any that may be.
func (b *block) overlaps(at geom.Vec2, slack float64) bool {
	x, z := b.beyond(at)
	return max(x, z) < -slack || math.Hypot(max(x, 0), max(z, 0)) < b.radius()-slack
}

func (b *block) touches(at geom.Vec2, more float64) bool {
	x, z := b.beyond(at)
	return max(x, z) <= b.radius()+more
}

type town struct {
	*testworld.Harness
	t        *rapid.T
	ada, bob *testworld.Player // the first has the walkers, and the second all that is in their way
	blocks   []*block
	designs  int
	walkers  []components.EntityID
	target   geom.Vec2
	// From where the target can surely be reached, and when each walker last was not at such a place.
	sure      *flood
	doubtedAt []components.Ticks
	ended     map[int]bool
}

func (w *town) place(label string) geom.Vec2 {
	along := rapid.IntRange(-100*townMeters, 100*townMeters)
	return geom.Vec2{X: townX + float64(along.Draw(w.t, label))/100, Z: townZ + float64(along.Draw(w.t, label))/100}
}

// build puts up some walls as one thing. Each is a middle and a half size, in the thing's frame.
func (w *town) build(at geom.Vec2, walls ...[4]float64) {
	yaw := float64(rapid.OneOf(rapid.SampledFrom([]int{0, 90, 45}), rapid.IntRange(0, 359)).Draw(w.t, "yaw"))
	parts := ""
	for i, p := range walls {
		parts += fmt.Sprintf(`,{"Id":"w%d","Position":{"X":%v,"Y":1.5,"Z":%v},"Scale":{"X":%v,"Y":3,"Z":%v}}`,
			i, p[0], p[1], 2*p[2], 2*p[3])
	}
	w.designs++
	design := w.bob.Must(&wire.CreateBlueprint{
		Design: fmt.Appendf(nil, `{"Name":"Walls %d","EntityType":"thing","Parts":[%s]}`, w.designs, parts[1:]),
	}).Design.ID
	built := w.EntityOf(w.bob.Must(&wire.SpawnBlueprint{BlueprintID: design, At: testworld.At(at.X, at.Z), Yaw: yaw}))
	pose := geom.NewPose(components.Vec3{X: at.X, Z: at.Z}, yaw)
	for _, p := range walls {
		w.add(geom.NewPose(pose.ToWorld(components.Vec3{X: p[0], Z: p[1]}), yaw), geom.Vec2{X: p[2], Z: p[3]}, built.ID)
	}
}

func (w *town) add(pose geom.Pose, half geom.Vec2, owner components.EntityID) {
	b := &block{Pose: pose, half: half, owner: owner, inside: map[int]bool{}}
	for i := range w.walkers {
		// The change was made up to two ticks ago.
		b.inside[i] = b.touches(w.over(i), 0.5)
	}
	w.blocks = append(w.blocks, b)
}

func (w *town) over(walker int) geom.Vec2 {
	e, _ := w.World.Lookup(w.walkers[walker])
	return geom.Flat(w.World.Walkers.Over(e, w.World.Now()))
}

func (w *town) change() {
	half := float64(rapid.IntRange(3, 15).Draw(w.t, "half"))
	at := w.place("at")
	if rapid.IntRange(0, 5).Draw(w.t, "about the target") == 0 {
		at = w.target
	}
	sides := [][4]float64{
		{0, -half, half, wallHalfMeters}, {-half, 0, wallHalfMeters, half}, {half, 0, wallHalfMeters, half},
	}
	jamb := (half - doorHalfMeters) / 2
	switch kind := rapid.SampledFrom([]string{"wall", "block", "room", "room", "pen", "close", "pull down"}).Draw(w.t,
		"kind"); {
	case kind == "wall":
		w.build(at, [4]float64{0, 0, half, wallHalfMeters})
	case kind == "block":
		w.build(at, [4]float64{0, 0, half / 3, half / 5})
	case kind == "room":
		w.build(at, append(sides, [4]float64{half - jamb, half, jamb, wallHalfMeters},
			[4]float64{jamb - half, half, jamb, wallHalfMeters})...)
	case kind == "pen":
		w.build(at, append(sides, [4]float64{0, half, half, wallHalfMeters})...)
	case kind == "close":
		chunk := w.World.Grid.ChunkAt(at.X, at.Z)
		if w.bob.Try(&wire.ClaimLand{Chunks: []components.Chunk{chunk}}).Success {
			w.bob.Must(&wire.SetPublicAccess{AccessSubject: wire.AccessSubject{At: testworld.At(at.X, at.Z)}})
			middle := components.Vec3{X: float64(chunk.X) + 0.5, Z: float64(chunk.Z) + 0.5}.Times(plotMeters)
			w.add(geom.NewPose(middle, 0), geom.Vec2{X: plotMeters / 2, Z: plotMeters / 2}, components.EntityID{})
		}
	case len(w.blocks) > 0:
		if owner := rapid.SampledFrom(w.blocks).Draw(w.t, "which").owner; !owner.IsZero() {
			w.bob.Must(&wire.DemolishEntity{Entity: owner})
			w.blocks = slices.DeleteFunc(w.blocks, func(b *block) bool { return b.owner == owner })
		}
	}
}

// flood is the points of a fine lattice from which the target can be reached.
type flood [2 * floodSteps][2 * floodSteps]uint8

const (
	floodSteps          = 320
	vacant, shut, found = 0, 1, 2
)

func floodPoint(at geom.Vec2) (x, z int) {
	along := func(meters float64) int {
		return min(max(int(math.Round(meters/oracleStepMeter))+floodSteps, 0), 2*floodSteps-1)
	}
	return along(at.X - townX), along(at.Z - townZ)
}

func (f *flood) reaches(at geom.Vec2) bool { x, z := floodPoint(at); return f[x][z] == found }

// newFlood spreads from the points within some metres of the target.
func (w *town) newFlood(stops func(*block, geom.Vec2) bool, startMeters float64) *flood {
	f := new(flood)
	each := func(middle geom.Vec2, meters float64, visit func(x, z int, at geom.Vec2)) {
		x0, z0 := floodPoint(middle.Sub(geom.Vec2{X: meters, Z: meters}))
		x1, z1 := floodPoint(middle.Add(geom.Vec2{X: meters, Z: meters}))
		for x := x0; x <= x1; x++ {
			for z := z0; z <= z1; z++ {
				visit(x, z, geom.Vec2{X: float64(x - floodSteps), Z: float64(z - floodSteps)}.Times(oracleStepMeter).Add(
					geom.Vec2{X: townX, Z: townZ}))
			}
		}
	}
	for _, b := range w.blocks {
		each(geom.Flat(b.At), b.half.Length()+2, func(x, z int, at geom.Vec2) {
			if stops(b, at) {
				f[x][z] = shut
			}
		})
	}
	var open [][2]int
	each(w.target, startMeters, func(x, z int, _ geom.Vec2) { open = append(open, [2]int{x, z}) })
	for len(open) > 0 {
		x, z := open[len(open)-1][0], open[len(open)-1][1]
		if open = open[:len(open)-1]; min(x, z) >= 0 && max(x, z) < len(f) && f[x][z] == vacant {
			f[x][z], open = found, append(open, [2]int{x + 1, z}, [2]int{x - 1, z}, [2]int{x, z + 1}, [2]int{x, z - 1})
		}
	}
	return f
}

func (w *town) survey() {
	w.sure = w.newFlood(func(b *block, at geom.Vec2) bool { return b.touches(at, 0.27) }, 0)
}

// step holds the rules for a tick, and returns how many are still on their way.
func (w *town) step() (left int) {
	w.Step(1)
	for i, id := range w.walkers {
		e, _ := w.World.Lookup(id)
		at, m := w.over(i), w.World.Movements.Get(e)
		for _, b := range w.blocks {
			if b.inside[i] = b.inside[i] && b.touches(at, 0.01); !b.inside[i] && b.overlaps(at, overlapSlack) {
				w.t.Fatalf("walker %d is at %v, in %+v", i, at, b)
			}
		}
		if !w.sure.reaches(at) && !w.surelyReaches(at) ||
			slices.ContainsFunc(w.blocks, func(b *block) bool { return b.inside[i] || b.touches(w.target, 0.5) }) {
			w.doubtedAt[i] = w.World.Now()
		}
		switch {
		case m.Goal.Set:
			left++
		case w.ended[i]:
		case m.Blocked.Set && w.World.Now()-w.doubtedAt[i] > 2*components.TicksPerSecond && w.surelyReaches(at):
			w.t.Fatalf("walker %d gave up at %v with %+v, and there is a way", i, at, m.Blocked.Value)
		case !m.Blocked.Set && at.Sub(w.target).Length() > 12:
			w.t.Fatalf("walker %d thinks that it has arrived at %v", i, at)
		default:
			w.ended[i] = true
		}
	}
	return left
}

// surelyReaches is also for a walker that stands against a wall, where the flood does not go.
func (w *town) surelyReaches(at geom.Vec2) bool {
	for turn := 0.0; turn < 2*math.Pi; turn += math.Pi / 4 {
		if w.sure.reaches(at.Add(geom.Vec2{X: math.Sin(turn), Z: math.Cos(turn)}.Times(0.5))) {
			return true
		}
	}
	return false
}

func TestInARandomTownThatChangesAllArriveWhoCanAndNoneGoesThroughAnything(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := testworld.New(t)
		w := &town{Harness: r, t: t, ada: r.Join("ada"), bob: r.Join("bob"), ended: map[int]bool{}}
		w.target = w.place("target")
		for range rapid.IntRange(1, 4).Draw(t, "squads") {
			at := w.place("squad")
			w.walkers = append(w.walkers, squad(w.ada, rapid.IntRange(1, 12).Draw(t, "size"), at.X, at.Z)...)
		}
		w.doubtedAt = make([]components.Ticks, len(w.walkers))
		for range rapid.IntRange(0, 12).Draw(t, "things") {
			w.change()
		}
		w.survey()
		w.ada.Must(&wire.MoveGroup{Members: testworld.These(w.walkers...), Target: testworld.At(w.target.X, w.target.Z)})
		for range rapid.IntRange(0, 5).Draw(t, "changes") {
			for range rapid.IntRange(1, 150).Draw(t, "ticks") {
				w.step()
			}
			w.change()
			w.survey()
		}
		// At 4 m/s that is a kilometre, in a town of 80 m.
		for ticks := 0; w.step() > 0; ticks++ {
			if ticks > 250*components.TicksPerSecond {
				for i := range w.walkers {
					if !w.ended[i] {
						t.Fatalf("walker %d is still on its way, at %v", i, w.over(i))
					}
				}
			}
		}
	})
}
