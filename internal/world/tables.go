package world

import (
	"iter"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/intern"
	"github.com/throng/throng/internal/walk"
)

// Tables is the world's columns. Whoever writes through one calls [World.Changed].
type Tables struct {
	Transforms    *ecs.Component[components.Transform]
	Movements     *walk.Packed
	Physics       *ecs.Component[components.Physics]
	Healths       *ecs.Component[components.Health]
	Growths       *ecs.Component[components.Growth]
	Waters        *ecs.Component[components.Water]
	Producers     *ecs.Component[components.EnergyProducer]
	Consumers     *ecs.Component[components.EnergyConsumer]
	Batteries     *ecs.Component[components.EnergyStorage]
	Interactables *ecs.Component[components.Interactable]
	Groups        *ecs.Component[components.Group]
	PartStates    *ecs.Component[components.PartStates]
	Readouts      *ecs.Component[components.Readouts]
	Inventories   *ecs.Component[components.Inventory]
	Ownerships    *ecs.Component[components.Ownership]
	Computers     *ecs.Component[components.Computer]
	Scripts       *ecs.Component[components.Script]
	Sensors       *ecs.Component[components.Sensor]
	Identities    *Identities

	// Registry is safe on any goroutine, once the world is open.
	Registry *engine.Registry

	plugins  pluginColumns
	visuals  *visuals
	entities *ecs.World
	filings  *ecs.Component[filing]
	columns  []column // by Kind.Index
}

// filing is where the store and the watchers last saw an entity.
type filing struct {
	storedIn      Region
	shownIn       components.Chunk
	rowBytes      int32  // the size of its row when that was last read or written; zero for a player's body
	weight        int32  // what it is charged at
	slot          uint32 // its place among the things of shownIn, if the feed is keeping those
	stored, shown bool
	ordered       bool // it has a row in errandIndex
}

// column joins a component's column to its field of a Set.
type column struct {
	put  func(ecs.Entity, *components.Set)
	view func(ecs.Entity, *Viewed)
}

// Viewed is an entity as [Tables.View] describes it, with room for the components that the tables keep packed.
type Viewed struct {
	components.Entity
	movement components.Movement
	visual   components.Visual
}

// newTables registers the components in the order of their kinds, so that a Kind is also an ecs.Mask.
func newTables() Tables {
	type set = components.Set
	t := Tables{entities: ecs.NewWorld()}
	t.Registry = engine.NewRegistry(t.entities)
	t.Transforms = register(&t, func(s *set) **components.Transform { return &s.Transform })
	t.Movements = walk.NewPacked(t.entities)
	registerPacked(&t, t.Movements, func(s *set) **components.Movement { return &s.Movement },
		func(v *Viewed) *components.Movement { return &v.movement })
	t.visuals = &visuals{refs: ecs.Register[intern.Ref](t.entities)}
	registerPacked(&t, t.visuals, func(s *set) **components.Visual { return &s.Visual },
		func(v *Viewed) *components.Visual { return &v.visual })
	t.Physics = register(&t, func(s *set) **components.Physics { return &s.Physics })
	t.Healths = register(&t, func(s *set) **components.Health { return &s.Health })
	t.Growths = register(&t, func(s *set) **components.Growth { return &s.Growth })
	t.Waters = register(&t, func(s *set) **components.Water { return &s.Water })
	t.Producers = register(&t, func(s *set) **components.EnergyProducer { return &s.EnergyProducer })
	t.Consumers = register(&t, func(s *set) **components.EnergyConsumer { return &s.EnergyConsumer })
	t.Batteries = register(&t, func(s *set) **components.EnergyStorage { return &s.EnergyStorage })
	t.Interactables = register(&t, func(s *set) **components.Interactable { return &s.Interactable })
	t.Groups = register(&t, func(s *set) **components.Group { return &s.Group })
	t.PartStates = register(&t, func(s *set) **components.PartStates { return &s.PartStates })
	t.Readouts = register(&t, func(s *set) **components.Readouts { return &s.Readouts })
	t.Inventories = register(&t, func(s *set) **components.Inventory { return &s.Inventory })
	t.Ownerships = register(&t, func(s *set) **components.Ownership { return &s.Ownership })
	t.Computers = register(&t, func(s *set) **components.Computer { return &s.Computer })
	t.Scripts = register(&t, func(s *set) **components.Script { return &s.Script })
	t.Sensors = register(&t, func(s *set) **components.Sensor { return &s.Sensor })
	t.Identities, t.filings = newIdentities(t.entities), ecs.Register[filing](t.entities)
	return t
}

func (t *Tables) nextKind() components.Kind { return components.Kind(1) << len(t.columns) }

func visibilityOf(kind components.Kind) engine.Visibility {
	if kind&components.PrivateKinds != 0 {
		return engine.Private
	}
	return engine.Public
}

func register[T any](t *Tables, field func(*components.Set) **T) *ecs.Component[T] {
	c := engine.RegisterComponent[T](t.Registry, t.nextKind().String(), visibilityOf(t.nextKind())).Column()
	t.columns = append(t.columns, column{
		put:  func(e ecs.Entity, s *components.Set) { c.Add(e, **field(s)) },
		view: func(e ecs.Entity, into *Viewed) { *field(&into.Components) = c.Get(e) },
	})
	return c
}

// Kinds returns the components that an entity has.
func (t *Tables) Kinds(e ecs.Entity) components.Kind {
	return components.Kind(t.entities.MaskOf(e) & ecs.Mask(components.AllKinds))
}

// View describes an entity with those of its components that are among kinds. They point into the tables or the
// Viewed: they are for reading, and only until either next changes.
// With all the public kinds come plugins' public components, and with every kind all of theirs.
func (t *Tables) View(e ecs.Entity, kinds components.Kind, into *Viewed) {
	into.Identity = t.Identities.Get(e)
	t.ViewComponents(e, kinds, into)
	if held := t.entities.MaskOf(e); held&t.plugins.mask != 0 && kinds&components.PublicKinds == components.PublicKinds {
		into.Components.Extras = t.plugins.view(e, held, kinds == components.AllKinds)
	}
}

// Alive reports whether a handle is that of a thing in memory.
func (t *Tables) Alive(e ecs.Entity) bool { return t.entities.Alive(e) }

// Lookup returns the entity with an id, if it is in memory.
func (t *Tables) Lookup(id components.EntityID) (ecs.Entity, bool) { return t.Identities.find(id) }

// All yields every entity in memory. Nothing may be created or destroyed meanwhile.
func (t *Tables) All() iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		for table := range t.entities.Tables(0) {
			for _, e := range table.Entities() {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// destroy takes an entity out of the tables.
func (t *Tables) destroy(e ecs.Entity) {
	t.Identities.remove(e)
	t.Movements.Release(e)
	t.visuals.Release(e)
	t.entities.Destroy(e)
}

// ViewComponents is View without the identity or plugins' components.
func (t *Tables) ViewComponents(e ecs.Entity, kinds components.Kind, into *Viewed) {
	into.Components = components.Set{}
	for kind := range (kinds & t.Kinds(e)).Each() {
		t.columns[kind.Index()].view(e, into)
	}
}
