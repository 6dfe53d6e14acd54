package web

import (
	"bytes"
	"cmp"
	"hash/crc32"
	"image/color"
	"image/png"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/atlas"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/pace"
	"github.com/throng/throng/internal/transport/reply"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

const (
	defaultMapSideMeters = 1024
	MinMapSideMeters     = 16
	MaxMapSideMeters     = 32768
	maxMapBuildings      = 100_000
	mapsKept             = 32
	mapLifetime          = 10 * time.Second
)

// Maps is how often an address may have a map drawn.
var Maps = ratelimit.Rate{Name: "MapsPerMinute", Count: 60, Per: time.Minute, Burst: 20}

// maps draws maps one at a time, so that they never take more than one core.
type maps struct {
	loop     *loop.Loop
	drawings *ratelimit.Buckets[ratelimit.Address]
	turn     chan struct{}

	mu   sync.Mutex
	kept []drawnMap // oldest first
}

type drawnMap struct {
	area atlas.Area
	at   time.Time
	png  []byte
}

func newMaps(l *loop.Loop) *maps {
	return &maps{
		loop: l, turn: make(chan struct{}, 1),
		drawings: ratelimit.New[ratelimit.Address](Maps),
	}
}

func (m *maps) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	picture, err := m.picture(r)
	if err != nil {
		reply.Error(w, err)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Cache-Control", "max-age="+strconv.Itoa(int(mapLifetime.Seconds())))
	_, _ = w.Write(picture) // the caller has gone
}

func (m *maps) picture(r *http.Request) ([]byte, error) {
	area, err := m.areaOf(r.URL.Query())
	if err != nil {
		return nil, err
	}
	if picture := m.recall(area); picture != nil {
		return picture, nil
	}
	if err := m.drawings.Take(ratelimit.AddressOf(r.RemoteAddr), m.loop.WallTime()); err != nil {
		return nil, err
	}
	select {
	case m.turn <- struct{}{}:
		defer func() { <-m.turn }()
	case <-r.Context().Done():
		return nil, loop.ErrStopping
	}
	if picture := m.recall(area); picture != nil {
		return picture, nil
	}
	payer := pace.Of(r.Context())
	if err := payer.Check(); err != nil { // its other requests may have run up a debt while this one waited
		return nil, err
	}
	defer payer.Work()()
	picture, err := m.draw(area)
	if err == nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.kept = append(slices.Delete(m.kept, 0, max(0, len(m.kept)+1-mapsKept)), drawnMap{area, m.loop.WallTime(), picture})
	}
	return picture, err
}

func (m *maps) recall(area atlas.Area) []byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, kept := range m.kept {
		if kept.area == area && m.loop.WallTime().Sub(kept.at) < mapLifetime {
			return kept.png
		}
	}
	return nil
}

func (m *maps) areaOf(query url.Values) (atlas.Area, error) {
	area := atlas.Area{SideMeters: defaultMapSideMeters}
	number := func(name string, into *float64) (err error) {
		if text := query.Get(name); text != "" {
			if *into, err = strconv.ParseFloat(text, 64); err != nil {
				return wire.Refuse(wire.Invalid, "%s must be a number of metres, not %s.", name, components.Quote(text))
			}
		}
		return nil
	}
	if err := cmp.Or(number("x", &area.X), number("z", &area.Z), number("side", &area.SideMeters)); err != nil {
		return area, err
	}
	if within := area.SideMeters >= MinMapSideMeters && area.SideMeters <= MaxMapSideMeters; !within {
		return area, wire.Refuse(wire.OverLimit, "side must be from MinMapSideMeters (%d) to MaxMapSideMeters (%d).",
			MinMapSideMeters, MaxMapSideMeters)
	}
	_, err := action.Locate(m.loop.World, "The map's centre", &wire.Place{X: area.X, Z: area.Z})
	return area, err
}

func (m *maps) draw(area atlas.Area) ([]byte, error) {
	w, square := m.loop.World, geom.Around(components.Vec3{X: area.X, Z: area.Z}, area.SideMeters/2)
	var buildings []atlas.Building
	err := w.Survey(square, func(doc *components.Entity) bool {
		if d, built := w.Designs.Get(doc.BlueprintID); built {
			model, where := d.Model(), doc.Components.Transform
			buildings = append(buildings, atlas.Building{
				X: where.Position.X, Z: where.Position.Z, YawDegrees: where.Yaw,
				MinX: model.Min.X, MinZ: model.Min.Z, MaxX: model.Max.X, MaxZ: model.Max.Z, Colour: model.Colour,
			})
		}
		return len(buildings) < maxMapBuildings
	})
	var plots []atlas.Plot
	err = cmp.Or(err, w.SurveyClaims(func(claim *world.Claim) {
		for _, chunk := range claim.Chunks {
			if r := w.ChunkRect(chunk); r.Touches(square) {
				plots = append(plots, atlas.Plot{
					MinX: r.MinX, MinZ: r.MinZ, MaxX: r.MinX + w.ChunkSize(), MaxZ: r.MinZ + w.ChunkSize(),
					Colour: livery(claim.Owner),
				})
			}
		}
	}))
	if err != nil {
		return nil, err
	}
	var picture bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&picture, atlas.Draw(w.Terrain, area, buildings, plots))
	return picture.Bytes(), err
}

// livery returns the colour of an owner's land: white for the world's, and otherwise a bright one that is always
// theirs.
func livery(owner components.OwnerID) color.RGBA {
	if owner.IsWorld() {
		return color.RGBA{255, 255, 255, 255}
	}
	hash := crc32.ChecksumIEEE(owner.ID[:])
	r, g, b := color.YCbCrToRGB(130, uint8(hash), uint8(hash>>8)|0x80)
	return color.RGBA{r, g, b, 255}
}
