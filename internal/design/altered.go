package design

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/components"
)

// What a script makes of a built thing is held to the bounds that its design was.

// CheckReadout cleans a readout's text, and returns nil if a thing with some components may show it.
func CheckReadout(shown *components.Readout, carried components.Kind) error {
	var v validator
	v.readout("the readout", shown)
	if kind, bound := sourceKinds[shown.Source]; bound && carried&kind == 0 {
		v.add("the readout", "it reads %v, which this does not have", kind)
	}
	return v.verdict()
}

// CheckStates returns the pose of a thing whose parts have some states, unless one of them is wrong. The others have
// been checked before.
func (d *Design) CheckStates(states []components.PartState, changed components.PartState, limits Limits) (*Pose,
	error) {
	v, where := validator{limits: limits}, "part "+components.Quote(changed.PartID)
	v.colour(where, changed.Colour)
	if !slices.ContainsFunc(d.Parts, func(p Part) bool { return p.ID == changed.PartID }) {
		v.add(where, "the design has no such part")
	}
	if len(states) > maxPartStates.count() {
		v.add("", "%d changed parts are over %v", len(states), maxPartStates)
	}
	if changed.Offset.Length() > maxHeight.Value || changed.Rotation.Length() > 2*maxMotionDegrees.Value {
		v.add(where, "its offset or rotation is far beyond %v or %v", maxHeight, maxMotionDegrees)
	}
	if motion := changed.Motion; motion != nil {
		most := maxMotionDegrees
		if motion.Channel <= components.ChannelOffsetZ {
			most = limits.maxSideways()
		}
		v.atMost(where, "the motion's amount", math.Abs(motion.Amount), most)
		if motion.PeriodSeconds < minMotionPeriod.Value {
			v.add(where, "the motion's period is under %v", minMotionPeriod)
		}
	}
	if err := v.verdict(); err != nil {
		return nil, err
	}
	pose := d.Posed(states)
	if v.extents(where, pose.Min, pose.Max); len(v.Problems) > 0 { // its bounds may be wider than its parts
		exact := pose.exactBounds()
		v.Problems = nil
		v.extents(where, exact.Min, exact.Max)
	}
	return pose, v.verdict()
}

func (v *validator) verdict() error {
	if len(v.Problems) == 0 {
		return nil
	}
	return errors.New(strings.Join(v.Problems, "; "))
}
