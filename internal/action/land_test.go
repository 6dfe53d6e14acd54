package action_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// row claims chunks side by side.
func row(fromX, z int32, count int) *wire.ClaimLand {
	asked := new(wire.ClaimLand)
	for i := range int32(count) {
		asked.Chunks = append(asked.Chunks, components.Chunk{X: fromX + i, Z: z})
	}
	return asked
}

func TestClaimsAreAllOrNothing(t *testing.T) {
	r := testworld.New(t, "Limits.MaxChunksPerClaim=4", "Limits.MaxClaimedChunksPerPlayer=6", "World.RadiusMeters=3200")
	ada, bob := r.Join("ada"), r.Join("bob")
	bob.Build(shipped.Hut, 32*20-2, 16) // its eaves overhang chunk 20
	bob.Build(shipped.Robot, 32*30+5, 16)
	bob.Claim(32*12, 0)
	twice := row(40, 0, 4)
	twice.Chunks = append(twice.Chunks, twice.Chunks...)
	if got := ada.Must(twice).Claim; len(got.Chunks) != 4 || got.OwnerName != "ada" || got.Public != components.PermitUse {
		t.Errorf("the claim is %+v", got)
	}
	r.Restart()
	ada.Inspect(ada.Body)
	ada.Try(row(20, 0, 1))
	for _, c := range []struct {
		who   *testworld.Player
		asked *wire.ClaimLand
		why   components.ClaimRefusal
		code  wire.Code
		words string
	}{
		{r.Anonymous(), row(50, 0, 1), components.ClaimAnonymous, wire.Anonymous, "Sign in"},
		{ada, row(0, 0, 0), components.ClaimEmpty, wire.Invalid, "empty"},
		{ada, row(50, 0, 5), components.ClaimTooLarge, wire.OverLimit, "MaxChunksPerClaim (4)"},
		{ada, row(11, 0, 2), components.ClaimAlreadyClaimed, wire.Conflict, "claimed by bob"},
		{ada, row(-3, 1, 2), components.ClaimAlreadyClaimed, wire.Conflict, "common"},
		{ada, row(50, 0, 3), components.ClaimLimitReached, wire.OverLimit, "MaxClaimedChunksPerPlayer (6)"},
		{ada, row(99, 0, 2), components.ClaimOutOfBounds, wire.OutOfBounds, "Chunk (100, 0) is outside"},
		{ada, row(-101, 0, 2), components.ClaimOutOfBounds, wire.OutOfBounds, "Chunk (-101, 0) is outside"},
		{ada, row(1<<31-1, 0, 1), components.ClaimOutOfBounds, wire.OutOfBounds, "outside"},
		{ada, row(20, 0, 2), components.ClaimOccupied, wire.Conflict, `"Hut", which belongs to bob`},
	} {
		if got := c.who.Refused(c.asked, c.code, c.words); got.ClaimRefusal != c.why {
			t.Errorf("%v was refused as %v", c.asked.Chunks, got.ClaimRefusal)
		}
	}
	ada.Must(row(30, 0, 2))
	ada.Must(&wire.ReleaseLand{At: testworld.At(32*43, 31.999)})
	ada.Refused(&wire.ReleaseLand{At: testworld.At(32*40, 0)}, wire.NotFound, "nobody has claimed")
	ada.Must(row(-100, -100, 4))
	bob.Must(row(19, 0, 2))
}

func TestClosedLandStopsWalkersWhoLackUse(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Claim(midX, midZ)
	tries := func(p *testworld.Player) (x float64, why components.BlockReason) {
		p.Stand(midX-30, midZ)
		got := p.Walk(midX, midZ).Components
		return got.Transform.Position.X, got.Movement.Blocked.Value.Reason
	}
	bob.Stand(midX-30, midZ)
	bob.Must(&wire.MoveEntity{Target: mid})
	ada.Must(&wire.SetPublicAccess{AccessSubject: land()})
	r.Seconds(10)
	if got := bob.Inspect(bob.Body).Components; got.Movement.Blocked.Value.Reason != components.BlockClosedLand ||
		got.Transform.Position.X < 991.8 || got.Transform.Position.X >= 992 {
		t.Errorf("land that closed before him left him at %v with %+v", got.Transform.Position, got.Movement)
	}
	if x, _ := tries(ada); x != midX {
		t.Errorf("its holder got to %v", x)
	}
	ada.Must(&wire.GrantAccess{To: "bob", Permissions: components.PermitUse, AccessSubject: land()})
	if x, _ := tries(bob); x != midX {
		t.Errorf("a grantee got to %v", x)
	}
	ada.Must(&wire.RevokeAccess{To: "bob", Permissions: components.PermitUse, AccessSubject: land()})
	if x := bob.Walk(midX+40, midZ).Components.Transform.Position.X; x != midX+40 {
		t.Errorf("one who was shut in got to %v", x)
	}
	r.Restart()
	if _, why := tries(bob); why != components.BlockClosedLand {
		t.Errorf("after a restart he was stopped by %v", why)
	}
}

func TestWanderersKeepOffClosedLandUnlessItIsTheirOwners(t *testing.T) {
	r := testworld.New(t, "World.KeepAwake=true")
	ada, bob := r.Join("ada"), r.Join("bob")
	ada.Claim(midX, midZ)
	ada.Must(&wire.SetPublicAccess{AccessSubject: land()})
	hers, his := ada.Build(shipped.Townsfolk, 990, midZ), bob.Build(shipped.Townsfolk, 990, midZ)
	entered := map[components.EntityID]bool{}
	for range 200 {
		r.World.Advance(100)
		for _, id := range []components.EntityID{hers, his} {
			entered[id] = entered[id] || ada.Inspect(id).Components.Transform.Position.X >= 992
		}
	}
	if !entered[hers] || entered[his] {
		t.Errorf("hers entered: %v; his: %v", entered[hers], entered[his])
	}
}

func TestChangesOfAccessAreChecked(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	crate := ada.Build(shipped.Crate, 100, 100)
	ada.Claim(32*8, -32*8)
	ada.Claim(32*9, 0)
	ada.Must(&wire.SetPublicAccess{AccessSubject: wire.AccessSubject{At: testworld.At(32*9, 0)}})
	for i := range components.MaxGrants + 1 {
		if name := r.Join(fmt.Sprint("guest", i)).LoginName; i < components.MaxGrants {
			ada.Must(&wire.GrantAccess{To: name, Permissions: components.PermitUse, AccessSubject: thing(crate)})
		}
	}
	use := func(to string, subject wire.AccessSubject) wire.Action {
		return &wire.GrantAccess{To: to, Permissions: components.PermitUse, AccessSubject: subject}
	}
	ada.Refused(use("guest64", thing(crate)), wire.OverLimit, "MaxGrants (64)")
	ada.Refused(use("ADA", thing(crate)), wire.Invalid, "yourself")
	ada.Refused(use("world", thing(crate)), wire.NotFound, `no player "world"`)
	ada.Refused(use("", thing(crate)), wire.Invalid, "To is missing")
	ada.Refused(use("guest1", wire.AccessSubject{}), wire.Invalid, "Give an Entity")
	ada.Refused(&wire.GrantAccess{To: "guest1", AccessSubject: thing(crate)}, wire.Invalid, "Permissions is missing")
	ada.Refused(&wire.GrantAccess{To: "guest1", Permissions: components.PermitAll, AccessSubject: thing(crate)},
		wire.Invalid, "Transfer, Control cannot be given")
	ada.Refused(&wire.SetPublicAccess{AccessSubject: wire.AccessSubject{At: testworld.At(32*8, -32*8)}}, wire.Forbidden,
		"OpenRadiusChunks (8)")
	ada.Refused(&wire.SetPublicAccess{AccessSubject: wire.AccessSubject{At: testworld.At(32*9, 0)}, Sealed: new(true)},
		wire.Invalid, "Only a thing")
	ada.Must(&wire.GrantAccess{To: "guest1", Permissions: components.PermitHandle, AccessSubject: thing(crate)})
	ada.Must(&wire.RevokeAccess{To: "guest0", AccessSubject: thing(crate)})
	ada.Must(use("guest64", thing(crate)))
	if first :=
		ada.Inspect(crate).Components.Ownership.Grants[0]; first.Permissions != components.PermitUse|components.PermitHandle {
		t.Errorf("the first grant is %+v", first)
	}
}

func TestReturningHomeFreesOneWhoIsWalledIn(t *testing.T) {
	r := testworld.New(t)
	ada := r.Join("ada")
	ada.Claim(midX, midZ)
	ada.Build(shipped.Hut, midX, midZ)
	ada.Refused(&wire.ReturnHome{At: mid}, wire.Conflict, "no room to stand")
	ada.Must(&wire.MoveEntity{Target: testworld.At(50, 50)})
	ada.Must(&wire.ReturnHome{At: testworld.At(midX+5, midZ)})
	ada.Refused(&wire.ReturnHome{}, wire.RateLimited, "HomecomingsPerMinute")
	r.Restart()
	if got := ada.Inspect(ada.Body).Components; got.Transform.Position != (components.Vec3{X: midX + 5, Y: 1, Z: midZ}) ||
		got.Movement.Goal.Set {
		t.Errorf("she is at %v with %+v", got.Transform.Position, got.Movement)
	}
	r.Sleep(time.Minute)
	ada.Must(&wire.ReturnHome{})
	if at := ada.Inspect(ada.Body).Components.Transform.Position; !r.World.Common().Holds(at.X, at.Z) {
		t.Errorf("she is at %v", at)
	}
}
