package realm_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

// purses says what a player's body holds, and then each of their agents.
func purses(p *testworld.Player) string {
	c := capture(p)
	text := fmt.Sprint(c.Stacks)
	for _, pet := range c.Pets {
		text += fmt.Sprint(pet.Stacks)
	}
	return text
}

func TestACoinIsItsMintersWhoeverCarriesIt(t *testing.T) {
	s, bea, guest := openStore(t, vfs.NewMem()), atHome(t).Join("bea"), abroad(t).Join("ada")
	home, away := goods.TagOf(bea.World.Planet), goods.TagOf(guest.World.Planet)
	tin := bea.Must(&wire.CreateAgent{Name: "Tin", Script: brain}).Agent
	trade(bea, bea.Body, nil, goods.Bundle{"ada:gold": 1000})
	trade(bea, tin.Body, nil, goods.Bundle{"ada:gold": 4})
	sent := export(t, bea, s)
	in := bring(t, guest, s, sent.ID)
	want := fmt.Sprintf("[{0 ada.%s:gold 1000}][{0 ada.%[1]s:gold 4}]", home)
	if got := purses(guest); got != want || in.LocalCoins != nil {
		t.Errorf("abroad it has %s, after %v", got, in)
	}
	if again := export(t, guest, s); again.ContentHash != sent.ContentHash {
		t.Errorf("it arrived as %v, and left unchanged as %v", sent, again)
	}
	trade(guest, guest.Body, nil, goods.Bundle{"ada:gold": 7})
	sent = export(t, guest, s)
	bring(t, bea, s, sent.ID)
	if got := purses(bea); got != fmt.Sprintf("[{0 ada:gold 1000} {1 ada.%s:gold 7}][{0 ada:gold 4}]", away) {
		t.Errorf("at home it has %s", got)
	}
	if again := export(t, bea, s); again.ContentHash != sent.ContentHash || len(again.Reused) > 0 {
		t.Errorf("it came home as %v, and left unchanged as %v", sent, again)
	}
}

func TestTwoStacksOfOneCoinBecomeOne(t *testing.T) {
	s, ada := openStore(t, vfs.NewMem()), atHome(t).Join("ada")
	tagged := goods.TagOf(ada.World.Planet).Qualify("ada:gold")
	trade(ada, ada.Body, nil, goods.Bundle{"ada:gold": 2, tagged: 3})
	id := export(t, ada, s).ID
	untagged := portable.Item{Slot: 5, Name: "ada:gold", Count: components.MaxStackCount}
	untagged.ID.Mint()
	revise(s, id, func(c *portable.Character) { c.Items = append(c.Items, untagged) })
	ada.Stop()
	if _, err := folder(ada.Disk, s).Import(id, "ada", false); !errors.Is(err, portable.OverLimit) {
		t.Errorf("more than a stack holds gave %v", err)
	}
	revise(s, id, func(c *portable.Character) { c.Items[1].Count = 10 })
	in := bring(t, ada, s, id)
	if got := purses(ada); got != "[{0 ada:gold 15}]" || !strings.Contains(in.String(), "ada:gold names no realm") {
		t.Errorf("it has %s, after %v", got, in)
	}
	if active := must(s.Active(ada.World.Planet, id)); len(active) != 1 || active[0].Identity != "ada:gold" {
		t.Errorf("its mappings are %v", active)
	}
}
