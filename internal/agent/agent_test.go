package agent_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/agent"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// keeper is a player at (1008, 1008) with one agent.
type keeper struct {
	*testworld.Player
	t     *testing.T
	agent wire.Agent
}

func newKeeper(t *testing.T, script string, sets ...string) *keeper {
	t.Helper()
	k := &keeper{Player: testworld.New(t, sets...).Join("ada"), t: t}
	k.Stand(1008, 1008)
	k.agent = *k.Must(&wire.CreateAgent{Name: "Tin", Script: script}).Agent
	k.Step(2)
	return k
}

func (k *keeper) record() *world.Agent { return k.World.Agents.ByOwner(k.agent.Owner) }

func (k *keeper) prints(want ...string) {
	k.t.Helper()
	k.Prints(k.agent.Body, want...)
}

func (k *keeper) reprogram(script string) {
	k.t.Helper()
	k.Must(&wire.ProgramEntity{Entity: k.agent.Body, Path: string(world.BrainPath), Source: script})
	k.Step(25)
}

// does has the agent carry out a plan, written as the inside of a Lua list, and returns what became of each action.
func (k *keeper) does(plan string) []world.Outcome {
	k.t.Helper()
	k.record().Results = nil
	k.reprogram(`function think(w) if w.trigger == "reprogrammed" then return {actions = {` + plan + `}} end end`)
	for range 1000 {
		if k.Step(1); k.record().State == components.AgentIdle {
			break
		}
	}
	return k.record().Results
}

func TestAnAgentThinksOnlyOnATriggerAndNotTooOften(t *testing.T) {
	k := newKeeper(t, `function think(w)
		print(w.trigger, w.heard[1] and w.heard[#w.heard].text, #w.heard)
		if w.trigger == "created" then return {thinkAgainIn = 5} end
		if w.trigger == "used" then return {actions = {{kind = "move_entity", x = 1012, z = 1008}}} end
	end`)
	k.Seconds(4)
	k.prints("created nil 0")
	k.Seconds(30)
	k.prints("timer nil 0")
	for _, text := range []string{"one", "two", "three"} {
		k.Must(&wire.Say{Scope: components.ChatLocal, Text: text})
	}
	k.Seconds(3)
	k.prints("spoken one 1", "spoken three 2")
	k.Must(&wire.UseEntity{Entity: k.agent.Body})
	k.Seconds(3)
	k.prints("used nil 0", "arrived nil 0")
	bob := k.Join("bob")
	bob.Must(&wire.Say{Text: "to all"})
	bob.Must(&wire.Say{Scope: components.ChatLocal, Text: "far away"})
	bob.Must(&wire.Say{Scope: components.ChatDirect, Text: "to you", To: k.agent.Owner.String()})
	k.Seconds(2)
	k.prints("spoken to you 1")
	if k.record().State != components.AgentIdle {
		t.Errorf("it is %v", k.record().State)
	}
}

func TestABrainHasCoroutinesAndTheWorldsClock(t *testing.T) {
	k := newKeeper(t, `function think(w)
		print(coroutine.wrap(function() coroutine.yield(os.date("%F %H:%M")) end)())
		if w.trigger == "created" then return {thinkAgainIn = 60} end
	end`)
	k.Seconds(62)
	k.prints("1970-01-01 00:00", "1970-01-01 00:01")
}

func TestMemoryAndTheNextWakeUpOutliveARestartAndAnEviction(t *testing.T) {
	k := newKeeper(t, `function think(w)
		print(w.trigger, json.encode(w.memory), leak, fs, schedule, events, require, world)
		leak = 1
		if w.trigger == "created" then return {thinkAgainIn = 20, memory = {a = {1, "x"}, b = 2, c = 3}} end
		if w.trigger == "restarted" then return {memory = {b = false}} end
	end`, "World.RegionIdleSeconds=1", "World.RegionEvictSeconds=1")
	k.Stand(0, 0)
	k.Restart()
	k.Step(5)
	k.prints(`restarted {"a":[1,"x"],"b":2,"c":3} nil nil nil nil nil nil`)
	k.Seconds(15)
	if _, inMemory := k.World.Lookup(k.agent.Body); inMemory {
		t.Errorf("an agent that only waits keeps its region in memory")
	}
	k.Seconds(5)
	k.prints(`timer {"a":[1,"x"],"c":3} *`)
}

func TestMemoryIsHeldToItsLimits(t *testing.T) {
	k := newKeeper(t, `function think(w)
		local loop = {} loop.loop = loop
		return {memory = {a = 1, [("k"):rep(65)] = 1, big = ("x"):rep(1023), f = print, loop = loop, [7] = 1, b = 2, c = 3}}
	end`, "Limits.MaxAgentMemoryKeys=2")
	k.prints("*MaxAgentMemoryKeyLength (64).", "*MaxAgentMemoryValueLength (1024).", `"f" was not*`, `"loop" was not*`,
		"*MaxAgentMemoryKeys (2).")
	if got := slices.Sorted(maps.Keys(k.record().Memory)); !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("it remembers %v", got)
	}
}

//nolint:lll // a raw string cannot be broken
func TestNonsenseDoesNoHarm(t *testing.T) {
	k := newKeeper(t, "function think() end")
	before := k.Entities()
	for _, answer := range []string{
		``, `7`, `"go"`, `print`, `{}`, `loop`, `{actions = loop, memory = loop, note = loop, thinkAgainIn = loop}`, `{actions = "all", memory = 3, thinkAgainIn = 0/0}`,
		`{thinkAgainIn = 1/0, note = ("\255<b>"):rep(9999)}`, `setmetatable({}, {__index = function() while true do end end})`,
		`{actions = {1, {}, {kind = 3}, {kind = "Say", text = "x"}, {kind = "say"}, {kind = "say", text = "x", to = 3}, {kind = "fly"}, {kind = "move_entity", x = 1},
			{kind = "move_entity", x = 0/0, z = 1}, {kind = "move_entity", x = 1, z = 1, entity = "me"}, {kind = "create_blueprint"},
			{kind = "transfer_items", items = loop}, {kind = "set_public_access", entity = w.self.body, permissions = {"control", "Use"}}, {kind = "demolish_entity"}}}`,
	} {
		k.reprogram(`local loop = {} loop[1], loop.actions, loop.kind = loop, loop, loop function think(w) return ` + answer + ` end`)
		if a := k.record(); a.Failures > 0 || len(a.Results) > 0 || len(a.Note) > 4*agent.MaxNoteLength ||
			!reflect.DeepEqual(before, k.Entities()) {
			t.Errorf("%s left %+v", answer, a)
		}
	}
}

func TestTheTwoCapsOnActions(t *testing.T) {
	k := newKeeper(t, "function think() end")
	const use = `{kind = "use_entity", entity = w.self.body},`
	for plan, want := range map[string]int{strings.Repeat("0,"+use, 20): 8,
		strings.Repeat("0,", 62) + use + use + use: 2} {
		if got := len(k.does(plan)); got != want {
			t.Errorf("%d were carried out, and not %d", got, want)
		}
	}
}

func TestFiveFailedThoughtsStopItUntilItIsReprogrammed(t *testing.T) {
	for script, words := range map[string]string{
		"\nfunction think() error('no') end": "/home/agent/brain.lua:2: no", "x = 1": "*think*",
		`function think() while true do end end`:                                              "*MaxLuaInstructionsPerExecution*",
		"function think() local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(9999) .. i end end": "*MaxLuaMemoryBytes*",
	} {
		k := newKeeper(t, script, "Limits.MaxLuaInstructionsPerExecution=100000")
		k.Seconds(9)
		k.prints(words, words, words, words, words)
		k.Restart()
		k.Must(&wire.UseEntity{Entity: k.agent.Body})
		if k.Seconds(2); k.record().State != components.AgentFailed {
			t.Errorf("it is %v", k.record().State)
		}
		k.reprogram("function think(w) print(w.trigger) end")
		k.prints("reprogrammed")
	}
}

func TestFailuresAreCountedWhateverTheTriggerAndAcrossARestart(t *testing.T) {
	k := newKeeper(t, "function think() end")
	k.reprogram("function think(w) error(w.trigger, 0) end")
	k.Seconds(9)
	k.prints(slices.Repeat([]string{"*reprogrammed"}, agent.MaxFailedThoughts)...)
	if a := k.record(); a.State != components.AgentFailed {
		t.Errorf("once reprogrammed it is %+v", a)
	}
	k.reprogram("function think() error() end")
	before := k.record().Failures
	k.Restart()
	k.Seconds(9)
	k.prints(slices.Repeat([]string{"*"}, agent.MaxFailedThoughts-before)...)
	if a := k.record(); before == 0 || a.State != components.AgentFailed {
		t.Errorf("with %d failures before a restart it is %+v", before, a)
	}
}

func TestADesignIsSavedWithItsDefaultsOrRefusedInTheResults(t *testing.T) {
	k := newKeeper(t, "function think() end")
	create := func(design string) world.Outcome {
		t.Helper()
		results := k.does(`{kind = "create_blueprint", design = ` + design + `}`)
		if len(results) != 1 {
			t.Fatalf("%s gave %+v", design, results)
		}
		return results[0]
	}
	plain := create(`{name = "A", parts = {{scale = {2, 1, 3}}}}`).Design
	for _, odd := range []string{"print", "0/0", "1/0", "-1/0"} {
		const design = `{name = "A", entityType = X, odd = X, parts = {{scale = {2, X, 3}, colour = X, solid = X}, X}}`
		if got := create(strings.ReplaceAll(design, "X", odd)); got.Error != "" || got.Design != plain {
			t.Errorf("with %s it gave %+v", odd, got)
		}
	}
	refusals := map[string]string{
		`print`:                                "design must be a table, not a function",
		`{name = "A", parts = {{[true] = 1}}}`: "has a boolean as a key",
		`{name = ("x"):rep(2e5), entityType = ("x"):rep(2e5)}`: "MaxValueBytes",
		`(function() local t = {} t.parts = t return t end)()`: "contains itself",
	}
	for _, odd := range []string{"7", "false", "{}", "print", "0/0"} {
		refusals[`{name = "A", parts = {{surface = `+odd+`}}}`] = "part 1: surface must be text"
	}
	for design, words := range refusals {
		if got := create(design); !strings.Contains(got.Error, words) {
			t.Errorf("%s gave %+v", design, got)
		}
	}
}

//nolint:lll // a raw string cannot be broken
func TestEveryKindOfAction(t *testing.T) {
	k := newKeeper(t, "function think() end", "World.Terrain=Natural", "Limits.MaxAgentActionsPerThought=16")
	k.Watch(false) // a direct line needs somebody to hear it
	bob, bush, done := k.Join("bob"), k.Wild(components.NaturalBush), map[string]bool{}
	k.Must(&wire.RemoveAgent{Agent: k.agent.ID})
	k.agent = *k.Must(&wire.CreateAgent{Name: "Tin", Brain: "LUA", At: testworld.At(bush.At.X, bush.At.Z)}).Agent
	all := func(plan string, figures ...any) []world.Outcome {
		t.Helper()
		results := k.does(fmt.Sprintf(plan, figures...))
		for _, r := range results {
			if done[r.Kind] = true; r.Error != "" {
				t.Errorf("%s was refused: %s", r.Kind, r.Error)
			}
		}
		return results
	}
	box := all(`{kind = "use_entity", entity = %[1]q}, {kind = "remove_natural", entity = %[1]q},
		{kind = "create_blueprint", design = {name = "Box", oops = 1, parts = {{shape = "blob", material = "dark_wood", colour = "red", scale = "big"}}, capability = {slots = 2, computer = true}}},
		{kind = "spawn_blueprint", blueprint = "box", at = {w.self.x + 2, nil, w.self.z}}`, bush.ID)[3].Entity
	all(`{kind = "transfer_items", to = %[1]q, items = {berries = 2}}, {kind = "program_entity", entity = %[1]q, path = "/a", source = "print(world.inventory().berries)"},
		{kind = "start_script", entity = %[1]q, path = "/a"}, {kind = "grant_access", entity = %[1]q, to = "bob", permissions = {"program", "transfer", "handle"}},
		{kind = "revoke_access", entity = %[1]q, to = "bob", permissions = {"handle"}}, {kind = "claim_land", x = 2000, z = 2000, radius = 1},
		{kind = "shape_terrain", x = 2020, z = 2020, radiusMeters = 2, mode = "raise"},
		{kind = "set_public_access", x = 2000, z = 2000, permissions = {}}, {kind = "say", to = w.master, text = "Done."}, {kind = "move_entity", at = {x = w.self.x - 1, z = w.self.z}}`, box)
	k.Prints(box, "2")
	if rights, land := *bob.Must(&wire.InspectEntity{Entity: box}).Permissions,
		bob.Must(&wire.InspectLand{At: testworld.At(2000, 2000)}); rights != components.PermitProgram ||
		len(land.Claim.Chunks) != 9 || *land.Permissions != 0 {
		t.Errorf("bob has %v on the box, and %v on %+v", rights, land.Permissions, land.Claim)
	}
	k.Must(&wire.GrantAccess{
		To: "bob", Permissions: components.PermitBuild, AccessSubject: wire.AccessSubject{At: testworld.At(2000, 2000)},
	})
	if pine := all(`{kind = "plant", x = 2010, z = 2010, species = "pine"}`)[0].Entity; k.Inspect(pine).Name != "Pine" {
		t.Errorf("it planted %+v", k.Inspect(pine))
	}
	all(`{kind = "demolish_entity", entity = %q}, {kind = "return_entity", entity = %q}, {kind = "release_land", x = 2000, z = 2000},
		{kind = "discard_items", items = {berries = 1}}`,
		box, bob.Build(shipped.Crate, 2000, 2000))
	spare := k.Design("Spare", 1, "")
	all(`{kind = "spawn_blueprint", blueprint = "Crate", x = w.self.x + 4, z = w.self.z}`)
	crate := k.record().Results[0].Entity
	all(`{kind = "place_entity", entity = {id = %q}, x = w.self.x + 3, z = w.self.z, yaw = 90}, {kind = "rename_entity", entity = %[1]q, name = "Store"},
		{kind = "exchange_items", to = %[1]q, give = {wood = 1}, take = {plank = 1}},
		{kind = "exchange_items", to = %[1]q, give = {plank = 1}, take = {wood = 1}}, {kind = "stop_entity"}`, crate)
	if thing := k.Inspect(crate); thing.Name != "Store" || thing.Components.Transform.Yaw != 90 {
		t.Errorf("its crate is %+v", thing)
	}
	all(`{kind = "program_entity", entity = %q, path = "/a.lua", source = ""}, {kind = "delete_file", entity = %[1]q, path = "/a.lua"},
		{kind = "stop_script", entity = %[1]q}, {kind = "return_home", at = {w.self.x, w.self.y, w.self.z}},
		{kind = "create_blueprint", design = {name = "Draft", parts = {{shape = "sphere"}}}}`, k.agent.Body)
	all(`{kind = "patch_blueprint", blueprintId = %q, patch = {add = {{text = "Hi"}}}},
		{kind = "delete_blueprint", blueprintId = %[1]q}`, k.record().Results[4].Design)
	k.Design("Cart", 0.5, `"Components":{"movement":{"SpeedMetersPerSecond":1}}`)
	all(`{kind = "move_group", entities = {%q}, target = w.self}, {kind = "set_routine", entities = {%[1]q}, places = {w.self}},
		{kind = "stop_group", entities = {%[1]q}}, {kind = "set_followers", machine = w.self.body, entities = {%[1]q}}`,
		all(`{kind = "spawn_blueprint", blueprint = "Cart", x = w.self.x - 2, z = w.self.z}`)[0].Entity)
	if got := k.does(fmt.Sprintf(`{kind = "delete_blueprint", blueprintId = %q}, {kind = "rename_entity", name = {}}`, spare)); len(got) != 2 ||
		got[0].Error == "" || !strings.Contains(got[1].Error, "name cannot be read") {
		t.Errorf("what it may not do gave %+v", got)
	}
	k.Stand(k.Inspect(k.agent.Body).Components.Transform.Position.X,
		k.Inspect(k.agent.Body).Components.Transform.Position.Z)
	all(`{kind = "answer_prompt", promptId = %q, option = 2}, {kind = "offer_items", to = %q, give = {wood = 1}}`,
		k.Must(&wire.OfferItems{To: k.agent.Body, Take: wire.Items{"wood": 1}}).PromptID, k.Body)
	if got := slices.Sorted(maps.Keys(done)); !slices.Equal(got, agent.Kinds()) || len(got) != 34 ||
		k.Holds(k.agent.Body) != "2 berries, 1 wood" {
		t.Errorf("it did %v, and holds %s", got, k.Holds(k.agent.Body))
	}
}

func TestABlockedMoveCancelsTheRestAndARefusalDoesNot(t *testing.T) {
	k := newKeeper(t, "function think() end")
	k.Build(shipped.Hut, 1015, 1008)
	got := k.does(`{kind = "spawn_blueprint", blueprint = "Palace", x = 0, z = 0}, {kind = "move_entity", x = 1030, z = 1008}, {kind = "say", text = "There."}`)
	if len(got) != 2 || !strings.Contains(got[0].Error, `no design "Palace"`) ||
		got[1].Error != "The way is blocked: Solid." || k.record().LastTrigger != components.TriggerBlocked {
		t.Errorf("it gave %+v", k.record())
	}
	if got = k.does(`{kind = "move_entity", x = 1030, z = 1008, route = true}, {kind = "say", text = "There."}`); len(got) != 2 || got[0].Error+got[1].Error != "" {
		t.Errorf("by a route it gave %+v", got)
	}
}

func TestAnAgentCannotGetRoundAClaimAndIsRefusedInAPlayersWords(t *testing.T) {
	k := newKeeper(t, "function think() end")
	bob, eve := k.Join("bob"), k.Join("eve")
	bob.Claim(1008, 1008)
	bob.Stand(1004, 1004)
	eve.Stand(1006, 1006)
	safe := bob.Machine(1010, 1010, `"interactable":{},"inventory":{"Slots":1,"Stacks":[{"Item":"gem","Count":9}]}`)
	land, thing, here := wire.AccessSubject{At: testworld.At(1008, 1008)}, wire.AccessSubject{Entity: safe},
		testworld.At(1000, 1000)
	bob.Must(&wire.SetPublicAccess{AccessSubject: thing, Sealed: new(true)})
	tries := map[string]wire.Action{
		`"spawn_blueprint", blueprint = "Hut", x = 1000, z = 1000`: &wire.SpawnBlueprint{
			BlueprintID: shipped.Hut, At: here,
		},
		`"claim_land", x = 1000, z = 1000`: &wire.ClaimLand{Chunks: []components.Chunk{{X: 31,
			Z: 31}}},
		`"release_land", x = 1000, z = 1000`: &wire.ReleaseLand{At: here},
		`"set_public_access", x = 1000, z = 1000, permissions = {}`: &wire.SetPublicAccess{
			AccessSubject: wire.AccessSubject{At: here},
		},
		`"grant_access", entity = ID, to = "ada", permissions = {"use"}`: &wire.GrantAccess{
			To: "ada", Permissions: components.PermitUse, AccessSubject: thing,
		},
		`"revoke_access", entity = ID, to = "ada"`:       &wire.RevokeAccess{To: "ada", AccessSubject: thing},
		`"demolish_entity", entity = ID`:                 &wire.DemolishEntity{Entity: safe},
		`"use_entity", entity = ID`:                      &wire.UseEntity{Entity: safe},
		`"move_entity", entity = ID, x = 1000, z = 1000`: &wire.MoveEntity{Entity: safe, Target: here},
		`"transfer_items", from = ID, items = {gem = 1}`: &wire.TransferItems{
			From: safe, Items: wire.Items{"gem": 1},
		},
		`"program_entity", entity = ID, path = "/a", source = ""`: &wire.ProgramEntity{Entity: safe, Path: "/a"},
		`"start_script", entity = ID, path = "/a"`:                &wire.StartScript{Entity: safe, Path: "/a"},
	}
	allRefused := func(when string) {
		t.Helper()
		for plan, asked := range tries {
			got, want := k.does("{kind = "+strings.ReplaceAll(plan, "ID", strconv.Quote(safe.String()))+"}"), k.Try(asked).Error
			if len(got) != 1 || got[0].Error == "" || got[0].Error != want {
				t.Errorf("%s, %s gave %+v, and a player was told %q", when, plan, got, want)
			}
		}
	}
	allRefused("from outside")
	for _, subject := range []wire.AccessSubject{land, thing} {
		bob.Must(&wire.GrantAccess{To: k.agent.Owner.String(), Permissions: access.Grantable, AccessSubject: subject})
	}
	if got := k.does(fmt.Sprintf(`{kind = "transfer_items", from = %q, items = {gem = 1}}`, safe)); got[0].Error != "" {
		t.Errorf("with a grant it gave %+v", got)
	}
	bob.Must(&wire.RevokeAccess{To: k.agent.Owner.String(), AccessSubject: land})
	bob.Must(&wire.TransferOwnership{Entity: safe, To: "eve"})
	eve.Answer("Yes")
	allRefused("after a revoke and a change of owner")
}

func TestAgentsCountAgainstTheirPlayerAndLeaveAllToThem(t *testing.T) {
	k := newKeeper(t, "function think() end", "Limits.MaxEntitiesPerPlayer=2", "Limits.MaxDesignsPerPlayer=1",
		"Limits.MaxAgentsPerPlayer=1", "Limits.MaxClaimedChunksPerPlayer=2")
	k.Claim(1008, 1008)
	k.Build(k.Design("Mine", 1, ""), 1000, 1000)
	const crate, claim = `{kind = "spawn_blueprint", blueprint = "Crate", x = 1011, z = 1008},`, `{kind = "claim_land", x = %d, z = 0},`
	got := k.does(crate + crate + `{kind = "create_blueprint", design = {name = "A", parts = {{}}}},` +
		fmt.Sprintf(claim+claim, 500, 600))
	for i, words := range []string{"", "MaxEntitiesPerPlayer (2)", "MaxDesignsPerPlayer (1)", "",
		"MaxClaimedChunksPerPlayer (2)"} {
		if !strings.Contains(got[i].Error, words) || words == "" && got[i].Error != "" {
			t.Errorf("action %d gave %+v", i+1, got[i])
		}
	}
	k.Refused(&wire.CreateAgent{Name: "Two", Brain: "dummy"}, wire.OverLimit, "MaxAgentsPerPlayer (1)")
	k.Refused(&wire.DemolishEntity{Entity: k.agent.Body}, wire.Forbidden, "never demolished")
	k.Refused(&wire.OfferItems{To: got[0].Entity, Take: wire.Items{"plank": 1}}, wire.Invalid, "not a player's body")
	k.Must(&wire.TransferItems{From: got[0].Entity, To: k.agent.Body, Items: wire.Items{"plank": 4}})
	k.Must(&wire.RemoveAgent{Agent: k.agent.ID})
	k.Restart()
	k.Must(&wire.DemolishEntity{Entity: got[0].Entity})
	k.Must(&wire.ReleaseLand{At: testworld.At(500, 0)})
	if k.Holds(k.Body) != "10 plank" || len(k.World.Agents.Living()) > 0 || k.World.Owned(k.Owner()) != 1 ||
		k.World.Claims.ChunksHeld(k.ID) != 1 {
		t.Errorf("ada holds %s, and owns %d", k.Holds(k.Body), k.World.Owned(k.Owner()))
	}
}

func TestABrainThatWillNotLoadMakesNoAgent(t *testing.T) {
	ada := testworld.New(t).Join("ada")
	ada.Refused(&wire.CreateAgent{Name: "A"}, wire.Invalid, "one of city, dummy, lua, or a script")
	ada.Refused(&wire.CreateAgent{Name: "A", Brain: "city", Script: "\nend"}, wire.Invalid, "brain.lua:2:")
	ada.Refused(&wire.CreateAgent{Name: "A", Script: "x=1" + strings.Repeat(" ", 65536)}, wire.OverLimit,
		"MaxScriptSizeBytes (65536)")
}
