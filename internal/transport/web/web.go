// Package web is the HTTP transport to the browser client and a world's public facts: its status, its health, its
// history and its map. Nothing here waits for the tick.
package web

import (
	"bytes"
	_ "embed"
	"html/template"
	"net/http"
	"strings"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/transport/reply"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/storage"
	client "github.com/throng/throng/web"
)

// maxSilence is how long the loop may go without a pass, or the store be in one sync, and still be healthy.
const maxSilence = 5 * time.Second

type transport struct {
	loop       *loop.Loop
	store      *storage.Store
	eventPages *ratelimit.Buckets[ratelimit.Address]
}

// Mount adds the transport's routes.
func Mount(mux *http.ServeMux, l *loop.Loop, store *storage.Store) {
	d := &transport{l, store, ratelimit.New[ratelimit.Address](EventPages)}
	mountClient(mux, client.Files, d.status)
	mux.HandleFunc("GET /status", d.status)
	mux.HandleFunc("GET /healthz", d.health)
	mux.HandleFunc("GET /world", func(w http.ResponseWriter, _ *http.Request) { reply.JSON(w, http.StatusOK, d.facts()) })
	mux.HandleFunc("GET /realms", func(w http.ResponseWriter, _ *http.Request) {
		reply.JSON(w, http.StatusOK, l.Realms())
	})
	mux.HandleFunc("GET /events", d.events)
	mux.Handle("GET /map.png", newMaps(l))
	mux.HandleFunc("GET "+reply.StylesheetPath, reply.Stylesheet)
}

func (d *transport) health(w http.ResponseWriter, _ *http.Request) {
	switch hostFault := d.loop.HostFault(); {
	case d.store.Err() != nil || d.store.Behind() || d.store.Stats().StalledFor > maxSilence:
		reply.Error(w, wire.Refuse(wire.Unavailable, "The store is not keeping up with commits."))
	case d.loop.World.DiskLow() != nil:
		reply.Error(w, d.loop.World.DiskLow())
	case hostFault != nil:
		reply.Error(w, hostFault)
	case d.loop.WallTime().Sub(d.loop.Stats().LastPassAt) > maxSilence:
		reply.Error(w, wire.Refuse(wire.Unavailable, "The loop is not ticking."))
	default:
		reply.JSON(w, http.StatusOK, map[string]string{"status": "ok"})
	}
}

type facts struct {
	PlanetID         components.PlanetID `json:"planetId"`
	Seed             int64               `json:"seed"`
	ChunkSizeMeters  int                 `json:"chunkSizeMeters"`
	RegionSizeChunks int                 `json:"regionSizeChunks"`
	ViewRadiusChunks int                 `json:"viewRadiusChunks"`
	RadiusMeters     int                 `json:"radiusMeters"`
	Speed            int                 `json:"speed"`
	Name             string              `json:"name"`
	AtTicks          components.Ticks    `json:"atTicks"`
	At               string              `json:"at"`
	Players          int                 `json:"players"`
	Entities         int                 `json:"entities"`
	Walkers          int                 `json:"walkers"`
	Regions          regionCounts        `json:"regions"`
	TickMs           percentiles         `json:"tickMs"`
}

type regionCounts struct {
	Unloaded int `json:"unloaded"`
	Dormant  int `json:"dormant"`
	Active   int `json:"active"`
}

type percentiles struct {
	P50 float64 `json:"p50"`
	P99 float64 `json:"p99"`
	Max float64 `json:"max"`
}

func (d *transport) facts() facts {
	settings, stats := &d.loop.World.Config.World, d.loop.Stats()
	ms := func(t time.Duration) float64 { return float64(t.Microseconds()) / 1000 }
	return facts{
		PlanetID: d.loop.World.Planet, Seed: settings.Seed, ChunkSizeMeters: settings.ChunkSizeMeters,
		RegionSizeChunks: settings.RegionSizeChunks, ViewRadiusChunks: settings.ViewRadiusChunks,
		RadiusMeters: settings.RadiusMeters,
		Speed:        int(stats.Speed), Name: settings.Name, AtTicks: stats.Ticks, At: stats.Ticks.String(),
		Players: stats.Players, Entities: stats.Entities, Walkers: stats.Walkers,
		Regions: regionCounts{stats.Unloaded, stats.Dormant, stats.Active},
		TickMs:  percentiles{ms(stats.P50), ms(stats.P99), ms(stats.Max)},
	}
}

//go:embed status.html
var statusSource string

var statusPage = template.Must(template.New("status").Parse(statusSource))

func (d *transport) status(w http.ResponseWriter, r *http.Request) {
	var body bytes.Buffer
	now, scheme := d.facts(), "ws"
	if r.TLS != nil || strings.HasPrefix(strings.ToLower(r.Header.Get("X-Forwarded-Proto")), "https") {
		scheme = "wss" // whoever lies about that misleads only themselves
	}
	err := statusPage.Execute(&body, struct {
		World     facts
		Origin    string
		HasClient bool
	}{now, scheme + "://" + r.Host, client.Built(client.Files)})
	if err != nil {
		reply.Error(w, err)
		return
	}
	reply.Page(w, now.Name, template.HTML(body.String()))
}
