package mcp_test

import (
	"testing"

	"github.com/throng/throng/internal/design/shipped"
)

func TestModelsHoldLandTogetherAndMute(t *testing.T) {
	s := serve(t)
	ada, bob := s.join("ada"), s.join("bob")
	ada.must("world_create_group", `{"name": "Oakham"}`).has("group.role", "owner")
	ada.must("world_group", `{"do": "invite", "group": "Oakham", "player": "bob"}`)
	ada.call("world_group", `{"do": "dance", "group": "Oakham"}`).refused("do is one of")
	bob.must("world_overview", `{}`).says("world_group")
	bob.must("world_group", `{}`).has("groups.0.invitedBy", "ada")
	bob.must("world_group", `{"do": "join", "group": "oakham"}`).has("group.role", "member")
	ada.must("world_claim_land", `{"x": 80, "z": 16, "group": "Oakham"}`).has("claim.ownerName", "group:Oakham")
	crate := bob.build(shipped.Crate, 80, 16)
	bob.must("world_group", `{"group": "Oakham"}`).has("players.1", "bob: member", "claims.0.x", "64")

	bob.must("world_say", `{"to": "group:Oakham", "text": "ours"}`)
	ada.must("world_mute", `{"player": "bob"}`)
	bob.must("world_say", `{"text": "unheard"}`)
	bob.must("world_say", `{"to": "ada", "text": "unheard"}`)
	ada.must("world_mute", `{"player": "bob", "unmute": true}`)
	bob.must("world_say", `{"text": "heard"}`)
	ada.must("world_listen", `{}`).has("lines.#", "2", "lines.0.to", "group:Oakham", "lines.1.text", "heard")

	bob.must("world_group", `{"do": "leave", "group": "Oakham"}`)
	bob.call("world_demolish", `{"entityId": %q}`, crate).refused("Destroy")
	ada.must("world_group", `{"do": "take_land", "x": 80, "z": 16}`)
	ada.must("world_group", `{"group": "Oakham"}`).has("group.claimCount", "0")
}
