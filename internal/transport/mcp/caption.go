package mcp

import (
	"cmp"
	"math"

	"github.com/throng/throng/components"
	pictures "github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/world"
)

// extent is a rectangle of the ground.
type extent struct {
	MinX float64 `json:"minX"`
	MaxX float64 `json:"maxX"`
	MinZ float64 `json:"minZ"`
	MaxZ float64 `json:"maxZ"`
}

func extentOf(minX, maxX, minZ, maxZ float64) extent {
	return extent{centimetres(minX), centimetres(maxX), centimetres(minZ), centimetres(maxZ)}
}

func (e extent) String() string { return say("x %v to %v, z %v to %v", e.MinX, e.MaxX, e.MinZ, e.MaxZ) }

// label is a name that is written on a picture.
type label struct {
	EntityID components.EntityID `json:"entityId"`
	Name     string              `json:"name"`
	Own      bool                `json:"own,omitzero"`
	Player   bool                `json:"player,omitzero"`
	X        float64             `json:"x"`
	Z        float64             `json:"z"`
	Pixel    [2]int              `json:"pixel"`
}

// caption words a picture, with the first few of the things that it names.
func (c *call) caption(shot *pictures.Shot, site world.Site, p *pictures.Picture, things int) answer {
	a := answer{pngs: [][]byte{p.PNG}, data: object{"width": p.Camera.Width, "height": p.Camera.Height}}
	if shot.Map {
		captionMap(&a, shot, p)
	} else {
		captionCamera(&a, site, p)
	}
	a.add("Your names and land borders are yellow. Others' borders are pink, the world's white, and people's names blue.")
	var claims []object
	for _, claim := range p.Claims {
		name, r := c.loop.World.NameOf(claim.Owner), claim.Extent
		within := extentOf(r.MinX, r.MaxX, r.MinZ, r.MaxZ)
		claims = append(claims, object{"owner": name, "within": within})
		a.add("- land of %s, within %v", called(claim.Owner, name), within)
		a.foreign = a.foreign || claim.Owner.Kind == components.OwnerAgent
	}
	var labels []label
	for i, t := range p.Things {
		// The picture bears the name even if the list has no room for it. The caller's own may be a stranger's gift.
		if a.foreign = true; i >= things {
			break
		}
		at := pointOf(t.Transform.Position)
		labels = append(labels, label{t.ID, t.Name, t.Own, t.IsPerson(), at.X, at.Z, [2]int{t.Pixel.X, t.Pixel.Y}})
		whose := map[[2]bool]string{{true, true}: " (you)", {true, false}: " (yours)", {false, true}: " (a player)"}
		a.add("- %s%s at %v, pixel %d, %d", quote(t.Name), whose[[2]bool{t.Own, t.IsPerson()}], at, t.Pixel.X, t.Pixel.Y)
	}
	a.data["labels"], a.data["claims"] = labels, claims
	if p.LeftOut.Count > 0 {
		beyond := math.Floor(p.LeftOut.BeyondMeters)
		a.data["thingsNotDrawn"], a.data["completeWithinMeters"] = p.LeftOut.Count, beyond
		a.add("There is too much here for one picture: %d things are not drawn, all %v m or more from x %v, z %v.",
			p.LeftOut.Count, beyond, site.X, site.Z)
	}
	if p.Partial {
		a.data["detailNotDrawn"] = true
		a.add("Some of the further trees or glass are not drawn.")
	}
	a.leftOut(len(p.Things)-things, "their names are in the picture, and world_look lists them.")
	return a
}

// fine rounds a scale or a direction.
func fine(figure float64) float64 { return cmp.Or(math.Round(figure*1e4)/1e4, 0) }

func captionMap(a *answer, shot *pictures.Shot, p *pictures.Picture) {
	at, r, scale := p.Target, shot.RadiusMeters, math.Round(p.Camera.MetersPerPixel*1e6)/1e6
	shown := extentOf(at.X-r, at.X+r, at.Z-r, at.Z+r)
	a.data["view"], a.data["extent"], a.data["metersPerPixel"], a.data["gridMeters"] = mapView, shown, scale, p.GridMeters
	a.add("A map of %v, %d pixels square, with a grid line every %v m. x grows to the right and z downwards.",
		shown, p.Camera.Width, p.GridMeters)
	a.add("From the top left, x = %v + %v * column and z = %v + %[2]v * row.", shown.MinX, scale, shown.MinZ)
}

func captionCamera(a *answer, site world.Site, p *pictures.Picture) {
	way := func(v components.Vec3) [3]float64 { return [3]float64{fine(v.X), fine(v.Y), fine(v.Z)} }
	lens, scale := &p.Camera, fine(p.Camera.MetersPerPixel)
	from, to, bearing, pitch := pointOf(lens.Eye.At), pointOf(p.Target), centimetres(p.BearingDegrees),
		centimetres(p.PitchDegrees)
	forward, right, up := way(lens.Eye.Z.Times(-1)), way(lens.Eye.X), way(lens.Eye.Y)
	focal := centimetres(lens.FocalPixels())
	a.data["view"], a.data["metersPerPixel"], a.data["sightMeters"] = cameraView, scale, math.Round(site.RadiusMeters)
	a.data["camera"] = object{
		"eye": from, "target": to, "bearingDegrees": bearing, "pitchDegrees": pitch, "fieldDegrees": lens.FieldDegrees,
		"forward": forward, "right": right, "up": up, "focalPixels": focal,
	}
	a.add("From %v, y %v, towards %v, y %v: a bearing of %v and a pitch of %v degrees. The arrows show +x and +z.",
		from, from.Y, to, to.Y, bearing, pitch)
	a.add("It is %d by %d pixels, of %v m each at the target, and haze hides what is over about %.0f m off.",
		lens.Width, lens.Height, scale, site.RadiusMeters)
	a.add("A pixel lies from the eye along %v * %v + (column - %v) * %v + (%v - row) * %v, as [x y z].",
		focal, forward, lens.Width/2, right, lens.Height/2, up)
}
