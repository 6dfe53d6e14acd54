package action_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/account"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

const oakham = "Oakham"

// oakhamLand is far enough out to be closed.
var oakhamLand = wire.AccessSubject{At: testworld.At(336, 16)}

// foundOakham returns its owner and two members. It has the chunk from X 320, Z 0.
func foundOakham(t *testing.T, sets ...string) (r *testworld.Harness, ada, bob, cyd *testworld.Player) {
	t.Helper()
	r = testworld.New(t, append(sets, "World.ViewRadiusChunks=1", "Chat.PlayerBurst=100")...)
	ada, bob, cyd = r.Join("ada"), r.Join("bob"), r.Join("cyd")
	ada.Must(&wire.CreateGroup{Name: oakham})
	for _, p := range []*testworld.Player{bob, cyd} {
		ada.Must(&wire.InviteToGroup{Group: "group:OAKHAM", Player: p.LoginName})
		p.Must(&wire.JoinGroup{Group: oakham})
	}
	ada.Must(&wire.ClaimLand{Chunks: []components.Chunk{{X: 10}}, Group: oakham})
	return r, ada, bob, cyd
}

func storeIsSound(t *testing.T, r *testworld.Harness) {
	t.Helper()
	r.Step(2)
	if verdict, err := world.Check(t.Context(), r.Store, nil); err != nil || len(verdict.Problems) > 0 {
		t.Fatal(verdict, err)
	}
}

func TestAMemberWhoLeavesCanChangeNothing(t *testing.T) {
	r, ada, bob, cyd := foundOakham(t)
	crate, razed := bob.Build(shipped.Crate, 330, 10), bob.Build(shipped.Crate, 334, 10)
	bob.Must(&wire.DemolishEntity{Entity: razed})
	own := cyd.Build(shipped.Crate, 310, 10)
	cyd.Must(&wire.GrantAccess{
		To: "group:oakham", Permissions: components.PermitInspect | components.PermitModify,
		AccessSubject: wire.AccessSubject{Entity: own},
	})
	bob.Must(&wire.RenameEntity{Entity: own, Name: "Shared"})
	ada.Must(&wire.SetPublicAccess{AccessSubject: oakhamLand})
	bob.Stand(312, 20)
	view := bob.Watch(false)
	bob.Must(&wire.MoveEntity{Target: testworld.At(335, 20)})
	r.Step(4)
	if seen := view.View().Entities; seen[crate].Components.Inventory == nil || seen[own].Components.Inventory == nil {
		t.Fatal("a member does not see into the crates")
	}

	bob.Must(&wire.LeaveGroup{Group: oakham})
	r.Step(2)
	if seen := view.View().Entities; seen[crate].Components.Inventory != nil || seen[own].Components.Inventory != nil {
		t.Error("the crates are still seen into")
	}
	if m := bob.AtRest(bob.Body).Components.Movement; m.Blocked.Value.Reason != components.BlockClosedLand {
		t.Errorf("the walk ended as %+v", m)
	}
	for range 2 {
		bob.Refused(&wire.SpawnBlueprint{BlueprintID: shipped.Crate, At: oakhamLand.At}, wire.Forbidden, "group:Oakham")
		bob.Refused(&wire.DemolishEntity{Entity: crate}, wire.Forbidden, "Destroy")
		bob.Refused(&wire.RenameEntity{Entity: own, Name: "Mine"}, wire.Forbidden, "Modify")
		bob.Refused(&wire.Undo{}, wire.Forbidden, "which you are not in")
		bob.Refused(&wire.JoinGroup{Group: oakham}, wire.Forbidden, "invitation")
		bob.Refused(&wire.Say{Scope: components.ChatGroup, To: oakham, Text: "hi"}, wire.Forbidden, "not in")
		r.Recover(r.Wreck(rand.New(rand.NewPCG(1, 1))))
		bob.Inspect(crate)
	}
	bob.Must(&wire.Undo{Skip: true})
	bob.Must(&wire.Undo{Skip: true})
	bob.Refused(&wire.Undo{}, wire.Forbidden, "It now belongs to group:Oakham")
	cyd.Must(&wire.RenameEntity{Entity: crate, Name: "Ours"})
	storeIsSound(t, r)
}

func TestWhatEachRoleMayDo(t *testing.T) {
	r, ada, bob, cyd := foundOakham(t)
	r.Join("dan")
	crate := bob.Build(shipped.Crate, 330, 10)
	forAdmins := []wire.Action{
		&wire.InviteToGroup{Group: oakham, Player: "dan"}, &wire.RemoveFromGroup{Group: oakham, Player: "cyd"},
		&wire.ClaimLand{Chunks: []components.Chunk{{X: 11}}, Group: oakham}, &wire.SetPublicAccess{AccessSubject: oakhamLand},
		&wire.TransferOwnership{Entity: crate, To: "bob"}, &wire.TransferLand{At: oakhamLand.At, To: "bob"},
	}
	for _, asked := range forAdmins {
		bob.Refused(asked, wire.Forbidden, "")
	}
	ada.Must(&wire.SetGroupRole{Group: oakham, Player: "bob", Role: components.RoleAdmin})
	for _, asked := range forAdmins {
		bob.Must(asked)
	}
	if r.World.Claims.ChunksHeld(ada.ID) != 1 || r.World.Claims.ChunksHeld(bob.ID) != 1 ||
		bob.Inspect(crate).Owner != bob.Owner() {
		t.Error("the land and the crate did not pass to the admin")
	}
	cyd.Refused(&wire.LeaveGroup{Group: oakham}, wire.NotFound, "not in")
	bob.Refused(&wire.RemoveFromGroup{Group: oakham, Player: "ada"}, wire.Forbidden, "owner")
	bob.Refused(&wire.DisbandGroup{Group: oakham}, wire.Forbidden, "Only the owner")
	bob.Refused(&wire.TakeOverGroup{Group: oakham}, wire.Forbidden, "not been offered")
	ada.Refused(&wire.LeaveGroup{Group: oakham}, wire.Conflict, "take it over")
	if bob.Must(&wire.LeaveGroup{Group: oakham}); len(ada.Must(&wire.ListGroups{}).Groups[0].Invited) != 0 {
		t.Error("an invitation outlasted the admin who made it")
	}
	storeIsSound(t, r)
}

func TestAGroupCountsAgainstItsOwnersQuotas(t *testing.T) {
	r, ada, bob, cyd := foundOakham(t, "Limits.MaxEntitiesPerPlayer=2", "Limits.MaxClaimedChunksPerPlayer=1",
		"Limits.MaxChunksPerClaim=1")
	ada.Must(&wire.CreateGroup{Name: "Second"})
	ada.Refused(&wire.ClaimLand{Chunks: []components.Chunk{{X: 11}}, Group: "Second"}, wire.OverLimit, "MaxClaimedChunks")
	machine := bob.Machine(330, 10, "")
	bob.Run(machine, `print(world.nameOf(world.self().owner)) schedule.every(9, function() end)`)
	bob.Build(shipped.Crate, 334, 10)
	bob.Refused(&wire.SpawnBlueprint{BlueprintID: shipped.Crate, At: oakhamLand.At}, wire.OverLimit, "ada owns 2 things")
	own := cyd.Build(shipped.Crate, 100, 10)
	cyd.Refused(&wire.TransferOwnership{Entity: own, To: "group:Oakham"}, wire.OverLimit, "ada owns 2 things")

	ada.Must(&wire.SetGroupRole{Group: oakham, Player: "cyd", Role: components.RoleOwner})
	cyd.Refused(&wire.TakeOverGroup{Group: oakham}, wire.OverLimit, "MaxEntitiesPerPlayer")
	cyd.Must(&wire.DemolishEntity{Entity: own})
	charges := func(p *testworld.Player) [5]int {
		w := r.World
		return [...]int{
			w.Owned(p.Owner()), w.ThingBytes(p.ID), w.DiskUsed(p.ID), w.Claims.ChunksHeld(p.ID),
			len(w.Processes.OfPlayer(p.ID)),
		}
	}
	want := charges(ada)
	cyd.Must(&wire.TakeOverGroup{Group: oakham})
	ada.Must(&wire.LeaveGroup{Group: oakham})
	r.Prints(machine, "group:Oakham")
	if got := charges(cyd); got != want || min(want[0], want[1], want[2], want[3], want[4]) == 0 ||
		charges(ada) != [5]int{} || charges(bob) != [5]int{} {
		t.Errorf("ada was charged %v. Now cyd is charged %v, ada %v and bob %v", want, got, charges(ada), charges(bob))
	}
	ada.Refused(&wire.DemolishEntity{Entity: machine}, wire.Forbidden, "Destroy")
	storeIsSound(t, r)
}

func TestABannedOwnerDoesNotStrandAGroup(t *testing.T) {
	r, ada, bob, cyd := foundOakham(t)
	ada.Must(&wire.SetGroupRole{Group: oakham, Player: "bob", Role: components.RoleAdmin})
	r.Do(action.Operator, action.Amend(ada.ID, func(a *account.Account) error {
		a.Ban = &account.Sanction{}
		return nil
	}), func(wire.Result) {})
	r.Step(1)
	cyd.Refused(&wire.TakeOverGroup{Group: oakham}, wire.Forbidden, "not been offered")
	bob.Must(&wire.TakeOverGroup{Group: oakham})
	bob.Must(&wire.RemoveFromGroup{Group: oakham, Player: "ada"})
	storeIsSound(t, r)
}

func TestDisbandingLosesNothingAndANameInheritsNothing(t *testing.T) {
	r, ada, bob, cyd := foundOakham(t)
	crate, own := bob.Build(shipped.Crate, 330, 10), cyd.Build(shipped.Crate, 100, 10)
	shared := wire.AccessSubject{Entity: own}
	granted := cyd.Must(&wire.GrantAccess{To: "group:Oakham", Permissions: components.PermitModify, AccessSubject: shared})
	bob.Refused(&wire.CreateGroup{Name: "OAKHAM"}, wire.Conflict, "taken")
	bob.Refused(&wire.CreateGroup{Name: "Оakham"}, wire.Invalid, "ASCII") // a Cyrillic O
	ada.Must(&wire.DisbandGroup{Group: oakham})
	r.Restart()
	bob.Must(&wire.CreateGroup{Name: oakham})
	bob.Refused(&wire.RenameEntity{Entity: own, Name: "Mine"}, wire.Forbidden, "Modify")
	bob.Refused(&wire.RenameEntity{Entity: crate, Name: "Mine"}, wire.Forbidden, "Modify")
	cyd.Must(&wire.RevokeAccess{To: granted.Grant.To.String(), AccessSubject: shared})
	if held := r.World.Claims.At(components.Chunk{X: 10}); held.Owner != ada.Owner() {
		t.Errorf("the land is %v's", held.Owner)
	}
	storeIsSound(t, r)
	ada.Must(&wire.DemolishEntity{Entity: crate})
	storeIsSound(t, r)
}

func TestInvitationsWaitAndAreBounded(t *testing.T) {
	r := testworld.New(t, "World.ViewRadiusChunks=1")
	ada := r.Join("ada")
	for i := range action.MaxInvitationsPerPlayer + 1 {
		host := r.Join(fmt.Sprint("host", i))
		host.Must(&wire.CreateGroup{Name: host.LoginName})
		if invite := (&wire.InviteToGroup{Group: host.LoginName, Player: "ada"}); i < action.MaxInvitationsPerPlayer {
			host.Must(invite)
		} else {
			host.Refused(invite, wire.OverLimit, "MaxInvitationsPerPlayer")
		}
	}
	r.Restart()
	view := ada.Watch(false)
	if r.Step(2); len(testworld.News[*wire.GroupUpdate](view)) != action.MaxInvitationsPerPlayer {
		t.Error("the invitations were not sent on connecting")
	}
	crate := wire.AccessSubject{Entity: ada.Build(shipped.Crate, 100, 10)}
	for i := range action.MaxGroupGrants {
		ada.Must(&wire.GrantAccess{To: fmt.Sprint("group:host", i), Permissions: components.PermitUse, AccessSubject: crate})
	}
	ada.Refused(&wire.GrantAccess{To: "group:host9", Permissions: components.PermitUse, AccessSubject: crate},
		wire.OverLimit, "MaxGroupGrants")
}

func TestAMembersRightsTakeNoAllocation(t *testing.T) {
	r, _, bob, _ := foundOakham(t)
	var rights components.Permission
	allocations := testing.AllocsPerRun(10, func() {
		rights = access.Rights(r.World.Party(bob.Owner()), r.World.Claims.Subject(components.Chunk{X: 10}))
	})
	if allocations != 0 || rights != access.Grantable {
		t.Errorf("%v took %v allocations", rights, allocations)
	}
}
