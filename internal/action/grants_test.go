package action_test

import (
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func TestAGrantNamesAnOwnAgentAndGivesTheWholeSet(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	crate := thing(ada.Build(shipped.Crate, midX, midZ))
	give := func(to string, may components.Permission) wire.Action {
		return &wire.GrantAccess{To: to, Permissions: may, AccessSubject: crate}
	}
	bob.Must(&wire.CreateAgent{Name: "Picker", Brain: "lua"})
	ada.Refused(give("Picker", components.PermitUse), wire.NotFound, "no player")
	picker := ada.Must(&wire.CreateAgent{Name: "Picker", Brain: "lua"}).Agent.Owner
	ada.Must(give("picker", components.PermitHandle))
	want := components.Grant{To: picker, Permissions: components.PermitUse | components.PermitHandle}
	if got := ada.Must(give("Picker", components.PermitUse)).Grant; *got != want {
		t.Errorf("the grant is %+v", got)
	}
	ada.Must(&wire.CreateAgent{Name: "Picker", Brain: "lua"})
	ada.Refused(give("Picker", components.PermitUse), wire.Conflict, "2 agents")
	ada.Must(&wire.CreateAgent{Name: "bob", Brain: "lua"})
	if got := ada.Must(give("bob", components.PermitUse)).Grant; got.To != bob.Owner() {
		t.Errorf("a player's name went to %v", got.To)
	}
}
