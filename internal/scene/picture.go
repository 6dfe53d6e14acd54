package scene

import (
	"context"
	"image"
	"math"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/world"
)

type vec = components.Vec3

// Shot is a picture of the world, as it is asked for.
type Shot struct {
	Map bool // from straight above, with a grid, and not from a camera
	// At is the place that is looked at. Unless Exact, it is on the ground, and the camera aims a little higher.
	At    vec
	Exact bool
	// RadiusMeters is how much about the place is in the picture, unless there is an Eye.
	RadiusMeters float64
	// BearingDegrees and PitchDegrees say where the camera is, as [render.Looking] has them. What is left out is chosen
	// for a clear view. An Eye says exactly where it is.
	BearingDegrees, PitchDegrees *float64
	Eye                          *vec
	// CutAboveY is a height over which built things are cut away.
	CutAboveY *float64
	Width     render.Size
	// OwnerName says what to call the holder of a claim. With none, nothing is labelled.
	OwnerName func(components.OwnerID) string
}

// The distances to which a camera sees.
const (
	minSightMeters = 112
	MaxSightMeters = 256
)

// Site returns the ground that the picture needs, given how far a thing can reach from its place.
func (s *Shot) Site(overhangMeters float64) world.Site {
	site := world.Site{X: s.At.X, Z: s.At.Z, RadiusMeters: 4.5 * s.RadiusMeters}
	switch {
	case s.Map:
		site.RadiusMeters = s.RadiusMeters*math.Sqrt2 + overhangMeters
		return site
	case s.Eye == nil:
	case isLow(*s.Eye, s.At):
		site = world.Site{X: s.Eye.X, Z: s.Eye.Z, RadiusMeters: 2 * world.Apart(*s.Eye, s.At)}
	default:
		site.RadiusMeters = 2.5 * s.Eye.Sub(s.At).Length()
	}
	site.RadiusMeters = min(max(site.RadiusMeters, minSightMeters), MaxSightMeters)
	return site
}

// Picture is a shot as it came out.
type Picture struct {
	PNG    []byte
	Camera render.Camera
	// Target is in the middle of the picture, and the angles are the eye's from there.
	Target                       vec
	BearingDegrees, PitchDegrees float64
	GridMeters                   float64 // of a map
	Things                       []NamedThing
	Claims                       []NamedClaim
	LeftOut                      world.Omission
	// Partial says that natural objects, or parts that can be seen through, were left out too.
	Partial bool
}

// drawing is a picture that is being made.
type drawing struct {
	Picture
	shot    *Shot
	vista   *world.Vista
	land    *land
	figures []figure
	plants  []plant
	canvas  *render.Landscape
}

// Draw returns the picture of a vista that was taken of the shot's Site, unless the context ends first.
func Draw(ctx context.Context, vista *world.Vista, shot *Shot) (*Picture, error) {
	d, picture, err := draw(ctx, vista, shot)
	if err != nil {
		return nil, err
	}
	d.PNG = render.Encode(picture)
	return &d, nil
}

func draw(ctx context.Context, vista *world.Vista, shot *Shot) (Picture, *image.RGBA, error) {
	d := &drawing{shot: shot, vista: vista, land: landOf(vista)}
	d.LeftOut = vista.LeftOut
	if err := d.poseFigures(ctx); err != nil {
		return Picture{}, nil, err
	}
	d.findPlants()
	d.aim()
	d.canvas = render.NewLandscape(d.Camera)
	d.paintLand()
	if err := d.paintThings(ctx); err != nil {
		return Picture{}, nil, err
	}
	picture := d.canvas.Finish()
	d.Partial = d.Partial || d.canvas.Partial
	d.annotate(picture)
	return d.Picture, picture, nil
}

// paintThings goes outwards from the middle of the site, so that what there is no work left for is the furthest.
func (d *drawing) paintThings(ctx context.Context) error {
	figures, plants := d.figures, d.plants
	for len(figures)+len(plants) > 0 {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		if len(plants) == 0 || len(figures) > 0 && figures[0].meters <= plants[0].meters {
			d.paintFigure(&figures[0])
			figures = figures[1:]
		} else {
			d.paintPlant(&plants[0])
			plants = plants[1:]
		}
	}
	return nil
}

// fromMiddle returns how far a place is from the middle of the site.
func (d *drawing) fromMiddle(at vec) float64 {
	return world.Apart(at, vec{X: d.vista.Site.X, Z: d.vista.Site.Z})
}
