package mcp

import (
	"cmp"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/loop"
	pictures "github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func pictureTool() tool {
	return define("world_picture", "See the world", reads,
		`A picture or a map of the world at x and z. A map has a grid and claims. `+
			"Use it to check what you have built. It shows things and people as they are now. "+
			"To stand in a street or a room, give eye: the camera is there, and looks towards x and z.",
		`{"x":80,"z":-16,"radius":12}`, picture)
}

const (
	defaultCameraMeters, defaultMapMeters = 24, 48
	defaultPicturePixels                  = 768
	// MaxEyeMeters is the furthest that an eye may be from what it looks at.
	MaxEyeMeters = pictures.MaxSightMeters / 2
)

type pictureArguments struct {
	X              float64     `json:"x" is:"needed" about:"Metres."`
	Z              float64     `json:"z" is:"needed" about:"Metres."`
	Y              *float64    `json:"y" about:"The height above the sea to aim the camera at. Leave it out for what stands there."`
	View           pictureView `json:"view" about:"camera if left out."`
	Radius         float64     `json:"radius" range:"2..128" about:"Metres about the place to show. 24 if left out, or 48 on a map."`
	BearingDegrees *float64    `json:"bearingDegrees" range:"-360..360" about:"Where the camera is: 0 is on the +z side of the place, and 90 on its +x side."`
	PitchDegrees   *float64    `json:"pitchDegrees" range:"0..90" about:"How high the camera is: from 0 (level) to 90 (overhead)."`
	Eye            *eye        `json:"eye" about:"Exactly where the camera is, in place of radius and the angles."`
	CutAboveHeight *float64    `json:"cutAboveHeight" range:"0..1024" about:"Metres above the ground at x and z. Built things are cut off there, to show rooms."`
	SizePixels     int         `json:"sizePixels" range:"256..1024" about:"The picture's width. 768 if left out."`
	HideNames      bool        `json:"hideNames" about:"Leaves the names off the picture."`
}

type eye struct {
	X float64  `json:"x" is:"needed" about:"Metres."`
	Z float64  `json:"z" is:"needed" about:"Metres."`
	Y *float64 `json:"y" about:"Height above the sea. Leave it out for the eyes of somebody who stands on the ground."`
}

type pictureView string

const cameraView, mapView pictureView = "camera", "map"

func (*pictureView) shape() *shape {
	return &shape{Type: "string", Enum: []string{string(cameraView), string(mapView)}}
}

func picture(c *call, in *pictureArguments) (answer, error) {
	shot, err := in.shot()
	if err = cmp.Or(c.pay(), err); err != nil {
		return answer{}, err
	}
	if !in.HideNames {
		shot.OwnerName = c.holderName
	}
	var vista *world.Vista
	var made *pictures.Picture
	ctx := c.request.Context()
	err = c.previewer.Picture(ctx, c.Address, func() (err error) {
		vista, err = read(c, func(w *action.Call) (*world.Vista, error) { return in.look(w, shot, c.Player) })
		return err
	}, func() (err error) {
		if made, err = pictures.Draw(ctx, vista, shot); err != nil {
			return loop.ErrStopping // the caller has left
		}
		return nil
	})
	if err != nil {
		return answer{}, err
	}
	return c.fit(len(made.Things), 0, func(n int) answer { return c.caption(shot, vista.Site, made, n) }), nil
}

// shot is all that can be settled without the world.
func (in *pictureArguments) shot() (*pictures.Shot, error) {
	view, angled := pictureView(strings.ToLower(string(in.View))), in.BearingDegrees != nil || in.PitchDegrees != nil
	shot := &pictures.Shot{
		Map: view == mapView, Exact: in.Y != nil, RadiusMeters: cmp.Or(in.Radius, defaultCameraMeters),
		BearingDegrees: in.BearingDegrees, PitchDegrees: in.PitchDegrees,
		Width: render.Size(cmp.Or(in.SizePixels, defaultPicturePixels)),
	}
	switch {
	case view != "" && view != cameraView && view != mapView:
		return nil, invalid("%s is not a view: use camera or map.", components.Quote(string(in.View)))
	case shot.Map && (angled || in.Eye != nil):
		return nil, invalid("A map is from straight above: leave out eye, bearingDegrees and pitchDegrees.")
	case in.Eye != nil && (angled || in.Radius != 0):
		return nil, invalid("An eye says where the camera is: leave out radius, bearingDegrees and pitchDegrees.")
	case shot.Map:
		shot.RadiusMeters = cmp.Or(in.Radius, defaultMapMeters)
	}
	return shot, nil
}

// look places the shot, and copies what it needs. It runs on the world's goroutine.
func (in *pictureArguments) look(w *action.Call, shot *pictures.Shot, viewer components.PlayerID) (_ *world.Vista,
	err error) {
	if shot.At, err = action.Locate(w.World, "The place", &wire.Place{X: in.X, Y: in.Y, Z: in.Z}); err != nil {
		return nil, err
	}
	if in.CutAboveHeight != nil {
		shot.CutAboveY = new(w.Terrain.HeightAt(in.X, in.Z) + *in.CutAboveHeight)
	}
	if in.Eye != nil {
		if shot.Eye, err = in.Eye.locate(w.World, shot.At); err != nil {
			return nil, err
		}
	}
	site := shot.Site(w.OverhangMeters())
	if err := w.Need(site.Square(), w.LoadLimiter); err != nil {
		return nil, err
	}
	vista := w.VistaOf(site, viewer)
	w.Surcharge = (vista.Considered + len(vista.Things)) / thingsPerAction
	return vista, nil
}

func (e *eye) locate(w *world.World, target components.Vec3) (*components.Vec3, error) {
	at, err := action.Locate(w, "The eye", &wire.Place{X: e.X, Y: e.Y, Z: e.Z})
	if err != nil {
		return nil, err
	}
	ground := w.Terrain.HeightAt(at.X, at.Z)
	if e.Y == nil {
		at.Y = max(ground, 0) + pictures.EyeMeters
	}
	switch {
	case at.Y <= ground:
		return nil, invalid("The eye is under the ground, which is %v m above the sea there. Give a greater y, or none.",
			centimetres(ground))
	case at.Sub(target).Length() > MaxEyeMeters:
		return nil, wire.Refuse(wire.OverLimit, "The eye is %.0f m from the place, which is over MaxEyeMeters (%d).",
			at.Sub(target).Length(), MaxEyeMeters)
	case world.Apart(at, target) < 0.1 && (e.Y == nil || at.Y-max(target.Y, 0) < 2*pictures.EyeMeters):
		return nil, invalid("The eye is at the very place that it looks at. Let x and z be what it is to face.")
	}
	return &at, nil
}

func (c *call) holderName(owner components.OwnerID) string {
	if owner.IsWorld() {
		return called(owner, "")
	}
	return c.loop.World.NameOf(owner)
}
