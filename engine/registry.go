package engine

import (
	"fmt"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
)

// Plugin registers a mechanic. It is called once for each world that is opened, before anything is read.
type Plugin func(*Registry)

// Registry is the components, systems and actions of one world, each in the order of its registration.
// Registering panics on a declaration that is wrong, since that is a fault of the program's.
type Registry struct {
	entities   *ecs.World
	components []AnyComponent
	systems    []System
	actions    []RegisteredAction
	names      map[string]bool
}

// NewRegistry returns an empty registry whose components are columns of some entities. The server calls it.
func NewRegistry(entities *ecs.World) *Registry {
	return &Registry{entities: entities, names: map[string]bool{}}
}

// Add registers a component that keeps its values in its own way. A plugin calls [RegisterComponent].
func (r *Registry) Add(c AnyComponent) {
	r.claim("component", c.Name())
	r.components = append(r.components, c)
}

// Components lists the components.
func (r *Registry) Components() []AnyComponent { return slices.Clip(r.components) }

// Named returns a component that has been registered, such as the built-in "health", for a system to follow.
func (r *Registry) Named(name string) AnyComponent {
	at := slices.IndexFunc(r.components, func(c AnyComponent) bool { return c.Name() == name })
	if at < 0 {
		panic(fmt.Sprintf("engine: no component %q is registered", name))
	}
	return r.components[at]
}

// Systems lists the systems.
func (r *Registry) Systems() []System { return slices.Clip(r.systems) }

// Actions lists the actions.
func (r *Registry) Actions() []RegisteredAction { return slices.Clip(r.actions) }

func (r *Registry) claim(kind, name string) {
	if components.EntityType.Check(name) != nil {
		panic(fmt.Sprintf("engine: the %s %q needs a name of %s", kind, name, components.EntityType.Rule()))
	}
	key := kind + " " + name
	if r.names[key] {
		panic(fmt.Sprintf("engine: the %s %q is registered twice", kind, name))
	}
	r.names[key] = true
}
