package realm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/portable/realm"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/testworld/fakemodel"
	"github.com/throng/throng/internal/wire"
)

func withInnkeeper(t *testing.T) *testworld.Player {
	ada := testworld.New(t, fakemodel.New(t).Settings("World.StartingCatalogue=Minimal",
		"Models.TokensPerDay=0")...).Join("ada")
	made := ada.Must(&wire.CreateAgent{Name: "Keeper", Instructions: "Keep the inn.",
		Allowed: new(components.MayTrade)}).Agent
	ada.World.Agents.Remember(ada.World.Agents.ByOwner(made.Owner), "bob", []byte(`"owes for a room"`))
	ada.Must(&wire.Say{Text: "Hello"})
	return ada
}

func TestAModelTravelsWholeThroughAWorldThatHasNone(t *testing.T) {
	ada, s := withInnkeeper(t), openStore(t, vfs.NewMem())
	guest := abroad(t).Join("guest")
	bring(t, guest, s, export(t, ada, s).ID)
	bring(t, ada, s, export(t, guest, s).ID)
	for _, p := range []*testworld.Player{guest, ada} {
		a := p.World.Agents.OfPlayer(p.ID)[0]
		got := fmt.Sprintf("%s %v %s %v %s", a.Instructions, a.Allowed, a.Memory, a.Written, a.Past[0].Text)
		if want := `Keep the inn. Trade map[bob:"owes for a room"] [bob] Hello`; got != want || len(a.Past)+len(a.Unread) != 1 {
			t.Errorf("%s's agent has %s", p.LoginName, got)
		}
	}
}

func TestAModelsLuggageIsChecked(t *testing.T) {
	ada, guest := withInnkeeper(t), abroad(t).Join("guest")
	for key, c := range map[string]struct{ value, refusal string }{
		"\xffpersona": {`{"Instructions":"` + strings.Repeat("x", 4001) + `"}`, "MaxInstructionsBytes"},
		"\xffline000": {`{"Text":5}`, "cannot be read"},
		"\xffother":   {`1`, "a model has none such"},
	} {
		captured := capture(ada)
		captured.Pets[0].Memory[key] = []byte(c.value)
		sealed := must(portable.Seal(must(realm.Compose(ada.World, captured, nil, realm.Links{})).Character))
		_, err := realm.PlanArrival(guest.World, capture(guest),
			realm.Incoming{Character: must(portable.Open(sealed)), Revision: 1})
		if err == nil || !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%q gave %v", key, err)
		}
	}
}
