package mcp_test

import "testing"

func TestWhatIsPlantedIsSeenByALookAndByAnAgent(t *testing.T) {
	ada := serve(t).join("ada")
	ada.must("world_claim_land", `{"x": 80, "z": 16}`)
	tree := ada.must("world_plant", `{"x": 80, "z": 16, "species": "willow"}`).has("name", "Willow").at("entityId")
	ada.must("world_look", `{"x": 82, "z": 16}`).says(tree)
	ada.call("world_plant", `{"x": 84, "z": 16, "species": "elm"}`).refused().says("Cactus")
	brain := `function think(w) for _, seen in ipairs(w.nearby) do print(seen.id) end end`
	body := ada.must("world_create_agent", `{"name": "Spy", "x": 84, "z": 16, "script": %q}`, brain).at("body")
	ada.until(tree, "world_machine", `{"entityId": %q, "full": true}`, body)
}
