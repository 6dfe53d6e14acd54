// Package populate fills a stopped world with a crowd and a town, for benchmarks and for trying Throng out.
// What it places belongs to the world, and keeps off players' land.
package populate

import (
	"context"
	"errors"
	"fmt"

	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/memory"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

// maxCount bounds each kind of thing in one run, all of which is in memory at once.
const maxCount = 10_000_000

// Plan is what to add.
type Plan struct {
	Walkers, Buildings int
	Destinations       int // that the walkers go between; with none they wander
	SideMeters         float64
	Progress           func(placed int) // may be nil
}

// Check refuses a plan that makes no sense in a world with these settings.
func (p Plan) Check(settings *config.Config) error {
	switch widest := 2 * settings.World.RadiusMeters; {
	case min(p.Walkers, p.Buildings) < 0 || max(p.Walkers, p.Buildings) > maxCount:
		return fmt.Errorf("--walkers and --buildings must each be from 0 to %d", maxCount)
	case p.Walkers+p.Buildings == 0:
		return errors.New("there is nothing to add: give --walkers, --buildings or both")
	case p.Destinations != 0 && (p.Destinations < 2 || p.Destinations > maxDestinations || p.Walkers == 0):
		return fmt.Errorf("--destinations must be from 2 to %d, and needs --walkers", maxDestinations)
	case p.Destinations != 0 && p.SideMeters > maxCommuteSideMeters:
		return fmt.Errorf("with --destinations, --side must be at most %d", maxCommuteSideMeters)
	case p.SideMeters >= 1 && p.SideMeters <= float64(widest):
		return nil
	default:
		return fmt.Errorf("--side must be from 1 to twice World.RadiusMeters (%d)", widest)
	}
}

// Placed is what there was room for.
type Placed struct {
	Walkers        int `json:"walkers"`
	Buildings      int `json:"buildings"`
	WalkersAsked   int `json:"walkersAsked"`
	BuildingsAsked int `json:"buildingsAsked"`
	Destinations   int `json:"destinations,omitzero"`
}

func (p Placed) String() string {
	text := fmt.Sprintf("placed %d walkers and %d buildings", p.Walkers, p.Buildings)
	if p.Walkers < p.WalkersAsked || p.Buildings < p.BuildingsAsked {
		text += fmt.Sprintf(", of %d and %d asked for: the ground has room for no more", p.WalkersAsked, p.BuildingsAsked)
	}
	if p.Destinations > 0 {
		text += fmt.Sprintf("; the walkers go between %d places", p.Destinations)
	}
	return text
}

// Folder fills the world in a folder, making it if need be. If it is interrupted, what it has placed stays.
func Folder(ctx context.Context, dir string, options world.Options, plan Plan) (placed Placed, err error) {
	store, err := world.OpenStore(dir, storage.Options{Log: options.Log})
	if err != nil {
		return placed, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	options.Inline, options.Config.World.KeepAwake, options.Furnish = true, false, action.Furnish
	w, err := world.Open(store, options)
	if err != nil {
		return placed, err
	}
	defer w.Close()
	f := filler{World: w, plan: plan, ctx: ctx, store: store}
	if w.BuiltFrom(shipped.Hamlet) {
		f.hamlet = action.HamletArea.Grown(hutHalfMeters)
	}
	placed = Placed{WalkersAsked: plan.Walkers, BuildingsAsked: plan.Buildings}
	placed.Buildings, err = f.place(shipped.Hut, "Hut", plan.Buildings, f.lots)
	if err == nil && plan.Destinations > 0 {
		err = f.chooseDestinations()
		placed.Destinations = len(f.stops)
	}
	if err == nil {
		placed.Walkers, err = f.place(shipped.Townsfolk, "Townsfolk", plan.Walkers, f.spots)
	}
	return placed, err
}

type filler struct {
	*world.World
	plan   Plan
	hamlet geom.Rect // kept clear of huts
	ctx    context.Context
	store  *storage.Store
	placed int
	looks  int
	stops  []crowd.Stop
	unsent []ecs.Entity // walkers that are yet to be given their routine
	err    error        // why the search for room was given up
}

const (
	perBatch = 4000 // things that are committed together
	// perReport is how many things are placed between reports, and how many places are looked at between trims of the
	// ground.
	perReport = 5 * perBatch
)

func (f *filler) place(id components.BlueprintID, name string, count int,
	find func() []components.Transform) (placed int, err error) {
	if count == 0 {
		return 0, nil
	}
	d, ok := f.Designs.Get(id)
	if !ok {
		return 0, fmt.Errorf("this world has no %s: it was made with World.StartingCatalogue Minimal", name)
	}
	found := find()
	for _, where := range found {
		if f.err != nil {
			break
		}
		if f.Room(f.Grid.ChunkAt(where.Position.X, where.Position.Z)) <= 0 {
			continue
		}
		doc := f.Instance(d, components.OwnerID{}, where)
		doc.ID = f.NewGUID()
		if doc.Components.Movement == nil {
			f.Fell(f.Under(world.BoxOf(d, where), false)...)
			f.DrainNotices(func(*world.Notice) {}) // nobody is watching
		}
		e := f.Create(&doc)
		if placed == 0 {
			f.Expect(e, len(found))
		}
		if placed++; f.stops != nil {
			f.unsent = append(f.unsent, e)
		}
		if f.placed++; f.placed%perBatch == 0 {
			f.send()
			f.Commit()
			f.DrainChanges(func(*world.Change) {})
			memory.Read().FitHeadroom()
			f.err = errors.Join(f.store.Wait(), context.Cause(f.ctx))
			if f.plan.Progress != nil && f.placed%perReport == 0 {
				f.plan.Progress(f.placed)
			}
		}
	}
	f.send()
	return placed, f.err
}

// open reports whether a walker could stand at a place, on bare ground that is no player's, and returns the place with
// its height.
func (f *filler) open(x, z float64) (components.Vec3, bool) {
	at := components.Vec3{X: x, Z: z}.Rounded()
	err := f.Need(geom.Around(at, 0), nil)
	if errors.Is(err, world.ErrWait) {
		f.TendRegions()
		err = f.Need(geom.Around(at, 0), nil)
	}
	if f.looks++; f.looks%perReport == 0 {
		f.Ground.Trim()
		memory.Read().FitHeadroom()
		err = errors.Join(err, context.Cause(f.ctx))
	}
	if err != nil {
		f.err = err
		return at, false
	}
	if claim := f.Claims.At(f.Grid.ChunkAt(at.X, at.Z)); claim != nil && !claim.Owner.IsWorld() {
		return at, false
	}
	at.Y = components.Round(f.Terrain.HeightAt(at.X, at.Z))
	standing, free := f.Ground.Surface(at, components.OwnerID{})
	return standing, free && standing.Y <= at.Y+0.01 && at.Y > 0
}
