package ecs_test

import (
	"fmt"

	"github.com/throng/throng/ecs"
)

func Example() {
	type position struct{ X, Z float64 }
	type velocity struct{ X, Z float64 }

	w := ecs.NewWorld()
	positions, velocities := ecs.Register[position](w), ecs.Register[velocity](w)
	rock, walker := w.Create(positions.Mask()), w.Create(positions.Mask())
	velocities.Add(walker, velocity{X: 1, Z: 2})

	for t := range w.Tables(positions.Mask() | velocities.Mask()) {
		p, v := positions.Column(t), velocities.Column(t)
		for i := range p {
			p[i].X += v[i].X
			p[i].Z += v[i].Z
		}
	}

	fmt.Println(*positions.Get(rock), *positions.Get(walker))
	// Output: {0 0} {1 2}
}

func ExampleMarks() {
	const moved, renamed ecs.Mask = 1, 2

	w := ecs.NewWorld()
	kept, lost := w.Create(0), w.Create(0)

	var changes ecs.Marks
	changes.Mark(kept, moved)
	changes.Mark(lost, moved)
	changes.Mark(kept, renamed)
	w.Destroy(lost)

	changes.Drain(func(e ecs.Entity, mask ecs.Mask) {
		fmt.Println(e, "alive:", w.Alive(e), "renamed:", mask.Has(renamed))
	})
	// Output:
	// 0v1 alive: true renamed: true
	// 1v1 alive: false renamed: false
}
