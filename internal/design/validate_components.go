package design

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/sandbox"
)

// What a component has where its design says nothing.
const (
	defaultSlots             = 16
	defaultDiskBytes         = 256 << 10
	defaultMassKilograms     = 1
	defaultSensorRangeMeters = 8
	defaultVerb              = "Use"
)

func (v *validator) components() {
	set := &v.design.Components
	if c := set.Movement; c != nil {
		c.SpeedMetersPerSecond = cmp.Or(c.SpeedMetersPerSecond, components.DefaultWalkSpeedMetersPerSecond)
		c.WanderRadiusMeters = components.Round(c.WanderRadiusMeters)
		v.atMost("movement", "the speed", c.SpeedMetersPerSecond, maxSpeed)
		v.atMost("movement", "the wander radius", c.WanderRadiusMeters, maxWander)
	}
	if c := set.Physics; c != nil {
		c.MassKilograms, c.Gravity = cmp.Or(c.MassKilograms, defaultMassKilograms), cmp.Or(c.Gravity, components.EarthGravity)
		v.atMost("physics", "the mass", c.MassKilograms, maxMass)
		if c.Gravity < minGravity.Value || c.Gravity > maxGravity.Value {
			v.add("physics", "the gravity is %v, and must be from %v to %v", c.Gravity, minGravity, maxGravity)
		}
	}
	if c := set.EnergyProducer; c != nil {
		v.atMost("energy_producer", "the power", c.Watts, maxWatts)
	}
	if c := set.EnergyConsumer; c != nil {
		v.atMost("energy_consumer", "the power", c.Watts, maxWatts)
	}
	if c := set.EnergyStorage; c != nil {
		v.atMost("energy_storage", "the capacity", c.CapacityJoules, maxJoules)
	}
	if c := set.Interactable; c != nil {
		c.Verb, c.Hint = cmp.Or(components.CleanLine(c.Verb), defaultVerb), components.CleanLine(c.Hint)
		v.length("interactable", "verb", c.Verb, maxVerb)
		v.length("interactable", "hint", c.Hint, maxHint)
	}
	if c := set.Inventory; c != nil {
		v.inventory(c)
	}
	if c := set.Computer; c != nil {
		c.DiskBytes, c.MemoryBytes = cmp.Or(c.DiskBytes, defaultDiskBytes), cmp.Or(c.MemoryBytes, v.limits.MaxLuaMemoryBytes)
		v.atMost("computer", "the disk", float64(c.DiskBytes), maxDisk)
		v.atMost("computer", "the memory", float64(c.MemoryBytes), v.limits.maxMemory())
	}
	if c := set.Sensor; c != nil {
		c.RangeMeters = components.Round(cmp.Or(c.RangeMeters, defaultSensorRangeMeters))
		v.atMost("sensor", "the range", c.RangeMeters, maxSensorRange)
	}
}

func (v *validator) inventory(c *components.Inventory) {
	c.Slots = cmp.Or(c.Slots, defaultSlots)
	v.atMost("inventory", "the number of slots", float64(c.Slots), maxSlots)
	for i, stack := range c.Stacks {
		where, earlier := "stock of "+components.Quote(stack.Item), c.Stacks[:i]
		v.word("stock", components.ItemName, stack.Item)
		if stack.Count < 1 || stack.Count > maxStockCount.count() {
			v.add(where, "the count is %d, and must be from 1 to %v", stack.Count, maxStockCount)
		}
		if slices.ContainsFunc(earlier, func(e components.Stack) bool { return e.Item == stack.Item }) {
			v.add(where, "it is listed twice, and an item has one stack")
		}
		switch {
		case stack.Slot < 0 || stack.Slot >= c.Slots:
			v.add(where, "it is in slot %d, counting from 0, and the inventory has %d", stack.Slot, c.Slots)
		case slices.ContainsFunc(earlier, func(e components.Stack) bool { return e.Slot == stack.Slot }):
			v.add(where, "another item is in slot %d", stack.Slot)
		}
	}
}

func (v *validator) scripts() {
	scripts, computer, run := v.design.Scripts, v.design.Components.Computer, v.design.Components.Script
	if computer == nil && (run != nil || len(scripts) > 0) {
		v.add("", "a script needs a computer to run on, and the design declares none")
	}
	bytes := 0
	for i, s := range scripts {
		where, name := "script "+components.Quote(s.Path), s.Path
		if !v.filePath("script "+strconv.Itoa(i+1), s.Path) {
			name = "script"
		}
		for _, earlier := range scripts[:i] {
			if earlier.Path == s.Path {
				v.add("", "%s is carried twice", where)
			} else if strings.HasPrefix(s.Path, earlier.Path+"/") || strings.HasPrefix(earlier.Path, s.Path+"/") {
				v.add(where, "with %s, one path would be both a file and a folder", components.Quote(earlier.Path))
			}
		}
		bytes += len(s.Source)
		if len(s.Source) > v.limits.MaxScriptSizeBytes {
			v.add(where, "its %d bytes are over %v", len(s.Source), v.limits.maxScriptSize())
		} else if _, err := sandbox.Compile(name, s.Source); err != nil {
			v.add(where, "it does not compile: %.500v", err)
		}
	}
	if computer != nil && len(scripts) > 0 && bytes > computer.DiskBytes {
		v.add("computer", "the scripts' %d bytes do not fit its DiskBytes (%d)", bytes, computer.DiskBytes)
	}
	if run == nil || !v.filePath("the script to run", run.ScriptPath) {
		return
	}
	switch {
	case strings.Contains(run.ScriptPath, ".."):
		v.add("the script to run", "its path may not contain ..")
	// A design that carries no script may still name one, for each thing to be programmed with later.
	case len(scripts) > 0 && !v.partial && !slices.ContainsFunc(scripts, func(s Script) bool {
		return s.Path == run.ScriptPath
	}):
		v.add("the script to run", "%s is not one of the scripts that the design carries", components.Quote(run.ScriptPath))
	}
}

func (v *validator) filePath(where, text string) bool {
	path, err := sandbox.ParsePath(text)
	if err != nil {
		v.add(where, "%v", err)
	} else if path == sandbox.Root {
		v.add(where, "/ is a folder, and not a file")
	}
	return err == nil && path != sandbox.Root
}

// sourceKinds gives the component that each bound readout reads.
var sourceKinds = map[components.ReadoutSource]components.Kind{
	components.SourceHealth: components.KindHealth,
	components.SourceEnergy: components.KindEnergyStorage,
	components.SourceGrowth: components.KindGrowth,
	components.SourceWater:  components.KindWater,
}

func (v *validator) shows() {
	shows := v.design.Shows
	for i := range shows {
		shown, where := &shows[i], "readout "+strconv.Itoa(i+1)
		v.readout(where, shown)
		if slices.ContainsFunc(shows[:i], func(e components.Readout) bool { return e.Label == shown.Label }) {
			v.add(where, "an earlier readout has the label %s", components.Quote(shown.Label))
		}
		kind, bound := sourceKinds[shown.Source]
		if why, refused := undeclarable[kind]; refused {
			v.add(where, "a design may not show %v: %s", kind, why)
		} else if bound && v.design.Components.Kinds()&kind == 0 {
			v.add(where, "it reads %v, which the design does not declare", kind)
		}
		if shown.Kind == components.ReadoutBar && !v.stored {
			v.bar(where, shown)
		}
	}
}

// bar refuses one that can never show anything. With no maximum, a bar is full at 1.
func (v *validator) bar(where string, shown *components.Readout) {
	switch battery := v.design.Components.EnergyStorage; {
	case shown.Source == components.SourceGiven && shown.Max == 0 && shown.Value <= 0 && shown.RatePerSecond <= 0:
		v.add(where, "its bar would always be empty: give it a value and a maximum, or a source to read")
	case shown.Source == components.SourceEnergy && battery != nil && battery.CapacityJoules == 0:
		v.add(where, "its bar would always be empty: it reads a battery that holds nothing")
	}
}

func (v *validator) readout(where string, shown *components.Readout) {
	shown.Label, shown.Text = components.CleanLine(shown.Label), components.CleanLine(shown.Text)
	v.length(where, "label", shown.Label, maxLabel)
	v.length(where, "text", shown.Text, maxReadoutText)
	v.colour(where, shown.Colour)
	if shown.Max < 0 {
		v.add(where, "its maximum may not be under 0")
	}
}
