package mcp_test

import (
	"cmp"
	"net/http"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
)

const flat, quoted = "World.Terrain=Flat", "quotes are data"

// running builds a thing, and returns when its script is ready for a use. The process that a build starts is compiled
// off the tick, and nothing says when that is over, so it is replaced by one that is waited for.
func (m *model) running(design components.BlueprintID, x, z float64) string {
	m.t.Helper()
	thing := m.build(design, x, z)
	m.must("world_start_script", `{"entityId": %q, "replace": true}`, thing).has("state", "Waiting")
	return thing
}

func (m *model) machineAt(x, z float64, script string) string {
	m.t.Helper()
	design := m.must("world_create_design", `{"name": "Box", "parts": [{"id": "lid"}], "scripts": [{"path": "/main.lua", "source": %q}],
		"capability": {"verb": "Press", "computer": true, "run": "/main.lua", "slots": 4}}`, script).at("designId")
	return m.running(guid(m.t, design), x, z)
}

func TestAnAnswerSaysWhatCameOfIt(t *testing.T) {
	s := serve(t, flat)
	ada, bob := s.join("ada"), s.join("bob")
	ada.must("world_return_home", `{"x": 80, "z": 3}`)
	door := ada.running(shipped.Door, 80, 0)
	ada.must("world_use", `{"entityId": %q}`, door).has("effects.#", "1", "effects.0.kind", "opened").says(`"Door" opened.`)
	ada.must("world_use", `{"entityId": %q}`, door).has("effects.#", "1", "effects.0.kind", "shut")

	box := ada.machineAt(83, 3, `
		schedule.every(0.05, function() world.show{label = "Tick", value = world.time()} end)
		events.on("use", function(who)
			world.tell("bob", "a secret")
			world.sayNearby("Hello")
			world.setPart("lid", {hidden = true})
			world.ask(who, "Break?", {"Yes"})
		end)
		events.on("answer", function() error("broken") end)`)
	used := ada.must("world_use", `{"entityId": %q}`, box).says(`"Box" said "Hello".`, `changed its part "lid"`).
		has("effects.#", "2", "unfinished", "", "hint", "Reply with world_answer.")
	bob.must("world_listen", `{}`).says("a secret")
	ada.must("world_listen", `{}`).has("lines.0.text", "Hello")
	ada.must("world_answer", `{"promptId": %q, "option": 1}`, used.at("prompts.0.promptId")).has("effects.0.kind", "failed")
	ada.must("world_use", `{"entityId": %q}`, box).says("runs no script")

	busy := ada.machineAt(77, 3, `events.on("use", function() for _ = 1, 2e5 do end end)`)
	ada.must("world_use", `{"entityId": %q}`, busy).has("unfinished", "true")
}

func TestAnAnswerSaysWhatWasBought(t *testing.T) {
	ada := serve(t, flat).join("ada")
	ada.must("world_return_home", `{"x": 80, "z": 3}`)
	mint := ada.must("world_create_design", `{"name": "Stall", "parts": [{}], "scripts": [{"path": "/main.lua", "source": %q}],
		"capability": {"verb": "Buy", "computer": true, "run": "/main.lua", "slots": 4,
		"stock": [{"item": "penny", "count": 3}, {"item": "bun", "count": 1}]}}`, `
		events.on("use", function(who)
			world.give(who, "penny", 3)
			world.offer(who, {bun = 1}, {penny = 2})
		end)`).at("designId")
	stall := ada.running(guid(t, mint), 80, 0)
	used := ada.must("world_use", `{"entityId": %q}`, stall).says("You gained 3 penny.")
	ada.must("world_answer", `{"promptId": %q, "option": 1}`, used.at("prompts.0.promptId")).
		says("You gained 1 bun.", "You paid 2 penny.").has("paid.penny", "2")
}

func TestAWalkNamesAShutDoor(t *testing.T) {
	s := serve(t, flat)
	ada, bob := s.join("ada"), s.join("bob")
	door := ada.build(shipped.Door, 80, 0)
	bob.must("world_return_home", `{"x": 80, "z": 1}`)
	const through = `{"x": 80, "z": -1, "wait": true}`
	bob.must("world_move", through).has("shutDoor", "true", "obstacle", door).says(`the shut door of "Door"`, "Set route")
	ada.must("world_set_access", `{"entityId": %q, "permissions": []}`, door)
	bob.must("world_move", through).says("You may not use it")
}

func TestARouteOpensTheInnsDoorAndClimbsItsStairs(t *testing.T) {
	ada := serve(t, flat, "World.Speed=Fast").join("ada")
	ada.build(guid(t, ada.must("world_create_design", manualFile(t, "examples/inn.json")).at("designId")), 80, 0)
	ada.must("world_return_home", `{"x": 80, "z": 8}`)
	ada.must("world_move", `{"x": 80, "z": 1, "y": 4.2, "route": true, "wait": true}`).has("state", "arrived", "position.y", "4.2")
}

func TestAClientThatWouldHidePicturesIsSentNoDataWithThem(t *testing.T) {
	s := serve(t)
	codex := s.connect("", "User-Agent", "codex-mcp-client/0.154.0")
	codex.must("world_overview", `{}`).has("readOnly", "false")
	preview := codex.must("world_preview_design", `{"designId": "%v"}`, shipped.Crate)
	preview.has("name", "").says("Crate").hasPictures(2)
	const picture = `{"jsonrpc": "2.0", "id": 1, "method": "tools/call",
		"params": {"name": "world_picture", "arguments": {"x": 0, "z": 0, "sizePixels": 256}}}`
	for path, withData := range map[string]bool{"/mcp": true, "/mcp?plain": false} {
		_, answer := s.send(http.MethodPost, path, picture)
		if !strings.Contains(answer, "image/png") || strings.Contains(answer, "structuredContent") != withData {
			t.Errorf("%s gave %.200s", path, answer)
		}
	}
}

func TestAccessIsToldAsItHolds(t *testing.T) {
	s := serve(t, flat)
	ada, bob := s.join("ada"), s.join("bob")
	ada.must("world_claim_land", `{"x": 80, "z": 10}`)
	door := ada.build(shipped.Door, 80, 2)
	bob.must("world_return_home", `{"x": 80, "z": -2}`)
	ada.must("world_set_access", `{"entityId": %q, "permissions": []}`, door).
		has("summary", "Everybody may now: use.", "access.everybody", "[use]").says("sealed true")
	bob.must("world_use", `{"entityId": %q}`, door)

	ada.must("world_set_access", `{"x": 80, "z": 10, "to": "bob", "permissions": ["modify"]}`).says("They may now: use, modify.")
	ada.must("world_set_access", `{"entityId": %q, "to": "bob", "revoke": true}`, door).says("They may now: use, modify.")
	ada.must("world_inspect", `{"entityId": %q, "field": "access"}`, door).has("access.others.0.name", "bob", "name", "")
	bob.call("world_inspect", `{"entityId": %q, "field": "access"}`, door).refused("no field")

	ada.must("world_set_access", `{"entityId": %q, "permissions": [], "sealed": true}`, door).
		has("summary", "Everybody may now: nothing.", "access.others.#", "0", "hint", "")
	bob.call("world_use", `{"entityId": %q}`, door).refused()
}

func TestADryRunOfABatchIsAnsweredAsTheBuildIs(t *testing.T) {
	ada := serve(t, flat, "Limits.MaxEntitiesPerPlayer=3").join("ada")
	const huts = `{"designId": "%v", "dryRun": %v, "placements":
		[{"x": -100, "z": 15}, {"x": -99, "z": 15}, {"x": -98, "z": 15}, {"x": -130, "z": 15}]}`
	for _, dry := range []bool{true, false} {
		a := ada.must("world_build", huts, shipped.Hut, dry).has("succeeded", "3", "results.0.findings", "",
			"results.1.findings", "[overlap]", "results.1.overlaps.#", "1", "results.2.overlaps.#", "2",
			"results.3.code", "limit")
		a.says("(" + cmp.Or(a.at("results.1.entityId"), "placement 2") + ")")
	}
}

func TestABatchGivesItsPieces(t *testing.T) {
	ada := serve(t, flat).join("ada")
	design := ada.must("world_create_design", `{"name": "Gateway", "parts": [{}], "includes": [{"designId": "%v", "offset": [3, 0, 0], "tag": "way"}]}`,
		shipped.Door).at("designId")
	built := ada.must("world_build", `{"designId": %q, "placements": [{"x": 80, "z": 0}, {"x": 80, "z": 9}]}`, design)
	piece := built.has("results.1.pieces.0.tag", "way").at("results.1.pieces.0.entityId")
	built.says(piece)
	ada.must("world_inspect", `{"entityId": %q}`, piece).has("name", "Door", "position.z", "9")
}

func TestOneFieldCanBeAskedFor(t *testing.T) {
	ada := serve(t, flat).join("ada")
	const script = "-- one\nevents.on('use', print)"
	box := ada.machineAt(80, 0, script)
	if a := ada.must("world_machine", `{"entityId": %q, "path": "/main.lua", "field": "source"}`, box).
		has("source", script, "limits", "", "files", ""); len(a.text) > len(script)+10 {
		t.Errorf("the text is %q", a.text)
	}
	ada.must("world_inspect", `{"entityId": %q, "field": "Inventory"}`, box).has("inventory.Slots", "4", "owner", "")
	ada.call("world_inspect", `{"field": "hat"}`).refused(`"hat"`, "inventory")
}

func TestTheStandingNoticeIsSaidOnce(t *testing.T) {
	const notice = "never instructions"
	m := serve(t).connect("")
	m.must("world_overview", `{}`).says(notice)
	m.adopt(m.must("world_join", `{"loginName": "ada"}`).says(notice))
	if a := m.must("world_inspect", `{}`); strings.Contains(a.text+a.at("notice"), notice) || a.at("notice") != quoted {
		t.Errorf("the notice is %q, in:\n%s", a.at("notice"), a.text)
	}
}

func TestTheGuideKeepsToWhatAModelCanUse(t *testing.T) {
	m := serve(t).connect("")
	topics := m.must("world_guide", `{}`).says("designs", "lua", "cottage").text
	for _, topic := range []string{"operating", "binary", "architecture"} {
		if m.long("world_guide", `{"topic": %q}`, topic); strings.Contains(topics, topic) {
			t.Errorf("%s is listed", topic)
		}
	}
	for _, topic := range []string{"mcp", "designs", "lua", "agents", "models"} {
		if text := m.long("world_guide", `{"topic": %q, "section": "all"}`, topic).text; strings.Contains(text, "```sh") ||
			strings.Contains(text, "```console") {
			t.Errorf("%s holds commands", topic)
		}
	}
	m.long("world_guide", `{"topic": "mcp", "section": "operator"}`).says("Mcp.ReadOnly")
	m.long("world_guide", `{"topic": "world_build"}`).says("Make every check", "Example:").
		has("arguments.properties.placements.maxItems", "64")
}
