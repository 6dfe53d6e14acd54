package bench

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/populate"
	"github.com/throng/throng/internal/wire"
)

var siegeSizes = flag.String("siege", "1,10", "the sizes of the siege, in tenths of MaxEntitiesPerPlayer")

const (
	// The besiegers pile their things in a block of chunks from here, within one region and in sight of each other.
	siegeX, siegeZ = 1104.0, 1104.0
	siegeColumns   = 7
)

// besieger is an account that does its worst.
type besieger struct {
	*scene
	caller action.Caller
	number int
	things int // how many it is to own

	designs         map[string]components.BlueprintID
	scouts, walkers []components.EntityID
	composites      []components.EntityID
}

// swollen stands for Floors, of which some have the largest rows that scripts can give them.
const swollen = "Swollen"

// siegePlans is what each of the eight fills its quota of things with, and what its 256 scripts do.
var siegePlans = []struct{ pile, machine string }{
	{"Ribbons", "Turner"}, {"Floor", "Flapper"}, {"House", "Looker"}, {"Tangle", "Turner"},
	{"Creeper", "Pacer"}, {"Wanderer", "Flapper"}, {"Weight", "Flapper"}, {swollen, "Looker"},
}

// BenchmarkSiege is eight accounts that fill every default limit in the costliest ways known, beside a bystander. At
// size 10 each owns all that it may, and at size 1 a tenth of those things. It is measured from a restart.
func BenchmarkSiege(b *testing.B) {
	for size := range strings.SplitSeq(*siegeSizes, ",") {
		b.Run("x"+size, func(b *testing.B) {
			tenths, err := strconv.Atoi(size)
			must(b, err)
			for b.Loop() {
				besiege(b, tenths)
			}
		})
	}
}

func besiege(b *testing.B, tenths int) {
	// The things are built with the rate limits lifted and scripts held back, which only saves hours.
	s := newScene(b, populate.Plan{}, "World.Terrain=Flat", "World.KeepAwake=false", "Transport.ActionBurst=1000000000",
		"Transport.RegionWakesPerMinute=100000", "Transport.BusySharePercent=100", "Limits.LuaMillisecondsPerTick=1")
	var all []*besieger
	for i := range siegePlans {
		all = append(all, &besieger{
			scene: s, caller: s.join(fmt.Sprint("besieger", i)), number: i, designs: map[string]components.BlueprintID{},
			things: s.Loop.World.Config.Limits.MaxEntitiesPerPlayer * tenths / 10,
		})
		all[i].prepare()
	}
	owned := 0
	for _, p := range all {
		owned += s.Loop.World.Owned(components.PlayerOwner(p.caller.Player))
	}
	s.reopen("World.Terrain=Flat")

	ctx, stop := context.WithCancel(b.Context())
	var running sync.WaitGroup
	for _, p := range all {
		running.Go(func() { p.pester(ctx) })
		running.Go(func() { p.stare(ctx) })
	}
	var met bystanding
	running.Go(func() {
		if err := met.play(ctx, s.URL); ctx.Err() == nil {
			b.Error(err)
		}
	})
	var slowest, mostWork time.Duration
	var resident float64
	w, began, written, regions := s.Loop.World, time.Now(), s.Store.Stats().Bytes, 0
	for i := range 2 * *ticks {
		work, before := w.Work(), s.Loop.Stats().PhaseTime
		took := s.tick()
		if slowest = max(slowest, took); took > 100*time.Millisecond {
			phases := s.Loop.Stats().PhaseTime
			for phase := range phases {
				phases[phase] = (phases[phase] - before[phase]).Round(time.Millisecond)
			}
			b.Logf("tick %d took %v, and its phases %v", i, took, phases)
		}
		census := w.Census()
		mostWork, regions = max(mostWork, w.Work()-work), max(regions, census.Active+census.Dormant)
		if i%20 == 0 {
			resident = max(resident, s.residentBytes())
		}
	}
	spanned, stats := time.Since(began), s.Loop.Stats()
	stop()
	running.Wait()
	slices.Sort(met.waits)
	record(b, "things", float64(owned))
	record(b, "things-in-memory", float64(stats.Entities), target{value: 0.98 * float64(owned), atLeast: true, slack: 1})
	record(b, "processes", float64(stats.Processes))
	record(b, "bystander-p99-ms", milliseconds(met.waits[(len(met.waits)-1)*99/100]), guide(150))
	record(b, "bystander-route-ticks", float64(met.routeTicks), exactly(20))
	record(b, "slowest-tick-ms", milliseconds(slowest), guide(100))
	record(b, "tick-p50-ms", milliseconds(stats.P50))
	record(b, "most-counted-work-ms", milliseconds(mostWork), exactly(150))
	record(b, "regions", float64(regions), exactly(60))
	record(b, "WAL-MB/s", float64(s.Store.Stats().Bytes-written)/1e6/spanned.Seconds(), exactly(12))
	record(b, "resident-MB", resident/1e6, exactly(1000))
	s.close()
}

// spot returns the place in the middle of one of the block's chunks.
func spot(chunk int) *wire.Place {
	return &wire.Place{X: siegeX + 32*float64(chunk%siegeColumns), Z: siegeZ + 32*float64(chunk/siegeColumns)}
}

// home is the first of the account's five chunks.
func (p *besieger) home() *wire.Place { return spot(5 * p.number) }

// try carries out some actions as fast as they go, and returns those results that are no refusal for a limit.
func (p *besieger) try(count int, asked func(i int) wire.Action) (results []wire.Result) {
	const most = 2000
	for first := 0; first < count; first += most {
		answered := make(chan wire.Result, most)
		for i := first; i < min(first+most, count); i++ {
			p.Loop.Act(p.caller, asked(i), func(result wire.Result) { answered <- result })
		}
		for len(answered) < min(most, count-first) {
			p.work()
			must(p.b, p.Store.Wait())
		}
		for range len(answered) {
			if result := <-answered; result.Success {
				results = append(results, result)
			} else if result.Code != wire.OverLimit {
				p.b.Fatal(result.Error)
			}
		}
	}
	return results
}

func (p *besieger) save(text string) (saved bool) {
	for _, result := range p.try(1, func(int) wire.Action { return &wire.CreateBlueprint{Design: []byte(text)} }) {
		p.designs[result.Design.Name], saved = result.Design.ID, true
	}
	return saved
}

func (p *besieger) build(name string, count int, at func(i int) *wire.Place) (ids []components.EntityID) {
	for _, result := range p.try(count, func(i int) wire.Action {
		return &wire.SpawnBlueprint{BlueprintID: p.designs[name], At: at(i)}
	}) {
		doc, err := codec.DecodeEntity(result.Entity)
		must(p.b, err)
		ids = append(ids, doc.ID)
	}
	return ids
}

func (p *besieger) saveDesigns() {
	const fast, tangle = `"movement":{"SpeedMetersPerSecond":12}`, 60
	including := func(name, piece string, count int) string {
		return fmt.Sprintf(`{"Name":%q,"Parts":[{}],"Includes":[%s]}`, name,
			series(count, func(int) string { return fmt.Sprintf(`{"BlueprintId":"%v"}`, p.designs[piece]) }))
	}
	for _, text := range []string{
		designOf("Ribbons", ribbons(256, false), "", ""), designOf("Floor", floor(), "", ""),
		designOf("Draped", ribbons(16, true), "", ""),
		designOf("Scout", "{}", fast, ""), designOf("Creeper", "{}", `"movement":{"SpeedMetersPerSecond":0.005}`, ""),
		designOf("Wanderer", "{}", `"movement":{"SpeedMetersPerSecond":12,"WanderRadiusMeters":12},"physics":{}`, ""),
		designOf("Weight", block, `"physics":{"Gravity":30},"energy_producer":{"Watts":1},"energy_consumer":{"Watts":2},"energy_storage":{"CapacityJoules":10}`, ""),
		designOf("Turner", ribbons(256, false), "", turning),
		designOf("Flapper", block, "", flapping), designOf("Pacer", "{}", fast, pacing),
		designOf("Looker", "{}", "", looking),
	} {
		p.save(text)
	}
	p.save(including("Skein", "Draped", tangle-1))
	p.save(including("Tangle", "Skein", 4))
	p.designs["House"] = shipped.House
	comments := series(8, func(i int) string {
		return fmt.Sprintf(`{"Path":"/%d.lua","Source":"--%s"}`, i, strings.Repeat("x", 60000))
	})
	const spare = `{"Name":"Spare %d","Parts":[{"Id":"p%[1]d"}],"Components":{"computer":{"DiskBytes":1000000}},"Scripts":[%s]}`
	for i := 0; p.save(fmt.Sprintf(spare, i, comments)); i++ {
	}
}

func (p *besieger) prepare() {
	plan, limits := siegePlans[p.number], &p.Loop.World.Config.Limits
	p.saveDesigns()
	home := func(int) *wire.Place { return p.home() }
	p.try(1, func(int) wire.Action {
		return &wire.ReturnHome{At: &wire.Place{X: siegeX - 40, Z: siegeZ + float64(p.number)}}
	})
	p.try(limits.MaxAgentsPerPlayer, func(int) wire.Action {
		return &wire.CreateAgent{
			Name: "Restless", Script: restless, At: &wire.Place{X: siegeX + 32*float64(p.number), Z: siegeZ - 32},
		}
	})
	p.scouts = p.build("Scout", action.MaxRoutesPlanning, func(i int) *wire.Place {
		return &wire.Place{X: siegeX - 20, Z: p.home().Z + float64(i)}
	})
	p.composites = p.build("Tangle", 1, home)
	if plan.pile == "Creeper" { // some go slowly and far, each from the corner of four regions
		for i, id := range p.build("Creeper", 36, func(i int) *wire.Place {
			return &wire.Place{X: 4096 + 1024*float64(i), Z: 4096}
		}) {
			p.try(1, func(int) wire.Action {
				return &wire.MoveEntity{Entity: id, Target: &wire.Place{X: 4096 + 1024*float64(i)}}
			})
		}
	}
	p.build(plan.machine, limits.MaxLuaProcessesPerPlayer, home)
	if plan.pile == swollen {
		p.swell()
		plan.pile = "Floor"
	}
	pieces := len(p.Loop.World.Designs.Pieces(p.designs[plan.pile]))
	// it leaves room to build a Tangle
	count := (p.things - p.Loop.World.Owned(components.PlayerOwner(p.caller.Player)) - 250) / pieces
	pile := p.build(plan.pile, count, func(i int) *wire.Place {
		at := spot(5*p.number + i%5)
		switch plan.pile {
		case "Creeper":
			at = &wire.Place{X: 1024.002, Z: siegeZ + 32*float64(i%5)}
		case "Weight":
			at.Y = new(1.2 + 0.2*float64(i/5))
		}
		return at
	})
	switch plan.pile {
	case "Creeper":
		p.try(len(pile), func(i int) wire.Action { return &wire.MoveEntity{Entity: pile[i], Target: &wire.Place{Z: siegeZ}} })
	case "Wanderer": // they are sent to and fro over the others' piles
		p.walkers = pile
	}
}

// swell gives things the largest rows that scripts can, until the account may have no more.
func (p *besieger) swell() {
	states := make([]components.PartState, components.MaxPartStates)
	for i := range states {
		states[i] = components.PartState{
			PartID: fmt.Sprint("p", i), Offset: components.Vec3{X: 0.001, Y: 0.001, Z: 0.001},
			Colour: &components.PartColour{R: 0.123, G: 0.456, B: 0.789, A: 1},
			Motion: &components.PartMotion{Amount: 100.001, PeriodSeconds: 1.001},
		}
	}
	w := p.Loop.World
	for built := range p.things / 20 {
		for _, id := range p.build("Floor", 1, func(int) *wire.Place { return spot(5*p.number + built%5) }) {
			e, _ := w.Lookup(id)
			w.SetParts(e, slices.Clone(states))
		}
	}
}

// pester asks for the costliest actions, twice as fast as it may.
func (p *besieger) pester(ctx context.Context) {
	random := rand.New(rand.NewPCG(uint64(p.number), 0))
	pile := func() *wire.Place { return spot(random.IntN(5 * len(siegePlans))) }
	built := make(chan components.EntityID, 1<<12)
	for i := 0; ctx.Err() == nil; i++ {
		time.Sleep(10 * time.Millisecond)
		for len(built) > 0 {
			if id := <-built; !slices.Contains(p.composites, id) {
				p.composites = append(p.composites, id)
			}
		}
		var asked wire.Action
		switch roll := random.IntN(100); {
		case i < 2*len(p.scouts) || roll < 40:
			above := p.home()
			above.Y = new(900.0)
			asked = &wire.MoveEntity{Entity: p.scouts[i%len(p.scouts)], Target: above, Route: i%len(p.scouts) > 1}
		case p.walkers != nil:
			asked = &wire.MoveEntity{Entity: p.walkers[random.IntN(len(p.walkers))], Target: spot(0)}
		case roll < 60:
			asked = &wire.SurveyRoute{Points: []wire.Place{*pile(), *pile(), *pile(), *pile()}}
		case roll < 75:
			asked = &wire.ClaimLand{Chunks: action.ChunksAbout(&wire.Place{X: siegeX + 128, Z: siegeZ - 128}, 3, 32)}
		case roll < 85:
			asked = &wire.Say{Scope: components.ChatLocal, Text: "hello"}
		case roll < 90:
			asked = &wire.PlaceEntity{Entity: p.composites[0], At: pile()}
		case len(p.composites) > 1:
			asked, p.composites = &wire.DemolishEntity{Entity: p.composites[1]}, slices.Delete(p.composites, 1, 2)
		default:
			asked = &wire.SpawnBlueprint{BlueprintID: p.designs["Tangle"], At: spot(5*len(siegePlans) + 1)}
		}
		p.Loop.Act(p.caller, asked, func(result wire.Result) {
			if doc, _ := codec.DecodeEntity(result.Entity); doc.Components.Group != nil {
				built <- doc.ID
			}
		})
	}
}

// stare has all the connections that one address may look at the piles, and read nothing.
func (p *besieger) stare(ctx context.Context) {
	dialer := ws.Dialer{NetDial: (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 1,
		byte(1+p.number))}}).DialContext}
	for range config.Default().Transport.MaxConnectionsPerAddress {
		conn, _, _, err := dialer.Dial(ctx, strings.Replace(p.URL, "http", "ws", 1)+"/ws")
		if err != nil {
			if ctx.Err() == nil {
				p.b.Error(err)
			}
			return
		}
		context.AfterFunc(ctx, func() { conn.Close() })
		for _, message := range []wire.Message{&wire.Hello{ProtocolVersion: 1}, &wire.SetView{Center: spot(17)}} {
			_ = wsutil.WriteClientText(conn, wire.Encode(message)) // the server may drop it at any time
		}
		time.Sleep(loop.Period)
	}
}

// bystanding is what a player met who lives in the besiegers' region, just out of sight of their piles.
type bystanding struct {
	waits      []time.Duration
	routeTicks components.Ticks // the longest that a route took to set off
}

func (met *bystanding) play(ctx context.Context, url string) (err error) {
	p := builder{x: 1490, z: 1490}
	if p.conn, err = client.Dial(ctx, url, nil); err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { p.conn.Close() })
	bootstrap, err := p.conn.Hello("bystander", "")
	if err != nil {
		return err
	}
	ask := func(asked wire.Action) (*wire.Result, error) {
		if err := p.conn.Send(&wire.ActionRequest{Action: asked}); err != nil {
			return nil, err
		}
		return p.result()
	}
	// Arriving waits for the region to be read, as it would beside any town of that size.
	if _, err := ask(&wire.ReturnHome{At: &wire.Place{X: p.x, Z: p.z}}); err != nil {
		return err
	}
	var sent *wire.Result
	for i := 0; ; i++ {
		time.Sleep(rand.N(loop.Period))
		var asked wire.Action = &wire.InspectEntity{Entity: bootstrap.Player.Body}
		if sent == nil {
			asked = &wire.MoveEntity{Target: &wire.Place{X: p.x - 20, Z: p.z + float64(i%9)}, Route: true}
		}
		began := time.Now()
		result, err := ask(asked)
		if err != nil {
			return err
		}
		met.waits = append(met.waits, time.Since(began))
		if sent == nil {
			sent = result
			continue
		}
		body, err := codec.DecodeEntity(result.Entity)
		if met.routeTicks = max(met.routeTicks, result.Ticks-sent.Ticks); err != nil {
			return err
		}
		if m := body.Components.Movement; m.Target.Set || !m.Goal.Set {
			sent = nil
		}
	}
}
