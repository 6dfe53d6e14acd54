package bench

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/throng/throng/ecs"
)

// ecsFixture is a world of entities that each have a position and a velocity.
type ecsFixture struct {
	world                 *ecs.World
	positions, velocities *ecs.Component[yardstickVector]
	extra                 *ecs.Component[yardstickVector]
	entities              []ecs.Entity
}

// emptyECS returns a fixture that has room for n handles and no entities yet.
func emptyECS(n int) *ecsFixture {
	w := ecs.NewWorld()
	return &ecsFixture{
		w, ecs.Register[yardstickVector](w), ecs.Register[yardstickVector](w), ecs.Register[yardstickVector](w),
		make([]ecs.Entity, n),
	}
}

func filledECS(n int) *ecsFixture {
	f := emptyECS(n)
	f.create()
	for _, e := range f.entities {
		*f.positions.Get(e), *f.velocities.Get(e) = yardstickVector{1, 2, 3}, yardstickVector{1, 2, 3}
	}
	return f
}

func (f *ecsFixture) create() {
	mask := f.positions.Mask() | f.velocities.Mask()
	for i := range f.entities {
		f.entities[i] = f.world.Create(mask)
	}
}

func (f *ecsFixture) iterate() {
	for t := range f.world.Tables(f.positions.Mask() | f.velocities.Mask()) {
		positions, velocities := f.positions.Column(t), f.velocities.Column(t)
		for row := range t.Len() {
			p, v := &positions[row], &velocities[row]
			p.X, p.Y, p.Z = p.X+v.X, p.Y+v.Y, p.Z+v.Z
		}
	}
}

func (f *ecsFixture) get() {
	for _, e := range f.entities {
		f.positions.Get(e).X++
	}
}

func (f *ecsFixture) addRemove() {
	for _, e := range f.entities {
		f.extra.Add(e, yardstickVector{X: 1})
	}
	for _, e := range f.entities {
		f.extra.Remove(e)
	}
}

func (f *ecsFixture) destroy() {
	for _, e := range f.entities {
		f.world.Destroy(e)
	}
}

// scatter spreads the entities evenly over a number of tables that is a power of two.
func (f *ecsFixture) scatter(tables int) *ecsFixture {
	for bit := 1; bit < tables; bit <<= 1 {
		tag := ecs.Register[struct{}](f.world)
		for i, e := range f.entities {
			if i&bit != 0 {
				tag.Add(e, struct{}{})
			}
		}
	}
	return f
}

// iterationRatio returns the time of a query's loop over n entities in some tables, divided by the yardstick's over
// plain slices.
func iterationRatio(n, tables int) float64 {
	f := filledECS(n).scatter(tables)
	positions, velocities := yardstickSlices(n)
	medians := interleavedMedians(101, f.iterate, func() { yardstickLoop(positions, velocities) })
	return float64(medians[0]) / float64(medians[1])
}

// BenchmarkIteration holds a query, written as a system would write it, against the yardstick.
func BenchmarkIteration(b *testing.B) {
	for b.Loop() {
		record(b, "100k/plain", iterationRatio(100_000, 1), ratio(1.1))
		record(b, "1M/plain", iterationRatio(1_000_000, 1), ratio(1.1))
		record(b, "100k-in-64-tables/plain", iterationRatio(100_000, 64), ratio(1.1))
	}
}

// BenchmarkECS times each operation on every entity of a world. Nothing is
// preallocated: create, add-remove and destroy pay for tables that grow and shrink.
func BenchmarkECS(b *testing.B) {
	for _, operation := range []struct {
		name string
		// prepare returns one round of work on n entities.
		prepare func(n int) func()
		// once is set where a round uses its world up, so that each needs a new one.
		once bool
	}{
		{"iterate", func(n int) func() { return filledECS(n).iterate }, false},
		{"plain", func(n int) func() {
			positions, velocities := yardstickSlices(n)
			return func() { yardstickLoop(positions, velocities) }
		}, false},
		{"get", func(n int) func() {
			f := filledECS(n)
			rand.New(rand.NewPCG(1, 2)).Shuffle(n, func(i, j int) {
				f.entities[i], f.entities[j] = f.entities[j], f.entities[i]
			})
			return f.get
		}, false},
		{"create", func(n int) func() { return emptyECS(n).create }, true},
		{"add-remove", func(n int) func() { return filledECS(n).addRemove }, false},
		{"destroy", func(n int) func() { return filledECS(n).destroy }, true},
	} {
		b.Run(operation.name, func(b *testing.B) {
			b.Run("100k", func(b *testing.B) { timeEntities(b, 100_000, operation.prepare, operation.once) })
			b.Run("1M", func(b *testing.B) { timeEntities(b, 1_000_000, operation.prepare, operation.once) })
		})
	}
}

func timeEntities(b *testing.B, n int, prepare func(n int) func(), once bool) {
	b.Helper()
	var round func()
	for b.Loop() {
		if round == nil || once {
			b.StopTimer()
			round = prepare(n)
			runtime.GC()
			b.StartTimer()
		}
		round()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(n), "ns/entity")
}
