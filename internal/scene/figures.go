package scene

import (
	"context"
	"math"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/mesh"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// maxPosedParts bounds the parts of those things in one picture that scripts have changed.
const maxPosedParts = 1 << 17

// figure is a built thing, posed.
type figure struct {
	*world.Appearance
	frame  form.Frame
	pose   *design.Pose
	meters float64 // from the middle of the site
	drawn  bool
}

func (d *drawing) poseFigures(ctx context.Context) error {
	d.figures = make([]figure, 0, len(d.vista.Things))
	posed := 0
	for i := range d.vista.Things {
		f := &d.vista.Things[i]
		if err := context.Cause(ctx); err != nil {
			return err
		}
		if len(f.States) > 0 {
			if posed += len(f.Design.Parts); posed > maxPosedParts {
				d.LeftOut.Add(1, d.fromMiddle(f.Transform.Position))
				continue
			}
		}
		at := f.Transform.Position
		if f.Leg.Set {
			at.Y = d.heightOnLeg(f.Leg.Value[0], f.Leg.Value[1], at)
		}
		d.figures = append(d.figures, figure{
			Appearance: f, frame: form.NewFrame(at, vec{Y: f.Transform.Yaw}), meters: d.fromMiddle(at),
			pose: f.Design.Posed(stilled(f.States, d.vista.Now)),
		})
	}
	return nil
}

// heightOnLeg takes a leg with both ends on the ground to follow it, and any other to be straight.
func (d *drawing) heightOnLeg(from, to, at vec) float64 {
	above := func(end vec) float64 { return math.Abs(end.Y - d.land.heightAt(end.X, end.Z)) }
	if max(above(from), above(to)) < geom.StepHeight {
		return d.land.heightAt(at.X, at.Z)
	}
	return from.Y + (to.Y-from.Y)*world.Apart(from, at)/max(world.Apart(from, to), 0.001)
}

// stilled returns states in which each part in motion is where it has got to, as in web/src/model/rig.ts.
func stilled(states []components.PartState, now components.Ticks) []components.PartState {
	states = slices.Clone(states)
	for i := range states {
		s, m := &states[i], states[i].Motion
		if m == nil || m.PeriodSeconds == 0 {
			continue
		}
		periods := (now - m.Since).Seconds() / m.PeriodSeconds
		if m.Kind == components.MotionSwing {
			periods = math.Sin(2 * math.Pi * periods)
		} else if m.Channel <= components.ChannelOffsetZ {
			periods = math.Mod(periods, 1)
		}
		channels := [...]*float64{&s.Offset.X, &s.Offset.Y, &s.Offset.Z, &s.Rotation.X, &s.Rotation.Y, &s.Rotation.Z}
		*channels[m.Channel] += m.Amount * periods
	}
	return states
}

func (d *drawing) paintFigure(f *figure) {
	var draped [][]vec
	whole := render.BallOf(&f.frame, f.pose.Box)
	if !d.canvas.Needs(render.Ball{Middle: whole.Middle, RadiusMeters: whole.RadiusMeters * drapedReach}) {
		return
	}
	if !d.canvas.Full() {
		for i := range f.Design.Parts {
			if p := &f.Design.Parts[i]; p.Draped {
				draped = append(draped, p.Path)
			}
		}
		f.drawn = d.paintParts(f, mesh.DrapeStep(draped))
	}
	if !f.drawn && d.canvas.Sees(whole) {
		d.LeftOut.Add(1, f.meters)
	}
}

// drapedReach is how many times larger than its ball on level ground a draped thing is taken to be.
const drapedReach = 1.5

// paintParts reports whether there was work for them all.
func (d *drawing) paintParts(f *figure, drapeStepMeters float64) bool {
	colours := map[string]*components.PartColour{}
	for _, s := range f.States {
		colours[s.PartID] = s.Colour
	}
	for placed, frame := range f.pose.Parts() {
		if d.canvas.Full() {
			return false
		}
		part := render.PartOf(f.Design, placed, f.frame.Carry(frame))
		if colour := colours[placed.Part.ID]; colour != nil {
			part.Recolour(*colour)
		}
		// The part's bounds at rest, moved as the part has been.
		rest, ball := &placed.Form.Frame, render.Ball{RadiusMeters: placed.Bounds.Size().Length() / 2}
		ball.Middle = part.Form.Frame.Place(rest.TurnIn(placed.Bounds.Centre().Sub(rest.At)))
		if placed.Part.Draped {
			part.Mesh = d.draped(part.Form, f.frame.At.Y, drapeStepMeters)
			ball.Middle.Y += d.land.heightAt(ball.Middle.X, ball.Middle.Z) - f.frame.At.Y
			ball.RadiusMeters *= drapedReach
		}
		d.canvas.Built(&part, ball)
	}
	return !d.canvas.Full()
}

// draped returns what makes a ribbon that follows the ground, of a thing that stands at some height.
func (d *drawing) draped(ribbon form.Form, y, stepMeters float64) func(float64) *mesh.Mesh {
	return func(float64) *mesh.Mesh {
		m := mesh.Of(ribbon.Shape, ribbon.Size, ribbon.Path, stepMeters)
		m.Drape(ribbon.Frame, func(x, z float64) float64 { return d.land.heightAt(x, z) - y })
		return m
	}
}
