package access

import (
	"testing"

	"github.com/throng/throng/components"
)

func TestAgentsAndTheirPlayers(t *testing.T) {
	party := func(kind components.OwnerKind, id, player byte) Party {
		return Party{components.OwnerID{Kind: kind, ID: [16]byte{id}}, components.PlayerID{player}, nil}
	}
	ada, bob := party(components.OwnerPlayer, 1, 1), party(components.OwnerPlayer, 2, 2)
	agent, sibling := party(components.OwnerAgent, 3, 1), party(components.OwnerAgent, 4, 1)
	namesake := party(components.OwnerAgent, 1, 2) // bob's, with ada's GUID
	of := func(owner Party) *Property { return &Property{Owner: owner} }
	for name, c := range map[string]struct {
		actor   Party
		subject Subject
		want    components.Permission
	}{
		"a player over its agent's thing":   {ada, Subject{Thing: of(agent)}, components.PermitAll},
		"an agent over its player's thing":  {agent, Subject{Thing: of(ada)}, components.PermitNone},
		"an agent over its sibling's thing": {agent, Subject{Thing: of(sibling)}, components.PermitNone},
		"a player over another's agent":     {bob, Subject{Thing: of(agent)}, components.PermitNone},
		"an agent with a player's GUID":     {namesake, Subject{Thing: of(ada)}, components.PermitNone},
		"an agent on its player's land": {
			agent, Subject{Claim: of(ada)}, components.PermitUse | components.PermitBuild,
		},
		"an agent on a stranger's land": {agent, Subject{Claim: of(bob)}, components.PermitNone},
		"nobody over what the world owns": {
			Party{}, Subject{Thing: of(Party{}), Claim: of(Party{})}, components.PermitNone,
		},
		"a holder over a stranger's thing": {
			ada, Subject{Thing: of(bob), Claim: of(ada)}, components.PermitInspect | components.PermitUse,
		},
		"nobody on land that nobody has held": {Party{}, Subject{}, components.PermitUse},
	} {
		if got := Rights(c.actor, c.subject); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}
