package feed_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// frames steps to the end of a frame.
func frames(r *testworld.Harness, n int) { r.Step(2*n - int(r.World.Pass()%2)) }

func look(t testworld.T, w *testworld.Watcher, x, z float64, radius int) {
	if err := w.SetView(components.Some(components.Vec3{X: x, Z: z}), &radius); err != nil {
		t.Fatalf("%v", err)
	}
}

func TestEveryViewEqualsTheServers(t *testing.T) { checkViews(t, 8<<20, (*testworld.Watcher).Agrees) }

// With so short a queue, three or four things make a chunk crowded.
func TestEveryViewOfCrowdedChunksEqualsTheServers(t *testing.T) {
	checkViews(t, 16<<10, func(w *testworld.Watcher) { w.AgreesSoFar() })
}

func checkViews(t *testing.T, maxQueuedBytes int, agrees func(*testworld.Watcher)) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := newStreet(t, fmt.Sprint("Transport.MaxQueuedBytes=", maxQueuedBytes))
		r, anyone := s.Harness, rapid.SampledFrom(s.players)
		var watchers []*testworld.Watcher
		watcher := func(t *rapid.T) *testworld.Watcher {
			if len(watchers) == 0 {
				watchers = append(watchers, anyone.Draw(t, "who").Watch(true))
				look(t, watchers[0], 40, 0, 1)
			}
			return watchers[rapid.IntRange(0, len(watchers)-1).Draw(t, "watcher")]
		}
		watcher(t)
		steps := s.steps()
		maps.Insert(steps, maps.All(map[string]func(*rapid.T){
			"attach": func(t *rapid.T) {
				watchers = append(watchers, anyone.Draw(t, "who").Watch(rapid.Bool().Draw(t, "deflates")))
			},
			"detach": func(t *rapid.T) {
				w := watcher(t)
				w.Detach()
				watchers = slices.DeleteFunc(watchers, func(other *testworld.Watcher) bool { return other == w })
			},
			"look": func(t *rapid.T) {
				at := s.place(t)
				look(t, watcher(t), at.X, at.Z, rapid.IntRange(0, 1).Draw(t, "radius"))
			},
			"stall": func(t *rapid.T) { watcher(t).Backlog ^= 1 << 22 },
			"": func(*rapid.T) {
				frames(r, 1)
				for _, w := range watchers {
					agrees(w)
				}
			},
		}))
		t.Repeat(steps)
		for _, w := range watchers {
			w.Backlog = 0
		}
		r.SetSpeed(components.SpeedPaused) // or a body could lead its view into a crowded chunk in the last frame
		frames(r, 30)
		for _, w := range watchers {
			w.Agrees()
		}
	})
}

func TestACrowdsPiecesJoinIntoOneCompressedMessage(t *testing.T) {
	r := testworld.New(t, "World.ViewRadiusChunks=1")
	ada := r.Join("ada")
	for i := range 600 {
		ada.Ask(&wire.SpawnBlueprint{
			BlueprintID: shipped.Townsfolk, At: testworld.At(float64(i%30*3+100), float64(i/30*4-30)),
		}, func(wire.Result) {})
	}
	packed, plain := r.Anonymous().Watch(true), r.Anonymous().Watch(false)
	look(t, packed, 144, 0, 1)
	look(t, plain, 144, 0, 1)
	frames(r, 3)
	before := packed.Deflated
	frames(r, 60)
	if packed.Deflated-before < 30 {
		t.Errorf("only %d updates were compressed", packed.Deflated-before)
	}
	if diff := cmp.Diff(testworld.News[*wire.WorldUpdate](plain), testworld.News[*wire.WorldUpdate](packed)); diff != "" {
		t.Errorf("the compressed updates differ from the plain ones:\n%s", diff)
	}
	packed.Agrees()
}

func TestChunksComeNearestFirstAtTheirRate(t *testing.T) {
	r := testworld.New(t, "Transport.ViewChunksPerSecond=20")
	w := r.Anonymous().Watch(true)
	look(t, w, -0.1, 100, 4)
	frames(r, 11)
	if held := len(w.View().Chunks); held != 40 {
		t.Errorf("%d chunks came in a second, want a burst of 20 and 20 more", held)
	}
	r.Seconds(3)
	var distances []int32
	for _, s := range testworld.News[*wire.ChunkSnapshot](w) {
		distances = append(distances, (s.Chunk.X+1)*(s.Chunk.X+1)+(s.Chunk.Z-3)*(s.Chunk.Z-3))
		if len(s.Terrain.Heights) != 17*17 || len(s.Terrain.Biomes) != 17*17 || s.Terrain.Heights[0] != 1 {
			t.Fatalf("chunk %v has the terrain %v", s.Chunk, s.Terrain)
		}
	}
	if len(distances) != 81 || distances[0] != 0 || !slices.IsSorted(distances) {
		t.Errorf("chunks came at the squared distances %v", distances)
	}
}

func TestASteadyWalkCostsOnlyTheClock(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ada.Walk(1, 1)
	w := ada.Watch(false)
	ada.Must(&wire.MoveEntity{Target: testworld.At(30, 1)})
	frames(r, 2)
	testworld.News[*wire.WorldUpdate](w)
	r.Seconds(5)
	updates := testworld.News[*wire.WorldUpdate](w)
	if len(updates) != 5 || slices.ContainsFunc(updates, func(u *wire.WorldUpdate) bool {
		return len(u.Entities)+len(u.Removed) > 0
	}) {
		t.Errorf("five seconds of walking sent %d updates: %v", len(updates), updates)
	}
}

func TestTheViewFollowsTheBody(t *testing.T) {
	r := testworld.New(t, "World.ViewRadiusChunks=1")
	ada := r.Join("ada")
	w := ada.Watch(true)
	ada.Walk(200, 5)
	frames(r, 2)
	if view := w.View(); len(view.Chunks) != 9 || !view.Chunks[components.Chunk{X: 7, Z: 1}] ||
		view.Entities[ada.Body].Components.Inventory == nil {
		t.Errorf("the view holds %v", view.Chunks)
	}
	radius := 2
	if err := w.SetView(components.Optional[components.Vec3]{}, &radius); err == nil ||
		!strings.Contains(err.Error(), "World.ViewRadiusChunks (1)") {
		t.Errorf("a radius over the world's gave %v", err)
	}
}

func TestAViewThatWakesTooManyRegionsIsToldAndServedLater(t *testing.T) {
	r := testworld.New(t, "Transport.RegionWakesPerMinute=1", "World.ViewRadiusChunks=1")
	ada := r.Join("ada")
	first, second := ada.Build(shipped.Hut, 5300, 200), ada.Build(shipped.Hut, 9000, 200)
	r.Restart()
	w := r.Anonymous().Watch(true)
	look(t, w, 5300, 200, 1)
	frames(r, 3)
	if w.View().Entities[first] == nil {
		t.Fatal("the first region did not come")
	}
	look(t, w, 9000, 200, 1)
	r.Seconds(2)
	if refusals := testworld.News[*wire.Error](w); len(refusals) != 1 ||
		!strings.Contains(refusals[0].Message, "Transport.RegionWakesPerMinute") {
		t.Errorf("the watcher was told %v", refusals)
	}
	r.Seconds(60)
	if w.View().Entities[second] == nil {
		t.Error("the second region never came")
	}
}

func TestEverybodyHearsOfANewSpeed(t *testing.T) {
	r := testworld.New(t)
	early := r.Anonymous().Watch(true)
	frames(r, 1)
	r.SetSpeed(components.SpeedPaused)
	frames(r, 2)
	if states := testworld.News[*wire.SimulationState](early); len(states) != 1 || states[0].Speed != 0 {
		t.Errorf("a watcher heard %v", states)
	}
}
