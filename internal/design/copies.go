package design

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/form"
)

// copying is an entry's repeat and mirror.
type copying struct {
	count       int // with the original
	step        components.Vec3
	turnDegrees float64
	mirrors     string // a letter for each axis
}

func readCopying(o *object) copying {
	c := copying{count: 1}
	if field, value := o.get("Repeat"); value != nil {
		if repeat, ok := o.object(value, o.where+": "+field, "it"); ok {
			c.count, c.step = repeat.whole("Count", 0), repeat.offset("Step")
			c.turnDegrees = math.Mod(repeat.number("Turn", 0), 360)
			repeat.finish()
			switch {
			case c.count < 1:
				repeat.refuse("it needs a %s of 1 or more, which includes the original", o.spell("Count"))
				c.count = 1
			case c.count > 1 && c.step == components.Vec3{} && c.turnDegrees == 0:
				repeat.refuse("it needs a %s or a %s, or every copy is in one place", o.spell("Step"), o.spell("Turn"))
				c.count = 1
			}
		}
	}
	c.mirrors = o.choice("Mirror", "", "x", "z", "xz")
	return c
}

// times returns how many there will be of each part.
func (c *copying) times() int { return c.count << len(c.mirrors) }

// apply repeats the parts of an entry, and then mirrors them all.
func (c *copying) apply(id string, parts []made) []made {
	if len(parts) == 0 {
		return nil
	}
	marked := func(parts []made, mark string) []made {
		return renamed(parts, func(own string) string { return id + joint + mark + strings.TrimPrefix(own, id) })
	}
	originals, among := slices.Clip(parts), idsOf(parts)
	for n := 1; n < c.count; n++ {
		copies := marked(originals, "r"+strconv.Itoa(n+1))
		for i := range copies {
			if !among[originals[i].Parent] {
				copies[i].carry(c.step.Times(float64(n)), c.turnDegrees*float64(n))
			}
		}
		parts = append(parts, copies...)
	}
	for _, axis := range c.mirrors {
		copies, among := marked(parts, "m"+string(axis)), idsOf(parts)
		for i := range copies {
			// To mirror along Z is to mirror along X and turn half round.
			if copies[i].mirror(); axis == 'z' && !among[parts[i].Parent] {
				copies[i].carry(components.Vec3{}, 180)
			}
		}
		parts = append(parts, copies...)
	}
	return parts
}

// carry turns a part about the Y axis of what it hangs from, and then moves it.
func (p *Part) carry(by components.Vec3, yawDegrees float64) {
	frame := form.NewFrame(by, components.Vec3{Y: yawDegrees})
	if p.Position = frame.Place(p.Position); yawDegrees != 0 {
		p.Rotation.Y = math.Mod(p.Rotation.Y+yawDegrees, 360)
	}
}

// mirror makes a part its image along X. Every shape but a ribbon is its own image along that axis.
func (p *Part) mirror() {
	p.Position.X, p.Rotation.Y, p.Rotation.Z = 0-p.Position.X, 0-p.Rotation.Y, 0-p.Rotation.Z
	p.Path = slices.Clone(p.Path)
	for i := range p.Path {
		p.Path[i].X = 0 - p.Path[i].X
	}
	if stem, isLeft := strings.CutSuffix(p.Tag, "_left"); isLeft {
		p.Tag = stem + "_right"
	} else if stem, isRight := strings.CutSuffix(p.Tag, "_right"); isRight {
		p.Tag = stem + "_left"
	}
}
