package mcp_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/wire"
)

// attempt is one change to somebody's property, as each transport spells it.
type attempt struct {
	tool, arguments string
	socket          wire.Action
	brain           string // none if no brain asks for it here
	granted         bool   // a grant allows it, and it leaves the thing standing
}

const cart = `{"name": "Cart", "parts": [{"position": [0, 0.5, 0]}],
	"scripts": [{"path": "/a.lua",
		"source": "world.declareSetting{name = 'a', kind = 'flag'} schedule.every(1e6, print)"}],
	"capability": {"speed": 1, "slots": 4, "stock": [{"item": "plank", "count": 9}], "verb": "Push", "computer": true, "run": "/a.lua"}}`

func attemptsOn(t *testing.T, thing, tree string) []attempt {
	id, here, far := components.EntityID(guid(t, thing)), &wire.Place{X: 80, Z: 16}, &wire.Place{X: 400, Z: 16}
	on, plank := `{"entityId": "`+thing+`"`, wire.Items{"plank": 1}
	listed, group := `{"entityIds": ["`+thing+`"]`, wire.Members{Entities: []components.EntityID{id}}
	lua := func(kind, fields string) string {
		return fmt.Sprintf("{kind = %q, entity = %q, %s}", kind, thing, fields)
	}
	return []attempt{
		{"world_build", fmt.Sprintf(`{"designId": "%v", "x": 80, "z": 16, "dryRun": true}`, shipped.Crate),
			&wire.SpawnBlueprint{BlueprintID: shipped.Crate, At: here},
			`{kind = "spawn_blueprint", blueprint = "Crate", x = 80, z = 16}`, true},
		{"world_build", fmt.Sprintf(`{"designId": "%v", "x": 62, "z": 16}`, shipped.House),
			&wire.SpawnBlueprint{BlueprintID: shipped.House, At: &wire.Place{X: 62, Z: 16}}, "", false},
		{"world_build", fmt.Sprintf(`{"designId": "%v", "x": 98, "z": 16}`, shipped.House),
			&wire.SpawnBlueprint{BlueprintID: shipped.House, At: &wire.Place{X: 98, Z: 16}},
			`{kind = "spawn_blueprint", blueprint = "House", x = 98, z = 16}`, false},
		{"world_place", on + `, "x": 80, "z": 16}`, &wire.PlaceEntity{Entity: id, At: here}, "", true},
		{"world_rename_entity", on + `, "name": "Cart"}`, &wire.RenameEntity{Entity: id, Name: "Cart"}, "", true},
		{"world_transfer_ownership", on + `, "to": "cyd"}`, &wire.TransferOwnership{Entity: id, To: "cyd"}, "", false},
		{"world_use", on + "}", &wire.UseEntity{Entity: id}, lua("use_entity", ""), true},
		{"world_transfer_items", `{"from": "` + thing + `", "items": {"plank": 1}}`,
			&wire.TransferItems{From: id, Items: plank},
			`{kind = "transfer_items", from = "` + thing + `", items = {plank = 1}}`, true},
		{"world_discard_items", `{"from": "` + thing + `", "items": {"plank": 1}}`,
			&wire.DiscardItems{From: id, Items: plank},
			`{kind = "discard_items", from = "` + thing + `", items = {plank = 1}}`, true},
		{"world_exchange_items", `{"to": "` + thing + `", "take": {"plank": 1}}`, &wire.ExchangeItems{To: id, Take: plank},
			"", true},
		{"world_write_script", on + `, "path": "/b.lua", "source": "print(1)"}`,
			&wire.ProgramEntity{Entity: id, Path: "/b.lua", Source: "print(1)"},
			lua("program_entity", `path = "/b.lua", source = "print(1)"`), true},
		{"world_write_script", on + `, "path": "/b.lua", "delete": true}`, &wire.DeleteFile{Entity: id, Path: "/b.lua"},
			"", true},
		{"world_set_setting", on + `, "name": "a"}`, &wire.SetSetting{Entity: id, Name: "a"}, "", true},
		{"world_stop_script", on + "}", &wire.StopScript{Entity: id}, "", true},
		{"world_start_script", on + `, "path": "/a.lua"}`, &wire.StartScript{Entity: id, Path: "/a.lua"},
			lua("start_script", `path = "/a.lua"`), true},
		{"world_upgrade_entity", on + "}", &wire.UpgradeEntity{Entity: id}, "", false},
		{"world_machine", on + "}", &wire.ReadMachine{Entity: id}, "", true},
		{"world_demolish", on + "}", &wire.DemolishEntity{Entity: id}, lua("demolish_entity", ""), false},
		{"world_clear_natural", `{"entityId": "` + tree + `"}`, &wire.RemoveNatural{Entity: guid(t, tree)},
			`{kind = "remove_natural", entity = "` + tree + `"}`, false},
		{"world_plant", `{"x": 80, "z": 16, "species": "pINE"}`, &wire.Plant{At: here, Species: components.SpeciesPine},
			`{kind = "plant", x = 80, z = 16, species = "pine"}`, false},
		{"world_claim_land", `{"x": 80, "z": 16}`, &wire.ClaimLand{Chunks: []components.Chunk{{X: 2}}},
			`{kind = "claim_land", x = 80, z = 16}`, false},
		{"world_shape_terrain", `{"x": 80, "z": 16, "radius": 1, "mode": "smooth"}`,
			&wire.ShapeTerrain{At: here, RadiusMeters: 1, Mode: new(components.TerrainSmooth)},
			`{kind = "shape_terrain", x = 80, z = 16, radiusMeters = 1, mode = "smooth"}`, true},
		{"world_release_land", `{"x": 80, "z": 16}`, &wire.ReleaseLand{At: here},
			`{kind = "release_land", x = 80, z = 16}`, false},
		{"world_return_entity", on + "}", &wire.ReturnEntity{Entity: id}, lua("return_entity", ""), false},
		{"world_return_home", `{"x": 80, "z": 16}`, &wire.ReturnHome{At: here}, "", false},
		{"world_set_access", on + `, "permissions": ["handle"]}`,
			&wire.SetPublicAccess{Permissions: components.PermitHandle, AccessSubject: wire.AccessSubject{Entity: id}},
			lua("set_public_access", `permissions = {"handle"}`), false},
		{"world_set_access", `{"x": 80, "z": 16, "to": "dee", "permissions": ["build"]}`,
			&wire.GrantAccess{To: "dee", Permissions: components.PermitBuild, AccessSubject: wire.AccessSubject{At: here}},
			`{kind = "grant_access", x = 80, z = 16, to = "dee", permissions = {"build"}}`, false},
		{"world_create_agent", `{"name": "Spy", "brain": "dummy", "x": 400, "z": 16}`,
			&wire.CreateAgent{Name: "Spy", Brain: "dummy", At: far}, "", false},
		{"world_move_group", listed + `, "x": 0, "z": 0}`, &wire.MoveGroup{Members: group, Target: &wire.Place{}},
			"", false},
		{"world_set_routine", listed + `, "places": [{"x": 0, "z": 0}]}`,
			&wire.SetRoutine{Members: group, Places: []wire.RoutinePlace{{}}}, "", false},
		{"world_stop_group", listed + "}", &wire.StopGroup{Members: group}, "", false},
		{"world_set_followers", listed + `, "machineId": "` + thing + `"}`, &wire.SetFollowers{Machine: id, Members: group},
			"", false},
		{"world_move", on + `, "stop": true}`, &wire.StopEntity{Entity: id}, "", false},
		{"world_move", on + `, "x": 0, "z": 0}`, &wire.MoveEntity{Entity: id, Target: &wire.Place{}},
			lua("move_entity", "x = 0, z = 0"), false},
	}
}

// refusedEverywhere expects each attempt to be refused in the same words by MCP, by the socket and to an agent.
func (m *model) refusedEverywhere(attempts []attempt) {
	m.t.Helper()
	socket := m.socket()
	var plan, want []string
	var calls sync.WaitGroup
	defer calls.Wait()
	for _, a := range attempts {
		result := socket(a.socket)
		if result.Code != wire.Forbidden && result.Code != wire.Conflict {
			m.t.Errorf("%s by socket gave %q (%s)", a.tool, result.Error, result.Code)
		}
		calls.Go(func() { m.call(a.tool, a.arguments).refused().has("error", result.Error, "code", string(result.Code)) })
		if a.brain != "" {
			plan, want = append(plan, a.brain), append(want, result.Error)
		}
	}
	const mostPrinted = 15 // by one thought, beside its last line
	for from := 0; from < len(plan); from += mostPrinted {
		to := min(from+mostPrinted, len(plan))
		m.agentIsRefused(plan[from:to], want[from:to])
	}
}

func (m *model) agentIsRefused(plan, want []string) {
	m.t.Helper()
	brain := `function think(world)
		if world.trigger == "created" then return {actions = {` + strings.Join(plan, ", ") + `}} end
		for _, result in ipairs(world.lastResults) do print(result.error) end
		print("that is all")
	end`
	body := m.must("world_create_agent", `{"name": "Proxy", "script": %s}`, jsonOf(m.t, brain)).at("body")
	printed := m.until("that is all", "world_machine", `{"entityId": %q, "full": true}`, body)
	for i, sentence := range want {
		printed.has(fmt.Sprintf("output.%d.text", i), sentence)
	}
}

// fence claims the two plots, closes the far one, and seals a thing against everybody.
func (m *model) fence(thing string) {
	m.t.Helper()
	m.must("world_claim_land", `{"chunks": [{"x": 12, "z": 0}]}`)
	m.must("world_set_access", `{"x": 400, "z": 16, "permissions": []}`).has("claim.public.#", "0")
	m.must("world_claim_land", `{"x": 80, "z": 16}`)
	m.must("world_set_access", `{"entityId": %q, "permissions": [], "sealed": true}`, thing)
}

func TestNoDoorGetsRoundAClaim(t *testing.T) {
	s := serve(t, "World.Terrain=Natural", "World.Seed=7", "World.Speed=Faster", "Limits.PromptLifetime=86400",
		"Limits.MaxAgentActionsPerThought=16")
	ada, bob, cyd := s.join("ada"), s.join("bob"), s.join("cyd")
	s.join("dee")
	design := ada.must("world_create_design", cart).at("designId")
	thing := ada.build(guid(t, design), 80, 16)
	ada.fence(thing)
	tree := ada.must("world_look", `{"x": 80, "z": 16, "radius": 15, "type": "Tree"}`).at("entities.0.entityId")
	attempts := attemptsOn(t, thing, tree)
	untouched := func(owner, intruder *model, attempts []attempt) {
		t.Helper()
		state := func() string {
			return owner.long("world_inspect", `{"entityId": %q}`, thing).text +
				owner.long("world_machine", `{"entityId": %q}`, thing).text +
				owner.long("world_inspect", `{"x": 80, "z": 16}`).text +
				owner.long("world_history", `{"x": 82, "z": 16, "radius": 17}`).text
		}
		before := state()
		if intruder.refusedEverywhere(attempts); state() != before {
			t.Errorf("%s changed\n%s\nto\n%s", intruder.name, before, state())
		}
	}

	agent := ada.must("world_create_agent", `{"name": "Own", "script": "function think() end"}`).at("agent")
	handover := ada.socket()(&wire.TransferOwnership{Entity: guid(t, thing), To: "cyd"}).PromptID
	bob.must("world_create_group", `{"name": "Squatters"}`)
	personal := []attempt{
		{tool: "world_group", arguments: `{"do": "give_land", "group": "Squatters", "x": 80, "z": 16}`,
			socket: &wire.TransferLand{At: &wire.Place{X: 80, Z: 16}, To: "group:Squatters"}},
		{tool: "world_delete_design", arguments: `{"designId": "` + design + `"}`,
			socket: &wire.DeleteBlueprint{BlueprintID: guid(t, design)}},
		{tool: "world_instruct_agent", arguments: `{"agent": "` + agent + `", "forget": true}`,
			socket: &wire.InstructAgent{Agent: guid(t, agent), Forget: true}},
		{tool: "world_remove_agent", arguments: `{"agent": "` + agent + `"}`,
			socket: &wire.RemoveAgent{Agent: guid(t, agent)}},
	}
	untouched(ada, bob, append(personal, attempts...))
	bob.call("world_answer", `{"promptId": "%v", "option": 1}`, handover).refused("No question")

	bob.must("world_move", `{"x": 80, "z": 19, "route": true, "wait": true}`).has("state", "arrived")
	subjects := []string{`"entityId": "` + thing + `"`, `"x": 80, "z": 16`}
	for _, subject := range subjects {
		ada.must("world_set_access", `{%s, "to": "BOB", "permissions": ["Use", "BUILD", "modify", "destroy", "program", "handle"]}`, subject)
	}
	for _, a := range attempts {
		if a.granted {
			bob.must(a.tool, a.arguments)
		}
	}
	for _, subject := range subjects {
		ada.must("world_set_access", `{%s, "to": "bob", "revoke": true}`, subject)
	}
	bob.must("world_return_home", `{}`) // so that the next agent is not made on the claim
	untouched(ada, bob, attempts)

	cyd.call("world_answer", `{"promptId": "%v", "option": 1}`, handover).refused("has had items taken out")
	handover = ada.socket()(&wire.TransferOwnership{Entity: guid(t, thing), To: "cyd"}).PromptID
	cyd.must("world_answer", `{"promptId": "%v", "option": 1}`, handover)
	ada.must("world_listen", `{}`).has("offers.0.outcome", "accepted")
	ada.must("world_release_land", `{"x": 80, "z": 16}`)
	ada.must("world_release_land", `{"x": 400, "z": 16}`)
	cyd.fence(thing)
	untouched(cyd, ada, attempts)

	list, err := ada.ListTools(t.Context(), nil)
	check(t, err)
	// All but the first touch nobody else's property.
	tried := []string{
		"world_answer", "world_join", "world_say", "world_set_body", "world_create_design", "world_offer_items",
		"world_travel", "world_undo", "world_patch_design", "world_create_group", "world_mute",
	}
	for _, a := range append(personal, attempts...) {
		tried = append(tried, a.tool)
	}
	for _, tool := range list.Tools {
		if !tool.Annotations.ReadOnlyHint && !slices.Contains(tried, tool.Name) {
			t.Errorf("%s changes the world, and was not tried", tool.Name)
		}
	}

	cyd.call("world_demolish", `{"entityId": %q}`, tree).refused("Use world_clear_natural.")
	cyd.call("world_clear_natural", `{"entityId": %q}`, thing).refused("Use world_demolish.")
	cyd.must("world_clear_natural", `{"entityId": %q}`, tree)
	cyd.must("world_demolish", `{"entityId": %q}`, thing)
	cyd.must("world_inspect", `{}`).has("components.inventory.Stacks.0.Count", "6")
}
