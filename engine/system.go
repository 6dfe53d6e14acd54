package engine

import (
	"fmt"

	"github.com/throng/throng/components"
)

// System makes things happen by themselves. It is called only for a thing that is due, so an idle one costs nothing.
// Each function may be nil.
type System struct {
	Name string
	// Follows is the components that concern it. It hears only of things that have one of them.
	Follows []AnyComponent
	// Loaded is called when a thing is built or read into memory, and Unloaded before it is destroyed or leaves memory.
	Loaded, Unloaded func(View, Entity)
	// NextDue says when something next happens to a thing. It must follow from the thing's own components, and change
	// nothing. A sleeping region is woken for it, after a restart too.
	NextDue func(View, Entity) (at components.Ticks, pending bool)
	// Tick is called once that moment has come, with the ground about the thing in memory. It may be late, in a world
	// that is busy or that has run without the plugin. If it leaves the thing due, it is called again at the next tick.
	Tick func(Tx, Entity)
}

// RegisterSystem adds a system.
func RegisterSystem(r *Registry, s System) {
	if len(s.Follows) == 0 || s.Tick != nil && s.NextDue == nil {
		panic(fmt.Sprintf("engine: the system %q must follow a component, and needs NextDue if it has Tick", s.Name))
	}
	r.claim("system", s.Name)
	r.systems = append(r.systems, s)
}
