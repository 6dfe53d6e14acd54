package mcp_test

import (
	"strings"
	"testing"
)

func TestAModelCommandsAGroup(t *testing.T) {
	s := serve(t)
	ada, bob := s.join("ada"), s.join("bob")
	design := guid(t, ada.must("world_create_design",
		`{"name": "Pony", "parts": [{"position": [0, 0.5, 0]}], "capability": {"speed": 12, "computer": true}}`).at("designId"))
	first, second := ada.build(design, 80, 16), ada.build(design, 84, 16)
	const all = `"within": {"x": 80, "z": 16, "radius": 250}`

	ada.call("world_move_group", `{"x": 90, "z": 16}`).refused("either entityIds or within")
	ada.call("world_stop_group", `{"entityIds": [%q], %s}`, first, all).refused("either entityIds or within")
	ada.call("world_stop_group", `{"within": {"x": 80, "z": 16}}`).refused("within.radius is missing")
	ada.call("world_move_group", `{%s, "x": 9000, "z": 16}`, all).refused("MaxGroupMeters")
	bob.call("world_move_group", `{%s, "x": 90, "z": 16}`, all).refused("Nothing that you control")

	order := ada.must("world_move_group", `{%s, "x": 900, "z": 16, "spread": 5}`, all).has("sent", "2").at("orderId")
	ada.must("world_inspect", `{"entityId": %q}`, first).says("Of 2 sent, 2 are under way").
		has("order.orderId", order, "order.places.0.x", "900", "order.places.0.radius", "5")
	bob.must("world_inspect", `{"entityId": %q}`, first).has("order", "")

	places := `{"x": 80, "z": 40, "waitSeconds": 30}` + strings.Repeat(`, {"x": 99.125, "z": 16.125}`, 63)
	ada.must("world_set_routine", `{"entityIds": [%q, %q], "places": [%s]}`, first, second, places).has("sent", "2")
	ada.must("world_inspect", `{"entityId": %q}`, first).says("place 1 of 64", "Set full").
		has("order.routine", "true", "order.places.0.waitSeconds", "30")
	ada.long("world_inspect", `{"entityId": %q, "full": true}`, first).has("order.places.#", "64")
	ada.must("world_look", `{"x": 80, "z": 16, "radius": 128, "owner": "me", "type": "building"}`).says("on a routine").
		has("entities.0.follows", "routine")

	ada.must("world_stop_group", `{%s}`, all).has("stopped", "2")
	ada.must("world_inspect", `{"entityId": %q}`, first).has("order", "")

	ada.must("world_set_followers", `{"machineId": %q, %s}`, first, all).has("followers", "1")
	count := `{"entityId": %q, "path": "/a.lua", "source": "print('there are', #world.followers())", "start": true}`
	ada.must("world_write_script", count, first).says("there are\\t1")
	ada.must("world_set_followers", `{"machineId": %q, "entityIds": []}`, first).has("followers", "0")
}
