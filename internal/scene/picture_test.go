package scene

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// taken is a picture, and what is said of it.
type taken struct {
	Picture
	*image.RGBA
}

func vistaFor(p *testworld.Player, shot *Shot) *world.Vista {
	w := p.World
	shot.Width, shot.OwnerName = 256, w.NameOf
	if !shot.Exact {
		shot.At.Y = w.Terrain.HeightAt(shot.At.X, shot.At.Z)
	}
	site := shot.Site(w.OverhangMeters())
	for w.Need(site.Square(), nil) != nil {
		p.Step(1)
	}
	return w.VistaOf(site, p.ID)
}

func take(t *testing.T, p *testworld.Player, shot Shot) taken {
	t.Helper()
	picture, pixels, err := draw(t.Context(), vistaFor(p, &shot), &shot)
	if err != nil {
		t.Fatal(err)
	}
	return taken{picture, pixels}
}

// hueAt names the strongest channel where a place is in the picture, by the sums that a caller is told to do.
func (p taken) hueAt(x, y, z float64) string {
	at, perMeter := p.Camera.Eye.TurnIn(vec{X: x, Y: y, Z: z}.Sub(p.Camera.Eye.At)), 1/p.Camera.MetersPerPixel
	if p.Camera.FieldDegrees > 0 {
		perMeter = p.Camera.FocalPixels() / -at.Z
	}
	c := p.RGBAAt(p.Camera.Width/2+int(math.Floor(at.X*perMeter)), p.Camera.Height/2+int(math.Floor(-at.Y*perMeter)))
	return map[uint8]string{c.R: "red", c.G: "green", c.B: "blue"}[max(c.R, c.G, c.B)]
}

func (p taken) names() (names []string) {
	for _, thing := range p.Things {
		names = append(names, thing.Name)
	}
	return names
}

func wantHues(t *testing.T, what, want string, got ...string) {
	t.Helper()
	if strings.Join(got, " ") != want {
		t.Errorf("%s is %q, want %q", what, got, want)
	}
}

// block is a part in the socket's spelling.
func block(id, channel string, x, y, z, side float64) string {
	return fmt.Sprintf(`{"Id":%q,"Colour":{%q:1},"Position":{"X":%v,"Y":%v,"Z":%v},"Scale":{"X":%v,"Y":%[6]v,"Z":%[6]v}}`,
		id, channel, x, y, z, side)
}

func designOf(p *testworld.Player, name string, parts ...string) components.BlueprintID {
	return p.Must(&wire.CreateBlueprint{Design: fmt.Appendf(nil, `{"Name":%q,"Components":{"computer":{}},"Parts":[%s]}`,
		name, strings.Join(parts, ","))}).Design.ID
}

// Flat ground is green, and 1 m above the sea.
func TestThingsAreWhereTheyStandAndAsScriptsLeftThem(t *testing.T) {
	ada, at := testworld.New(t).Join("ada"), vec{X: 200, Z: 200}
	pair := ada.Must(&wire.SpawnBlueprint{
		BlueprintID: designOf(ada, "Pair", block("a", "R", 0, 1, 4, 2), block("b", "B", 4, 1, 0, 2)),
		At:          testworld.At(at.X, at.Z), Yaw: 90,
	})
	shots := map[string]Shot{
		"the map": {Map: true, At: at, RadiusMeters: 10}, "the view": {At: at, RadiusMeters: 8},
		"the view from an eye": {At: at, Eye: &vec{X: 190, Y: 9, Z: 202}},
	}
	look := func(want string) {
		t.Helper()
		for name, shot := range shots {
			p := take(t, ada, shot)
			wantHues(t, name, want, p.hueAt(204, 3, 200), p.hueAt(200, 3, 196), p.hueAt(200, 3, 204))
		}
	}
	look("red blue green")
	ada.Stand(210, 210)
	ada.Run(ada.EntityOf(pair).ID, `world.setPart("a", {hidden = true})
		world.setPart("b", {colour = "#f00", offset = {x = -8, y = 0, z = 0}})`)
	ada.Step(2)
	look("green green red")
}

func TestAPartInMotionIsWhereItHasGotTo(t *testing.T) {
	const second = components.Ticks(20)
	states := []components.PartState{
		{Motion: &components.PartMotion{Channel: components.ChannelRotationZ, Amount: 360, PeriodSeconds: 8, Since: second}},
		{Motion: &components.PartMotion{Kind: components.MotionSwing, Amount: 2, PeriodSeconds: 8, Since: second}},
	}
	if got := stilled(states, 3*second); got[0].Rotation.Z != 90 || got[1].Offset.X != 2 || states[1].Offset.X != 0 {
		t.Errorf("after a quarter of a period they are %+v, and the world's own %+v", got, states)
	}
}

func TestACutawayOpensARoof(t *testing.T) {
	ada, at := testworld.New(t).Join("ada"), vec{X: 200, Z: 200}
	ada.Build(designOf(ada, "Shed", block("roof", "R", 0, 6, 0, 6), block("stove", "B", 2, 1, 2, 2)), at.X, at.Z)
	wantHues(t, "the shed, whole and cut,", "red blue",
		take(t, ada, Shot{Map: true, At: at, RadiusMeters: 8}).hueAt(202.3, 0, 202.3),
		take(t, ada, Shot{Map: true, At: at, RadiusMeters: 8, CutAboveY: new(2.0)}).hueAt(202.3, 0, 202.3))
}

func TestAWalkerIsWhereItIsNow(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	ada.Stand(200, 200)
	body := ada.Inspect(ada.Body).ID
	ada.Must(&wire.MoveEntity{Target: testworld.At(230, 200)})
	ada.Seconds(2)
	p := take(t, ada, Shot{Map: true, At: vec{X: 210, Z: 200}, RadiusMeters: 16})
	e, _ := ada.World.Lookup(body)
	x := ada.World.Position(e).X
	if len(p.Things) != 1 || x < 202 || p.Things[0].Pixel != image.Pt(int((x-194)*8), 128) {
		t.Errorf("ada is at x %v, and the map names %+v", x, p.Things)
	}
}

func TestTheSeaShowsAndWhatIsFelledDoesNot(t *testing.T) {
	r := hills(t)
	ada, tree, sea := r.Join("ada"), r.Wild(components.NaturalTree), vec{}
	for r.World.Terrain.HeightAt(sea.X, 0) > -2 {
		sea.X -= 50
	}
	wantHues(t, "the sea", "blue", take(t, ada, Shot{At: sea, RadiusMeters: 10}).hueAt(sea.X, 0, 0))
	shot := Shot{Map: true, At: tree.At, RadiusMeters: 2}
	standing := take(t, ada, shot).RGBAAt(140, 140)
	ada.Stand(tree.At.X-1, tree.At.Z)
	ada.Must(&wire.RemoveNatural{Entity: tree.ID})
	if felled := take(t, ada, shot).RGBAAt(140, 140); felled == standing {
		t.Errorf("the place is %v with the tree and without it", felled)
	}
}

func TestTheCameraKeepsOutOfHillsAndBuildings(t *testing.T) {
	r := hills(t)
	ada, ground := r.Join("ada"), r.World.Terrain.HeightAt
	foot := vec{X: 300}
	for ground(foot.X, 38) < max(ground(foot.X, 0), 0)+4 {
		foot.X += 40
	}
	level := Shot{At: foot, RadiusMeters: 20, BearingDegrees: new(0.0), PitchDegrees: new(0.0)}
	if eye := take(t, ada, level).Camera.Eye.At; eye.Y <= ground(eye.X, eye.Z) {
		t.Errorf("the eye is at %v, in a hill of %v m", eye, ground(eye.X, eye.Z))
	}

	ada = testworld.New(t).Join("ada")
	shot := Shot{At: vec{X: 200, Z: 200}, RadiusMeters: 12}
	usual := take(t, ada, shot)
	ada.Build(designOf(ada, "Keep", block("keep", "R", 0, 9, 0, 18)), usual.Camera.Eye.At.X, usual.Camera.Eye.At.Z)
	if p := take(t, ada, shot); p.BearingDegrees == usual.BearingDegrees || p.hueAt(200, 1, 200) != "green" {
		t.Errorf("from a bearing of %v the place is %s", p.BearingDegrees, p.hueAt(200, 1, 200))
	}
	shot.BearingDegrees, shot.PitchDegrees = &usual.BearingDegrees, &usual.PitchDegrees
	if eye := take(t, ada, shot).Camera.Eye.At; eye.Y <= 19 {
		t.Errorf("the eye is at %v, in the keep", eye)
	}
}

func TestACrowdHidesNeitherPeopleNorTheViewersThings(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	bob.Stand(230, 170)
	ada.Claim(170, 230)
	ada.Build(shipped.Hut, 170, 230)
	const walkers = world.MaxPictureThings + 500
	r.Populate(walkers, vec{X: 180, Z: 180}, 40)
	shot := Shot{Map: true, At: vec{X: 200, Z: 200}, RadiusMeters: 48}
	p := take(t, ada, shot)
	if got := fmt.Sprint(p.names()); !strings.HasPrefix(got, "[Hut bob Townsfolk") || len(p.Things) > 2+maxNamesakes {
		t.Errorf("the map names %s", got)
	}
	if len(p.Claims) != 1 || !p.Claims[0].Own || p.Claims[0].Extent.MinX != 160 || take(t, bob, shot).Claims[0].Own {
		t.Errorf("the map has the claims %+v", p.Claims)
	}
	if copied := len(vistaFor(ada, &shot).Things); copied > world.MaxPictureThings+3 ||
		p.LeftOut.Count != walkers+2-copied || p.LeftOut.BeyondMeters < 20 || p.LeftOut.BeyondMeters > 28 {
		t.Errorf("%d things were copied, and %+v left out", copied, p.LeftOut)
	}
}

func TestPastItsWorkAPictureHasTheNearest(t *testing.T) {
	ada, parts := testworld.New(t).Join("ada"), make([]string, 256)
	for i := range parts {
		parts[i] = block(fmt.Sprint("p", i), "R", 0, 8, 0, 16)
	}
	ada.Crowd(100, func(i int) (x, z float64) { return 200 + float64(i)/100, 200 }, designOf(ada, "Heap", parts...))
	ada.Build(designOf(ada, "Far", block("far", "B", 0, 1, 0, 2)), 190, 200)
	shot := Shot{Map: true, At: vec{X: 200, Z: 200}, RadiusMeters: 12}
	p := take(t, ada, shot)
	wantHues(t, "what is near and far", "red green", p.hueAt(204, 0, 204), p.hueAt(189.5, 0, 200.5))
	if p.LeftOut.Count < 50 || p.LeftOut.Count > 100 || p.LeftOut.BeyondMeters > 1 {
		t.Errorf("%+v were left out", p.LeftOut)
	}
	ctx, leave := context.WithCancel(t.Context())
	leave()
	if _, err := Draw(ctx, vistaFor(ada, &shot), &shot); !errors.Is(err, context.Canceled) {
		t.Errorf("for a caller who had left, it gave %v", err)
	}
}

func TestAFarWalkerKeepsToTheGround(t *testing.T) {
	r := testworld.New(t, "World.Terrain=Natural", "World.Seed=1", "World.KeepAwake=true")
	ada, corner := r.Join("ada"), vec{X: 300}
	for ground := r.World.Terrain.HeightAt; ground(corner.X, 0) < 2 || ground(corner.X+40, 0) < ground(corner.X, 0)+4; {
		corner.X += 40
	}
	r.Populate(400, corner, 40)
	ada.Stand(corner.X, corner.Z)
	r.Seconds(6)
	d := &drawing{vista: vistaFor(ada, &Shot{Map: true, At: corner, RadiusMeters: 64})}
	d.land = landOf(d.vista)
	if err := d.poseFigures(t.Context()); err != nil {
		t.Fatal(err)
	}
	climbed := 0
	for _, f := range d.figures {
		e, _ := r.World.Lookup(f.ID)
		want, _ := r.World.Walkers.Present(e, r.World.Now())
		if f.frame.At.Sub(want.Position).Length() > 0.02 || f.Transform.Yaw != want.Yaw {
			t.Fatalf("a walker at %+v is drawn at %v, turned %v", want, f.frame.At, f.Transform.Yaw)
		} else if math.Abs(f.Transform.Position.Y-want.Position.Y) > 0.05 {
			climbed++
		}
	}
	if climbed == 0 {
		t.Errorf("none of %d walkers had left the height where it set off", len(d.figures))
	}
}
