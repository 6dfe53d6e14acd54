package design

import (
	"cmp"
	"slices"

	"github.com/throng/throng/components"
)

// undeclarable says why each of the other components is not an author's to write.
var undeclarable = map[components.Kind]string{
	components.KindTransform: "a thing is given its place when it is built",
	components.KindVisual:    "a built thing is drawn from its parts",
	components.KindHealth:    "only the world decides what can be hurt, and how badly",
	components.KindGrowth:    "only what the world planted grows, and its harvest cannot be made from nothing",
	components.KindWater:     "water comes from the world's springs, and cannot be made from nothing",
	components.KindGroup:     "the pieces of a composite are grouped when it is built, so use includes",
	components.KindPartStates: "it records how one built thing has come to differ from its design, so change the parts " +
		"instead",
	components.KindReadouts:  "a design lists its captions under shows",
	components.KindOwnership: "access is for each thing's owner to grant once it is built",
}

// readComponents reads the socket's spelling of what a thing can do.
func readComponents(o *object, set *components.Set) {
	for kind := range components.AllKinds.Each() {
		if why, refused := undeclarable[kind]; refused {
			if o.values[kind.String()] != nil {
				o.problems.add("", "a design may not declare %v: %s", kind, why)
			}
			delete(o.values, kind.String())
		}
	}
	o.inside("movement", func(c *object) {
		set.Movement = &components.Movement{
			SpeedMetersPerSecond: c.number("SpeedMetersPerSecond", 0), WanderRadiusMeters: c.number("WanderRadiusMeters", 0),
		}
		c.unset("Target", "Since", "Blocked", "Home", "Goal")
	})
	o.inside("physics", func(c *object) {
		set.Physics = &components.Physics{MassKilograms: c.number("MassKilograms", 0), Gravity: c.number("Gravity", 0)}
		c.unset("VerticalSpeed")
		c.get("Grounded") // derived, so never read back
	})
	o.inside("energy_producer", func(c *object) {
		set.EnergyProducer = &components.EnergyProducer{Watts: c.number("Watts", 0)}
	})
	o.inside("energy_consumer", func(c *object) {
		set.EnergyConsumer = &components.EnergyConsumer{Watts: c.number("Watts", 0)}
		c.get("Powered") // derived
	})
	o.inside("energy_storage", func(c *object) {
		set.EnergyStorage = &components.EnergyStorage{CapacityJoules: c.number("CapacityJoules", 0)}
		if c.number("Joules", 0) != 0 {
			c.problems.add(c.where, "a battery starts empty, so Joules must be 0")
		}
		c.unset("NetWatts", "Since")
	})
	o.inside("interactable", func(c *object) {
		set.Interactable = &components.Interactable{Verb: c.text("Verb"), Hint: c.text("Hint")}
	})
	o.inside("inventory", func(c *object) {
		set.Inventory = &components.Inventory{
			Slots: c.whole("Slots", 0), Stacks: each(c, "Stacks", "stock item", maxStockItems, readStack),
		}
	})
	o.inside("computer", func(c *object) {
		set.Computer = &components.Computer{DiskBytes: c.whole("DiskBytes", 0), MemoryBytes: c.whole("MemoryBytes", 0)}
	})
	o.inside("script", func(c *object) {
		set.Script = &components.Script{ScriptPath: c.text("ScriptPath"), AutoStart: c.flag("AutoStart", false)}
	})
	o.inside("sensor", func(c *object) { set.Sensor = &components.Sensor{RangeMeters: c.number("RangeMeters", 0)} })
}

// unset refuses a value in fields that hold the state of one built thing.
func (o *object) unset(fields ...string) {
	for _, field := range fields {
		if _, value := o.get(field); !blank(value) {
			o.problems.add(o.where, "%s is the state of a built thing, which a design cannot set", field)
		}
	}
}

func blank(value any) bool {
	if fields, ok := value.(map[string]any); ok {
		for _, inner := range fields {
			if inner != 0.0 {
				return false
			}
		}
		return true
	}
	return value == nil || value == 0.0
}

func readStack(o *object, index int) components.Stack {
	stack := components.Stack{Slot: index, Item: o.text("Item"), Count: o.whole("Count", 1)}
	if o.spelling == Socket {
		stack.Slot = o.whole("Slot", index)
	}
	return stack
}

// readCapability reads the MCP's spelling of what a thing can do, over what the design has. A figure of 0 asks for
// nothing.
func readCapability(o *object, d *Design) {
	set := &d.Components
	revise(o, &set.Movement, func(c *components.Movement) {
		c.SpeedMetersPerSecond = o.number("speed", c.SpeedMetersPerSecond)
		c.WanderRadiusMeters = o.number("wander", c.WanderRadiusMeters)
	})
	revise(o, &set.Physics, func(c *components.Physics) {
		if c.MassKilograms = o.number("mass", c.MassKilograms); c.MassKilograms == 0 {
			c.Gravity = 0
		}
	})
	held := *cmp.Or(set.Inventory, &components.Inventory{})
	held.Slots = o.whole("slots", held.Slots)
	if stock := each(o, "stock", "stock item", maxStockItems, readStack); o.has("stock") {
		held.Stacks = stock
	}
	if o.has("slots") || o.has("stock") {
		if set.Inventory = nil; held.Slots != 0 || len(held.Stacks) > 0 {
			set.Inventory = &held
		}
	}
	revise(o, &set.Interactable, func(c *components.Interactable) {
		c.Verb, c.Hint = o.textOr("verb", c.Verb), o.textOr("hint", c.Hint)
	})
	revise(o, &set.Sensor, func(c *components.Sensor) { c.RangeMeters = o.number("sensorRange", c.RangeMeters) })
	if o.flag("computer", set.Computer != nil) {
		set.Computer = cmp.Or(set.Computer, &components.Computer{})
	} else {
		set.Computer = nil
	}
	if path := o.text("run"); o.has("run") {
		set.Script = unlessZero(components.Script{ScriptPath: path, AutoStart: path != ""})
	}
	revise(o, &set.EnergyProducer, func(c *components.EnergyProducer) { c.Watts = o.number("producesWatts", c.Watts) })
	revise(o, &set.EnergyConsumer, func(c *components.EnergyConsumer) { c.Watts = o.number("consumesWatts", c.Watts) })
	revise(o, &set.EnergyStorage, func(c *components.EnergyStorage) {
		c.CapacityJoules = o.number("storesJoules", c.CapacityJoules)
	})
	if shows := each(o, "shows", "readout", maxReadouts, readReadout); o.has("shows") {
		d.Shows = shows
	}
}

// revise reads some fields over a component. If any of them is given, and nothing is left of it, it is dropped.
func revise[T comparable](o *object, component **T, read func(*T)) {
	revised, asked := *cmp.Or(*component, new(T)), len(o.asked)
	if read(&revised); slices.ContainsFunc(o.asked[asked:], o.has) {
		*component = unlessZero(revised)
	}
}

func unlessZero[T comparable](component T) *T {
	if component == *new(T) {
		return nil
	}
	return &component
}
