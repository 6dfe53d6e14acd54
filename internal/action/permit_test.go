package action_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/testworld/fakemodel"
	"github.com/throng/throng/internal/wire"
)

// A chunk's middle, far enough out for land to be closed.
const midX, midZ = 1008, 1008

var mid = testworld.At(midX, midZ)

func land() wire.AccessSubject { return wire.AccessSubject{At: mid} }

func thing(id components.EntityID) wire.AccessSubject { return wire.AccessSubject{Entity: id} }

// town is a cart (it moves, and holds planks) on some kind of ground, with everybody standing by.
// Its owner has granted the grantee all that can be granted over it.
type town struct {
	*testworld.Harness
	owner, grantee, stranger, landholder, bystander *testworld.Player
	cart                                            components.EntityID
	spare                                           components.BlueprintID
	offer                                           components.PromptID
	agent                                           components.AgentID
}

// grounds is every kind of ground that the cart can stand on.
var grounds = []struct {
	name string
	lay  func(*town)
}{
	{"unclaimed", func(*town) {}},
	{"common", func(t *town) {
		t.owner.Must(&wire.MoveEntity{Entity: t.cart, Target: testworld.At(16, 16)})
		t.World.Advance(1e5)
	}},
	{"own", func(t *town) { t.owner.Claim(midX, midZ) }},
	{"own-open", func(t *town) { t.owner.Claim(midX, midZ); t.open(t.owner, access.Grantable) }},
	{"own-open-sealed", func(t *town) {
		t.owner.Claim(midX, midZ)
		t.open(t.owner, access.Grantable)
		t.owner.Must(&wire.SetPublicAccess{AccessSubject: thing(t.cart), Sealed: new(true)})
	}},
	{"foreign", func(t *town) { t.landholder.Claim(midX, midZ) }},
	{"foreign-open", func(t *town) { t.landholder.Claim(midX, midZ); t.open(t.landholder, access.Grantable) }},
	{"foreign-closed", func(t *town) { t.landholder.Claim(midX, midZ); t.open(t.landholder, 0) }},
}

func (t *town) open(holder *testworld.Player, public components.Permission) {
	holder.Must(&wire.SetPublicAccess{Permissions: public, AccessSubject: land()})
}

func newTown(t *testing.T, lay func(*town)) *town {
	t.Helper()
	r := testworld.New(t, fakemodel.New(t).Settings("Models.TokensPerDay=0")...)
	w := &town{
		Harness: r, owner: r.Join("owner"), grantee: r.Join("grantee"), stranger: r.Join("stranger"),
		landholder: r.Join("landholder"), bystander: r.Join("bystander"),
	}
	design := w.owner.Design("Cart", 1, `"Components":{"movement":{"SpeedMetersPerSecond":2},"interactable":{"Verb":"Ring"},"computer":{},"inventory":{"Slots":2,"Stacks":[{"Slot":0,"Item":"plank","Count":9}]}},"Scripts":[{"Path":"/a.lua","Source":"world.declareSetting{name = 'a', kind = 'flag'} events.on('x', print)"}]`)
	w.cart, w.spare = w.owner.Build(design, midX, midZ), w.owner.Design("Spare", 2, "")
	w.owner.Must(&wire.StartScript{Entity: w.cart, Path: "/a.lua"})
	w.owner.Must(&wire.GrantAccess{To: "grantee", Permissions: access.Grantable, AccessSubject: thing(w.cart)})
	lay(w)
	at := w.here()
	for _, p := range []*testworld.Player{w.owner, w.grantee, w.stranger, w.landholder, w.bystander} {
		p.Stand(at.X+2, at.Z)
	}
	w.offer = w.bystander.Must(&wire.OfferItems{To: w.owner.Body, Take: wire.Items{"plank": 1}}).PromptID
	w.agent = w.owner.Must(&wire.CreateAgent{Name: "Idle", Instructions: "Idle.", At: testworld.At(0, 0)}).Agent.ID
	// The owner's group has the grantee as its admin and heir, and the bystander as a member. The stranger is invited.
	w.owner.Must(&wire.CreateGroup{Name: "Guild"})
	for _, p := range []*testworld.Player{w.grantee, w.bystander, w.stranger} {
		if w.owner.Must(&wire.InviteToGroup{Group: "Guild", Player: p.LoginName}); p != w.stranger {
			p.Must(&wire.JoinGroup{Group: "Guild"})
		}
	}
	for _, role := range []components.GroupRole{components.RoleAdmin, components.RoleOwner} {
		w.owner.Must(&wire.SetGroupRole{Group: "Guild", Player: "grantee", Role: role})
	}
	w.Step(2)
	return w
}

func (t *town) here() *wire.Place {
	at := t.Entities()[t.cart].Components.Transform.Position
	return testworld.At(at.X, at.Z)
}

// rules says who may do each action: on each kind of ground that is named, and otherwise as "" says.
// The actors are (o)wner, (g)rantee, (s)tranger, (l)andholder and (a)nonymous.
var rules = []struct {
	ask     func(*town) wire.Action
	allowed map[string]string
}{
	{func(t *town) wire.Action { return &wire.InspectEntity{Entity: t.cart} }, map[string]string{"": "ogsla"}},
	{func(t *town) wire.Action { return &wire.InspectLand{At: t.here()} }, map[string]string{"": "ogsla"}},
	{func(*town) wire.Action { return &wire.ListBlueprints{} }, map[string]string{"": "ogsla"}},
	{func(t *town) wire.Action { return &wire.GetBlueprint{BlueprintID: t.spare} }, map[string]string{"": "ogsla"}},
	{func(*town) wire.Action {
		return &wire.SurveyRoute{Points: []wire.Place{*mid, *testworld.At(midX+40, midZ)}}
	}, map[string]string{"": "ogsla"}},
	{func(t *town) wire.Action { return &wire.RemoveNatural{Entity: t.cart} }, map[string]string{"": ""}},
	{func(*town) wire.Action { return &wire.Plant{At: testworld.At(5, 5)} }, map[string]string{"": ""}}, // the common
	{func(t *town) wire.Action { return &wire.UseEntity{Entity: t.cart} },
		map[string]string{"": "ogsl", "own-open-sealed": "og"}},
	{func(*town) wire.Action { return &wire.Say{Text: "hello"} }, map[string]string{"": "ogsl"}},
	{func(*town) wire.Action { return &wire.Travel{Realm: "north"} }, map[string]string{"": ""}}, // a lone world
	{func(*town) wire.Action { return &wire.SetBody{BlueprintID: shipped.Townsfolk} }, map[string]string{"": "ogsl"}},
	{func(*town) wire.Action { return &wire.CreateBlueprint{Design: []byte(`{"Name":"New","Parts":[{}]}`)} },
		map[string]string{"": "ogsl"}},
	{func(t *town) wire.Action { return &wire.OfferItems{To: t.bystander.Body, Take: wire.Items{"plank": 1}} },
		map[string]string{"": "ogsl"}},
	{func(*town) wire.Action { return adding(shipped.Crate, "lid") }, map[string]string{"": "ogsl"}},
	{func(t *town) wire.Action { return &wire.DeleteBlueprint{BlueprintID: t.spare} }, map[string]string{"": "o"}},
	{func(t *town) wire.Action { return &wire.AnswerPrompt{PromptID: t.offer, Option: 2} }, map[string]string{"": "o"}},
	{func(t *town) wire.Action { return &wire.MoveEntity{Entity: t.cart, Target: t.here()} }, map[string]string{"": "o"}},
	{func(t *town) wire.Action { return &wire.MoveGroup{Members: these(t.cart), Target: t.here()} },
		map[string]string{"": "o"}},
	{func(t *town) wire.Action {
		return &wire.MoveGroup{Members: within(t.here().X, t.here().Z, 9), Target: t.here()}
	},
		map[string]string{"": "o"}},
	{func(t *town) wire.Action { return round(these(t.cart), wire.RoutinePlace{Place: *t.here()}) },
		map[string]string{"": "o"}},
	{func(t *town) wire.Action { return &wire.StopGroup{Members: these(t.cart)} }, map[string]string{"": "o"}},
	{func(t *town) wire.Action { return &wire.SetFollowers{Machine: t.cart, Members: these(t.cart)} },
		map[string]string{"": "o"}},
	{func(t *town) wire.Action { return &wire.ListCopies{BlueprintID: t.spare} }, map[string]string{"": "ogsl"}},
	{func(t *town) wire.Action {
		return &wire.ShapeTerrain{At: t.here(), RadiusMeters: 2, Mode: new(components.TerrainRaise)}
	}, map[string]string{"": "", "own": "o", "own-open": "ogsl", "own-open-sealed": "ogsl", "foreign": "l",
		"foreign-closed": "l", "foreign-open": "ogsl"}},
	{func(*town) wire.Action { return &wire.Undo{} }, map[string]string{"": "o"}},
	{func(t *town) wire.Action { return &wire.SetSetting{Entity: t.cart, Name: "a", Value: []byte("true")} },
		reachedByOwnClaim},
	{func(t *town) wire.Action { return &wire.UpgradeEntity{Entity: t.cart, BlueprintID: t.spare} },
		map[string]string{"": "og", "common": "", "own": "o", "own-open": "ogsl", "own-open-sealed": "og", "foreign": "",
			"foreign-closed": ""}},
	{func(t *town) wire.Action { return &wire.InspectAgent{Agent: t.agent} }, map[string]string{"": "o"}},
	{func(t *town) wire.Action { return &wire.InstructAgent{Agent: t.agent, Forget: true} }, map[string]string{"": "o"}},
	{func(t *town) wire.Action { return &wire.RemoveAgent{Agent: t.agent} }, map[string]string{"": "o"}},
	{func(t *town) wire.Action { return &wire.CreateAgent{Name: "A", Brain: "lua", At: t.here()} },
		map[string]string{"": "ogsl", "foreign-closed": "l"}},
	{func(t *town) wire.Action { return &wire.StopEntity{Entity: t.cart} }, map[string]string{"": "o"}},
	{func(t *town) wire.Action { return &wire.TransferOwnership{Entity: t.cart, To: "bystander"} },
		map[string]string{"": "o"}},
	{func(t *town) wire.Action {
		return &wire.GrantAccess{To: "bystander", Permissions: components.PermitUse, AccessSubject: thing(t.cart)}
	}, map[string]string{"": "o"}},
	{func(t *town) wire.Action { return &wire.RevokeAccess{To: "bystander", AccessSubject: thing(t.cart)} },
		map[string]string{"": "o"}},
	{func(t *town) wire.Action { return &wire.SetPublicAccess{AccessSubject: thing(t.cart)} }, map[string]string{"": "o"}},
	{func(t *town) wire.Action { return &wire.RenameEntity{Entity: t.cart, Name: "Wain"} }, reachedByOwnClaim},
	{func(t *town) wire.Action { return &wire.ProgramEntity{Entity: t.cart, Path: "/b"} }, reachedByOwnClaim},
	{func(t *town) wire.Action { return &wire.DeleteFile{Entity: t.cart, Path: "/a.lua"} }, reachedByOwnClaim},
	{func(t *town) wire.Action { return &wire.StartScript{Entity: t.cart, Path: "/a.lua"} }, reachedByOwnClaim},
	{func(t *town) wire.Action { return &wire.StopScript{Entity: t.cart} }, reachedByOwnClaim},
	{func(t *town) wire.Action { return &wire.ReadMachine{Entity: t.cart, Path: "/a.lua"} }, reachedByOwnClaim},
	{func(t *town) wire.Action { return &wire.DemolishEntity{Entity: t.cart} }, reachedByOwnClaim},
	{func(t *town) wire.Action { return &wire.TransferItems{From: t.cart, Items: wire.Items{"plank": 1}} },
		reachedByOwnClaim},
	{func(t *town) wire.Action { return &wire.DiscardItems{From: t.cart, Items: wire.Items{"plank": 1}} },
		reachedByOwnClaim},
	{func(t *town) wire.Action { return &wire.ExchangeItems{To: t.cart, Take: wire.Items{"plank": 1}} },
		reachedByOwnClaim},
	{func(t *town) wire.Action { return &wire.PlaceEntity{Entity: t.cart, At: t.here(), Yaw: new(90.0)} },
		map[string]string{
			"": "og", "common": "", "own": "o", "own-open": "ogsl", "foreign": "", "foreign-closed": "",
		}},
	{func(t *town) wire.Action { return &wire.PlaceEntity{Entity: t.cart, At: testworld.At(2000, 0)} },
		map[string]string{"": "o", "unclaimed": "og"}},
	{func(t *town) wire.Action { return &wire.SpawnBlueprint{BlueprintID: shipped.Crate, At: t.here()} },
		map[string]string{
			"": "ogsl", "common": "", "own": "o", "foreign": "l", "foreign-closed": "l",
		}},
	{func(t *town) wire.Action {
		return &wire.ClaimLand{Chunks: []components.Chunk{t.World.Grid.ChunkAt(t.here().X, t.here().Z)}}
	}, map[string]string{"": "", "unclaimed": "ogsl"}},
	{func(t *town) wire.Action { return &wire.ReleaseLand{At: t.here()} }, holderOnly},
	{func(t *town) wire.Action { return &wire.ReturnHome{At: t.here()} }, map[string]string{
		"": "l", "unclaimed": "ogsl", "common": "", "own": "o", "own-open": "o", "own-open-sealed": "o",
	}},
	{func(t *town) wire.Action { return &wire.ReturnEntity{Entity: t.cart} }, map[string]string{
		"": "", "foreign": "l", "foreign-open": "l", "foreign-closed": "l",
	}},
	{func(t *town) wire.Action {
		return &wire.GrantAccess{
			To: "bystander", Permissions: components.PermitBuild, AccessSubject: wire.AccessSubject{At: t.here()},
		}
	}, holderOnly},
	{func(t *town) wire.Action {
		return &wire.RevokeAccess{To: "bystander", AccessSubject: wire.AccessSubject{At: t.here()}}
	}, holderOnly},
	{func(t *town) wire.Action {
		return &wire.SetPublicAccess{Permissions: components.PermitUse, AccessSubject: wire.AccessSubject{At: t.here()}}
	}, holderOnly},
	{func(*town) wire.Action { return &wire.CreateGroup{Name: "Guild"} }, map[string]string{"": "o"}},
	{func(*town) wire.Action { return &wire.InviteToGroup{Group: "Guild", Player: "stranger"} },
		map[string]string{"": "og"}},
	{func(*town) wire.Action { return &wire.JoinGroup{Group: "Guild"} }, map[string]string{"": "ogs"}},
	{func(*town) wire.Action { return &wire.LeaveGroup{Group: "Guild"} }, map[string]string{"": "gs"}},
	{func(*town) wire.Action { return &wire.RemoveFromGroup{Group: "Guild", Player: "bystander"} },
		map[string]string{"": "og"}},
	{func(*town) wire.Action {
		return &wire.SetGroupRole{Group: "Guild", Player: "bystander", Role: components.RoleAdmin}
	}, map[string]string{"": "o"}},
	{func(*town) wire.Action { return &wire.TakeOverGroup{Group: "Guild"} }, map[string]string{"": "og"}},
	{func(*town) wire.Action { return &wire.DisbandGroup{Group: "Guild"} }, map[string]string{"": "o"}},
	{func(*town) wire.Action { return &wire.ListGroups{} }, map[string]string{"": "ogsl"}},
	{func(*town) wire.Action { return &wire.MutePlayer{Player: "bystander"} }, map[string]string{"": "ogsl"}},
	{func(t *town) wire.Action { return &wire.TransferLand{At: t.here(), To: "group:Guild"} },
		map[string]string{"": "", "own": "o", "own-open": "o", "own-open-sealed": "o"}},
}

var (
	reachedByOwnClaim = map[string]string{"": "og", "own-open": "ogsl"}
	holderOnly        = map[string]string{
		"": "l", "unclaimed": "", "common": "", "own": "o", "own-open": "o", "own-open-sealed": "o",
	}
)

func TestEveryActionByEveryActorOnEveryGround(t *testing.T) {
	for _, ground := range grounds {
		t.Run(ground.name, func(t *testing.T) {
			t.Parallel()
			w, covered := newTown(t, ground.lay), map[string]bool{}
			for _, rule := range rules {
				allowed, named := rule.allowed[ground.name]
				if !named {
					allowed = rule.allowed[""]
				}
				for i, letter := range "ogsla" {
					actor, asked, before := []*testworld.Player{w.owner, w.grantee, w.stranger, w.landholder, w.Anonymous()}[i],
						rule.ask(w), w.Hash()
					result, changed := actor.Try(asked), w.Hash() != before
					covered[asked.ActionName()] = true
					if result.Success != strings.ContainsRune(allowed, letter) || changed && (!result.Success || letter == 'a') {
						t.Errorf("%c's %s %+v: success %v, changed %v: %s", letter, asked.ActionName(), asked, result.Success, changed,
							result.Error)
					}
					if changed {
						w.Stop()
						w = newTown(t, ground.lay)
					}
				}
			}
			for _, a := range action.Declarations(nil) {
				if !covered[a.Name] {
					t.Errorf("%s has no rule here", a.Name)
				}
			}
		})
	}
}

func TestNoClaimLetsAnyoneEmptyABody(t *testing.T) {
	r := testworld.New(t)
	holder, visitor, friend := r.Join("holder"), r.Join("visitor"), r.Join("friend")
	for _, p := range []*testworld.Player{holder, visitor, friend} {
		p.Stand(midX, midZ)
		p.Must(&wire.DemolishEntity{Entity: p.Build(shipped.Crate, 2000, 0)})
	}
	holder.Claim(midX, midZ)
	holder.Must(&wire.GrantAccess{To: "friend", Permissions: access.Grantable, AccessSubject: land()})
	for public := range components.PermitAll + 1 {
		if result := holder.Try(&wire.SetPublicAccess{Permissions: public,
			AccessSubject: land()}); result.Success != (public&^access.Grantable == 0) {
			t.Fatalf("public %v gave %+v", public, result)
		} else if !result.Success {
			continue
		}
		for _, pair := range [][2]*testworld.Player{{holder, visitor}, {friend, visitor}, {visitor, holder},
			{friend, holder}} {
			thief, victim := pair[0], pair[1]
			if result := thief.Try(&wire.TransferItems{From: victim.Body,
				Items: wire.Items{"plank": 1}}); result.Code != wire.Forbidden {
				t.Fatalf("with public %v, %s robbing %s gave %+v", public, thief.LoginName, victim.LoginName, result)
			}
			rights := *thief.Must(&wire.InspectEntity{Entity: victim.Body}).Permissions
			if rights&^(components.PermitInspect|components.PermitUse) != 0 {
				t.Fatalf("with public %v, %s has %v over %s", public, thief.LoginName, rights, victim.LoginName)
			}
		}
	}
}

func TestPrivateComponentsFollowInspect(t *testing.T) {
	r := testworld.New(t)
	ada, bob := r.Join("ada"), r.Join("bob")
	crate := ada.Build(shipped.Crate, 100, 0)
	w := bob.Watch(true)
	for _, step := range []struct {
		asked wire.Action
		sees  bool
	}{
		{&wire.StopEntity{}, false},
		{&wire.GrantAccess{To: "BOB", Permissions: components.PermitInspect, AccessSubject: thing(crate)}, true},
		{&wire.RevokeAccess{To: bob.Owner().String(), AccessSubject: thing(crate)}, false},
		{&wire.ClaimLand{Chunks: []components.Chunk{{X: 3}, {X: 3, Z: -1}}}, false},
		{&wire.SetPublicAccess{
			Permissions:   components.PermitUse | components.PermitInspect,
			AccessSubject: wire.AccessSubject{At: testworld.At(100, 0)},
		}, true},
		{&wire.SetPublicAccess{AccessSubject: thing(crate), Sealed: new(true)}, false},
	} {
		ada.Must(step.asked)
		r.Step(2)
		fed, told := w.View().Entities[crate].Components.Inventory != nil, bob.Inspect(crate).Components.Inventory != nil
		if fed != step.sees || told != step.sees {
			t.Errorf("after %+v the feed shows the inventory: %v, and inspecting does: %v", step.asked, fed, told)
		}
	}
}

func TestAffordancesFollowRights(t *testing.T) {
	w := newTown(t, func(*town) {})
	for _, c := range []struct {
		who   *testworld.Player
		what  components.EntityID
		verbs string
	}{
		{w.owner, w.cart, "Ring Take Put Send Stop Program Move Rename Demolish Hand over Grant Revoke Open to all"},
		{w.grantee, w.cart, "Ring Take Put Program Move Rename Demolish"},
		{w.stranger, w.cart, "Ring"},
		{w.stranger, w.owner.Body, "Offer"},
		{w.Anonymous(), w.owner.Body, ""},
		{w.owner, w.owner.Body, "Send Stop Return home Change body Grant Revoke Open to all"},
	} {
		var verbs []string
		for _, a := range c.who.Must(&wire.InspectEntity{Entity: c.what}).Affordances {
			verbs = append(verbs, a.Verb)
			for _, f := range append(slices.Clip(a.Fields), wire.Field{Name: a.Subject}) {
				if shape := strings.ToLower(fmt.Sprintf("%+v", action.Declared(nil, a.Action).New())); !strings.Contains(shape,
					strings.ToLower(f.Name)+":") && f.Name != "" {
					t.Errorf("%s has no field %s", a.Action, f.Name)
				}
			}
		}
		if got := strings.Join(verbs, " "); got != c.verbs {
			t.Errorf("%q is offered %q, want %q", c.who.LoginName, got, c.verbs)
		}
	}
}
