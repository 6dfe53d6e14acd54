package design

import (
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

// readCapability reads the MCP's spelling of what a thing can do. A figure of 0 asks for nothing.
func readCapability(o *object, d *Design) {
	set := &d.Components
	set.Movement = unlessZero(components.Movement{
		SpeedMetersPerSecond: o.number("speed", 0), WanderRadiusMeters: o.number("wander", 0),
	})
	set.Physics = unlessZero(components.Physics{MassKilograms: o.number("mass", 0)})
	if slots, stock := o.whole("slots", 0), each(o, "stock", "stock item", maxStockItems, readStack); slots != 0 ||
		stock != nil {
		set.Inventory = &components.Inventory{Slots: slots, Stacks: stock}
	}
	set.Interactable = unlessZero(components.Interactable{Verb: o.text("verb"), Hint: o.text("hint")})
	set.Sensor = unlessZero(components.Sensor{RangeMeters: o.number("sensorRange", 0)})
	if o.flag("computer", false) {
		set.Computer = &components.Computer{}
	}
	if path := o.text("run"); path != "" {
		set.Script = &components.Script{ScriptPath: path, AutoStart: true}
	}
	set.EnergyProducer = unlessZero(components.EnergyProducer{Watts: o.number("producesWatts", 0)})
	set.EnergyConsumer = unlessZero(components.EnergyConsumer{Watts: o.number("consumesWatts", 0)})
	set.EnergyStorage = unlessZero(components.EnergyStorage{CapacityJoules: o.number("storesJoules", 0)})
	d.Shows = each(o, "shows", "readout", maxReadouts, readReadout)
}

func unlessZero[T comparable](component T) *T {
	if component == *new(T) {
		return nil
	}
	return &component
}
