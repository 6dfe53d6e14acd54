package bench

import (
	"bytes"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/populate"
	pictures "github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/world"
)

// BenchmarkPicture calls world_picture while the world ticks, and times by itself the largest copy that a picture can
// ask of a tick. "town" is that of make demo, "crowd" has 100,000 walkers, and "heap" 4,000 things of 256 parts.
func BenchmarkPicture(b *testing.B) {
	for _, scenario := range []struct {
		name  string
		plan  populate.Plan
		heaps int
		goal  []target
	}{
		{"town", populate.Plan{Walkers: 10_000, Buildings: 1200, SideMeters: 360, Destinations: 16}, 0,
			[]target{guide(1000)}},
		{"crowd", populate.Plan{Walkers: 100_000, SideMeters: 360}, 0, nil},
		{"heap", populate.Plan{}, 4000, nil},
	} {
		b.Run(scenario.name, func(b *testing.B) {
			s := newScene(b, scenario.plan, "World.Seed=7", "Transport.PreviewsPerMinute=1000",
				"Transport.WorkMillisecondsPerSecond=10000", "Transport.ActionsPerSecond=10000")
			defer s.close()
			s.heap(scenario.heaps)
			s.warm()
			for b.Loop() {
				for _, shot := range [][2]string{
					{"camera", `{"x":0,"z":0}`}, {"map", `{"x":0,"z":0,"view":"map"}`},
					{"street", `{"x":0,"z":-28,"eye":{"x":0,"z":20}}`},
					{"largest", `{"x":0,"z":0,"view":"map","radius":128,"sizePixels":1024}`},
				} {
					record(b, shot[0]+"-ms", milliseconds(s.picture(shot[1])), scenario.goal...)
				}
				record(b, "copy-ms", milliseconds(interleavedMedians(21, func() {
					s.Loop.World.VistaOf(world.Site{RadiusMeters: pictures.MaxSightMeters}, components.PlayerID{})
				})[0]))
			}
		})
	}
}

// heap puts down things whose parts each overlap half of the rest, 4 m apart, with one part of each moved.
func (s *scene) heap(count int) {
	const across, apartMeters = 64, 4
	w := s.Loop.World
	draft, problems := design.Admit(fullDesign(3.5), design.MCP, design.LimitsOf(&w.Config), w.Designs)
	if problems != nil {
		s.b.Fatal(problems)
	}
	d := draft.Design()
	d.ID = w.NewGUID()
	w.PutDesign(d)
	for w.Need(geom.Around(components.Vec3{}, pictures.MaxSightMeters), nil) != nil {
		s.pass()
	}
	for i := range count {
		at := components.Vec3{X: float64(i%across - across/2), Z: float64(i/across - across/2)}.Times(apartMeters)
		at.Y = w.Terrain.HeightAt(at.X, at.Z)
		doc := w.Instance(d, components.OwnerID{}, components.Transform{Position: at})
		doc.ID, doc.Components.PartStates = w.NewGUID(), &components.PartStates{
			Parts: []components.PartState{{PartID: "p1", Offset: components.Vec3{Y: 1}}},
		}
		w.Create(&doc)
	}
}

// picture returns the median time from a request to the end of its answer.
func (s *scene) picture(arguments string) time.Duration {
	times, done := make([]time.Duration, 7), make(chan struct{})
	go func() {
		defer close(done)
		for i := range times {
			began := time.Now()
			answer, err := s.callTool("world_picture", arguments)
			if times[i] = time.Since(began); err != nil || !bytes.Contains(answer, []byte("image/png")) {
				s.b.Errorf("%s gave %.300s: %v", arguments, answer, err)
			}
		}
	}()
	for {
		select {
		case <-done:
			slices.Sort(times)
			return times[len(times)/2]
		default:
			s.tick()
		}
	}
}

func (s *scene) callTool(name, arguments string) ([]byte, error) {
	request, err := http.NewRequestWithContext(s.b.Context(), http.MethodPost, s.URL+"/mcp", strings.NewReader(
		`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"`+name+`","arguments":`+arguments+`}}`))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}
