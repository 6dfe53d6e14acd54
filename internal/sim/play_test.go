package sim_test

import (
	"cmp"
	"fmt"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// kit is the designs that are played with. Only a hoard makes gems, and each player builds one, at the start.
type kit struct{ chest, stall, cart components.BlueprintID }

//nolint:lll // a raw string cannot be broken
const (
	// stall gives gems away, buys them back, takes its customers for a ride, and keeps a file.
	stall = `events.on("use", function(who)
		fs.append("/log", "u") world.give(who, "gem", 1) world.offer(who, {}, {gem = 2}) world.setPart("box", {hidden = math.random(2) == 1}) end)
	events.on("traded", function(who) local me = world.self() world.moveTo(me.x + math.random(-20, 20), me.z, math.random(9)) world.carry(who) end)
	schedule.every(0.5, function() for _, other in ipairs(world.nearby{limit = 2}) do events.send(other, "ping") end end)
	events.on("ping", function() fs.write("/at", world.time()) if math.random(200) == 1 then while true do end end end)`
	// magpie moves gems between its own things, and builds and takes down more.
	magpie = `function think(w)
		local thing, x, z = w.nearby[math.random(math.max(#w.nearby, 1))] or {}, w.self.x + math.random(-9, 9), w.self.z + math.random(-9, 9)
		return {memory = {n = (w.memory.n or 0) + 1}, actions = {
			{kind = "use_entity", entity = thing}, {kind = "transfer_items", to = thing, items = {gem = 1}}, {kind = "transfer_items", from = thing, items = {gem = 2}},
			{kind = "demolish_entity", entity = thing.owner == w.self.owner and thing.id}, {kind = "spawn_blueprint", blueprint = "Crate", x = x, z = z},
			{kind = "move_entity", x = x, z = z + 3, route = true}}}
	end`
)

func (s *sim) furnish() {
	for i := range players {
		p := s.Join(fmt.Sprint("player", i))
		hoard := p.Design("Hoard", 1, fmt.Sprintf(`"Components":{"inventory":{"Slots":1,"Stacks":[{"Item":"gem","Count":%d}]}}`, gemsEach))
		p.Must(&wire.DemolishEntity{Entity: p.Build(hoard, 48, 48)})
		for range 2 { // undoing both deeds would rightly take the gems out of the world again
			p.Must(&wire.Undo{Skip: true})
		}
		p.Stand(48, 48)
		s.players = append(s.players, p)
	}
	const works = `"interactable":{},"inventory":{"Slots":2},"computer":{},"script":{"ScriptPath":"/s.lua","AutoStart":true}},"Scripts":[{"Path":"/s.lua","Source":%q}]`
	p := s.players[0]
	s.kit = kit{
		p.Design("Chest", 1.5, `"Components":{"inventory":{"Slots":2},"physics":{},"computer":{}}`),
		p.Design("Stall", 2, fmt.Sprintf(`"Components":{`+works, stall)),
		p.Design("Cart", 1, fmt.Sprintf(`"Components":{"movement":{"SpeedMetersPerSecond":8},`+works, stall)),
	}
}

func pick[T any](s *sim, among ...T) (one T) {
	if len(among) > 0 {
		one = among[s.random.IntN(len(among))]
	}
	return one
}

// place is mostly in one village at the corner of four regions, and otherwise on ground that goes to sleep.
func (s *sim) place() *wire.Place {
	middle := pick(s, 64, 64, 64, 64, 64, -200.0)
	return testworld.At(middle+float64(s.random.IntN(17)-8), middle+float64(s.random.IntN(17)-8))
}

// ask hands an action in, and has a success noted once its player has been told of it.
func (s *sim) ask(p *testworld.Player, asked wire.Action, told func(wire.Result)) {
	opening := s.opening
	note := func(result wire.Result) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if result.Code == wire.Internal {
			s.faults = append(s.faults, s.Log.Take())
		}
		if result.Success && told != nil && opening == s.opening {
			told(result)
		}
	}
	prepared, err := action.Prepare(s.World, action.Caller{Player: p.ID}, asked)
	if !s.hasty || err != nil {
		p.Ask(asked, note)
		return
	}
	s.Do(action.Caller{Player: p.ID}, func(c *action.Call) (action.Change, error) {
		change, err := prepared(c)
		return func(result *wire.Result) {
			change(result)
			note(*result)
		}, err
	}, func(wire.Result) {})
}

func (s *sim) build(p *testworld.Player) {
	design := pick(s, s.kit.chest, s.kit.chest, s.kit.stall, s.kit.cart, shipped.Hamlet, shipped.Townsfolk, shipped.Door)
	s.ask(p, &wire.SpawnBlueprint{BlueprintID: design, At: s.place()}, func(result wire.Result) {
		doc, _ := codec.DecodeEntity(result.Entity)
		s.things, s.standing[doc.ID] = append(s.things, made{doc.ID, p}), true
	})
}

// act is one thing that somebody does. Much of it is refused.
func (s *sim) act() {
	s.mu.Lock()
	thing, agent := pick(s, s.things...), pick(s, s.agents...)
	s.mu.Unlock()
	p, other, at := pick(s, s.players...), pick(s, s.players...), s.place()
	owner, gems := cmp.Or(thing.by, p), wire.Items{"gem": float64(1 + s.random.IntN(20))}
	plain := func(who *testworld.Player, asked wire.Action) func() { return func() { s.ask(who, asked, nil) } }
	near := testworld.Within(at.X, at.Z, action.MaxWithinMeters)
	round := []wire.RoutinePlace{{Place: *at, WaitSeconds: 2}, {Place: *s.place()}}
	use := plain(p, &wire.UseEntity{Entity: thing.id})
	associate := func() { s.associate(thing) }
	answer := func() {
		if prompt := pick(s, s.World.Prompts.For(p.Owner())...); prompt != nil {
			s.ask(p, &wire.AnswerPrompt{PromptID: prompt.PromptID, Option: pick(s, 1, 1, 2)}, nil)
		}
	}
	pick(s, func() { s.build(p) }, func() { s.build(p) }, use, use, use, answer, answer, answer,
		func() { s.demolish(owner, thing.id) }, func() { s.write(owner, thing.id) }, func() {
			s.write(owner, thing.id)
		}, func() { s.claim(p, at) },
		plain(p, &wire.MoveEntity{Target: at, Route: s.random.IntN(4) == 0}),
		plain(owner, &wire.MoveEntity{Entity: thing.id, Target: at}),
		plain(owner, &wire.MoveGroup{Members: near, Target: at}),
		plain(owner, &wire.SetRoutine{Members: near, Places: round, Random: s.random.IntN(2) == 0}),
		plain(owner, &wire.StopGroup{Members: testworld.These(thing.id)}),
		plain(owner, &wire.SetFollowers{Machine: thing.id, Members: near}),
		plain(owner, &wire.TransferItems{To: thing.id, Items: gems}),
		plain(owner, &wire.TransferItems{To: thing.id, Items: gems}),
		plain(p, &wire.TransferItems{From: thing.id, Items: gems}),
		plain(p, &wire.OfferItems{To: other.Body, Give: gems, Take: wire.Items{"gem": 3}}),
		plain(owner, &wire.UpgradeEntity{Entity: thing.id, BlueprintID: pick(s, s.kit.chest, s.kit.stall, s.kit.cart)}),
		func() { s.undo(p) }, func() { s.shape(at) }, func() { s.shape(at) },
		associate, associate, associate, associate, associate, s.comeOrGo,
		plain(owner, &wire.PlaceEntity{Entity: thing.id, At: at}),
		plain(owner, &wire.TransferOwnership{Entity: thing.id, To: other.LoginName}),
		plain(owner, &wire.SetPublicAccess{
			Permissions:   components.Permission(s.random.IntN(512)) & access.Grantable,
			AccessSubject: wire.AccessSubject{Entity: thing.id},
		}),
		plain(owner, &wire.StartScript{Entity: thing.id, Replace: true}),
		plain(p, &wire.Say{Scope: components.ChatLocal, Text: "hello"}),
		plain(p, &wire.RemoveAgent{Agent: agent}), plain(p, &wire.ReturnEntity{Entity: thing.id}),
		func() {
			s.ask(p, &wire.CreateAgent{Name: "Magpie", Script: magpie, At: at}, func(result wire.Result) {
				s.agents = append(s.agents, result.Agent.ID)
			})
		},
		func() {
			s.Do(action.Caller{Player: p.ID}, func(c *action.Call) (action.Change, error) {
				spot, _ := action.Locate(c.World, "", at)
				return func(*wire.Result) { c.Relocate(c.Body(), components.Transform{Position: spot}) },
					c.Need(geom.Around(spot, 0), nil)
			}, func(wire.Result) {})
		},
		func() { s.Do(action.Operator, action.SetSpeed(pick(s, 0, 1, 1, 10, 10)), func(wire.Result) {}) },
		func() { pick(s, s.watchers...).Backlog ^= 1 << 22 },
		func() {
			_ = pick(s, s.watchers...).SetView(components.Optional[components.Vec3]{
				Value: components.Vec3{X: at.X, Z: at.Z}, Set: s.random.IntN(2) == 0,
			}, nil)
		},
	)()
}
