package scene

import (
	"math"

	"github.com/throng/throng/internal/design/form"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/world"
)

const (
	// EyeMeters is how high the eyes are of somebody who stands.
	EyeMeters = 1.6

	usualBearingDegrees, usualPitchDegrees = 35, 35
	// orbitFieldDegrees is the browser's. Somebody who stands in a room needs more.
	orbitFieldDegrees, eyeFieldDegrees = 50, 65
	// orbitRadii is the camera's distance, in radii of what it is to show.
	orbitRadii = 1.9
	// clearanceMeters is how far the camera keeps from the ground and from things.
	clearanceMeters = 0.5
)

// aim settles the camera.
func (d *drawing) aim() {
	s, site := d.shot, d.vista.Site
	d.Target = s.At
	d.Camera = render.Camera{Width: int(s.Width), Height: int(s.Width), CutAboveY: s.CutAboveY}
	if s.Map {
		d.PitchDegrees, d.Camera.Eye = 90, render.Looking(s.At, 0, 90)
		d.Camera.MetersPerPixel = 2 * s.RadiusMeters / float64(s.Width)
		d.Camera.Shadows = render.Ball{Middle: s.At, RadiusMeters: s.RadiusMeters * math.Sqrt2}
		return
	}
	var eye vec
	if !s.Exact {
		d.Target.Y = max(d.Target.Y, 0) + EyeMeters
	}
	if s.Eye != nil {
		eye, d.Camera.FieldDegrees = *s.Eye, eyeFieldDegrees
	} else {
		eye, d.Camera.FieldDegrees = d.orbit(), orbitFieldDegrees
	}
	back := eye.Sub(d.Target)
	d.BearingDegrees = math.Atan2(back.X, back.Z) * 180 / math.Pi
	d.PitchDegrees = math.Atan2(back.Y, math.Hypot(back.X, back.Z)) * 180 / math.Pi
	d.Camera.Eye, d.Camera.Height = render.Looking(eye, d.BearingDegrees, d.PitchDegrees), int(s.Width)*3/4
	d.Camera.MetersPerPixel = back.Length() / d.Camera.FocalPixels()
	d.Camera.Clear = render.Ball{Middle: vec{X: site.X, Z: site.Z}, RadiusMeters: site.RadiusMeters}
	d.Camera.Shadows = shadowsBetween(eye, d.Target)
}

// shadowsBetween returns the ground that fills most of a picture. The less that is, the sharper its shadows are.
func shadowsBetween(eye, target vec) render.Ball {
	const lowMeters = 32
	way := target.Sub(eye)
	ahead := form.Unit(vec{X: way.X, Z: way.Z})
	if meters := max(lowMeters, way.Length()*0.75); isLow(eye, target) {
		return render.Ball{Middle: eye.Add(ahead.Times(0.9 * meters)), RadiusMeters: meters}
	}
	return render.Ball{Middle: target.Add(ahead.Times(way.Length() / 2)), RadiusMeters: max(1.7*way.Length(), 8)}
}

// isLow reports whether an eye looks so nearly level that what is next to it fills the picture.
func isLow(eye, target vec) bool { return eye.Y-target.Y < world.Apart(eye, target)/4 }

// obstacle is the bounds of something that the camera must keep out of.
type obstacle struct {
	frame form.Frame
	box   form.Box
	hides bool // it is built, and is not what is being looked at
}

func (o *obstacle) holds(at vec, slackMeters float64) bool {
	at = o.frame.TurnIn(at.Sub(o.frame.At))
	return o.box.Near(&form.Box{Min: at, Max: at}, slackMeters)
}

// obstacles lists what is taller than a person and within some distance of the target, which it raises to the middle
// of anything that stands there.
func (d *drawing) obstacles(meters float64) (all []obstacle) {
	s, ground := d.shot, d.Target
	for i := range d.figures {
		f := &d.figures[i]
		o := obstacle{frame: f.frame, box: f.pose.Box}
		if s.CutAboveY != nil {
			o.box.Max.Y = min(o.box.Max.Y, *s.CutAboveY-o.frame.At.Y)
		}
		top, ball := o.frame.At.Y+o.box.Max.Y, render.BallOf(&o.frame, o.box)
		if o.box.Max.Y < 2 || world.Apart(ball.Middle, ground) > meters+ball.RadiusMeters {
			continue
		}
		if o.hides = !o.holds(vec{X: ground.X, Y: top, Z: ground.Z}, clearanceMeters); !o.hides && !s.Exact {
			d.Target.Y = max(d.Target.Y, min((ground.Y+top)/2, ground.Y+s.RadiusMeters/2))
		}
		all = append(all, o)
	}
	for _, p := range d.plants {
		if p.meters < meters+p.box.Size().X {
			all = append(all, obstacle{
				frame: form.NewFrame(p.at, vec{Y: p.yawDegrees}),
				box:   form.Box{Min: p.box.Min.Times(p.scale), Max: p.box.Max.Times(p.scale)},
			})
		}
	}
	return all
}

// orbit returns a place for the camera. Of the angles that the shot leaves open it takes the first from which the
// target shows, and failing that it lifts the camera out of whatever it is in.
func (d *drawing) orbit() vec {
	meters := orbitRadii * d.shot.RadiusMeters
	obstacles := d.obstacles(meters)
	bearings := []float64{usualBearingDegrees, -usualBearingDegrees, 180 - usualBearingDegrees, 180 + usualBearingDegrees}
	pitches := []float64{usualPitchDegrees, 55, 75}
	if given := d.shot.BearingDegrees; given != nil {
		bearings = []float64{*given}
	}
	if given := d.shot.PitchDegrees; given != nil {
		pitches = []float64{min(*given, 89.99)} // straight down would lose the bearing
	}
	at := func(bearing, pitch float64) vec {
		return d.Target.Add(render.Looking(vec{}, bearing, pitch).Z.Times(meters))
	}
	for _, pitch := range pitches {
		for _, bearing := range bearings {
			if eye := at(bearing, pitch); d.lifted(eye, obstacles) == eye && d.shows(eye, obstacles) {
				return eye
			}
		}
	}
	return d.lifted(at(bearings[0], pitches[len(pitches)/2]), obstacles)
}

// lifted returns a place if it is in the open, and otherwise one above all that stands there.
func (d *drawing) lifted(eye vec, obstacles []obstacle) vec {
	eye.Y = max(eye.Y, max(d.land.heightAt(eye.X, eye.Z), 0)+clearanceMeters)
	highest, inside := eye.Y, false
	for i := range obstacles {
		o := &obstacles[i]
		if top := o.frame.At.Y + o.box.Max.Y; o.holds(vec{X: eye.X, Y: top, Z: eye.Z}, clearanceMeters) {
			highest, inside = max(highest, top+2*clearanceMeters), inside || o.holds(eye, clearanceMeters)
		}
	}
	if inside {
		eye.Y = highest
	}
	return eye
}

// shows reports whether the way from the target to an eye is free of hills and buildings, but for its very start.
func (d *drawing) shows(eye vec, obstacles []obstacle) bool {
	const steps = 32
	for step := 2.0; step < steps; step++ {
		at := d.Target.Add(eye.Sub(d.Target).Times(step / steps))
		if at.Y < d.land.heightAt(at.X, at.Z) {
			return false
		}
		for i := range obstacles {
			if obstacles[i].hides && obstacles[i].holds(at, 0) {
				return false
			}
		}
	}
	return true
}
