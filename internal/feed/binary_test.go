package feed_test

import (
	"bytes"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// twins are two watchers of one player and one place.
type twins struct {
	who          *testworld.Player
	json, binary *testworld.Watcher
	dealt        []components.EntityID
}

func (w *twins) connect(t *rapid.T) {
	*w = twins{who: w.who, json: w.who.Watch(false), binary: w.who.WatchBinary(rapid.Bool().Draw(t, "deflates"))}
	if w.who.ID.IsZero() || rapid.Bool().Draw(t, "looks at the crowd") {
		w.look(t, 40, 0, 1)
	}
}

func (w *twins) look(t *rapid.T, x, z float64, radius int) {
	look(t, w.json, x, z, radius)
	look(t, w.binary, x, z, radius)
}

// keepsSecrets fails if a watcher has just been sent a private component of what it may not inspect.
func keepsSecrets(t testworld.T, r *testworld.Harness, w *testworld.Watcher) {
	var actor access.Party
	if !w.Player.IsZero() {
		actor = r.World.Party(components.PlayerOwner(w.Player))
	}
	for _, update := range testworld.News[*wire.WorldUpdate](w) {
		for _, record := range update.Entities {
			var seen struct {
				components.Entity
				Chunk components.Chunk
			}
			if err := codec.Decode(record, &seen); err != nil {
				t.Fatalf("%v", err)
			}
			if e, here := r.World.Lookup(seen.ID); seen.Components.Kinds()&components.PrivateKinds != 0 &&
				(!here || !access.Rights(actor, r.World.Subject(e, new(access.Property))).Has(components.PermitInspect)) {
				t.Fatalf("%v was sent %s", w.Player, record)
			}
		}
	}
}

func textsOf(w *testworld.Watcher) map[string]string {
	texts := map[string]string{}
	for chunk := range w.View().Chunks {
		texts[fmt.Sprint(chunk)] = fmt.Sprint(w.View().Claims[chunk] != nil)
	}
	for id, seen := range w.View().Entities {
		texts[id.String()] = string(codec.Append(nil, seen))
	}
	return texts
}

func TestABinaryViewEqualsTheJSONView(t *testing.T) {
	t.Parallel()
	var paused, inexact, exact atomic.Int64
	rapid.Check(t, func(t *rapid.T) {
		budget := rapid.SampledFrom([]int{1000, 4000, 1e6}).Draw(t, "budget")
		s := newStreet(t, fmt.Sprint("Transport.ViewBytesPerSecond=", budget))
		r := s.Harness
		for i := range rapid.SampledFrom([]int{0, 12, 40}).Draw(t, "walkers") {
			if result := s.players[i%2].Try(&wire.SpawnBlueprint{
				BlueprintID: shipped.Townsfolk, At: testworld.At(float64(50+i%8), float64(i/8*4-8)),
			}); result.Success && i < 4 {
				s.things = append(s.things, r.EntityOf(result).ID)
			}
		}
		var all []*twins
		for _, who := range s.players {
			all = append(all, &twins{who: who})
			all[len(all)-1].connect(t)
		}
		r.Ticked = func() {
			for i := 0; i < len(all) && r.World.Pass()%2 == 0; i++ {
				keepsSecrets(t, r, all[i].binary)
			}
		}
		one, steps := rapid.SampledFrom(all), s.steps()
		steps["reconnect"] = func(t *rapid.T) {
			w := one.Draw(t, "watcher")
			w.json.Detach()
			w.binary.Detach()
			w.connect(t)
		}
		steps["look"] = func(t *rapid.T) {
			at := s.place(t)
			one.Draw(t, "watcher").look(t, at.X, at.Z, rapid.IntRange(0, 1).Draw(t, "radius"))
		}
		steps["link"] = func(t *rapid.T) {
			one.Draw(t, "watcher").binary.Link = rapid.SampledFrom([]feed.Link{
				testworld.FastLink, {BytesPerSecond: 1e6, Room: 1}, {BytesPerSecond: 1e6}, {BytesPerSecond: 100, Room: 1 << 20},
				{BytesPerSecond: 1e6, Room: 1 << 20, Stalled: true},
			}).Draw(t, "link")
		}
		steps["deal"] = func(t *rapid.T) {
			w, thing := one.Draw(t, "watcher"), rapid.SampledFrom(s.things).Draw(t, "thing")
			w.binary.DealWith(thing)
			w.dealt = append(slices.DeleteFunc(w.dealt, func(id components.EntityID) bool { return id == thing }), thing)
			w.dealt = w.dealt[max(0, len(w.dealt)-4):]
		}
		steps[""] = func(*rapid.T) {
			frames(r, 1)
			for _, w := range all {
				w.binary.AgreesSoFar(w.dealt...)
				for chunk := range w.binary.View().Chunks {
					if w.binary.Awaits(chunk, components.EntityID{}) {
						paused.Add(1)
					} else if !w.binary.Exact(chunk) {
						inexact.Add(1)
					} else {
						exact.Add(1)
					}
				}
			}
		}
		t.Repeat(steps)
		r.SetSpeed(components.SpeedPaused)
		for _, w := range all {
			w.binary.Link = testworld.FastLink
		}
		for waited := 0; waited < 300; waited += 10 {
			frames(r, 10)
			if !slices.ContainsFunc(all, func(w *twins) bool { return !cmp.Equal(textsOf(w.json), textsOf(w.binary)) }) {
				break
			}
		}
		for _, w := range all {
			if diff := cmp.Diff(textsOf(w.json), textsOf(w.binary)); diff != "" {
				t.Fatalf("a quiet view differs (-JSON +binary):\n%s", diff)
			}
			w.binary.Agrees()
		}
	})
	t.Logf("chunks were paused %d times, inexact %d and exact %d", paused.Load(), inexact.Load(), exact.Load())
	if min(paused.Load(), inexact.Load(), exact.Load()) == 0 {
		t.Error("some state was never reached")
	}
}

// square is a crowd about the origin, and a player in it with a binary view.
func square(t *testing.T, sets ...string) (*testworld.Player, *testworld.Watcher) {
	r := testworld.New(t, append(sets, "World.ViewRadiusChunks=2")...)
	inRows := func(i int) (x, z float64) { return float64(i%60*2 - 60), float64(i/60*2 - 50) }
	r.Join("bob").Crowd(3000, inRows, shipped.Townsfolk)
	ada := r.Join("ada")
	w := ada.WatchBinary(true)
	frames(r, 60)
	w.AgreesSoFar()
	return ada, w
}

func TestACrowdKeepsWithinAnyBudgetAndTheNearIsExactIfItFits(t *testing.T) {
	for budget, nearIsExact := range map[int]bool{1000: false, 2000: false, 80000: true} {
		t.Run(fmt.Sprint(budget), func(t *testing.T) {
			t.Parallel()
			ada, w := square(t, fmt.Sprint("Transport.ViewBytesPerSecond=", budget))
			here, far := ada.World.Grid.ChunkAt(0, 0), components.Chunk{X: 1, Z: -2}
			ada.Walk(1, 1)
			frames(ada.Harness, 30)
			before, exact := w.Bytes, map[components.Chunk]int{}
			for range 200 {
				frames(ada.Harness, 1)
				for _, chunk := range []components.Chunk{here, far} {
					if w.Exact(chunk) {
						exact[chunk]++
					}
				}
			}
			w.AgreesSoFar()
			if sent := w.Bytes - before; sent > 22*budget || sent < 15*min(budget, 2000) {
				t.Errorf("%d bytes were sent in 20 s", sent)
			}
			if (exact[here] == 200) != nearIsExact || exact[far] > 0 {
				t.Errorf("of 200 frames, chunks were exact in %v", exact)
			}
		})
	}
}

func TestInACrowdWhatBeginsCloseByIsExactAndNoWalkerStandsWaitingForItsNextLeg(t *testing.T) {
	ada, w := square(t, "Transport.ViewBytesPerSecond=8000")
	ada.Walk(-8, 9)
	cy := ada.Join("cyril")
	cy.Walk(-9, 10)
	frames(ada.Harness, 10)
	cy.Must(&wire.MoveEntity{Target: testworld.At(90.001, 11)}) // over a region's border, where its leg starts anew
	frames(ada.Harness, 1)
	if m := w.View().Entities[cy.Body].Components.Movement; w.Exact(components.Chunk{X: -1}) || m.Goal.Value.X != 90.001 {
		t.Fatalf("a neighbour sets off with %+v", m)
	}
	e, _ := ada.World.Lookup(cy.Body)
	spared := 0
	for range 170 {
		frames(ada.Harness, 1)
		set := w.View().Entities[cy.Body].Components
		x := min(set.Transform.Position.X+4*(ada.World.Now()-set.Movement.Since).Seconds(), set.Movement.Target.Value.X)
		if lag := ada.World.Position(e).X - x; lag < -0.2 || lag > 3 {
			t.Fatalf("at %v it is seen at %v", ada.World.Position(e), x)
		}
		if set.Movement.Since+20 < ada.World.Movements.Get(e).Since && ada.World.Movements.Get(e).Since+20 < ada.World.Now() {
			spared++
		}
	}
	if spared == 0 {
		t.Error("the view was spared no leg")
	}
}

func TestInACrowdAWalkerWhoIsStoppedAgainAsItStoodIsNoNews(t *testing.T) {
	ada, w := square(t, "Transport.ViewBytesPerSecond=8000")
	ada.Walk(1, 1)
	cy := ada.Join("cyril")
	block := cy.Build(cy.Design("Block", 2, ""), 70, 20)
	cy.Stand(67, 20)
	push := func(x, z float64) (seen, is components.Movement) {
		cy.Must(&wire.MoveEntity{Target: testworld.At(x, z)})
		frames(ada.Harness, 30)
		return *w.View().Entities[cy.Body].Components.Movement, *cy.Inspect(cy.Body).Components.Movement
	}
	cy.Crowd(400, func(i int) (x, z float64) { return float64(78 + i%20), float64(6 + i/20) }, shipped.Townsfolk)
	push(70, 20)
	first, _ := push(70, 20)
	seen, is := push(70, 20)
	if w.Exact(components.Chunk{X: 2}) || first.Blocked.Value.Entity != block || seen != first || is.Since == seen.Since {
		t.Fatalf("it was seen as %+v and then %+v, and is %+v", first, seen, is)
	}
	if seen, is = push(66, 20); seen.Blocked.Set || seen.Since != is.Since {
		t.Errorf("once free it is seen as %+v, and is %+v", seen, is)
	}
}

func TestAmongThousandsOfViewsEachIsWrittenToLessOftenAndKeepsItsBudget(t *testing.T) {
	for others, writes := range map[int]int{1400: 100, 1600: 50, 3100: 25} {
		t.Run(fmt.Sprint(others), func(t *testing.T) {
			t.Parallel()
			ada, w := square(t, "Transport.ViewBytesPerSecond=2000")
			for range others {
				if err := ada.WatchBinary(false).SetView(components.Some(components.Vec3{X: 900}), new(0)); err != nil {
					t.Fatal(err)
				}
			}
			frames(ada.Harness, 12)
			bytes, flushes := w.Bytes, w.Flushes
			frames(ada.Harness, 100)
			if bytes, flushes = w.Bytes-bytes, w.Flushes-flushes; bytes < 15000 || bytes > 23000 ||
				flushes > writes || flushes < writes/2 {
				t.Errorf("%d bytes were sent in 10 s, in %d writes", bytes, flushes)
			}
			ada.SetSpeed(components.SpeedPaused)
			frames(ada.Harness, 600)
			w.Agrees()
		})
	}
}

func TestAStalledLinkIsSentNothingAndThenOnlyHowThingsStand(t *testing.T) {
	ada, w := square(t)
	before := w.Bytes
	w.Link.Stalled = true
	frames(ada.Harness, 1200)
	if w.Bytes != before {
		t.Errorf("%d bytes were queued", w.Bytes-before)
	}
	w.Link = testworld.FastLink
	frames(ada.Harness, 30)
	for chunk := range w.View().Chunks {
		if w.Awaits(chunk, components.EntityID{}) {
			t.Errorf("chunk %v is still paused", chunk)
		}
	}
	if w.AgreesSoFar(); w.Bytes-before > 3000*20 {
		t.Errorf("catching up on 3,000 walkers took %d bytes", w.Bytes-before)
	}
}

func TestAmongThousandsOfViewsEachIsWrittenToInTurnButAtOnceForItsOwnBody(t *testing.T) {
	ada, w := square(t)
	for range 2000 {
		look(t, ada.Anonymous().WatchBinary(false), 900, 900, 0)
	}
	frames(ada.Harness, 10)
	before := w.Flushes
	if frames(ada.Harness, 20); w.Flushes-before != 10 {
		t.Errorf("it was written to %d times in 20 frames", w.Flushes-before)
	}
	for i := range 4 {
		before = w.Flushes
		ada.Ask(&wire.MoveEntity{Target: testworld.At(float64(i), 20)}, func(wire.Result) {})
		frames(ada.Harness, 1)
		if w.AgreesSoFar(); w.Flushes == before {
			t.Error("its body's leg waits")
		}
	}
	ada.SetSpeed(components.SpeedPaused)
	frames(ada.Harness, 70)
	w.Agrees()
}

func TestViewsShareTheServersLimit(t *testing.T) {
	ada, first := square(t, "Transport.MaxSentBytesPerSecond=12000")
	all := []*testworld.Watcher{first}
	for range 5 {
		all = append(all, ada.Anonymous().WatchBinary(true))
	}
	frames(ada.Harness, 100)
	for _, w := range all {
		w.Bytes = 0
	}
	frames(ada.Harness, 200)
	for _, w := range all {
		if w.AgreesSoFar(); w.Bytes < 20*1400 || w.Bytes > 20*2000 {
			t.Errorf("one of six views was sent %d bytes in 20 s", w.Bytes)
		}
	}
}

func TestArrivalsKeepToTheServersLimit(t *testing.T) {
	const limit = 100_000
	ada, _ := square(t, fmt.Sprint("Transport.MaxSentBytesPerSecond=", limit))
	frames(ada.Harness, 200)
	var all []*testworld.Watcher
	for range 40 {
		all = append(all, ada.Anonymous().WatchBinary(true))
	}
	for second := 1; second <= 5; second++ {
		frames(ada.Harness, 10)
		sent := 0
		for _, w := range all {
			sent += w.Bytes
		}
		if sent > (second+1)*limit || sent < second*limit/2 {
			t.Errorf("in %d s, arrivals were sent %d bytes", second, sent)
		}
	}
	ada.SetSpeed(components.SpeedPaused)
	frames(ada.Harness, 300)
	for _, w := range all {
		w.Agrees()
	}
}

func TestOnlyChatForAllGoesThroughATemplate(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	bobs, stranger := bob.WatchBinary(false), r.Anonymous().WatchBinary(false)
	frames(r, 2)
	ada.Must(&wire.Say{Scope: components.ChatDirect, To: "bob", Text: "a secret"})
	ada.Must(&wire.Say{Text: "Good day, all"})
	frames(r, 2)
	for _, frame := range stranger.Unread() {
		if bytes.Contains(frame.Bytes, []byte("secret")) || bytes.Contains(frame.Bytes, []byte("ToName")) {
			t.Errorf("a stranger was sent %q", frame.Bytes)
		}
	}
	lines := testworld.News[*wire.Chat](bobs)
	if len(lines) != 2 || lines[0].Text != "a secret" || lines[1].Text != "Good day, all" || lines[1].FromName != "ada" {
		t.Errorf("bob heard %s", codec.Append(nil, lines))
	}
}
