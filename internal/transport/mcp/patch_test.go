package mcp_test

import (
	"strings"
	"testing"

	"github.com/throng/throng/internal/design/shipped"
)

func TestAnInnIsSavedBuiltAndPatchedInPlace(t *testing.T) {
	m := serve(t).join("ada")
	const floors = `Floors: y 0.2, 3.2 can be walked to with "hall--front--door" open.`
	inn := m.long("world_guide", `{"topic": "inn"}`).at("text")
	m.long("world_preview_design", inn).says(floors, "nothing amiss")
	first := m.must("world_create_design", inn).says(floors).
		has("floors.1.y", "3.2", "floors.1.reach", "all").at("designId")
	built := m.build(guid(t, first), 80, 16)

	second := m.must("world_patch_design", `{"designId": %q, "change": [{"id": "sign", "text": "The Swan"}]}`, first).
		has("outcome", "revised").says("world_upgrade_entity").at("designId")
	m.call("world_patch_design", `{"designId": %q, "remove": ["lamp"]}`, first).refused(second, "would be lost")
	m.call("world_patch_design", `{"designId": %q, "remove": ["lmap"]}`, second).refused(`no part "lmap"`)
	m.must("world_patch_design", `{"designId": %q, "upgrade": true}`, first).has("upgraded", "1", "designId", second)
	third := m.must("world_patch_design", `{"designId": %q, "remove": ["stairs"], "upgrade": true}`, second).
		has("upgraded", "1", "floors.1.reach", "none").says("y 3.2 cannot be walked to").at("designId")
	m.must("world_inspect", `{"entityId": %q}`, built).has("designId", third)

	m.must("world_write_script", `{"entityId": %q, "path": "/notes.lua", "source": "x = 1"}`, built)
	m.must("world_patch_design", `{"designId": %q, "capability": {"computer": false, "run": ""},
		"removeScripts": ["/main.lua"], "upgrade": true}`, third).
		has("outcome", "revised", "upgraded", "0", "failed.0.entityId", built).says("/notes.lua")
	m.must("world_patch_design", `{"designId": "%v", "remove": ["letterbox"], "upgrade": true}`, shipped.Door).
		has("outcome", "forked").says("Nothing was upgraded")
}

func TestADesignIsReadAPieceAtATime(t *testing.T) {
	m := serve(t).join("ada")
	id := m.must("world_create_design", manualFile(t, "examples/inn.json")).at("designId")
	get := func(more string) told { return m.must("world_get_design", `{"designId": %q, %s}`, id, more) }
	if got := get(`"partIds": ["lamp", "chimney"]`); got.count("design.parts.#") != 3 || strings.Contains(got.text, "Open") {
		t.Errorf("a lamp, its image and a chimney are %s", got.text)
	}
	get(`"field": "Capability"`).has("design.capability.verb", "Open")
	get(`"field": "part_ids", "partIds": ["roof"]`).has("partIds.2", "roof--gable--2")
	get(`"scriptPath": "/main.lua", "skip": 3`).has("script.source", "end)")
	get(`"field": "includes", "skip": 9`)
	parts := 0
	for more := true; more; {
		got := m.must("world_get_design", `{"designId": %q, "field": "parts", "skip": %d}`, id, parts)
		parts, more = parts+got.count("design.parts.#"), strings.Contains(got.text, "left out")
	}
	if parts != 84 {
		t.Errorf("its pages hold %d parts", parts)
	}
	for more, words := range map[string]string{
		`"partIds": ["sing"]`: `no part "sing"`, `"scriptPath": "/a"`: `It has "/main.lua"`, `"field": "roof"`: "not one of name",
		`"scriptPath": "/main.lua", "field": "name"`: "Give one of",
	} {
		m.call("world_get_design", `{"designId": %q, %s}`, id, more).refused(words)
	}
}
